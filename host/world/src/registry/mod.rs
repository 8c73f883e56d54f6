//! The game's content by name and by id: block states, entity types, items, effects, sounds and particles.
//!
//! Ids are Minecraft's own for [`GAME_VERSION`]. Every id type holds only valid ids, so looking one up cannot fail.
//! They serialise as names, which outlast a change of version.

mod block_state;
mod entity_kind;
#[rustfmt::skip]
mod generated;
mod ids;
mod item;
mod map_colour;
mod names;
mod renames;
#[cfg(test)]
mod tests;

pub use block_state::BlockState;
pub use generated::{DATA_VERSION, GAME_VERSION, tags::TAGS};
pub use ids::{Effect, EntityKind, Item, Particle, Sound};
pub use item::ArmorSlot;
pub use names::{UnknownName, nearest};
pub use renames::{NamedBlock, upgrade_block};
