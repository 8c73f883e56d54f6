//! What a dungeon is, how a run is laid out, and how it goes on.

pub mod actions;
pub mod dungeon;
pub mod geometry;
pub mod layout;
pub mod loot;
pub mod patrol;
pub mod plan;
pub mod progress;
pub mod rotation;
pub mod site;
pub mod spawns;
pub mod species;
