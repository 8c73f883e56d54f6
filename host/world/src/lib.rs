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
mod events;
mod explosions;
mod footing;
mod melee;
mod mobs;
mod mounts;
mod physics;
mod play;
mod players;
pub mod save;
mod selector;
mod stand_ins;
#[cfg(test)]
mod tests;
mod universe;
mod upkeep;
mod worlds;

pub use accounts::{Access, Account, Ban, EVERYONE};
pub use blocks::{Chunk, FixedTerrain, Terrain};
pub use closed_land::ClosedChunk;
pub use combat::BARE_HAND_ATTACKS_PER_SECOND;
pub use cues::Cue;
pub use digest::Digest;
pub use entities::{Body, EntityId, Projectile, StatusEffect, Traits};
pub use entity_edits::{check_lengths, check_position, check_range};
pub use events::{
    BlockChange, Clicked, Damage, Death, Event, Happening, Impact, Interaction, Involved, MenuClick, Request, Target,
};
pub use explosions::{Blast, Explosion};
pub use footing::standing_height;
pub use melee::Blow;
pub use mobs::{Behaviour, Habits, Mind};
pub use physics::fuel_to_see;
pub use play::{Action, Activity, BlockHit, Click, Menu, Window, digging_speed};
pub use players::{INVENTORY_SLOTS, Player};
pub use selector::{Owned, Selector};
pub use stand_ins::Task;
pub use universe::{OwnerId, Settings, Universe};
pub use upkeep::{DEFAULT_UPKEEP_FUEL, Upkeep};
pub use worlds::{Source, TICKS_PER_DAY, Template, World, WorldInfo, check_world_name};
