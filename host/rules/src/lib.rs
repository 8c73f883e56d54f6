//! What Minecraft itself does: moving, digging, placing, using, fighting and ordinary mobs.
//!
//! Each system is a function over the stores of `mortar-world` that it borrows. It changes them only through their own
//! methods, so whatever it does inside a plugin's call can be undone. [`tick::simulate`] runs one tick.

pub mod actions;
pub mod attributes;
pub mod beds;
pub mod blocks;
pub mod building;
mod clicks;
pub mod combat;
pub mod crafting;
mod digging;
pub mod double_chests;
pub mod drops;
pub mod effects;
mod enchantments;
pub mod explosions;
pub mod footing;
pub mod hands;
mod hazards;
pub mod leases;
mod loose_items;
pub mod melee;
pub mod mobs;
mod mounts;
mod movement;
mod moving;
mod pearls;
mod placing;
pub mod players;
mod potions;
mod projectiles;
pub mod protection;
pub mod rays;
pub mod sightings;
pub mod signs;
mod sounds;
pub mod spawning;
pub mod stand_ins;
#[cfg(test)]
mod tests;
pub mod tick;
pub mod travel;
pub mod using;
pub mod windows;
pub mod worlds;
