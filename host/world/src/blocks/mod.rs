//! Block storage: chunks, the read-only terrain under a world, and a world's changes to it.

mod chunk;
mod closures;
mod position;
mod store;
mod terrain;

pub use chunk::{Chunk, SECTION_COUNT, SECTION_VOLUME, Section};
pub use closures::Closures;
pub use position::{BlockBox, BlockPos, ChunkPos, MAX_XZ, MAX_Y, MIN_Y};
pub use store::{Blocks, ChunkShelf};
pub use terrain::{FixedTerrain, FlatTerrain, Terrain};
