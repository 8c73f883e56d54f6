//! What each phase does to the horde.

use serde::Serialize;

use crate::settings::Settings;

/// Curves are left as they are up to this phase, and bend towards their ceilings after it.
const KNEE_PHASE: f64 = 15.0;
const USUAL_MOB_CAP: f64 = 70.0;
const SLOWEST_WAVE_TICKS: f64 = 1_200.0;

/// Multipliers and chances. Each zombie draws its own from the pairs.
#[derive(Clone, Debug, Serialize)]
pub struct Curves {
    pub health: [f64; 2],
    pub damage: [f64; 2],
    pub speed: [f64; 2],
    pub mob_cap: f64,
    pub frequency: f64,
    pub variant_chance: f64,
    pub buff_chance: f64,
    pub buff_count: u32,
    pub top_buff_amplifier: u32,
}

impl Curves {
    pub fn at(settings: &Settings, phase: u32) -> Self {
        let s = settings;
        let curve = |start: f64, growth: f64, exponent: f64, ceiling: f64| {
            let raw = |phase: f64| start + growth * libm::pow(phase, exponent);
            softened(raw(phase.into()), raw(KNEE_PHASE), ceiling)
        };
        let pair = |growths: [f64; 2], exponent, ceiling| growths.map(|growth| curve(1.0, growth, exponent, ceiling));
        let variant_chance =
            (s.special_base_chance + s.special_phase_scale * f64::from(phase)).min(s.special_max_chance);
        Self {
            health: pair([s.phase_hp_min_growth, s.phase_hp_max_growth], s.phase_hp_exponent, s.phase_hp_ceiling),
            damage: pair([s.phase_dmg_min_growth, s.phase_dmg_max_growth], s.phase_dmg_exponent, s.phase_dmg_ceiling),
            speed: pair([s.phase_spd_min_growth, s.phase_spd_max_growth], s.phase_spd_exponent, s.phase_spd_ceiling),
            mob_cap: curve(0.0, s.phase_mobcap_growth, s.phase_mobcap_exponent, s.phase_mobcap_ceiling),
            frequency: curve(0.0, s.phase_frequency_growth, s.phase_frequency_exponent, s.phase_frequency_ceiling),
            variant_chance: if s.special_enabled { variant_chance } else { 0.0 },
            buff_chance: if s.random_effect_enabled { approach(1, s.phase_eff_chance_decay, phase) } else { 0.0 },
            buff_count: approach(s.phase_eff_count_ceiling, s.phase_eff_count_decay, phase) as u32,
            top_buff_amplifier: approach(s.phase_eff_amp_ceiling, s.phase_eff_amp_decay, phase) as u32,
        }
    }

    pub fn most_zombies(&self) -> usize {
        (USUAL_MOB_CAP * self.mob_cap) as usize
    }

    /// Returns the time between two waves, or `None` if no wave ever comes.
    pub fn ticks_between_waves(&self) -> Option<u64> {
        (self.frequency > 0.0).then(|| ((SLOWEST_WAVE_TICKS / self.frequency).round() as u64).max(1))
    }
}

/// Starts at 0, and each phase leaves `decay` of the way to `ceiling`.
pub fn approach(ceiling: u32, decay: f64, phase: u32) -> f64 {
    f64::from(ceiling) * (1.0 - libm::pow(decay, phase.into()))
}

fn softened(raw: f64, knee: f64, ceiling: f64) -> f64 {
    if raw <= knee || ceiling <= knee {
        return raw.min(knee);
    }
    ceiling - (ceiling - knee) * libm::exp(-(raw - knee) / (ceiling - knee))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ceiling_below_the_knee_stops_the_curve_there() {
        let settings = Settings { phase_hp_ceiling: 2.0, ..Settings::default() };
        assert!((Curves::at(&settings, 100).health[1] - 4.5).abs() < 1e-3);
    }

    #[test]
    fn the_last_phase_stays_at_the_ceilings() {
        let curves = Curves::at(&Settings::default(), 1_000_000);
        assert_eq!((curves.health, curves.damage, curves.speed), ([8.0; 2], [6.0; 2], [2.2; 2]));
        assert_eq!((curves.most_zombies(), curves.ticks_between_waves()), (2_100, Some(50)));
    }

    #[test]
    fn the_first_night_has_64_zombies_and_phase_0_none() {
        let [none, first] = [0, 1].map(|phase| Curves::at(&Settings::default(), phase));
        assert_eq!((none.most_zombies(), none.ticks_between_waves()), (0, None));
        assert_eq!((first.most_zombies(), first.ticks_between_waves()), (64, Some(1_125)));
        assert_eq!((first.buff_count, first.top_buff_amplifier), (1, 0));
    }
}
