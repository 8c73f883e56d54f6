//! The siege itself, with no call to the host.

pub mod block_entities;
pub mod breaking;
pub mod breeding;
pub mod cell;
pub mod clock;
pub mod compass;
pub mod costs;
pub mod courses;
pub mod crowd;
pub mod curves;
pub mod genes;
pub mod ground;
pub mod headway;
pub mod holding;
pub mod loot;
pub mod map;
pub mod moves;
pub mod region;
pub mod shape;
pub mod siting;
pub mod spread;
pub mod steering;
pub mod variants;

#[cfg(test)]
mod sketch;

/// The mod's settings count in turns of its zombies' AI, which come this often.
pub const TICKS_PER_ACTIVATION: u64 = 5;
