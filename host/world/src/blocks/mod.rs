//! Block storage: the read-only terrain under a world, a world's changes to it, and the light that follows from both.

mod arrivals;
mod closures;
mod light;
mod origin;
mod prefetch;
mod snapshot;
mod store;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod write;

pub use closures::Closures;
pub use light::{LazyLight, chunks_around};
pub use origin::{ChunkStorage, Inherits, StoredChunk};
pub use prefetch::{ChunkRead, Prefetch};
pub use snapshot::Snapshot;
pub use store::Blocks;
pub use terrain::{FixedTerrain, FlatTerrain, Terrain};
pub use write::block_entity_hash;
