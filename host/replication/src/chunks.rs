//! Streaming chunks, nearest first, and keeping those that clients have up to date.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use mortar_data::{BlockPos, BlockState, ChunkPos, Dimension, MIN_Y, WorldId};
use mortar_protocol::{Bytes, Compression, Frames};
use mortar_world::{
    Chunk, EntityId, Universe,
    blocks::{SECTION_VOLUME, Section},
};
use rustc_hash::FxHashMap;

use crate::session::{Session, View};

/// How much of a tick may go to loading and encoding chunks.
const TIME_PER_SEND: Duration = Duration::from_millis(10);
/// Chunks are held back while a client has this much still to read.
const MOST_QUEUED_BYTES: usize = 1 << 20;
/// Beyond this many changed blocks, the whole chunk is sent again, at the pace of streaming.
const MOST_BLOCK_UPDATES: usize = 1_024;
const FIRST_CHUNKS_PER_BATCH: f32 = 9.0;
const MOST_BATCHES_UNANSWERED: u8 = 10;

/// The chunks that some client has, as they have them.
pub struct ChunkCache {
    compression: Compression,
    chunks: FxHashMap<(WorldId, ChunkPos), Cached>,
}

struct Cached {
    chunk: Arc<Chunk>,
    encoded: Option<(Dimension, Bytes)>,
    /// Each client that has the chunk holds a clone, so the count stays true however a session ends.
    viewers: Arc<()>,
}

/// One client's chunks.
#[derive(Default)]
pub struct ChunkView {
    held: BTreeMap<ChunkPos, Held>,
    /// Nearest last.
    wanted: Vec<ChunkPos>,
    chunks_per_tick: Option<f32>,
    /// How many chunks the client's rate allows now.
    allowance: f32,
    batches_unanswered: u8,
}

struct Held {
    _viewer: Arc<()>,
    /// It has changed too much for updates, and is wanted again.
    is_stale: bool,
}

impl ChunkView {
    pub fn has(&self, pos: ChunkPos) -> bool {
        self.held.contains_key(&pos)
    }

    pub fn batch_received(&mut self, chunks_per_tick: f32) {
        (self.batches_unanswered, self.chunks_per_tick) =
            (self.batches_unanswered.saturating_sub(1), Some(chunks_per_tick));
    }

    /// One ring more than the client draws, since it does not draw a chunk whose neighbours it lacks.
    pub fn move_to(&mut self, out: &mut Frames, view: View) {
        let view = View { radius: view.radius + 1, ..view };
        out.view_centre(view.centre);
        for (pos, _) in self.held.extract_if(.., |&pos, _| !view.contains((view.world, pos))) {
            out.unload_chunk(pos);
        }
        let span = -view.radius..=view.radius;
        let square =
            span.clone().flat_map(|z| span.clone().map(move |x| ChunkPos::new(view.centre.x + x, view.centre.z + z)));
        let is_stale = |pos: &ChunkPos| self.held.get(pos).is_none_or(|held| held.is_stale);
        self.wanted = square.filter(is_stale).collect();
        self.wanted
            .sort_by_key(|pos| std::cmp::Reverse((pos.x - view.centre.x).pow(2) + (pos.z - view.centre.z).pow(2)));
    }

    /// The game drops its chunks by itself only on changing world, and mineflayer only on changing dimension type.
    pub fn forget(&mut self, out: &mut Frames) {
        std::mem::take(&mut self.held).into_keys().for_each(|pos| out.unload_chunk(pos));
    }
}

impl ChunkCache {
    pub fn new(compression: Compression) -> Self {
        Self { compression, chunks: FxHashMap::default() }
    }

    pub fn held_in(&self, world: WorldId) -> Vec<(WorldId, ChunkPos)> {
        self.chunks.keys().copied().filter(|&(of, _)| of == world).collect()
    }

