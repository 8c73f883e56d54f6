//! The chunks that clients have or are about to get, and their packets.
//!
//! A packet is encoded on a worker from the blocks of one tick, and thrown away if those change before it is sent. So
//! whatever a client gets is true at the moment when it is queued.

use std::{
    sync::{Arc, OnceLock},
    time::Instant,
};

use mortar_data::{Chunk, ChunkPos, Dimension, WorldId};
use mortar_protocol::{Bytes, Compression, Frames, clientbound};
use mortar_world::{
    World,
    blocks::{Prefetch, chunks_around},
};
use rustc_hash::FxHashMap;

use super::{changes::Changes, workers::Workers};

/// Land that changes in every tick would never be sent. After this many tries, the tick encodes it itself.
const MOST_WASTED_TRIES: u8 = 2;
/// Light alone is encoded at most this often for a chunk.
const SENDS_BETWEEN_RELIGHTS: u64 = 10;
const SENDS_BETWEEN_SWEEPS: u64 = 100;

/// What a packet holds of a chunk.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    Light,
}

pub struct ChunkCache {
    pub(super) compression: Compression,
    chunks: FxHashMap<(WorldId, ChunkPos), Cached>,
    workers: Workers,
    pub(super) send: u64,
}

struct Cached {
    /// As its viewers have it.
    chunk: Arc<Chunk>,
    /// By [`Part`].
    packets: [Packet; 2],
    last_wanted_send: u64,
    /// Each client that has the chunk holds a clone, so the count stays true however a session ends.
    viewers: Arc<()>,
}

#[derive(Default)]
struct Packet {
    /// A worker fills it.
    frames: Option<(Dimension, Arc<OnceLock<Bytes>>)>,
    /// How many were begun since the last one that was sent.
    tries: u8,
    next_try_send: u64,
}

impl ChunkCache {
    pub fn new(compression: Compression) -> Result<Self, rayon::ThreadPoolBuildError> {
        Ok(Self { compression, chunks: FxHashMap::default(), workers: Workers::new()?, send: 0 })
    }

    pub fn held_in(&self, world: WorldId) -> Vec<(WorldId, ChunkPos)> {
        self.chunks.keys().copied().filter(|&(of, _)| of == world).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub(super) fn is_preparing(&self) -> bool {
        self.workers.is_busy()
    }

    /// Moves on to the next send, and now and then forgets the chunks that nobody has or wants.
    pub(super) fn begin_send(&mut self, send: u64) {
        self.send = send;
        if send.is_multiple_of(SENDS_BETWEEN_SWEEPS) {
            self.chunks
                .retain(|_, cached| Arc::strong_count(&cached.viewers) > 1 || cached.last_wanted_send + 1 >= send);
        }
    }

    /// Takes in a chunk that was written, and says how it changed. Of a chunk that nobody has, that is not known.
    pub(super) fn update(&mut self, (id, world): (WorldId, &World), pos: ChunkPos) -> Option<Changes> {
        let changes = self.chunks.get_mut(&(id, pos)).map(|cached| {
            let before = std::mem::replace(&mut cached.chunk, world.blocks.chunk(pos).clone());
            let changes = Changes::between(pos, &before, &cached.chunk, self.compression);
            if !changes.is_empty() {
                cached.packets[Part::Whole as usize].frames = None;
            }
            changes
        });
        if changes.as_ref().is_none_or(|changes| changes.affects_light) {
            for near in chunks_around(pos) {
                let packets = self.chunks.get_mut(&(id, near)).into_iter().flat_map(|cached| &mut cached.packets);
                packets.for_each(|packet| packet.frames = None);
            }
        }
        changes
    }

    /// Returns a packet and a mark for its viewer, if it is ready. What the workers cannot do, the tick does itself
    /// until the deadline.
    pub(super) fn take(
        &mut self,
        world: (WorldId, &World),
        pos: ChunkPos,
        part: Part,
        deadline: Instant,
    ) -> Option<(Bytes, Arc<()>)> {
        self.prepare(world, pos, part, Some(deadline));
        let cached = self.chunks.get_mut(&(world.0, pos))?;
        let packet = &mut cached.packets[part as usize];
        let (_, frames) = packet.frames.as_ref().filter(|(dimension, _)| *dimension == world.1.info.dimension)?;
        let frames = frames.get()?.clone();
        packet.tries = 0;
        Some((frames, cached.viewers.clone()))
    }

    /// Gives the workers the next step towards a packet: to read the nine chunks, or to light and encode.
    pub(super) fn prepare(
        &mut self,
        (id, world): (WorldId, &World),
        pos: ChunkPos,
        part: Part,
        deadline: Option<Instant>,
    ) {
        let dimension = world.info.dimension;
        let has_time = || deadline.is_some_and(|deadline| Instant::now() < deadline);
        let mut is_for_workers = true;
        if let Some(cached) = self.chunks.get_mut(&(id, pos)) {
            cached.last_wanted_send = self.send;
            let packet = &cached.packets[part as usize];
            if packet.frames.as_ref().is_some_and(|(known, _)| *known == dimension) || self.send < packet.next_try_send
            {
                return;
            }
            is_for_workers = packet.tries < MOST_WASTED_TRIES;
        }
        if !(if is_for_workers { self.workers.has_room() } else { has_time() }) {
            return;
        }

        let mut is_read = true;
        for near in chunks_around(pos) {
            match world.blocks.prefetch(near) {
                Prefetch::Ready => continue,
                // Only a read of the game's own can close land, since a recording must know of it.
                Prefetch::Failed if has_time() => {
                    world.blocks.chunk(near);
                    continue;
                }
                Prefetch::Needed(read) => self.workers.spawn(|| read.run()),
                Prefetch::Running | Prefetch::Failed => {}
            }
            is_read = false;
        }
        if !is_read {
            return;
        }

        let cached = self.chunks.entry((id, pos)).or_insert_with(|| Cached {
            chunk: world.blocks.chunk(pos).clone(),
            packets: Default::default(),
            last_wanted_send: self.send,
            viewers: Arc::default(),
        });
        let (packet, frames) = (&mut cached.packets[part as usize], Arc::new(OnceLock::new()));
        let (chunk, light, result) = (cached.chunk.clone(), world.blocks.lazy_light(pos), Arc::downgrade(&frames));
        packet.frames = Some((dimension, frames));
        packet.tries = packet.tries.saturating_add(1);
        packet.next_try_send = if part == Part::Light { self.send + SENDS_BETWEEN_RELIGHTS } else { 0 };
        let mut frames = Frames::new(self.compression);
        let mut encode = move || {
            let Some(result) = result.upgrade() else { return };
            match part {
                Part::Whole => clientbound::chunk(&mut frames, pos, &chunk, light.get(), dimension),
                Part::Light => clientbound::chunk_light(&mut frames, pos, light.get(), dimension),
            }
            // Copied, since the buffer is as large as the packet was before compression.
            result.get_or_init(|| Bytes::copy_from_slice(frames.as_bytes()));
        };
        if is_for_workers { self.workers.spawn(encode) } else { encode() }
    }
}
