//! Reading a world's blocks. All of it takes a shared reference, and no answer depends on which chunks are in memory.

use std::sync::Arc;

use mortar_data::{BlockBox, BlockEntity, BlockPos, BlockState, Chunk, ChunkPos, Error, Light, Result};

use super::{Blocks, Closures, LazyLight, Terrain, chunks_around};

impl Blocks {
    /// Returns a block. Above and below the world is air, and closed land is barriers.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> BlockState {
        self.chunk(pos.chunk()).get(pos)
    }

    /// Returns the y of a column's highest block that is not air.
    pub fn top(&self, x: i32, z: i32) -> Option<i32> {
        self.chunk(BlockPos::new(x, 0, z).chunk()).top(x, z)
    }

    /// Returns what a block holds, if it holds anything.
    pub fn block_entity(&self, pos: BlockPos) -> Option<&BlockEntity> {
        self.chunk(pos.chunk()).block_entities.get(pos).map(Arc::as_ref)
    }

    /// Returns a chunk, and reads it first if it is not in memory.
    #[inline]
    pub fn chunk(&self, pos: ChunkPos) -> &Arc<Chunk> {
        &self.resident(pos).chunk
    }

    /// Returns the light at a block, as if the world had a sky. After a write nearby, it lights the whole chunk anew.
    pub fn light(&self, pos: BlockPos) -> Light {
        self.lazy_light(pos.chunk()).get().get(pos)
    }

    /// Returns a chunk's light as the blocks are now, for any thread to work out. It reads the chunks around too.
    pub fn lazy_light(&self, pos: ChunkPos) -> LazyLight {
        self.light.light_of(pos, chunks_around(pos).map(|near| self.chunk(near)))
    }

    /// Returns whether a chunk cannot be read. It tries first, so that the answer does not depend on what is in memory.
    #[inline]
    pub fn is_closed(&self, pos: ChunkPos) -> bool {
        self.closure_at(pos).is_some()
    }

    /// Returns an error that says why, if any chunk of the box is closed.
    pub fn check_open(&self, area: BlockBox) -> Result<()> {
        area.by_chunk().try_for_each(|(pos, _)| self.check_chunk_open(pos))
    }

    /// Returns an error that says why, if the chunk is closed.
    pub fn check_chunk_open(&self, pos: ChunkPos) -> Result<()> {
        let (x, z) = (pos.x * 16, pos.z * 16);
        let refusal = |cause| Error::Denied(format!("the land at x={x} z={z} is closed until it can be read: {cause}"));
        self.closure_at(pos).map_or(Ok(()), |cause| Err(refusal(cause)))
    }

    /// Returns which of the world's land is closed.
    pub fn closures(&self) -> &Closures {
        &self.closures
    }

    /// Returns the blocks that the world started from.
    pub fn terrain(&self) -> &Arc<dyn Terrain> {
        &self.terrain
    }

    /// Returns whether a chunk was ever written.
    pub fn is_written(&self, pos: ChunkPos) -> bool {
        self.written.contains_key(&pos)
    }

    /// Lists the chunks that were ever written, in order.
    pub fn written_positions(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.written.keys().copied()
    }
}
