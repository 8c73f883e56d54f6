//! Which of a world's chunks are in memory, and how they come and go.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use mortar_data::{Chunk, ChunkPos, Result, WorldId};
use rustc_hash::FxHashMap;

use super::{
    ChunkStorage, Prefetch, Terrain,
    arrivals::Arrivals,
    closures::{Closures, barriers},
    light::LightCache,
    origin::Origin,
    prefetch::Prefetches,
    snapshot::{Snapshot, Snapshots},
};
use crate::save::SavedChunk;

/// One world's blocks: shared terrain, and the chunks that differ from it. Chunks load on first use.
///
/// A chunk that cannot be read is closed: it reads as barriers, and takes no writes.
pub struct Blocks {
    world: WorldId,
    pub(super) terrain: Arc<dyn Terrain>,
    pub(crate) storage: Option<Arc<dyn ChunkStorage>>,
    resident: FxHashMap<ChunkPos, Resident>,
    /// The chunks that were read through a shared reference. They take a lock to find, until the next [`Self::settle`].
    arrivals: Arrivals<Arrival>,
    prefetches: Prefetches,
    snapshots: Snapshots,
    pub(super) light: LightCache,
    /// For each chunk ever written, a bit for each section written.
    pub(crate) written: BTreeMap<ChunkPos, u32>,
    pub(super) unsaved: BTreeSet<ChunkPos>,
    pub(crate) touched: BTreeSet<ChunkPos>,
    /// Its terrain was swapped, so any chunk may differ.
    pub(crate) is_all_touched: bool,
    /// The sum over all blocks of `hash(now) - hash(in the terrain)`, and the same over block entities. It depends on
    /// content alone, and costs nothing to read.
    pub(crate) difference: u64,
    sweeps: u32,
    pub(crate) closures: Closures,
}

pub(super) struct Resident {
    pub chunk: Arc<Chunk>,
    last_used_sweep: AtomicU32,
    /// The serial number of the last save that took this chunk.
    taken_by_save: u64,
}

/// A chunk that was read through a shared reference. A `Resident` is kept small, since growing their map holds up a tick.
struct Arrival {
    resident: Resident,
    /// Why it could not be read, while it is an arrival that the closures have not heard of.
    failure: Option<String>,
}

impl Resident {
    fn new(chunk: Arc<Chunk>, sweep: u32) -> Self {
        Self { chunk, last_used_sweep: sweep.into(), taken_by_save: 0 }
    }
}

impl Blocks {
    pub(crate) fn new(world: WorldId, terrain: Arc<dyn Terrain>, storage: Option<Arc<dyn ChunkStorage>>) -> Self {
        Self {
            world,
            terrain,
            storage,
            resident: FxHashMap::default(),
            arrivals: Arrivals::default(),
            prefetches: Prefetches::default(),
            snapshots: Snapshots::default(),
            light: LightCache::default(),
            written: BTreeMap::new(),
            unsaved: BTreeSet::new(),
            touched: BTreeSet::new(),
            is_all_touched: false,
            difference: 0,
            sweeps: 0,
            closures: Closures::default(),
        }
    }

    /// Counts the chunks that are in memory.
    pub fn resident_chunks(&self) -> usize {
        self.resident.len() + self.arrivals.len()
    }

    /// Starts to read a chunk ahead of need, or says how far that has come. It changes nothing that the game sees.
    pub fn prefetch(&self, pos: ChunkPos) -> Prefetch {
        let is_held = self.held(pos).is_some() || self.arrivals.get(pos).is_some();
        if is_held || self.closures.cause_at(pos).is_some() {
            return Prefetch::Ready;
        }
        self.prefetches.poll(pos, || self.origin(pos))
    }

    /// Counts as a use of a chunk that is in memory, so that it stays. It reads none.
    pub fn keep_in_memory(&self, pos: ChunkPos) {
        self.held(pos);
    }

    /// Returns a chunk if it is in memory, which counts as a use. It reads none.
    pub(crate) fn chunk_in_memory(&self, pos: ChunkPos) -> Option<&Arc<Chunk>> {
        Some(&self.held(pos)?.chunk)
    }

