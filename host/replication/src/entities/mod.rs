//! Keeping clients' entities in step.
//!
//! An entity's change is encoded once, into the buffer of the chunk that it is in, and each client gets the buffers of
//! the chunks that it sees. Only an entity whose audience may have changed is looked at client by client, and one that
//! no client has is not encoded at all.
//!
//! A client with too many entities in view has a selection of them instead, and gets only their parts of the buffers.

mod batch;
mod buffers;
mod known;
mod nearest;
mod review;
mod tracked;

use std::collections::BTreeMap;

use mortar_data::{ChunkPos, EntityKind, WorldId};
use mortar_protocol::{Compression, Frames, clientbound};
use mortar_world::{Body, EntityId, Index, Universe};
use rustc_hash::FxHashMap;

pub use self::known::KnownEntities;
use self::{
    batch::{BATCH_SLOTS, Batch, Changes, Shown},
    nearest::SpatialIndex,
    review::Review,
    tracked::Tracked,
};
use crate::{looks, session::Session};

const SENDS_BETWEEN_SWEEPS: u64 = 20;
/// Without selections there is little to do for a client, so a thread takes this many at a time.
const CLIENTS_PER_JOB: usize = 32;

/// A chunk of one world, which is the unit in which entities' updates are shared.
pub type Cell = (WorldId, ChunkPos);

/// Every entity as clients last heard of it.
pub struct Tracker {
    compression: Compression,
    most_per_client: usize,
    batches: Vec<Batch>,
    spatial_index: SpatialIndex,
}

impl Tracker {
    /// Makes a tracker that sends no client more than `most_per_client` entities.
    pub fn new(compression: Compression, most_per_client: usize) -> Self {
        Self { compression, most_per_client, batches: Vec::new(), spatial_index: SpatialIndex::default() }
    }

    /// Returns an entity that a client has as it knows it, even if the entity has gone since.
    pub fn last_seen(&self, id: EntityId) -> Option<Body> {
        let slot = id.slot()?;
        self.shown(slot).filter(|shown| shown.id == id).and(self.tracked(slot)).map(Tracked::body)
    }

    /// Adds the entities that have appeared, changed and gone to each client's output.
    pub fn update(&mut self, universe: &Universe, sessions: &mut BTreeMap<EntityId, Session>, send: u64) {
        if sessions.is_empty() {
            *self = Self::new(self.compression, self.most_per_client);
            return;
        }
        let changes = self.collect_changes(universe, send);
        let mut sessions: Vec<&mut Session> = sessions.values_mut().collect();
        let review = Review { tracker: self, universe, changes: &changes, send };
        let jobs = sessions.chunks_mut(if review.may_select() { 1 } else { CLIENTS_PER_JOB });
        let review_each = |sessions: &mut [&mut Session]| -> Vec<Vec<Index>> {
            sessions.iter_mut().map(|session| review.update_client(session)).collect()
        };
        let appearing = universe.threads.map(jobs, review_each);

        let skins: BTreeMap<_, _> = sessions.iter().map(|session| (session.player, session.skin())).collect();
        let riders: Vec<(Index, Index)> = changes.iter().flat_map(|changes| changes.riders.iter().copied()).collect();
        // The frames that make an entity appear are made once, for all who need them.
        let mut introductions = FxHashMap::default();
        for (session, appearing) in sessions.iter_mut().zip(appearing.into_iter().flatten()) {
            for index in appearing {
                let frames = introductions.entry(index.slot()).or_insert_with(|| {
                    let (mut frames, id) = (self.introduce(universe, index), universe.entities.id(index));
                    if let Some(skin) = skins.get(&id) {
                        clientbound::metadata(&mut frames, id.low_bits(), EntityKind::PLAYER, skin);
                    }
                    frames
                });
                session.out.extend(frames.as_bytes());
            }
            known::update_passengers(session, universe, &riders);
        }
        if send.is_multiple_of(SENDS_BETWEEN_SWEEPS) {
            let is_known = |slot| sessions.iter().any(|session| session.entities.has(slot));
            self.batches.iter_mut().for_each(|batch| batch.sweep(is_known));
        }
    }

    fn collect_changes(&mut self, universe: &Universe, send: u64) -> Vec<Changes> {
        let compression = self.compression;
        let firsts = (self.batches.len() * BATCH_SLOTS..universe.entities.slot_count()).step_by(BATCH_SLOTS);
        self.batches.extend(firsts.map(|first| Batch::new(first, compression)));
        let collect = |batch: &mut Batch| batch.collect_changes(&universe.entities, compression, send);
        let changes = universe.threads.map(&mut self.batches, collect);
        for &(slot, from, to) in changes.iter().flat_map(|changes| &changes.cells_changed) {
            self.spatial_index.shift(slot, from, to);
        }
        changes
    }

    /// Encodes an entity as it is now, and follows its changes from here on.
    fn introduce(&mut self, universe: &Universe, index: Index) -> Frames {
        self.batches[index.slot() / BATCH_SLOTS].track(index.slot(), || Tracked::new(universe, index));
        let mut frames = Frames::new(self.compression);
        looks::introduce(&mut frames, universe, index);
        frames
    }

    #[inline]
    fn shown(&self, slot: usize) -> Option<&Shown> {
        self.batches.get(slot / BATCH_SLOTS)?.shown.get(slot % BATCH_SLOTS)?.as_ref()
    }

    #[inline]
    fn tracked(&self, slot: usize) -> Option<&Tracked> {
        self.batches.get(slot / BATCH_SLOTS)?.tracked.get(slot % BATCH_SLOTS)?.as_ref()
    }
}
