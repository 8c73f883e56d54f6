//! Streaming chunks, nearest first, and keeping those that clients have up to date.

mod cache;
mod changes;
mod workers;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::{Duration, Instant},
};

use cache::Part;
use mortar_data::{ChunkPos, WorldId};
use mortar_protocol::{Frames, clientbound};
use mortar_world::{EntityId, Universe, World, blocks::chunks_around};
use rustc_hash::FxHashSet;

use crate::session::{Session, View};

pub use cache::ChunkCache;

/// How much of a tick may go to the chunks that workers cannot prepare.
const TIME_PER_SEND: Duration = Duration::from_millis(5);
/// Chunks are held back while a client has this much still to read.
const MOST_QUEUED_BYTES: usize = 1 << 20;
/// A batch ends once it has this much, which is far below what a client may have queued.
const MOST_BATCH_BYTES: usize = 4 << 20;
const FIRST_CHUNKS_PER_BATCH: f32 = 9.0;
const MOST_BATCHES_UNANSWERED: u8 = 10;
/// How many of the chunks that a client wants next are prepared.
const CHUNKS_AHEAD: usize = 384;
/// A crowded world lets go of the chunks that were not used for a second.
const SENDS_BETWEEN_KEEPS: u64 = 10;

/// One client's chunks.
#[derive(Default)]
pub struct ChunkView {
    held: BTreeMap<ChunkPos, Held>,
    /// Nearest last.
    wanted: Vec<ChunkPos>,
    /// The held chunks whose light the client could not keep right by itself.
    wrongly_lit: BTreeSet<ChunkPos>,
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

    fn is_waiting(&self) -> bool {
        !self.wanted.is_empty() || !self.wrongly_lit.is_empty()
    }

    fn renew_allowance(&mut self) {
        let rate = self.chunks_per_tick.unwrap_or(FIRST_CHUNKS_PER_BATCH);
        self.allowance = (self.allowance + rate).min(rate.max(1.0));
    }

    fn is_up_to_date(&self, pos: ChunkPos) -> bool {
        self.held.get(&pos).is_some_and(|held| !held.is_stale)
    }

    /// A client relights after block updates, which comes out right only if it has all the land around as it is.
    /// It never relights the neighbours of a chunk that it gets whole.
    fn note_light_changed_in(&mut self, pos: ChunkPos) {
        let around = chunks_around(pos);
        if !around.iter().all(|near| self.is_up_to_date(*near) && !self.wrongly_lit.contains(near)) {
            self.wrongly_lit.extend(around.into_iter().filter(|near| self.held.contains_key(near)));
        }
    }

    /// One ring more than the client draws, since it does not draw a chunk whose neighbours it lacks.
    pub fn move_to(&mut self, out: &mut Frames, view: View) {
        let view = View { radius: view.radius + 1, ..view };
        clientbound::view_centre(out, view.centre);
        for (pos, _) in self.held.extract_if(.., |&pos, _| !view.contains((view.world, pos))) {
            self.wrongly_lit.remove(&pos);
            clientbound::unload_chunk(out, pos);
        }
        let span = -view.radius..=view.radius;
        let square =
            span.clone().flat_map(|z| span.clone().map(move |x| ChunkPos::new(view.centre.x + x, view.centre.z + z)));
        self.wanted = square.filter(|&pos| !self.is_up_to_date(pos)).collect();
        self.wanted
            .sort_by_key(|pos| std::cmp::Reverse((pos.x - view.centre.x).pow(2) + (pos.z - view.centre.z).pow(2)));
    }

    /// The game drops its chunks by itself only on changing world, and mineflayer only on changing dimension type.
    pub fn forget(&mut self, out: &mut Frames) {
        self.wrongly_lit.clear();
        std::mem::take(&mut self.held).into_keys().for_each(|pos| clientbound::unload_chunk(out, pos));
    }
}

/// Keeps the chunks just beyond those that a client has. They were read for the light at its edge, and are the next to
/// be sent.
fn keep_edge(universe: &Universe, View { world, centre, radius }: View) {
    let Ok(blocks) = universe.worlds.blocks(world) else { return };
    let edge = radius + 2;
    for (x, z) in (-edge..=edge).flat_map(|along| [(along, -edge), (along, edge), (-edge, along), (edge, along)]) {
        blocks.keep_in_memory(ChunkPos::new(centre.x + x, centre.z + z));
    }
}

