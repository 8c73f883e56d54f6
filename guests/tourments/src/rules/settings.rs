//! The figures of `config.yml`, which explains each of them and holds the defaults.

use serde::{Deserialize, Serialize};

use super::enemies::Species;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub pixels_per_block: u32,
    pub frames_per_tick: u32,
    pub hero: HeroSettings,
    pub rat: RatSettings,
    pub leech: LeechSettings,
    pub sentinel: SentinelSettings,
    pub putride: PutrideSettings,
}

impl Settings {
    pub fn profile(&self, species: Species) -> &Profile {
        match species {
            Species::Rat => &self.rat.profile,
            Species::Leech => &self.leech.profile,
            Species::Sentinel => &self.sentinel.profile,
            Species::Putride => &self.putride.profile,
        }
    }

    /// A distance as the original measures it, in whole pixels.
    pub fn pixels(&self, blocks: f64) -> u32 {
        (blocks * f64::from(self.pixels_per_block)).round() as u32
    }

    pub fn ticks(&self, frames: u32) -> u64 {
        (frames / self.frames_per_tick).max(1).into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeroSettings {
    pub hp: u32,
    pub attack: u32,
    pub defense: u32,
    pub energy: f64,
    pub energy_per_second: f64,
    pub parry_energy: f64,
    pub parry_hp: f64,
    pub ticks_between_strikes: u64,
    pub reach: f64,
    pub level_strike_degrees: f64,
    pub cut_from: f64,
    pub cut_to: f64,
}

/// What every enemy has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub body: String,
    pub scale: f64,
    pub hp: u32,
    pub attack: u32,
    pub defense: u32,
    pub xp: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatSettings {
    pub profile: Profile,
    pub speed: f64,
    pub patrol_range: f64,
    pub attack_range: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeechSettings {
    pub profile: Profile,
    pub range_px: u32,
    pub aim_frames: u32,
    pub dive_speed: f64,
    pub retreat_speed: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentinelSettings {
    pub profile: Profile,
    pub extra_hp: u32,
    pub projectile_attack: u32,
    pub open_defense: u32,
    pub spike_range_px: u32,
    pub open_ticks: u64,
    pub sight: f64,
    pub least_rest_ticks: u64,
    pub most_rest_ticks: u64,
    pub least_projectile_speed: f64,
    pub most_projectile_speed: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PutrideSettings {
    pub profile: Profile,
    pub belly_defense: u32,
    pub share_to_win: f64,
    pub sight: f64,
    pub reach: f64,
    pub shock_wave_attack: u32,
    pub shock_wave_range: f64,
    pub hairball_attack: u32,
    pub vomit_attack: u32,
    pub poison_ticks: u32,
    pub ticks_between_rats: u64,
    pub swallow_chance: f64,
    pub hp_per_rat: u32,
    pub rats_to_vomit: u32,
    pub hits_to_vomit: u32,
}
