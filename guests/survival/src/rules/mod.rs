//! Minecraft's figures and tables. Items, blocks and mobs go by their names without `minecraft:`.

pub mod block;
pub mod breeding;
pub mod crops;
pub mod daylight;
pub mod drops;
pub mod furnace;
pub mod hunger;
pub mod loot;
pub mod recipes;
pub mod smelting;
pub mod trees;
pub mod wear;
pub mod wildlife;

use mortar_sdk::random::Dice;

/// Some of one item, which may be more than a stack, or none.
pub type Items = (String, u32);

/// Returns a name without `minecraft:`.
pub fn plain(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

/// Rounds a number up with the chance that its fraction gives, so that nothing is lost on average.
pub fn round_by_chance(number: f64, dice: &mut Dice) -> u32 {
    number as u32 + u32::from(dice.chance(number.fract()))
}
