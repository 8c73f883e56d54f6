use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use elsa::sync::FrozenMap;
use mortar_data::{BlockBox, BlockPos, BlockState, ChunkPos, Error, MIN_Y, Result, WorldId, mix};
use rustc_hash::FxHashMap;

use super::{
    Chunk, Terrain,
    closures::{Closures, barriers},
};
use crate::save::SavedChunk;

/// Where changed chunks wait once they are saved and out of memory.
pub trait ChunkShelf: Send + Sync {
    fn chunk(&self, world: WorldId, pos: ChunkPos) -> Result<Arc<Chunk>, String>;
}

/// One world's blocks: shared terrain, and the chunks that differ from it. Chunks load on first use.
///
/// A chunk that cannot be read is closed: it reads as barriers, and takes no writes.
pub struct Blocks {
    world: WorldId,
    terrain: Arc<dyn Terrain>,
    pub(crate) shelf: Option<Arc<dyn ChunkShelf>>,
    resident: FxHashMap<ChunkPos, Resident>,
    /// The chunks that were read through a shared reference. They take a lock to find, until the next [`Self::settle`].
    arrivals: FrozenMap<ChunkPos, Box<Resident>>,
    /// For each chunk ever written, a bit for each section written.
    pub(crate) written: BTreeMap<ChunkPos, u32>,
    unsaved: BTreeSet<ChunkPos>,
    pub(crate) touched: BTreeSet<ChunkPos>,
    /// Its terrain was swapped, so any chunk may differ.
    pub(crate) is_all_touched: bool,
    /// The sum over all blocks of `block_hash(now) - block_hash(in the terrain)`. It depends on content alone, and
    /// costs nothing to read.
    pub(crate) difference: u64,
    sweeps: u32,
    pub(crate) closures: Closures,
}

struct Resident {
    chunk: Arc<Chunk>,
    last_used_sweep: AtomicU32,
    /// The serial number of the last save that took this chunk.
    taken_by_save: u64,
    /// Why it could not be read, while it is an arrival that the closures have not heard of.
    failure: Option<String>,
}

impl Resident {
    fn new(chunk: Arc<Chunk>, sweep: u32) -> Self {
        Self { chunk, last_used_sweep: sweep.into(), taken_by_save: 0, failure: None }
    }
}

/// What undoes writes to one chunk.
pub(crate) struct ChunkUndo {
    pos: ChunkPos,
    before: Before,
    written: Option<u32>,
    difference: u64,
}

enum Before {
    Block(BlockPos, BlockState),
    Chunk(Arc<Chunk>),
}

impl Blocks {
    pub(crate) fn new(world: WorldId, terrain: Arc<dyn Terrain>, shelf: Option<Arc<dyn ChunkShelf>>) -> Self {
        Self {
            world,
            terrain,
            shelf,
            resident: FxHashMap::default(),
            arrivals: FrozenMap::new(),
            written: BTreeMap::new(),
            unsaved: BTreeSet::new(),
            touched: BTreeSet::new(),
            is_all_touched: false,
            difference: 0,
            sweeps: 0,
            closures: Closures::default(),
        }
    }

    #[inline]
    pub fn get(&self, pos: BlockPos) -> BlockState {
        self.chunk(pos.chunk()).get(pos)
    }

    /// The y of a column's highest block that is not air.
    pub fn top(&self, x: i32, z: i32) -> Option<i32> {
        self.chunk(BlockPos::new(x, 0, z).chunk()).top(x, z)
    }

    #[inline]
    pub fn chunk(&self, pos: ChunkPos) -> &Arc<Chunk> {
        &self.resident(pos).chunk
    }

    /// Tries to read the chunk first, so that the answer does not depend on what is in memory.
    #[inline]
    pub fn is_closed(&self, pos: ChunkPos) -> bool {
        self.closure_at(pos).is_some()
    }

    /// An error that says why, if any chunk of the box is closed.
    pub fn check_open(&self, area: BlockBox) -> Result<()> {
        area.by_chunk().try_for_each(|(pos, _)| self.check_chunk_open(pos))
    }

    pub fn check_chunk_open(&self, pos: ChunkPos) -> Result<()> {
        let (x, z) = (pos.x * 16, pos.z * 16);
        let refusal = |cause| Error::Denied(format!("the land at x={x} z={z} is closed until it can be read: {cause}"));
        self.closure_at(pos).map_or(Ok(()), |cause| Err(refusal(cause)))
    }

    pub fn closures(&self) -> &Closures {
        &self.closures
    }

    pub fn terrain(&self) -> &Arc<dyn Terrain> {
        &self.terrain
    }

    pub fn resident_chunks(&self) -> usize {
        self.resident.len() + self.arrivals.len()
    }

    pub fn written_positions(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.written.keys().copied()
    }

    /// How many sections a write to `part`, which lies in one chunk, would be the first to touch.
    pub fn unwritten_sections(&self, part: BlockBox) -> u32 {
        (section_bits(part) & !self.written.get(&part.min().chunk()).copied().unwrap_or(0)).count_ones()
    }

