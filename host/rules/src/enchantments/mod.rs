//! What enchantments do, with the figures of the game's own enchantment registry.

pub(crate) mod armor;
pub(crate) mod tools;
pub(crate) mod weapons;

use mortar_data::{Enchantment, ItemStack, Random, mix};
use mortar_world::EntityId;

fn level(stack: Option<&ItemStack>, enchantment: Enchantment) -> f64 {
    stack.map_or(0.0, |stack| stack.components.level(enchantment).into())
}

/// Chance that follows from the game alone, so that a replay meets the same and no stream needs saving.
pub(crate) struct Dice(Random);

impl Dice {
    /// `what` tells apart the throws of one entity in one tick.
    pub fn new(tick: u64, entity: EntityId, what: u64) -> Self {
        Self(Random::from_state(mix(mix(mix(tick) ^ entity.0) ^ what)))
    }

    /// Returns a number from `least` up to, but not including, `most`.
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        let share = (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        least + share * (most - least)
    }
}
