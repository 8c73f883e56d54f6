//! Blocks, entities, physics and combat. No I/O, clock, wasm or packets.
//!
//! [`Universe`] holds it all. Its methods check their arguments, can be undone inside a transaction, and report what
//! they caused as [`Happening`]s. What needs a plugin's consent waits as a [`Request`].

mod accounts;
pub mod blocks;
mod closed_land;
mod combat;
mod cues;
mod digest;
mod effects;
pub mod entities;
mod entity_edits;
mod error;
mod events;
mod explosions;
mod footing;
mod items;
mod melee;
mod mobs;
mod mounts;
mod named_enum;
mod physics;
mod play;
mod players;
mod random;
pub mod registry;
pub mod save;
mod selector;
mod stand_ins;
#[cfg(test)]
mod tests;
mod universe;
mod upkeep;
mod worlds;

pub use accounts::{Access, Account, Ban, EVERYONE};
pub use blocks::{BlockBox, BlockPos, Chunk, ChunkPos, FixedTerrain, Terrain};
pub use closed_land::ClosedChunk;
pub use combat::BARE_HAND_ATTACKS_PER_SECOND;
pub use cues::Cue;
pub use digest::Digest;
pub use entities::{Body, EntityId, Projectile, Slot, StatusEffect, Traits};
pub use entity_edits::{check_lengths, check_position, check_range};
pub use error::{Error, Result};
pub use events::{
    BlockChange, Clicked, Damage, Death, Event, Happening, Impact, Interaction, Involved, MenuClick, Request, Target,
};
pub use explosions::{Blast, Explosion};
pub use footing::standing_height;
pub use glam::DVec3;
pub use items::ItemStack;
pub use melee::Blow;
pub use mobs::{Behaviour, Habits, Mind};
use named_enum::named_enum;
pub use physics::fuel_to_see;
pub use play::{Action, Activity, BlockHit, Click, ClickMode, Face, Hand, Menu, Slots, Window, digging_speed};
pub use players::{GameMode, INVENTORY_SLOTS, Player};
pub use random::Random;
pub use selector::{Owned, Selector};
pub use stand_ins::Task;
pub use universe::{OwnerId, Settings, Universe};
pub use upkeep::{DEFAULT_UPKEEP_FUEL, Upkeep};
pub use worlds::{Difficulty, Dimension, Source, TICKS_PER_DAY, Template, World, WorldId, WorldInfo, check_world_name};
