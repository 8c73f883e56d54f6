//! How well fed a player is.

use mortar_data::Result;
use serde::Serialize;

use crate::check_range;

/// A player's food bar, and the saturation behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Nourishment {
    /// It runs from 0 to [`FULL`](Self::FULL).
    pub food: u8,
    /// It runs from 0 to `food`.
    pub saturation: f32,
}

impl Nourishment {
    /// A full bar has this much food.
    pub const FULL: u8 = 20;

    /// Refuses values that a player cannot have.
    pub fn check(self) -> Result<()> {
        check_range("food", self.food.into(), 0.0, Self::FULL.into())?;
        check_range("saturation", self.saturation.into(), 0.0, self.food.into())
    }

    /// Returns how well fed the player is after a meal.
    pub fn with_meal(self, food: u8, saturation: f32) -> Self {
        let food = self.food.saturating_add(food).min(Self::FULL);
        Self { food, saturation: (self.saturation + saturation).min(food.into()) }
    }
}

/// A player starts with this, and has it again when they respawn.
impl Default for Nourishment {
    fn default() -> Self {
        Self { food: Self::FULL, saturation: 5.0 }
    }
}
