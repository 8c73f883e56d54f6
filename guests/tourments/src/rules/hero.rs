//! The hero's strikes, parries and energy. Their HP is the player's health, and their XP the player's experience.

use mortar_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::damage;
use super::enemies::Size;
use super::settings::HeroSettings;
use super::space::{ground_distance, heading};

/// How long `tourments parry` keeps the shield up.
pub const PARRY_TICKS: u64 = 20;
/// A client's moves come unevenly, so one tick without any is not yet standing still.
const TICKS_TO_STAND_STILL: u64 = 3;
const LEAST_STEP: f64 = 0.02;
/// A strike sweeps 60 degrees to each side.
const COSINE_OF_SWEEP: f64 = 0.5;
/// What is this near is hit whichever way the hero faces.
const POINT_BLANK: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    High,
    Level,
    Low,
    /// The brief's undirected strike.
    Neutral,
}

impl Stroke {
    pub const ALL: [Self; 4] = [Self::High, Self::Level, Self::Low, Self::Neutral];

    pub fn word(self) -> &'static str {
        match self {
            Self::High => "high",
            Self::Level => "level",
            Self::Low => "low",
            Self::Neutral => "neutral",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub energy: f64,
    position: Vec3,
    moving_until: u64,
    recovering_until: u64,
    parrying_until: u64,
}

/// What a projectile did to a hero, with the HP that it cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Hit(f64),
    Parried(f64),
    ParriedWithoutEnergy(f64),
}

impl Hero {
    pub fn new(position: Vec3, settings: &HeroSettings) -> Self {
        Self { energy: settings.energy, position, moving_until: 0, recovering_until: 0, parrying_until: 0 }
    }

    pub fn tick(&mut self, now: u64, position: Vec3, settings: &HeroSettings) {
        self.energy = (self.energy + settings.energy_per_second / 20.0).min(settings.energy);
        if ground_distance(self.position, position) >= LEAST_STEP {
            self.moving_until = now + TICKS_TO_STAND_STILL;
        }
        self.position = position;
    }

    /// The stroke that a swing makes. A pitch of -90 looks up.
    pub fn stroke(&self, now: u64, pitch: f64, is_crouching: bool, settings: &HeroSettings) -> Stroke {
        if is_crouching || pitch > settings.level_strike_degrees {
            Stroke::Low
        } else if pitch < -settings.level_strike_degrees {
            Stroke::High
        } else if now < self.moving_until {
            Stroke::Level
        } else {
            Stroke::Neutral
        }
    }

    /// Starts a strike, and returns false if the last one is too recent. A strike ends a parry.
    pub fn try_to_strike(&mut self, now: u64, settings: &HeroSettings) -> bool {
        let is_ready = now >= self.recovering_until;
        if is_ready {
            self.recovering_until = now + settings.ticks_between_strikes;
            self.parrying_until = now;
        }
        is_ready
    }

    pub fn parry(&mut self, now: u64) {
        self.parrying_until = now + PARRY_TICKS;
    }

    pub fn meet_projectile(&mut self, now: u64, attack: u32, has_shield_up: bool, settings: &HeroSettings) -> Outcome {
        let is_parrying = has_shield_up || now < self.parrying_until;
        if !is_parrying {
            Outcome::Hit(damage(attack, settings.defense))
        } else if self.energy >= settings.parry_energy {
            self.energy -= settings.parry_energy;
            Outcome::Parried(settings.parry_hp)
        } else {
            Outcome::ParriedWithoutEnergy(damage(f64::from(attack) / 2.0, settings.defense))
        }
    }
}

/// The space that one strike passes through.
pub struct Sweep {
    pub chest: Vec3,
    pub facing: Vec3,
}

impl Sweep {
    pub fn reaches(&self, feet: Vec3, size: Size, settings: &HeroSettings) -> bool {
        let across = (ground_distance(self.chest, feet) - size.radius).max(0.0);
        let up = self.chest.y.clamp(feet.y, feet.y + size.height) - self.chest.y;
        across.hypot(up) <= settings.reach && self.covers(feet)
    }

    /// The window is tight: a strike can come too late as well as too early.
    pub fn cuts(&self, projectile: Vec3, settings: &HeroSettings) -> bool {
        (settings.cut_from..=settings.cut_to).contains(&self.chest.distance(projectile)) && self.covers(projectile)
    }

    fn covers(&self, point: Vec3) -> bool {
        ground_distance(self.chest, point) <= POINT_BLANK
            || self.facing.dot(heading(self.chest, point)) >= COSINE_OF_SWEEP
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::settings::Settings;

    #[test]
    fn the_stroke_follows_the_look_the_crouch_and_the_feet() {
        let settings = Settings::default().hero;
        let mut hero = Hero::new(Vec3::ZERO, &settings);
        assert_eq!(hero.stroke(10, -21.0, false, &settings), Stroke::High);
        assert_eq!(hero.stroke(10, 21.0, false, &settings), Stroke::Low);
        assert_eq!(hero.stroke(10, -90.0, true, &settings), Stroke::Low);
        assert_eq!(hero.stroke(10, 20.0, false, &settings), Stroke::Neutral);
        hero.tick(10, Vec3::new(0.2, 0.0, 0.0), &settings);
        assert_eq!(hero.stroke(12, 0.0, false, &settings), Stroke::Level);
        assert_eq!(hero.stroke(13, 0.0, false, &settings), Stroke::Neutral);
    }

    #[test]
    fn five_parries_use_the_energy_up() {
        let settings = Settings::default().hero;
        let mut hero = Hero::new(Vec3::ZERO, &settings);
        assert_eq!(hero.meet_projectile(0, 20, false, &settings), Outcome::Hit(20.0));
        for _ in 0..5 {
            assert_eq!(hero.meet_projectile(0, 20, true, &settings), Outcome::Parried(1.0));
        }
        assert_eq!(hero.meet_projectile(0, 20, true, &settings), Outcome::ParriedWithoutEnergy(10.0));
    }

    #[test]
    fn a_sweep_takes_what_is_in_front_and_in_reach() {
        let settings = Settings::default().hero;
        let sweep = Sweep { chest: Vec3::ZERO, facing: Vec3::new(1.0, 0.0, 0.0) };
        let reaches = |x, y| sweep.reaches(Vec3::new(x, y, 0.0), Size { radius: 0.5, height: 2.0 }, &settings);
        assert_eq!([reaches(3.5, -1.0), reaches(3.6, -1.0), reaches(-2.0, -1.0)], [true, false, false]);
        assert_eq!([reaches(0.0, 3.0), reaches(0.0, 3.1)], [true, false]);
        let cuts = [0.9, 1.0, 2.5, 2.6, -2.0].map(|x| sweep.cuts(Vec3::new(x, 0.0, 0.0), &settings));
        assert_eq!(cuts, [false, true, true, false, false]);
    }
}
