//! Which of a world's land could not be read, and why.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use mortar_data::{Block, Chunk, ChunkPos, Section};

/// A read may wait for the disk, so a retry is kept short.
const MOST_RETRIED_AT_ONCE: usize = 256;

/// What a closed chunk reads as. Nothing falls through it, digs it or sees past it.
static BARRIERS: LazyLock<Arc<Chunk>> = LazyLock::new(|| {
    let barrier = Block::BARRIER.default_state();
    Arc::new(Chunk::of_sections(std::array::from_fn(|_| Section::Uniform(barrier))))
});

pub(super) fn barriers() -> Arc<Chunk> {
    BARRIERS.clone()
}

#[derive(Default)]
pub struct Closures {
    /// Why all of the world is closed.
    pub(crate) whole: Option<String>,
    chunks: BTreeMap<ChunkPos, String>,
    unreported: Vec<(ChunkPos, String)>,
    retries: usize,
}

impl Closures {
    /// Why the whole world is closed, if it is.
    pub fn of_world(&self) -> Option<&str> {
        self.whole.as_deref()
    }

    /// How many chunks of an open world are closed.
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    #[inline]
    pub(super) fn cause_at(&self, pos: ChunkPos) -> Option<&str> {
        self.whole.as_deref().or_else(|| self.chunks.get(&pos).map(String::as_str))
    }

    pub(super) fn close(&mut self, pos: ChunkPos, cause: String) {
        self.unreported.push((pos, cause.clone()));
        self.chunks.insert(pos, cause);
    }

    pub(super) fn open(&mut self, pos: ChunkPos) {
        self.chunks.remove(&pos);
    }

    /// Each has its turn, however many stay closed.
    pub(super) fn next_to_retry(&mut self) -> Vec<ChunkPos> {
        let batches = self.chunks.len().div_ceil(MOST_RETRIED_AT_ONCE).max(1);
        self.retries += 1;
        self.chunks.keys().copied().skip(self.retries % batches).step_by(batches).collect()
    }

    pub(crate) fn take_unreported(&mut self) -> Vec<(ChunkPos, String)> {
        std::mem::take(&mut self.unreported)
    }
}
