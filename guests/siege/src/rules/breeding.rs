//! What a new zombie is like.

use mortar_sdk::random::Dice;

use super::{
    curves::Curves,
    genes::{Flag, Genes, Tool},
    variants::Variant,
};
use crate::settings::Settings;

pub const USUAL_HEALTH: f64 = 20.0;
const USUAL_DAMAGE: f64 = 3.0;
const USUAL_SPEED: f64 = 0.23;
/// The game moves a mob by the square of its speed attribute each tick, and the ground keeps 0.546 of its velocity.
const BLOCKS_PER_TICK_PER_SPEED_SQUARED: f64 = 1.0 / (1.0 - 0.546);
/// The largest that fits under a ceiling of two blocks.
const LARGEST_SHORT_SCALE: f64 = 1.02;
/// The largest that fits a passage one block wide and three high.
const LARGEST_SCALE: f64 = 1.5;
const SMALLEST_SCALE: f64 = 0.0625;

#[derive(Clone, Copy)]
enum Buff {
    Speed,
    Strength,
    Resistance,
    Health,
    Leap,
    JumpBoost,
    Haste,
}

/// Health Boost and Absorption both come to more health.
const BUFFS: [Buff; 8] = [
    Buff::Speed,
    Buff::Strength,
    Buff::Resistance,
    Buff::JumpBoost,
    Buff::Haste,
    Buff::Health,
    Buff::Health,
    Buff::Leap,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breed {
    pub health: f64,
    pub damage: f64,
    /// The game's `movement_speed` attribute.
    pub speed: f64,
    pub leap: f64,
    pub scale: f64,
    /// The levels of three effects, or 0.
    pub resistance: u32,
    pub jump_boost: u32,
    pub haste: u32,
    pub variant: Option<Variant>,
    pub tool: Option<Tool>,
    pub is_tireless: bool,
    pub burns: bool,
}

impl Breed {
    /// What `siege spawn` makes.
    pub const PLAIN: Self = Self {
        health: USUAL_HEALTH,
        damage: USUAL_DAMAGE,
        speed: USUAL_SPEED,
        leap: 0.0,
        scale: 1.0,
        resistance: 0,
        jump_boost: 0,
        haste: 0,
        variant: None,
        tool: None,
        is_tireless: true,
        burns: false,
    };

    /// A zombie of the night.
    pub fn of_phase(s: &Settings, curves: &Curves, dice: &mut Dice) -> Self {
        let mut vary = |low, high| if s.enable_variation { dice.between(low, high) } else { 1.0 };
        let mut breed = Self {
            health: USUAL_HEALTH * vary(s.var_health_min, s.var_health_max),
            damage: USUAL_DAMAGE * vary(s.var_damage_min, s.var_damage_max),
            speed: USUAL_SPEED * vary(s.var_speed_min, s.var_speed_max),
            leap: vary(s.var_leap_min, s.var_leap_max),
            scale: vary(s.var_scale_min, s.var_scale_max),
            is_tireless: false,
            burns: true,
            ..Self::PLAIN
        };
        breed.health *= dice.between(curves.health[0], curves.health[1]);
        breed.damage *= dice.between(curves.damage[0], curves.damage[1]);
        breed.speed *= dice.between(curves.speed[0], curves.speed[1]);
        if dice.chance(curves.buff_chance) {
            for buff in dice.some_of(&BUFFS, curves.buff_count) {
                breed.add(s, buff, dice.whole(0, curves.top_buff_amplifier));
            }
        }
        breed
    }

    pub fn turned_into(mut self, s: &Settings, variant: Option<Variant>) -> Self {
        match variant {
            Some(Variant::Sprinter) => {
                self.add(s, Buff::Speed, s.special_sprinter_speed_amp);
                self.speed *= s.special_sprinter_speed_mul;
            }
            Some(Variant::Leaper) => {
                self.leap = self.leap.max(1.0);
                self.add(s, Buff::Leap, s.special_leaper_leap_amp);
            }
            Some(Variant::Juggernaut) => {
                self.add(s, Buff::Resistance, s.special_juggernaut_resistance_amp);
                self.health *= s.special_juggernaut_health_mul;
                self.scale *= s.special_juggernaut_scale;
            }
            _ => {}
        }
        Self { variant, ..self }
    }

    /// The hard caps come last.
    pub fn capped(self, s: &Settings) -> Self {
        Self {
            health: self.health.min(s.phase_health_cap),
            damage: self.damage.min(s.phase_damage_cap),
            speed: self.speed.min(s.phase_speed_cap),
            scale: self.scale.clamp(SMALLEST_SCALE, LARGEST_SCALE),
            // The fifth level would make it immortal.
            resistance: self.resistance.min(4),
            ..self
        }
    }

    pub fn genes(&self) -> Genes {
        Genes::BLANK
            .with_figures(self.speed * self.speed * BLOCKS_PER_TICK_PER_SPEED_SQUARED, self.damage, self.leap)
            .with_variant(self.variant)
            .with_tool(self.tool)
            .with(Flag::Tireless, self.is_tireless)
            .with(Flag::Burns, self.burns)
            .with(Flag::Tall, self.scale > LARGEST_SHORT_SCALE)
    }

    fn add(&mut self, s: &Settings, buff: Buff, amplifier: u32) {
        let level = f64::from(amplifier + 1);
        match buff {
            Buff::Speed => self.speed *= 1.0 + 0.2 * level,
            Buff::Strength => self.damage += 3.0 * level,
            Buff::Resistance => self.resistance = self.resistance.max(amplifier + 1),
            Buff::Health => self.health += 4.0 * level,
            Buff::Leap => self.leap *= 1.0 + s.leap_effect_per_level * level,
            Buff::JumpBoost => self.jump_boost = amplifier + 1,
            Buff::Haste => self.haste = amplifier + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_have_their_figures() {
        let breed = |variant| Breed::PLAIN.turned_into(&Settings::default(), Some(variant));
        assert!((breed(Variant::Sprinter).speed - 0.23 * 1.4 * 1.35).abs() < 1e-9);
        assert!((breed(Variant::Leaper).leap - 2.05).abs() < 1e-9);
        let juggernaut = breed(Variant::Juggernaut);
        assert_eq!((juggernaut.health, juggernaut.resistance, juggernaut.scale), (40.0, 2, 1.4));
    }

    #[test]
    fn the_hard_caps_are_reached_and_never_passed() {
        let (s, mut dice) = (Settings::default(), Dice::with_seed(1));
        let curves = Curves::at(&s, 1_000);
        let variants = Variant::ALL.into_iter().cycle().take(800);
        let breeds: Vec<Breed> = variants
            .map(|variant| Breed::of_phase(&s, &curves, &mut dice).turned_into(&s, Some(variant)).capped(&s))
            .collect();
        let most = |figure: fn(&Breed) -> f64| breeds.iter().map(figure).fold(0.0, f64::max);
        assert_eq!([most(|b| b.health), most(|b| b.damage), most(|b| b.speed)], [200.0, 18.9, 0.45]);
    }

    #[test]
    fn without_variation_or_buffs_a_zombie_stays_within_its_phases_range() {
        let s = Settings { enable_variation: false, random_effect_enabled: false, ..Settings::default() };
        let (curves, mut dice) = (Curves::at(&s, 15), Dice::with_seed(1));
        for _ in 0..200 {
            let breed = Breed::of_phase(&s, &curves, &mut dice);
            assert!((59.9..90.1).contains(&breed.health) && (7.49..9.61).contains(&breed.damage), "{breed:?}");
        }
    }
}
