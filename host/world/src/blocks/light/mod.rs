//! Sky light and block light, by Minecraft's rules.
//!
//! Light fades within 15 blocks, so a chunk's light follows from its own blocks and those of the eight chunks around it.
//! It is worked out whole when it is first asked for, and kept for as long as those nine chunks stay the same values.
//! A write therefore does no work for light, and neither an undo nor a chunk's leaving memory can make it wrong.

mod survey;
#[cfg(test)]
mod tests;
mod volume;

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use mortar_data::{Chunk, ChunkLight, ChunkPos};
use rustc_hash::FxHashMap;

/// A chunk and the eight around it, x fastest.
type Neighbourhood = [Arc<Chunk>; 9];
const CENTRE: usize = 4;

/// Lists the chunks whose blocks can affect the light of a chunk, which is itself in the middle of the list.
pub fn chunks_around(centre: ChunkPos) -> [ChunkPos; 9] {
    std::array::from_fn(|at| ChunkPos::new(centre.x + at as i32 % 3 - 1, centre.z + at as i32 / 3 - 1))
}

/// The light of a chunk as the blocks were at one moment. Any thread can work it out, and the world keeps the result.
pub struct LazyLight {
    chunks: Neighbourhood,
    light: Arc<OnceLock<ChunkLight>>,
}

impl LazyLight {
    /// Returns the light, and works it out first unless that was done before.
    pub fn get(&self) -> &ChunkLight {
        self.light.get_or_init(|| volume::light_of(&self.chunks))
    }
}

/// The light that has been asked for in one world.
#[derive(Default)]
pub(super) struct LightCache(Mutex<FxHashMap<ChunkPos, Entry>>);

struct Entry {
    /// `Arc::make_mut` moves a value that has weak pointers, so a chunk that is still at its address is unchanged.
    sources: [Weak<Chunk>; 9],
    light: Arc<OnceLock<ChunkLight>>,
}

impl LightCache {
    pub fn light_of(&self, pos: ChunkPos, chunks: [&Arc<Chunk>; 9]) -> LazyLight {
        let fresh = || Entry { sources: chunks.map(Arc::downgrade), light: Arc::default() };
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.entry(pos).or_insert_with(fresh);
        if entry.sources.each_ref().map(Weak::as_ptr) != chunks.map(Arc::as_ptr) {
            *entry = fresh();
        }
        LazyLight { chunks: chunks.map(Arc::clone), light: entry.light.clone() }
    }

    pub fn retain(&mut self, is_wanted: impl Fn(ChunkPos) -> bool) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).retain(|&pos, _| is_wanted(pos));
    }
}
