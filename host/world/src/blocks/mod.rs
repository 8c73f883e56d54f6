//! Block storage: chunks, the read-only terrain under a world, and a world's changes to it.

mod chunk;
mod closures;
mod store;
mod terrain;

pub use chunk::{Chunk, SECTION_COUNT, SECTION_VOLUME, Section};
pub use closures::Closures;
pub use store::{Blocks, ChunkShelf};
pub use terrain::{FixedTerrain, FlatTerrain, Terrain};
