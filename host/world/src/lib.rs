//! Blocks, entities, physics and combat. No I/O, clock, wasm or packets.

pub mod blocks;
mod error;
pub mod registry;

pub use blocks::{BlockBox, BlockPos, Chunk, ChunkPos, FixedTerrain, Terrain};
pub use error::{Error, Result};