    /// Writes `part`, which lies in one chunk that is open.
    pub(crate) fn write(&mut self, part: BlockBox, mut state_at: impl FnMut(BlockPos) -> BlockState) -> ChunkUndo {
        let pos = part.min().chunk();
        let (written, difference) = (self.written.get(&pos).copied(), self.difference);
        let shared = &mut self.resident_mut(pos).chunk;
        // Keeping the chunk makes the write copy a section, which one block is not worth.
        let before = match part.volume() {
            1 => Before::Block(part.min(), shared.get(part.min())),
            _ => Before::Chunk(shared.clone()),
        };
        let chunk = Arc::make_mut(shared);
        let mut new_difference = difference;
        part.positions().for_each(|block| {
            let new = state_at(block);
            let old = chunk.set(block, new);
            if old != new {
                new_difference =
                    new_difference.wrapping_add(block_hash(block, new)).wrapping_sub(block_hash(block, old));
            }
        });
        self.difference = new_difference;
        self.written.insert(pos, written.unwrap_or(0) | section_bits(part));
        self.unsaved.insert(pos);
        self.touched.insert(pos);
        ChunkUndo { pos, before, written, difference }
    }

    pub(crate) fn undo(&mut self, undo: ChunkUndo) {
        let shared = &mut self.resident_mut(undo.pos).chunk;
        match undo.before {
            Before::Block(pos, state) => drop(Arc::make_mut(shared).set(pos, state)),
            Before::Chunk(chunk) => *shared = chunk,
        }
        self.difference = undo.difference;
        if let Some(bits) = undo.written {
            self.written.insert(undo.pos, bits);
        } else {
            self.written.remove(&undo.pos);
            self.unsaved.remove(&undo.pos);
        }
    }

    /// The same blocks for another world, sharing every chunk.
    pub(crate) fn fork(&self, world: WorldId) -> Result<Self> {
        let mut fork = Self::new(world, self.terrain.clone(), self.shelf.clone());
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
        self.is_all_touched = true;
    }

    pub(crate) fn close(&mut self, pos: ChunkPos, cause: String) {
        self.settle();
        self.resident.remove(&pos);
        self.closures.close(pos, cause);
    }

    /// Reads some of the closed chunks again. Returns how many opened.
    pub(crate) fn retry_closed(&mut self) -> usize {
        self.settle();
        let due = self.closures.next_to_retry();
        let opens = |&pos: &ChunkPos| {
            let Ok(chunk) = self.read(pos) else { return false };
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
    }

    /// Takes in the chunks that were read since the last call, and closes those that failed.
    pub(crate) fn settle(&mut self) {
        if self.arrivals.as_mut().is_empty() {
            return;
        }
        let mut arrivals = std::mem::take(&mut self.arrivals).into_tuple_vec();
        arrivals.sort_unstable_by_key(|&(pos, _)| pos);
        for (pos, mut arrival) in arrivals {
            if let Some(cause) = arrival.failure.take() {
                self.closures.close(pos, cause);
            }
            self.resident.insert(pos, *arrival);
        }
    }

    #[inline]
    fn closure_at(&self, pos: ChunkPos) -> Option<&str> {
        self.resident(pos).failure.as_deref().or_else(|| self.closures.cause_at(pos))
    }

    #[inline]
    fn resident(&self, pos: ChunkPos) -> &Resident {
        let Some(resident) = self.resident.get(&pos) else { return self.arrival(pos) };
        // Not written without need, so that threads do not fight over it.
        if resident.last_used_sweep.load(Relaxed) != self.sweeps {
            resident.last_used_sweep.store(self.sweeps, Relaxed);
        }
        resident
    }

    #[cold]
    fn arrival(&self, pos: ChunkPos) -> &Resident {
        self.arrivals.get(&pos).unwrap_or_else(|| self.arrivals.insert(pos, Box::new(self.load(pos))))
    }

    fn resident_mut(&mut self, pos: ChunkPos) -> &mut Resident {
        self.resident(pos);
        self.settle();
        // It is there by now, so the barriers are never made.
        self.resident.entry(pos).or_insert_with(|| Resident::new(barriers(), 0))
    }

    /// A chunk that fails stays closed until a retry, so that one turn sees it one way.
    fn load(&self, pos: ChunkPos) -> Resident {
        match self.closures.cause_at(pos).is_none().then(|| self.read(pos)) {
            Some(Ok(chunk)) => Resident::new(chunk, self.sweeps),
            closed => Resident { failure: closed.and_then(Result::err), ..Resident::new(barriers(), self.sweeps) },
        }
    }

    /// From the shelf if the chunk is on it, and otherwise from the terrain.
    fn read(&self, pos: ChunkPos) -> Result<Arc<Chunk>, String> {
        match self.shelf.as_deref().filter(|_| self.written.contains_key(&pos)) {
            Some(shelf) => shelf.chunk(self.world, pos),
            None => self.terrain.chunk(pos).map(Option::unwrap_or_default),
        }
    }
}

fn section_bits(part: BlockBox) -> u32 {
    let [lowest, highest] = [part.min().y, part.max().y].map(|y| (y - MIN_Y) >> 4);
    (2 << highest) - (1 << lowest)
}

#[inline]
fn block_hash(pos: BlockPos, state: BlockState) -> u64 {
    let column = mix(u64::from(pos.x as u32) << 32 | u64::from(pos.z as u32));
    mix(column ^ (u64::from(pos.y as u32) << 16 | u64::from(state.id())))
}
