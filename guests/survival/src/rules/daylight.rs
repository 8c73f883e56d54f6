//! How bright the sky is.

use std::f64::consts::PI;

use mortar_sdk::{random::Dice, worlds::Weather};

const DAY_TICKS: u64 = 24_000;

/// The sky over a world at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Sky {
    /// The sky's light is this much less than at a clear noon, from 0 to 11.
    dimming: u8,
    pub is_raining: bool,
}

impl Sky {
    pub fn at(day_time: u64, weather: Weather) -> Self {
        let since_noon = ((day_time % DAY_TICKS) as f64 / DAY_TICKS as f64 - 0.25).rem_euclid(1.0);
        // The sun lingers, so that days are longer than nights.
        let turn = (2.0 * since_noon + 0.5 - (since_noon * PI).cos() / 2.0) / 3.0;
        let sun = 0.5 + 2.0 * (2.0 * PI * turn).cos().clamp(-0.25, 0.25);
        let through_clouds = match weather {
            Weather::Clear => 1.0,
            Weather::Rain => 11.0 / 16.0,
            Weather::Thunder => 121.0 / 256.0,
        };
        Self { dimming: ((1.0 - sun * through_clouds) * 11.0) as u8, is_raining: weather != Weather::Clear }
    }

    /// By day nobody sleeps, and nothing hostile appears under the open sky.
    pub fn is_day(self) -> bool {
        self.dimming < 4
    }

    pub fn burns_the_undead(self) -> bool {
        self.is_day() && !self.is_raining
    }

    /// Says whether a monster may appear in this light. Any from a torch stops it.
    pub fn is_dark_enough(self, sky_light: u8, block_light: u8, dice: &mut Dice) -> bool {
        block_light == 0 && u32::from(sky_light.saturating_sub(self.dimming)) <= dice.whole(0, 7)
    }
}

pub fn next_morning(day_time: u64) -> u64 {
    (day_time / DAY_TICKS).saturating_add(1).saturating_mul(DAY_TICKS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beds_work_from_dusk_to_dawn_and_in_a_storm() {
        let is_day = |time| Sky::at(time, Weather::Clear).is_day();
        assert_eq!([0, 12_530, 12_550, 23_450, 23_470].map(is_day), [true, true, false, false, true]);
        assert_eq!([Weather::Rain, Weather::Thunder].map(|weather| Sky::at(6_000, weather).is_day()), [true, false]);
        assert_eq!([13_000, 47_999].map(next_morning), [24_000, 48_000]);
    }

    #[test]
    fn monsters_need_the_night_or_a_cave_and_no_torch() {
        let ever = |time, sky, block| {
            let mut dice = Dice::with_seed(0);
            (0..100).any(|_| Sky::at(time, Weather::Clear).is_dark_enough(sky, block, &mut dice))
        };
        assert_eq!(
            [ever(18_000, 15, 0), ever(6_000, 0, 0), ever(6_000, 15, 0), ever(18_000, 0, 1)],
            [true, true, false, false]
        );
    }
}
