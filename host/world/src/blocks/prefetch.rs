//! Reading chunks on other threads before the game needs them.
//!
//! What such a read gives is no part of the game until the game asks for the chunk. A failure is thrown away then, and
//! the game reads for itself, so only its own reads close land.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use mortar_data::{Chunk, ChunkPos};
use rustc_hash::FxHashMap;

use super::origin::{Origin, Parts};

/// How far the reading ahead of a chunk has come.
pub enum Prefetch {
    /// Using the chunk will not wait for the disk.
    Ready,
    /// The caller should have another thread run this, and ask again later.
    Needed(ChunkRead),
    /// Another thread has yet to finish the read.
    Running,
    /// The read failed. Using the chunk tries again, and closes it if that fails too.
    Failed,
}

/// The read of one chunk, which any thread can run.
pub struct ChunkRead {
    origin: Origin,
    outcome: Weak<Outcome>,
}

impl ChunkRead {
    /// Reads the chunk, unless its world has stopped waiting for it.
    pub fn run(self) {
        if let Some(outcome) = self.outcome.upgrade() {
            outcome.get_or_init(|| self.origin.read_ahead().ok());
        }
    }
}

type Outcome = OnceLock<Option<Parts>>;

/// The reads ahead in one world. There is none for a chunk that is in memory, so no write can outdate one.
#[derive(Default)]
pub(super) struct Prefetches(Mutex<FxHashMap<ChunkPos, Entry>>);

struct Entry {
    outcome: Arc<Outcome>,
    is_wanted: bool,
}

impl Prefetches {
    pub fn poll(&self, pos: ChunkPos, origin: impl FnOnce() -> Origin) -> Prefetch {
        let mut entries = self.entries();
        let Some(entry) = entries.get_mut(&pos) else {
            let outcome = Arc::default();
            let read = ChunkRead { origin: origin(), outcome: Arc::downgrade(&outcome) };
            entries.insert(pos, Entry { outcome, is_wanted: true });
            return Prefetch::Needed(read);
        };
        entry.is_wanted = true;
        match entry.outcome.get() {
            None => Prefetch::Running,
            Some(Some(_)) => Prefetch::Ready,
            Some(None) => Prefetch::Failed,
        }
    }

    /// Ends the read ahead of a chunk, and returns the chunk if it was read in time.
    pub fn take(&self, origin: &Origin) -> Option<Arc<Chunk>> {
        let entry = self.entries().remove(&origin.pos)?;
        Some(origin.accept(entry.outcome.get()?.as_ref()?))
    }

    pub fn cancel(&mut self, pos: ChunkPos) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).remove(&pos);
    }

    /// Forgets the reads that nobody has asked about since the last call.
    pub fn sweep(&self) {
        self.entries().retain(|_, entry| std::mem::take(&mut entry.is_wanted));
    }

    fn entries(&self) -> MutexGuard<'_, FxHashMap<ChunkPos, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
