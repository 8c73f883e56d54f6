//! What an enemy is, and how its health, armour, bounty and speed grow with the wave.

use serde::{Deserialize, Serialize};

pub const AIR_HEIGHT_BLOCKS: f64 = 4.0;
const FIRST_ARMORED_WAVE: u32 = 10;
const CAVE_SPIDER: &str = "minecraft:cave_spider";
const SILVERFISH: &str = "minecraft:silverfish";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Resist,
    Fast,
    Treasure,
    Boss,
    Horde,
    Air,
}

/// A set of flags. It is one byte because every living enemy's is stored on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags(u8);

/// An enemy's figures when it appears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub max_health: f64,
    pub armor: f64,
    pub bounty: u64,
}

/// The small enemies that burst out of a dead one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splitterlings {
    pub entity_type: String,
    pub wave: u32,
    pub count: u32,
}

impl Flag {
    pub const ALL: [Self; 6] = [Self::Resist, Self::Fast, Self::Treasure, Self::Boss, Self::Horde, Self::Air];

    /// The word in a wave file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resist => "resist",
            Self::Fast => "fast",
            Self::Treasure => "treasure",
            Self::Boss => "boss",
            Self::Horde => "horde",
            Self::Air => "air",
        }
    }
}

impl Flags {
    pub fn with(self, flag: Flag) -> Self {
        Self(self.0 | 1 << flag as u8)
    }

    pub fn has(self, flag: Flag) -> bool {
        self.0 & 1 << flag as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Flag> {
        Flag::ALL.into_iter().filter(move |&flag| self.has(flag))
    }
}

impl FromIterator<Flag> for Flags {
    fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
        flags.into_iter().fold(Self::default(), Self::with)
    }
}

impl Stats {
    pub fn scaled(wave: u32, flags: Flags, health_multiplier: f64, base_mob_amount: u32) -> Self {
        let mut health = 0.5 + libm::pow(f64::from(wave.saturating_sub(1)), 1.2) / 2.0;
        if flags.has(Flag::Boss) {
            health *= f64::from(base_mob_amount) * 0.5;
        }
        if flags.has(Flag::Horde) {
            health /= 2.0;
        }
        // The bounty is fixed here, so that neither the multiplier nor flying changes it.
        let bounty = health.ceil() as u64 * if flags.has(Flag::Treasure) { 2 } else { 1 };
        let mut max_health = health * health_multiplier;
        if flags.has(Flag::Air) {
            max_health /= 2.0;
        }
        let armor = if wave >= FIRST_ARMORED_WAVE { max_health / 80.0 } else { 0.0 };
        Self { max_health, armor, bounty }
    }
}

impl Splitterlings {
    /// What an enemy of `wave` leaves when it dies, if anything.
    pub fn of(parent_type: &str, wave: u32, flags: Flags) -> Option<Self> {
        let count = wave / 20;
        let entity_type = if parent_type == CAVE_SPIDER { SILVERFISH } else { CAVE_SPIDER };
        (count > 0 && !flags.has(Flag::Air)).then(|| Self { entity_type: entity_type.into(), wave: wave / 2, count })
    }
}

/// Blocks per tick. `slow` runs from 0 to 1 and, as in the original, counts twice for a fast enemy.
pub fn speed(wave: u32, flags: Flags, slow: f64) -> f64 {
    let mut speed = 0.3 * (1.0 - slow);
    if flags.has(Flag::Fast) {
        speed *= 1.5 * (1.0 - slow);
    }
    if flags.has(Flag::Air) {
        speed *= 0.5;
    }
    speed + f64::from(wave) / 1000.0
}

