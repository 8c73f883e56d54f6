//! Feeding animals, and their young.

use mortar_sdk::EntityId;
use serde::{Deserialize, Serialize};

/// Two animals in love find each other within this distance.
pub const MATING_RANGE: f64 = 8.0;
/// An animal follows a player who holds its food within this distance.
pub const LURING_RANGE: f64 = 10.0;
const LOVE_TICKS: u64 = 600;
const REST_TICKS: u64 = 6_000;
const CHILDHOOD_TICKS: u64 = 24_000;

/// Where an animal that players keep is in its life. Times are ticks of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Life {
    /// It is a baby until it is grown at this time.
    pub grown_at: Option<u64>,
    /// The time until which it is in love, and who fed it.
    love: Option<(u64, EntityId)>,
    rests_until: u64,
}

impl Life {
    pub fn newborn(now: u64) -> Self {
        Self { grown_at: Some(now + CHILDHOOD_TICKS), ..Self::default() }
    }

    pub fn after_mating(now: u64) -> Self {
        Self { rests_until: now + REST_TICKS, ..Self::default() }
    }

    /// Returns its life after a meal, unless it wants none. A baby then has a tenth less to grow.
    pub fn fed(self, by: EntityId, now: u64) -> Option<Self> {
        match self.grown_at {
            Some(at) => Some(Self { grown_at: Some(at - at.saturating_sub(now) / 10), ..self }),
            None if now < self.rests_until || self.in_love_through(now).is_some() => None,
            None => Some(Self { love: Some((now + LOVE_TICKS, by)), ..self }),
        }
    }

    /// Returns the player who fed it, while it is in love.
    pub fn in_love_through(self, now: u64) -> Option<EntityId> {
        self.love.filter(|(until, _)| now < *until).map(|(_, feeder)| feeder)
    }
}

pub fn eats(kind: &str, item: &str) -> bool {
    match kind {
        "cow" | "sheep" => item == "wheat",
        "pig" => matches!(item, "carrot" | "potato" | "beetroot"),
        "chicken" => item.ends_with("_seeds"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn love_lasts_30_seconds_and_parents_rest_for_five_minutes() {
        let fed = Life::default().fed(7, 100).unwrap();
        assert_eq!([699, 700].map(|now| fed.in_love_through(now)), [Some(7), None]);
        assert_eq!(fed.fed(7, 200), None);
        assert_eq!([5_999, 6_000].map(|now| Life::after_mating(0).fed(7, now).is_some()), [false, true]);
    }

    #[test]
    fn a_baby_grows_in_20_minutes_and_faster_when_fed() {
        let fed = Life::newborn(0).fed(7, 4_000).unwrap();
        assert_eq!(
            (Life::newborn(0).grown_at, fed.grown_at, fed.in_love_through(4_000)),
            (Some(24_000), Some(22_000), None)
        );
    }
}
