//! Sky light and block light, by Minecraft's rules.
//!
//! Light fades within 15 blocks, so a chunk's light follows from its own blocks and those of the eight chunks around it.
//! It is worked out whole when it is first asked for, and kept for as long as those nine chunks stay the same values.
//! A write therefore does no work for light, and neither an undo nor a chunk's leaving memory can make it wrong.

mod source;
mod survey;
#[cfg(test)]
mod tests;
mod volume;

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use mortar_data::{Chunk, ChunkLight, ChunkPos};
use rustc_hash::FxHashMap;

use self::source::Source;

/// A chunk and the eight around it, x fastest.
type Neighbourhood = [Arc<Source>; 9];
const CENTRE: usize = 4;

/// Lists the chunks whose blocks can affect the light of a chunk, which is itself in the middle of the list.
pub fn chunks_around(centre: ChunkPos) -> [ChunkPos; 9] {
    std::array::from_fn(|at| ChunkPos::new(centre.x + at as i32 % 3 - 1, centre.z + at as i32 / 3 - 1))
}

/// The light of a chunk as the blocks were at one moment. Any thread can work it out, and the world keeps the result.
pub struct LazyLight {
    /// Light that was known already needs none.
    chunks: Option<Neighbourhood>,
    light: Arc<OnceLock<ChunkLight>>,
}

impl LazyLight {
    /// Returns the light, and works it out first unless that was done before.
    pub fn get(&self) -> &ChunkLight {
        self.light.get_or_init(|| self.chunks.as_ref().map(volume::light_of).unwrap_or_default())
    }
}

/// The light that has been asked for in one world.
#[derive(Default)]
pub(super) struct LightCache(Mutex<Known>);

#[derive(Default)]
struct Known {
    entries: FxHashMap<ChunkPos, Entry>,
    /// Chunks that wait for their light at the same time share these. None is kept longer.
    sources: FxHashMap<ChunkPos, Weak<Source>>,
}

struct Entry {
    /// `Arc::make_mut` moves a value that has weak pointers, so a chunk that is still at its address is unchanged.
    chunks: [Weak<Chunk>; 9],
    light: Arc<OnceLock<ChunkLight>>,
}

impl LightCache {
    pub fn light_of(&self, pos: ChunkPos, chunks: [&Arc<Chunk>; 9]) -> LazyLight {
        let fresh = || Entry { chunks: chunks.map(Arc::downgrade), light: Arc::default() };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = known.entries.entry(pos).or_insert_with(fresh);
        if entry.chunks.each_ref().map(Weak::as_ptr) != chunks.map(Arc::as_ptr) {
            *entry = fresh();
        }
        let (light, around) = (entry.light.clone(), chunks_around(pos));
        let sources = || std::array::from_fn(|at| known.source_of(around[at], chunks[at]));
        LazyLight { chunks: light.get().is_none().then(sources), light }
    }

    pub fn retain(&mut self, is_wanted: impl Fn(ChunkPos) -> bool) {
        let known = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        known.entries.retain(|&pos, _| is_wanted(pos));
        known.sources.retain(|_, source| source.strong_count() > 0);
    }
}

impl Known {
    fn source_of(&mut self, pos: ChunkPos, chunk: &Arc<Chunk>) -> Arc<Source> {
        let shared = self.sources.entry(pos).or_default();
        let source = shared.upgrade().filter(|source| Arc::ptr_eq(&source.chunk, chunk));
        let source = source.unwrap_or_else(|| Arc::new(Source::new(chunk.clone())));
        *shared = Arc::downgrade(&source);
        source
    }
}
