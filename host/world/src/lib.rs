//! The game's state, as stores that own their data and their undo, and the physics that needs nothing else.
//!
//! [`Universe`] holds the stores. Their methods check their arguments and can be undone inside a transaction. What
//! Minecraft does with them is in `mortar-rules`. There is no I/O, clock, wasm or packet here.

mod actions;
mod alterations;
mod block_updates;
pub mod blocks;
mod checks;
mod cues;
mod digest;
mod entities;
mod event_queues;
mod events;
mod fixed;
mod leases;
pub mod physics;
mod players;
mod recipes;
pub mod save;
mod sightings;
mod threads;
mod topics;
mod undo;
mod universe;
mod upkeep;
mod windows;
mod worlds;

pub use actions::{Action, Click};
pub use alterations::{Alteration, AlterationCause, LooseBlock};
pub use block_updates::{BlockUpdate, BlockUpdates, MOST_BLOCK_UPDATES, UpdateKind};
pub use blocks::{Blocks, FixedTerrain, Terrain};
pub use checks::{MAX_HEALTH, MAX_SPEED, check_finite, check_lengths, check_position, check_range, check_velocity};
pub use cues::Cue;
pub use digest::Digest;
pub use entities::{
    Activity, Appearance, Behaviour, Body, Brain, Details, Digging, Dropped, Entities, Entity, EntityId, Errand, Grid,
    Habits, INVENTORY_SLOTS, Index, Instincts, LateDig, Location, MOST_STACKED, Menu, MoveAllowance, Nourishment,
    Owned, Player, Projectile, Recovery, Row, Runs, Selector, Skin, StatusEffect, Task, Traits, Window, move_bodies,
    scan_batches,
};
pub use event_queues::Events;
pub use events::{
    BlockChange, BlockHit, ChatMessage, Clicked, Damage, Death, Event, Impact, Interaction, Involved, ItemUse, Loot,
    LootSource, MenuClick, Movement, PlayerChange, ReportedEvent, Request, Target,
};
pub use fixed::{FRACTION_BITS, fixed, nearest_chunk};
pub use leases::{Belongings, Carried, Lease, LeaseParts, Leases};
pub use players::{Access, Account, Ban, EVERYONE, GROUP_PREFIX, Players, permission_covers, player_key};
pub use recipes::{Ingredient, Method, Recipe, Recipes, assign, is_filled, remainder_of};
pub use sightings::Sightings;
pub use threads::Threads;
pub use topics::{Topic, Topics};
pub use universe::{Clock, OwnerId, Settings, Universe};
pub use upkeep::{DEFAULT_UPKEEP_FUEL, FUEL_PER_HIT, FUEL_PER_NEIGHBOUR, Upkeep};
pub use windows::{
    CRAFTING_SLOTS, FURNACE_SLOTS, HOTBAR_SLOTS, TABLE_GRID_SLOTS, grid_slots, is_like_half, other_chest_half,
    recipe_slots, window_slots,
};
pub use worlds::{
    ClosedChunk, Generation, Source, TICKS_PER_DAY, TIMES_OF_DAY, Template, World, WorldInfo, WorldSettings, Worlds,
    check_sign_lines, check_world_name, is_chest, is_remote, is_sign,
};