    /// Keeps this moment for another thread to read. It reads no chunk and copies none.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        // What is in memory for a closed chunk is barriers.
        let held = |pos| self.resident.get(&pos).filter(|_| self.closures.cause_at(pos).is_none());
        let chunks = self.written.keys().map(|&pos| (pos, held(pos).map(|it| it.chunk.clone()))).collect();
        let changes = self.snapshots.add(chunks);
        Snapshot { world: self.world, terrain: self.terrain.clone(), storage: self.storage.clone(), changes }
    }

    /// The same blocks for another world, sharing every chunk.
    pub(crate) fn fork(&self, world: WorldId) -> Result<Self> {
        let mut fork = Self::new(world, self.terrain.clone(), self.storage.clone());
        fork.written = self.written.clone();
        fork.unsaved = self.written.keys().copied().collect();
        fork.difference = self.difference;
        for &pos in &fork.unsaved {
            self.check_chunk_open(pos)?;
            fork.resident.insert(pos, Resident::new(self.chunk(pos).clone(), 0));
        }
        Ok(fork)
    }

    /// Puts the changes of a closed world on this terrain, and opens it.
    pub(crate) fn open_on(&mut self, terrain: Arc<dyn Terrain>) {
        self.settle();
        self.terrain = terrain;
        self.closures = Closures::default();
        self.resident.clear();
        self.prefetches = Prefetches::default();
        self.is_all_touched = true;
    }

    pub(crate) fn close(&mut self, pos: ChunkPos, cause: String) {
        self.settle();
        self.resident.remove(&pos);
        self.prefetches.cancel(pos);
        self.closures.close(pos, cause);
    }

    /// Reads some of the closed chunks again. Returns how many opened.
    pub(crate) fn retry_closed(&mut self) -> usize {
        self.settle();
        let due = self.closures.next_to_retry();
        let opens = |&pos: &ChunkPos| {
            let Ok(chunk) = self.origin(pos).read() else { return false };
            self.closures.open(pos);
            self.resident.insert(pos, Resident::new(chunk, self.sweeps));
            self.touched.insert(pos);
            true
        };
        due.into_iter().filter(opens).count()
    }

    /// Puts a whole chunk in a world that is being built, and so has nothing to undo.
    pub(crate) fn adopt(&mut self, pos: ChunkPos, chunk: Arc<Chunk>) {
        self.settle();
        self.prefetches.cancel(pos);
        self.written.insert(pos, u32::MAX);
        self.unsaved.insert(pos);
        self.resident.insert(pos, Resident::new(chunk, 0));
    }

    /// Makes the next save take every changed chunk that is in memory.
    pub(crate) fn mark_all_unsaved(&mut self) {
        self.settle();
        let is_held = |pos: &ChunkPos| self.resident.contains_key(pos) && self.closures.cause_at(*pos).is_none();
        self.unsaved.extend(self.written.keys().copied().filter(is_held));
    }

    pub(crate) fn take_unsaved(&mut self, save_serial: u64) -> Vec<SavedChunk> {
        let take = |pos| {
            let resident = self.resident.get_mut(&pos)?;
            resident.taken_by_save = save_serial;
            let written_sections = *self.written.get(&pos)?;
            Some(SavedChunk { world: self.world, pos, written_sections, chunk: resident.chunk.clone() })
        };
        std::mem::take(&mut self.unsaved).into_iter().filter_map(take).collect()
    }

    /// Drops the chunks that can be read again and have not been used for `idle_sweeps` calls of this.
    pub(crate) fn sweep(&mut self, idle_sweeps: u32, finished_save: u64) {
        self.settle();
        self.sweeps = self.sweeps.wrapping_add(1);
        self.resident.retain(|pos, resident| {
            self.sweeps.wrapping_sub(*resident.last_used_sweep.get_mut()) <= idle_sweeps
                || resident.taken_by_save > finished_save
                || self.unsaved.contains(pos)
        });
        self.light.retain(|pos| self.resident.contains_key(&pos));
        self.prefetches.sweep();
    }

    /// Takes in the chunks that were read since the last call, and closes those that failed.
    pub(crate) fn settle(&mut self) {
        let mut failures = BTreeMap::new();
        for (pos, Arrival { resident, failure }) in self.arrivals.take() {
            failures.extend(failure.map(|cause| (pos, cause)));
            // Another thread may have asked for a read ahead while this one read.
            self.prefetches.cancel(pos);
            self.resident.insert(pos, resident);
        }
        failures.into_iter().for_each(|(pos, cause)| self.closures.close(pos, cause));
    }

    #[inline]
    pub(super) fn closure_at(&self, pos: ChunkPos) -> Option<&str> {
        let failure = if self.held(pos).is_some() { None } else { self.arrival(pos).failure.as_deref() };
        failure.or_else(|| self.closures.cause_at(pos))
    }

    #[inline]
    pub(super) fn resident(&self, pos: ChunkPos) -> &Resident {
        self.held(pos).unwrap_or_else(|| &self.arrival(pos).resident)
    }

    #[inline]
    fn held(&self, pos: ChunkPos) -> Option<&Resident> {
        let resident = self.resident.get(&pos)?;
        // Not written without need, so that threads do not fight over it.
        if resident.last_used_sweep.load(Relaxed) != self.sweeps {
            resident.last_used_sweep.store(self.sweeps, Relaxed);
        }
        Some(resident)
    }

    #[cold]
    fn arrival(&self, pos: ChunkPos) -> &Arrival {
        self.arrivals.get(pos).unwrap_or_else(|| self.arrivals.insert(pos, self.load(pos)))
    }

    pub(super) fn chunk_mut(&mut self, pos: ChunkPos) -> &mut Arc<Chunk> {
        self.resident(pos);
        self.settle();
        // It is there by now, so the barriers are never made.
        let chunk = &mut self.resident.entry(pos).or_insert_with(|| Resident::new(barriers(), 0)).chunk;
        self.snapshots.before_write(pos, chunk);
        chunk
    }

    /// A chunk that fails stays closed until a retry, so that one turn sees it one way.
    fn load(&self, pos: ChunkPos) -> Arrival {
        let origin = self.origin(pos);
        let read = || self.prefetches.take(&origin).map_or_else(|| origin.read(), Ok);
        let (chunk, failure) = match self.closures.cause_at(pos).is_none().then(read) {
            Some(Ok(chunk)) => (chunk, None),
            closed => (barriers(), closed.and_then(Result::err)),
        };
        Arrival { resident: Resident::new(chunk, self.sweeps), failure }
    }

    fn origin(&self, pos: ChunkPos) -> Origin {
        let storage = self.storage.clone().filter(|_| self.written.contains_key(&pos));
        Origin { world: self.world, pos, terrain: self.terrain.clone(), storage }
    }
}
