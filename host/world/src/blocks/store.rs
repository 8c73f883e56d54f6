use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{BlockBox, BlockPos, Chunk, ChunkPos, MIN_Y, Terrain};
use crate::{WorldId, random::mix, registry::BlockState, save::SavedChunk};

/// Where changed chunks wait once they are saved and out of memory.
pub trait ChunkShelf: Send + Sync {
    fn chunk(&self, world: WorldId, pos: ChunkPos) -> Result<Arc<Chunk>, String>;
}

/// A chunk that could not be read as it should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The template is at fault. The game goes on.
    Template(String),
    /// The save is at fault. Going on would overwrite what it still holds.
    Save(String),
}

/// One world's blocks: shared terrain, and the chunks that differ from it. Chunks load on first use.
pub struct Blocks {
    world: WorldId,
    terrain: Arc<dyn Terrain>,
    pub(crate) shelf: Option<Arc<dyn ChunkShelf>>,
    resident: FxHashMap<ChunkPos, Resident>,
    /// For each chunk ever written, a bit for each section written.
    pub(crate) written: BTreeMap<ChunkPos, u32>,
    unsaved: BTreeSet<ChunkPos>,
    pub(crate) touched: BTreeSet<ChunkPos>,
    /// The sum over all blocks of `block_hash(now) - block_hash(in the terrain)`. It depends on content alone, and
    /// costs nothing to read.
    pub(crate) difference: u64,
    sweeps: u32,
    unreadable: BTreeSet<ChunkPos>,
    troubles: Vec<Trouble>,
}

struct Resident {
    chunk: Arc<Chunk>,
    last_used_sweep: u32,
    /// The serial number of the last save that took this chunk.
    taken_by_save: u64,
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
            written: BTreeMap::new(),
            unsaved: BTreeSet::new(),
            touched: BTreeSet::new(),
            difference: 0,
            sweeps: 0,
            unreadable: BTreeSet::new(),
            troubles: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&mut self, pos: BlockPos) -> BlockState {
        self.chunk(pos.chunk()).get(pos)
    }

    /// The y of a column's highest block that is not air.
    pub fn top(&mut self, x: i32, z: i32) -> Option<i32> {
        self.chunk(BlockPos::new(x, 0, z).chunk()).top(x, z)
    }

    #[inline]
    pub fn chunk(&mut self, pos: ChunkPos) -> &Arc<Chunk> {
        &self.resident(pos).chunk
    }

    pub fn terrain(&self) -> &Arc<dyn Terrain> {
        &self.terrain
    }

    pub fn resident_chunks(&self) -> usize {
        self.resident.len()
    }

    pub fn written_positions(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.written.keys().copied()
    }

    /// How many sections a write to `part`, which lies in one chunk, would be the first to touch.
    pub fn unwritten_sections(&self, part: BlockBox) -> u32 {
        (section_bits(part) & !self.written.get(&part.min().chunk()).copied().unwrap_or(0)).count_ones()
    }

    /// Writes `part`, which lies in one chunk.
    pub(crate) fn write(&mut self, part: BlockBox, mut state_at: impl FnMut(BlockPos) -> BlockState) -> ChunkUndo {
        let pos = part.min().chunk();
        let (written, difference) = (self.written.get(&pos).copied(), self.difference);
        let shared = &mut self.resident(pos).chunk;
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
        let shared = &mut self.resident(undo.pos).chunk;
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
            self.resident.remove(&undo.pos);
        }
    }

    /// The same blocks for another world, sharing every chunk.
    pub(crate) fn fork(&mut self, world: WorldId) -> Self {
        let mut fork = Self::new(world, self.terrain.clone(), self.shelf.clone());
        fork.written = self.written.clone();
        fork.unsaved = self.written.keys().copied().collect();
        fork.difference = self.difference;
        for &pos in &fork.unsaved {
            fork.resident
                .insert(pos, Resident { chunk: self.chunk(pos).clone(), last_used_sweep: 0, taken_by_save: 0 });
        }
        fork
    }

    /// Puts a whole chunk in a world that is being built, and so has nothing to undo.
    pub(crate) fn adopt(&mut self, pos: ChunkPos, chunk: Arc<Chunk>) {
        self.written.insert(pos, u32::MAX);
        self.unsaved.insert(pos);
        self.resident.insert(pos, Resident { chunk, last_used_sweep: 0, taken_by_save: 0 });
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
        self.sweeps = self.sweeps.wrapping_add(1);
        self.resident.retain(|pos, resident| {
            self.sweeps.wrapping_sub(resident.last_used_sweep) <= idle_sweeps
                || resident.taken_by_save > finished_save
                || self.unsaved.contains(pos)
        });
    }

    pub(crate) fn take_troubles(&mut self) -> impl Iterator<Item = Trouble> {
        self.troubles.drain(..).chain(self.terrain.take_warnings().into_iter().map(Trouble::Template))
    }

    #[inline]
    fn resident(&mut self, pos: ChunkPos) -> &mut Resident {
        let Self { resident, written, shelf, terrain, world, unreadable, troubles, sweeps, .. } = self;
        let resident = resident.entry(pos).or_insert_with(|| {
            let loaded = match shelf {
                Some(shelf) if written.contains_key(&pos) => shelf.chunk(*world, pos).map_err(Trouble::Save),
                _ => terrain.chunk(pos).map(Option::unwrap_or_default).map_err(Trouble::Template),
            };
            let chunk = loaded.unwrap_or_else(|trouble| {
                troubles.extend(unreadable.insert(pos).then_some(trouble));
                Arc::default()
            });
            Resident { chunk, last_used_sweep: 0, taken_by_save: 0 }
        });
        resident.last_used_sweep = *sweeps;
        resident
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