pub fn lives_cost(flags: Flags) -> u32 {
    if flags.has(Flag::Boss) { 5 } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::Flag::{Air, Boss, Fast, Horde, Treasure};
    use super::*;
    use crate::rules::fixtures::{assert_close, flags};

    fn stats(wave: u32, with: &[Flag], multiplier: f64) -> Stats {
        Stats::scaled(wave, flags(with), multiplier, 20)
    }

    #[test]
    fn base_health_starts_at_a_half_and_grows() {
        assert_close(stats(1, &[], 1.0).max_health, 0.5);
        assert_close(stats(2, &[], 1.0).max_health, 1.0);
        // 10^1.2 = 15.848932 and 32^1.2 = 64.
        assert_close(stats(11, &[], 1.0).max_health, 8.424466);
        assert_close(stats(33, &[], 1.0).max_health, 32.5);
    }

    #[test]
    fn a_boss_has_the_health_of_half_the_base_amount() {
        assert_eq!(stats(2, &[Boss], 1.0), Stats { max_health: 10.0, armor: 0.0, bounty: 10 });
        assert_close(Stats::scaled(2, flags(&[Boss]), 1.0, 7).max_health, 3.5);
    }

    #[test]
    fn a_horde_is_halved_before_its_bounty_is_set() {
        assert_close(stats(33, &[Horde], 1.0).max_health, 16.25);
        assert_eq!(stats(33, &[Horde], 1.0).bounty, 17);
    }

    #[test]
    fn treasure_doubles_the_bounty_after_rounding_up() {
        assert_eq!(stats(1, &[], 1.0).bounty, 1);
        assert_eq!(stats(1, &[Treasure], 1.0).bounty, 2);
        assert_eq!(stats(33, &[Treasure], 1.0).bounty, 66);
    }

    #[test]
    fn a_multiplier_of_three_triples_health_and_leaves_the_bounty() {
        assert_close(stats(33, &[], 3.0).max_health, 97.5);
        assert_eq!(stats(33, &[], 3.0).bounty, 33);
    }

    #[test]
    fn flyers_have_half_the_health_and_the_same_bounty() {
        assert_close(stats(33, &[Air], 1.0).max_health, 16.25);
        assert_eq!(stats(33, &[Air], 1.0).bounty, 33);
    }

    #[test]
    fn armour_is_an_eightieth_of_final_health_from_wave_ten() {
        assert_eq!(stats(9, &[], 1.0).armor, 0.0);
        // 9^1.2 = 13.966610.
        assert_close(stats(10, &[], 1.0).armor, 7.483305 / 80.0);
        assert_close(stats(33, &[Air], 4.0).armor, 65.0 / 80.0);
    }

    #[test]
    fn the_wave_term_of_speed_comes_after_every_multiplier() {
        assert_close(speed(1, flags(&[]), 0.0), 0.301);
        assert_close(speed(10, flags(&[Fast]), 0.0), 0.46);
        assert_close(speed(10, flags(&[Air]), 0.0), 0.16);
        assert_close(speed(10, flags(&[Fast, Air]), 0.0), 0.235);
        assert_close(speed(10, flags(&[]), 0.5), 0.16);
        assert_close(speed(10, flags(&[Fast]), 0.5), 0.3 * 0.5 * 1.5 * 0.5 + 0.01);
    }

    #[test]
    fn splitterlings_start_at_wave_twenty_and_never_come_from_flyers() {
        let of = |parent, wave| Splitterlings::of(parent, wave, flags(&[])).map(|s| (s.entity_type, s.wave, s.count));
        assert_eq!(of("minecraft:zombie", 19), None);
        assert_eq!(of("minecraft:zombie", 20), Some((CAVE_SPIDER.into(), 10, 1)));
        assert_eq!(of(CAVE_SPIDER, 41), Some((SILVERFISH.into(), 20, 2)));
        assert_eq!(of(SILVERFISH, 60), Some((CAVE_SPIDER.into(), 30, 3)));
        assert_eq!(Splitterlings::of("minecraft:phantom", 40, flags(&[Air])), None);
    }

    #[test]
    fn a_boss_costs_five_lives_and_the_rest_one() {
        assert_eq!(lives_cost(flags(&[Boss, Air])), 5);
        assert_eq!(lives_cost(flags(&[Horde, Fast])), 1);
    }
}
