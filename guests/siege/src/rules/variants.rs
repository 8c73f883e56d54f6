//! The eight variants: when each appears, and the figures of their powers.

use mortar_sdk::random::Dice;

use serde::{Deserialize, Serialize};

use super::curves::{Curves, approach};
use crate::settings::Settings;

/// From this phase, the variants of a wave are never all alike.
const MIXED_WAVES_PHASE: u32 = 6;
const AILMENTS: [&str; 6] = ["slowness", "weakness", "poison", "nausea", "hunger", "mining_fatigue"];
const PUDDLE_TICKS: [f64; 2] = [60.0, 240.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Sprinter,
    Leaper,
    Bomber,
    Screamer,
    Healer,
    Juggernaut,
    Necromancer,
    Splitter,
}

impl Variant {
    pub const ALL: [Self; 8] = [
        Self::Sprinter,
        Self::Leaper,
        Self::Bomber,
        Self::Screamer,
        Self::Healer,
        Self::Juggernaut,
        Self::Necromancer,
        Self::Splitter,
    ];
    pub const NAMES: [&str; 8] =
        ["sprinter", "leaper", "bomber", "screamer", "healer", "juggernaut", "necromancer", "splitter"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn unlocked(settings: &Settings, phase: u32) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |variant| {
            let (first_phase, weight) = variant.phase_and_weight(settings);
            settings.special_enabled && phase >= first_phase && weight > 0
        })
    }

    fn phase_and_weight(self, s: &Settings) -> (u32, u32) {
        match self {
            Self::Sprinter => (s.special_sprinter_phase, s.special_sprinter_weight),
            Self::Leaper => (s.special_leaper_phase, s.special_leaper_weight),
            Self::Bomber => (s.special_bomber_phase, s.special_bomber_weight),
            Self::Screamer => (s.special_screamer_phase, s.special_screamer_weight),
            Self::Healer => (s.special_healer_phase, s.special_healer_weight),
            Self::Juggernaut => (s.special_juggernaut_phase, s.special_juggernaut_weight),
            Self::Necromancer => (s.special_necromancer_phase, s.special_necromancer_weight),
            Self::Splitter => (s.special_splitter_phase, s.special_splitter_weight),
        }
    }
}

/// The variant, if any, of each zombie of a wave.
pub fn of_wave(settings: &Settings, phase: u32, size: usize, dice: &mut Dice) -> Vec<Option<Variant>> {
    let chance = Curves::at(settings, phase).variant_chance;
    let mut wave: Vec<_> = (0..size).map(|_| dice.chance(chance).then(|| draw(settings, phase, None, dice))?).collect();
    let mut variants: Vec<&mut Variant> = wave.iter_mut().flatten().collect();
    if let [others @ .., last] = variants.as_mut_slice()
        && phase >= MIXED_WAVES_PHASE
        && !others.is_empty()
        && others.iter().all(|other| other == last)
    {
        **last = draw(settings, phase, Some(**last), dice).unwrap_or(**last);
    }
    wave
}

fn draw(settings: &Settings, phase: u32, except: Option<Variant>, dice: &mut Dice) -> Option<Variant> {
    let choices = || Variant::unlocked(settings, phase).filter(|&variant| Some(variant) != except);
    let weight = |variant: Variant| f64::from(variant.phase_and_weight(settings).1);
    let mut left = dice.fraction() * choices().map(weight).sum::<f64>();
    choices().find(|&variant| {
        left -= weight(variant);
        left < 0.0
    })
}

/// A bomber's charge. The longer its fuse, the stronger it is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Charge {
    /// The strength runs from 0 for the shortest fuse to 1 for the longest.
    pub strength: f64,
}

impl Charge {
    pub fn fuse_ticks(self, s: &Settings) -> u64 {
        self.along([s.special_bomber_fuse_min_ticks, s.special_bomber_fuse_max_ticks].map(f64::from)).round() as u64
    }

    pub fn power(self, s: &Settings) -> f64 {
        self.along([s.special_bomber_power_min, s.special_bomber_power_max])
    }

    pub fn splash_radius(self, s: &Settings) -> f64 {
        2.0 * self.power(s) * s.special_bomber_splatter_mul
    }

    pub fn puddle_ticks(self) -> u64 {
        self.along(PUDDLE_TICKS) as u64
    }

    /// The effects that its splash gives, with their amplifiers.
    pub fn ailments(self, s: &Settings, phase: u32, dice: &mut Dice) -> Vec<(&'static str, u8)> {
        let count = approach(s.special_bomber_effect_count_ceiling, s.special_bomber_effect_count_decay, phase);
        let top = approach(s.special_bomber_effect_amp_ceiling, s.special_bomber_effect_amp_decay, phase);
        let mut pool = AILMENTS.to_vec();
        pool.extend((self.strength >= s.special_bomber_blind_threshold).then_some("blindness"));
        let effects = dice.some_of(&pool, (count.round() as u32).max(1));
        effects.into_iter().map(|effect| (effect, dice.whole(0, top.round() as u32) as u8)).collect()
    }

    fn along(self, [low, high]: [f64; 2]) -> f64 {
        low + (high - low) * self.strength
    }
}

/// What the game's Regeneration would give over the healer's settings.
pub fn health_per_pulse(s: &Settings) -> f64 {
    f64::from(s.special_healer_regen_ticks / (50 >> s.special_healer_regen_amp).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waves(phase: u32) -> Vec<Vec<Variant>> {
        let mut dice = Dice::with_seed(1);
        (0..3_000)
            .map(|_| of_wave(&Settings::default(), phase, 10, &mut dice).into_iter().flatten().collect())
            .collect()
    }

    #[test]
    fn each_variant_waits_for_its_phase() {
        let first_phase = |variant| (0..20).find(|&phase| waves(phase).concat().contains(&variant));
        assert_eq!(Variant::ALL.map(first_phase), [2, 3, 4, 5, 6, 6, 9, 11].map(Some));
    }

    #[test]
    fn the_share_stops_at_a_third_and_follows_the_weights() {
        let variants = waves(1_000).concat();
        assert!((variants.len() as f64 / 30_000.0 - 1.0 / 3.0).abs() < 0.008);
        for (variant, weight) in Variant::ALL.into_iter().zip([10.0, 9.0, 7.0, 7.0, 6.0, 6.0, 4.0, 4.0]) {
            let share = variants.iter().filter(|&&drawn| drawn == variant).count() as f64 / variants.len() as f64;
            assert!((share - weight / 53.0).abs() < 0.015, "{variant:?} makes up {share}");
        }
    }

    #[test]
    fn from_phase_6_the_variants_of_a_wave_are_never_all_alike() {
        let is_uniform = |wave: &Vec<Variant>| wave.len() >= 2 && wave.iter().all(|&variant| variant == wave[0]);
        assert!(waves(5).iter().any(is_uniform));
        assert!(!waves(6).iter().any(is_uniform));
    }

    #[test]
    fn a_longer_fuse_makes_a_stronger_blast() {
        let s = Settings::default();
        let figures = |charge: Charge| (charge.fuse_ticks(&s), charge.power(&s), charge.splash_radius(&s));
        assert_eq!([0.0, 1.0].map(|strength| figures(Charge { strength })), [(30, 2.0, 6.0), (120, 5.0, 15.0)]);
        let ailments = |phase| Charge { strength: 0.0 }.ailments(&s, phase, &mut Dice::with_seed(1)).len();
        assert_eq!([0, 100].map(ailments), [1, 4]);
        assert_eq!(health_per_pulse(&s), 2.0);
    }
}