impl ChunkCache {
    pub fn send_changes(
        &mut self,
        universe: &Universe,
        touched: &[(WorldId, ChunkPos)],
        sessions: &mut BTreeMap<EntityId, Session>,
    ) {
        if self.is_empty() {
            return;
        }
        for &(id, pos) in touched {
            let Ok(world) = universe.worlds.get(id) else { continue };
            let changes = self.update((id, world), pos);
            // Light gets one chunk further than the ring that a client has beyond its view.
            let is_near = |view: View| View { radius: view.radius + 2, ..view }.contains((id, pos));
            for session in sessions.values_mut().filter(|session| session.view.is_some_and(is_near)) {
                match (session.chunks.held.get_mut(&pos), changes.as_ref().map(|changes| &changes.updates)) {
                    (Some(_), Some(Some(updates))) => session.share(updates),
                    (Some(held), Some(None)) if !held.is_stale => {
                        held.is_stale = true;
                        session.chunks.wanted.push(pos);
                    }
                    _ => {}
                }
                if changes.as_ref().is_none_or(|changes| changes.affects_light) {
                    session.chunks.note_light_changed_in(pos);
                }
            }
        }
    }

    /// Begins a tick's streaming. Returns whether [`hand_out`](Self::hand_out) may have more before the next.
    pub fn stream(&mut self, universe: &Universe, sessions: &mut BTreeMap<EntityId, Session>, send: u64) -> bool {
        self.begin_send(send);
        if send.is_multiple_of(SENDS_BETWEEN_KEEPS) {
            sessions.values().filter_map(|session| session.view).for_each(|view| keep_edge(universe, view));
        }
        sessions.values_mut().for_each(|session| session.chunks.renew_allowance());
        self.hand_out(universe, sessions, TIME_PER_SEND)
    }

    /// Sends the chunks that are ready, and gives the workers the next ones. What they cannot do, this thread does for
    /// `own_time`. Returns whether they are preparing more.
    pub fn hand_out(
        &mut self,
        universe: &Universe,
        sessions: &mut BTreeMap<EntityId, Session>,
        own_time: Duration,
    ) -> bool {
        // Asked first as well, since the last job may end just after its chunk was looked for.
        let (deadline, was_preparing) = (Instant::now() + own_time, self.is_preparing());
        let mut waiting: Vec<&mut Session> =
            sessions.values_mut().filter(|session| session.chunks.is_waiting()).collect();
        // Each takes a turn at being first, in case time or the workers' queue runs out.
        let first = self.send as usize % waiting.len().max(1);
        waiting.rotate_left(first);
        // A crowd in one place wants the same chunks.
        let mut prepared = FxHashSet::default();
        for session in waiting {
            let Some(world) = session.view.and_then(|view| Some((view.world, universe.worlds.get(view.world).ok()?)))
            else {
                continue;
            };
            // A command between ticks has changed the sky, and the client is yet to be told.
            if session.own.dimension != Some(world.1.info.dimension) {
                continue;
            }
            if session.link.queued_bytes <= MOST_QUEUED_BYTES {
                self.send_batch(world, session, deadline);
                self.send_light(world, session, deadline);
            }
            for &pos in session.chunks.wanted.iter().rev().take(CHUNKS_AHEAD) {
                if prepared.insert((world.0, pos)) {
                    self.prepare(world, pos, Part::Whole, None);
                }
            }
        }
        was_preparing || self.is_preparing()
    }

    fn send_batch(&mut self, world: (WorldId, &World), session: &mut Session, deadline: Instant) {
        let view = &mut session.chunks;
        let most_unanswered = if view.chunks_per_tick.is_some() { MOST_BATCHES_UNANSWERED } else { 1 };
        if view.batches_unanswered >= most_unanswered {
            return;
        }
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while view.allowance >= 1.0
            && bytes < MOST_BATCH_BYTES
            && let Some(&pos) = view.wanted.last()
            && let Some((frames, viewer)) = self.take(world, pos, Part::Whole, deadline)
        {
            view.wanted.pop();
            view.wrongly_lit.remove(&pos);
            view.held.insert(pos, Held { _viewer: viewer, is_stale: false });
            view.allowance -= 1.0;
            bytes += frames.len();
            batch.push(frames);
        }
        if !batch.is_empty() {
            view.batches_unanswered += 1;
            clientbound::chunk_batch_start(&mut session.out);
            batch.iter().for_each(|frames| session.share(frames));
            clientbound::chunk_batch_end(&mut session.out, batch.len());
        }
    }

    /// A chunk waits until the client has all its neighbours, since it is not drawn before.
    fn send_light(&mut self, world: (WorldId, &World), session: &mut Session, deadline: Instant) {
        let view = &session.chunks;
        let is_drawn = |pos: &ChunkPos| chunks_around(*pos).into_iter().all(|near| view.is_up_to_date(near));
        let due: Vec<ChunkPos> = view.wrongly_lit.iter().copied().filter(is_drawn).take(CHUNKS_AHEAD).collect();
        for pos in due {
            if let Some((frames, _)) = self.take(world, pos, Part::Light, deadline) {
                session.chunks.wrongly_lit.remove(&pos);
                session.share(&frames);
            }
        }
    }
}