    pub fn send_changes(
        &mut self,
        universe: &mut Universe,
        touched: &[(WorldId, ChunkPos)],
        sessions: &mut BTreeMap<EntityId, Session>,
    ) {
        for &(world, pos) in touched {
            let (Some(cached), Ok(blocks)) = (self.chunks.get_mut(&(world, pos)), universe.worlds.blocks(world)) else {
                continue;
            };
            let before = std::mem::replace(&mut cached.chunk, blocks.chunk(pos).clone());
            let changes: Vec<_> = differences(pos, &before, &cached.chunk).take(MOST_BLOCK_UPDATES + 1).collect();
            if changes.is_empty() {
                continue;
            }
            cached.encoded = None;
            let updates = (changes.len() <= MOST_BLOCK_UPDATES).then(|| {
                let mut frames = Frames::new(self.compression);
                frames.block_updates(changes);
                frames.take()
            });
            for session in sessions.values_mut().filter(|session| session.view.is_some_and(|view| view.world == world))
            {
                match (session.chunks.held.get_mut(&pos), &updates) {
                    (Some(_), Some(updates)) => session.share(updates),
                    (Some(held), None) if !held.is_stale => {
                        held.is_stale = true;
                        session.chunks.wanted.push(pos);
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn stream(&mut self, universe: &mut Universe, sessions: &mut BTreeMap<EntityId, Session>, send: u64) {
        const SENDS_BETWEEN_SWEEPS: u64 = 100;
        let deadline = Instant::now() + TIME_PER_SEND;
        let mut waiting: Vec<&mut Session> =
            sessions.values_mut().filter(|session| !session.chunks.wanted.is_empty()).collect();
        // Each takes a turn at being first, in case time runs out.
        let first = send as usize % waiting.len().max(1);
        waiting.rotate_left(first);
        waiting.into_iter().for_each(|session| self.send_batch(universe, session, deadline));
        if send.is_multiple_of(SENDS_BETWEEN_SWEEPS) {
            self.chunks.retain(|_, cached| Arc::strong_count(&cached.viewers) > 1);
        }
    }

    fn send_batch(&mut self, universe: &mut Universe, session: &mut Session, deadline: Instant) {
        let (Some(View { world, .. }), view) = (session.view, &mut session.chunks) else { return };
        let most_unanswered = if view.chunks_per_tick.is_some() { MOST_BATCHES_UNANSWERED } else { 1 };
        if view.batches_unanswered >= most_unanswered || session.link.queued_bytes > MOST_QUEUED_BYTES {
            return;
        }
        let rate = view.chunks_per_tick.unwrap_or(FIRST_CHUNKS_PER_BATCH);
        view.allowance = (view.allowance + rate).min(rate.max(1.0));
        let mut batch = Vec::new();
        while view.allowance >= 1.0
            && let Some(&pos) = view.wanted.last()
            && let Some((frames, viewer)) = self.encoded(universe, world, pos, deadline)
        {
            view.wanted.pop();
            view.held.insert(pos, Held { _viewer: viewer, is_stale: false });
            view.allowance -= 1.0;
            batch.push(frames);
        }
        if !batch.is_empty() {
            view.batches_unanswered += 1;
            session.out.chunk_batch_start();
            batch.iter().for_each(|frames| session.share(frames));
            session.out.chunk_batch_end(batch.len());
        }
    }

    /// `None` if it would have to be encoded after the deadline.
    fn encoded(
        &mut self,
        universe: &mut Universe,
        world: WorldId,
        pos: ChunkPos,
        deadline: Instant,
    ) -> Option<(Bytes, Arc<()>)> {
        let dimension = universe.worlds.get(world).ok()?.info.dimension;
        if let Some(Cached { encoded: Some((encoded_for, frames)), viewers, .. }) = self.chunks.get(&(world, pos))
            && *encoded_for == dimension
        {
            return Some((frames.clone(), viewers.clone()));
        }
        if Instant::now() > deadline {
            return None;
        }
        let chunk = universe.worlds.blocks(world).ok()?.chunk(pos);
        let cached = self.chunks.entry((world, pos)).or_insert_with(|| Cached {
            chunk: chunk.clone(),
            encoded: None,
            viewers: Arc::default(),
        });
        let mut frames = Frames::new(self.compression);
        frames.chunk(pos, &cached.chunk, dimension);
        // Copied, since the buffer is as large as the chunk was before compression.
        let (_, frames) = cached.encoded.insert((dimension, Bytes::copy_from_slice(frames.as_bytes())));
        Some((frames.clone(), cached.viewers.clone()))
    }
}

fn differences<'a>(
    pos: ChunkPos,
    before: &'a Chunk,
    after: &'a Chunk,
) -> impl Iterator<Item = (BlockPos, BlockState)> + 'a {
    let is_same = |a: &Section, b: &Section| match (a, b) {
        (Section::Mixed(a), Section::Mixed(b)) => Arc::ptr_eq(a, b),
        _ => a == b,
    };
    let bottoms = (MIN_Y..).step_by(16).zip(before.sections.iter().zip(&after.sections));
    bottoms.filter(move |(_, (a, b))| !is_same(a, b)).flat_map(move |(bottom, _)| {
        let blocks = (0..SECTION_VOLUME as i32)
            .map(move |i| BlockPos::new(pos.x * 16 + i % 16, bottom + i / 256, pos.z * 16 + i / 16 % 16));
        blocks.filter(|&block| before.get(block) != after.get(block)).map(|block| (block, after.get(block)))
    })
}
