//! The count of phases, and of nights.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::settings::Settings;

pub const LAST_PHASE: u32 = 1_000_000;
pub const TICKS_PER_DAY: u64 = 24_000;
pub const NIGHT: Range<u64> = 13_000..23_000;

/// It follows the game's ticks, which neither `time set` nor anyone's absence can shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub phase: u32,
    pub since_tick: u64,
}

impl Clock {
    pub fn at(self, settings: &Settings, now: u64) -> Self {
        let interval = u64::from(settings.phase_interval_ticks);
        let passed = now.saturating_sub(self.since_tick) / interval;
        let since_tick = self.since_tick + passed * interval;
        if passed == 0 || !settings.phase_system_enabled {
            return Self { since_tick, ..self };
        }
        let last = u64::from(if settings.phase_max_enabled { settings.phase_max } else { LAST_PHASE });
        let reached = u64::from(self.phase) + passed;
        let loops = settings.phase_max_enabled && settings.phase_loop_enabled;
        Self { phase: if loops { (reached - 1) % last + 1 } else { reached.min(last) } as u32, since_tick }
    }

    /// Returns the clock of the phase after this one, begun now.
    pub fn next(self, settings: &Settings, now: u64) -> Self {
        let ended = Self { since_tick: 0, ..self }.at(settings, settings.phase_interval_ticks.into());
        Self { since_tick: now, ..ended }
    }

    pub fn ticks_to_next_phase(self, settings: &Settings, now: u64) -> u64 {
        (self.since_tick + u64::from(settings.phase_interval_ticks)).saturating_sub(now)
    }
}

pub fn is_night(day_time: u64) -> bool {
    NIGHT.contains(&(day_time % TICKS_PER_DAY))
}

/// 0 at night.
pub fn ticks_to_night(day_time: u64) -> u64 {
    if is_night(day_time) { 0 } else { (NIGHT.start + TICKS_PER_DAY - day_time % TICKS_PER_DAY) % TICKS_PER_DAY }
}

/// Returns how long the night has left, or 0 by day.
pub fn ticks_to_dawn(day_time: u64) -> u64 {
    if is_night(day_time) { NIGHT.end - day_time % TICKS_PER_DAY } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Clock = Clock { phase: 1, since_tick: 500 };

    #[test]
    fn a_phase_lasts_exactly_half_an_hour() {
        let phases = [36_499, 36_500, 108_500].map(|now| START.at(&Settings::default(), now).phase);
        assert_eq!(phases, [1, 2, 4]);
    }

    #[test]
    fn a_last_phase_holds_or_loops() {
        let holds = Settings { phase_interval_ticks: 10, phase_max_enabled: true, phase_max: 3, ..Settings::default() };
        let loops = Settings { phase_loop_enabled: true, ..holds.clone() };
        assert_eq!([520, 530, 540].map(|now| START.at(&holds, now).phase), [3, 3, 3]);
        assert_eq!([520, 530, 540].map(|now| START.at(&loops, now).phase), [3, 1, 2]);
    }

    #[test]
    fn the_next_phase_keeps_to_the_last_one() {
        let holds = Settings { phase_max_enabled: true, phase_max: 1, ..Settings::default() };
        assert_eq!(START.next(&Settings::default(), 700), Clock { phase: 2, since_tick: 700 });
        assert_eq!(START.next(&holds, 700).phase, 1);
    }

    #[test]
    fn night_falls_at_13000_each_day() {
        assert_eq!([0, 12_999, 13_000, 22_999, 23_000, 25_000].map(ticks_to_night), [13_000, 1, 0, 0, 14_000, 12_000]);
    }
}
