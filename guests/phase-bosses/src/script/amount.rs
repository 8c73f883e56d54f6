//! Numbers that may be ranges.

use mortar_sdk::Vec3;
use mortar_sdk::random::Dice;
use serde::{Deserialize, Serialize};

/// The least and the most, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount(pub f64, pub f64);

impl Amount {
    pub const fn of(value: f64) -> Self {
        Self(value, value)
    }

    pub fn draw(self, dice: &mut Dice) -> f64 {
        if self.0 == self.1 { self.0 } else { dice.between(self.0, self.1) }
    }

    pub fn whole(self, dice: &mut Dice) -> i64 {
        if self.0 == self.1 { self.0 as i64 } else { dice.between(self.0, self.1 + 1.0).floor().min(self.1) as i64 }
    }

    /// Draws a whole number, of which a negative one counts as 0.
    pub fn ticks(self, dice: &mut Dice) -> u64 {
        self.whole(dice).max(0) as u64
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offset(pub [Amount; 3]);

impl Offset {
    pub fn draw(self, dice: &mut Dice) -> Vec3 {
        let [x, y, z] = self.0.map(|part| part.draw(dice));
        Vec3::new(x, y, z)
    }
}
