//! The ground under a horde as bits, so that a body finds what is around it in a few reads.
//!
//! A relief is only a short cut. Whatever it answers, the blocks would answer too, so it makes no difference to the game
//! which reliefs exist.

use std::sync::{
    Arc, Mutex, PoisonError, Weak,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use mortar_data::{BlockPos, BlockState, Chunk, ChunkPos, WorldId};
use rustc_hash::FxHashMap;

use crate::Worlds;

/// A relief starts at every multiple of this height. It is twice as high, so one holds any this many layers.
const LAYERS_APART: i32 = 8;
/// A column's low bits mark whole blocks. These many higher are the marks of other shapes, and of fluids.
const OTHERS_SHIFT: u32 = 16;
/// Each takes a kilobyte.
const MOST_KEPT: usize = 8_192;
/// Each takes about ten microseconds.
const MOST_MADE_PER_TICK: usize = 128;
const IDLE_TICKS: u64 = 20;
const REMEMBERED: usize = 512;

/// The reliefs that bodies have lately asked for.
#[derive(Default)]
pub struct Reliefs {
    tick: u64,
    kept: FxHashMap<Key, Relief>,
    wanted: Mutex<Vec<Key>>,
}

/// A world, a chunk, and the lowest layer over [`LAYERS_APART`].
type Key = (WorldId, ChunkPos, i32);
type Columns = [u32; 256];

struct Relief {
    /// While this is kept, a write gives the chunk another address.
    chunk: Weak<Chunk>,
    columns: Box<Columns>,
    last_used_tick: AtomicU64,
}

/// One thread's way to the reliefs, which remembers the ones that it has found.
pub struct ReliefReader<'a> {
    reliefs: &'a Reliefs,
    recent: [(Key, Option<&'a Columns>); REMEMBERED],
}

/// Some layers of one column, lowest first.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layers {
    /// A bit is set for each whole block.
    pub cubes: u32,
    /// A bit is set for each block that has another shape or is a fluid.
    pub others: u32,
}

impl Reliefs {
    /// Drops the reliefs that are outdated or unused, and makes some that were missed in the last tick. It reads no chunk.
    pub fn begin_tick(&mut self, worlds: &Worlds, tick: u64) {
        let chunk_of = |&(world, pos, _): &Key| worlds.by_id.get(&world)?.blocks.chunk_in_memory(pos);
        self.tick = tick;
        self.kept.retain(|key, relief| {
            *relief.last_used_tick.get_mut() + IDLE_TICKS >= tick
                && chunk_of(key).is_some_and(|chunk| Arc::as_ptr(chunk) == relief.chunk.as_ptr())
        });
        let room = (self.kept.len() + MOST_MADE_PER_TICK).min(MOST_KEPT);
        for key in self.wanted.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            if let Some(chunk) = chunk_of(&key).filter(|_| self.kept.len() < room) {
                self.kept.entry(key).or_insert_with(|| Relief::of(chunk, key.2 * LAYERS_APART, tick));
            }
        }
    }

    /// Returns a reader, which is good until any block changes.
    pub fn reader(&self) -> ReliefReader<'_> {
        ReliefReader { reliefs: self, recent: [((WorldId(0), ChunkPos::new(0, 0), i32::MIN), None); REMEMBERED] }
    }

    #[cold]
    fn find(&self, key: Key) -> Option<&Columns> {
        let Some(relief) = self.kept.get(&key) else {
            let mut wanted = self.wanted.lock().unwrap_or_else(PoisonError::into_inner);
            if wanted.len() < MOST_KEPT {
                wanted.push(key);
            }
            return None;
        };
        relief.last_used_tick.store(self.tick, Relaxed);
        Some(&relief.columns)
    }
}

impl Relief {
    fn of(chunk: &Arc<Chunk>, lowest_y: i32, tick: u64) -> Self {
        let bits_of = |block: BlockState| {
            let is_other = block.is_fluid() || !(block.is_full_cube() || block.collision_boxes().is_empty());
            u32::from(block.is_full_cube()) | u32::from(is_other) << OTHERS_SHIFT
        };
        let mut columns = Box::new([0; 256]);
        for layer in 0..2 * LAYERS_APART {
            for (place, column) in (0..).zip(columns.iter_mut()) {
                *column |= bits_of(chunk.get(BlockPos::new(place % 16, lowest_y + layer, place / 16))) << layer;
            }
        }
        Self { chunk: Arc::downgrade(chunk), columns, last_used_tick: tick.into() }
    }
}

impl<'a> ReliefReader<'a> {
    /// Returns a column from `foot` up, if it is known and `count` is from 1 to [`LAYERS_APART`].
    #[inline(always)]
    pub(super) fn column(&mut self, world: WorldId, foot: BlockPos, count: i32) -> Option<Layers> {
        let bits = self.columns(world, foot)?[place_of(foot.x, foot.z)];
        layers(bits, foot.y, count)
    }

    /// Says whether a box of at most two by two columns has whole blocks in its lowest layer, and nothing above that.
    #[inline(always)]
    pub(super) fn is_clear_floor(&mut self, world: WorldId, min: BlockPos, max: BlockPos) -> Option<bool> {
        let corners = [(min.x, min.z), (max.x, min.z), (min.x, max.z), (max.x, max.z)];
        let mut bits = [0; 4];
        if min.chunk() == max.chunk() {
            let columns = self.columns(world, min)?;
            bits = corners.map(|(x, z)| columns[place_of(x, z)]);
        } else {
            for (bits, (x, z)) in bits.iter_mut().zip(corners) {
                *bits = self.columns(world, BlockPos::new(x, min.y, z))?[place_of(x, z)];
            }
        }
        let [a, b, c, d] = bits;
        let (in_any, in_all) = (layers(a | b | c | d, min.y, max.y - min.y + 1)?, layers(a & b & c & d, min.y, 1)?);
        Some((in_any == Layers { cubes: 1, others: 0 }) & (in_all.cubes == 1))
    }

    #[inline(always)]
    fn columns(&mut self, world: WorldId, foot: BlockPos) -> Option<&'a Columns> {
        let key @ (_, chunk, band) = (world, foot.chunk(), foot.y.div_euclid(LAYERS_APART));
        let entry = &mut self.recent[((band & 1) << 8) as usize | place_of(chunk.x, chunk.z)];
        if entry.0 != key {
            *entry = (key, self.reliefs.find(key));
        }
        entry.1
    }
}

#[inline(always)]
fn place_of(x: i32, z: i32) -> usize {
    ((z & 15) << 4 | x & 15) as usize
}

#[inline(always)]
fn layers(bits: u32, lowest_y: i32, count: i32) -> Option<Layers> {
    let (bits, mask) = (bits >> lowest_y.rem_euclid(LAYERS_APART), (1 << (count & 15)) - 1);
    (1..=LAYERS_APART).contains(&count).then_some(Layers { cubes: bits & mask, others: bits >> OTHERS_SHIFT & mask })
}
