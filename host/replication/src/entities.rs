//! Keeping clients' entities in step.
//!
//! An entity's change is encoded once, into the buffer of the chunk that it is in, and each client gets the buffers of
//! the chunks that it sees. Only an entity whose audience may have changed is looked at client by client.
//!
//! A client with too many entities in view has a selection of them instead, and gets only their parts of the buffers.

use std::{collections::BTreeMap, ops::Range};

use mortar_data::{BlockPos, ChunkPos, EntityKind, WorldId};
use mortar_protocol::{
    Bytes, Compression, Frames,
    clientbound::{self, Metadata},
};
use mortar_world::{Body, EntityId, Index, Universe};
use rustc_hash::FxHashMap;

use crate::{
    ids::{client_id, is_client_id_of},
    looks,
    nearest::{IndexedEntity, Selection, SpatialIndex},
    session::{Session, View},
    tracked::Tracked,
};

/// The dead lie for this many sends before they vanish.
const CORPSE_SENDS: u64 = 20;
/// A client's own physics moves some entities between our updates, so now and then each gets its exact place.
const SENDS_BETWEEN_SYNCS: u64 = 400;
const SENDS_BETWEEN_SELECTIONS: u64 = 10;

/// A chunk of one world, which is the unit in which entities' updates are shared.
pub type Cell = (WorldId, ChunkPos);

/// Every entity as clients last heard of it.
pub struct Tracker {
    compression: Compression,
    most_per_client: usize,
    /// These are indexed by the entities' slots.
    tracked: Vec<Option<Tracked>>,
}

/// One send's changes.
struct Changes {
    by_cell: Vec<(Cell, Bytes)>,
    gone: Vec<(usize, EntityId)>,
    /// Slots to look at for each client, with where their updates are in `updates`.
    singled_out: Vec<(usize, Range<usize>)>,
    updates: Frames,
    riders: Vec<(Index, Index)>,
    spatial_index: SpatialIndex,
}

/// One client's entities.
#[derive(Default)]
pub struct KnownEntities {
    /// Each entity's slot holds the client's own id for it, or 0 if the client does not have it.
    ids: Vec<i32>,
    /// The ids are for this view.
    view: Option<View>,
    /// There is no selection while the client has all the entities in its view.
    selection: Option<Selection>,
    /// Each corpse is kept with the send at which it goes.
    corpses: Vec<(i32, u64)>,
    passengers: BTreeMap<i32, Vec<i32>>,
}

impl Tracker {
    /// Makes a tracker that sends no client more than `most_per_client` entities.
    pub fn new(compression: Compression, most_per_client: usize) -> Self {
        Self { compression, most_per_client, tracked: Vec::new() }
    }

    /// Returns an entity as clients know it, even if it has gone since.
    pub fn last_seen(&self, id: EntityId) -> Option<&Body> {
        self.tracked.get(id.slot()?)?.as_ref().filter(|tracked| tracked.id == id).map(|tracked| &tracked.entity.body)
    }

    /// Adds the entities that have appeared, changed and gone to each client's output.
    pub fn update(&mut self, universe: &Universe, sessions: &mut BTreeMap<EntityId, Session>, send: u64) {
        if sessions.is_empty() {
            return self.tracked.clear();
        }
        let changes = self.collect_changes(universe, send);
        let skins = sessions.iter().map(|(&id, session)| (id, session.skin())).collect();
        let mut introductions =
            Introductions { universe, skins, compression: self.compression, made: FxHashMap::default() };
        for session in sessions.values_mut() {
            self.update_client(session, &changes, &mut introductions, send);
            update_passengers(session, universe, &changes.riders);
        }
    }

    fn collect_changes(&mut self, universe: &Universe, send: u64) -> Changes {
        let entities = &universe.entities;
        self.tracked.resize_with(entities.slot_count(), || None);
        let (mut by_cell, mut buffer_of_cell) = (Vec::new(), FxHashMap::default());
        let (mut spatial_index, needs_index) = (SpatialIndex::default(), entities.count() > self.most_per_client);
        let (mut gone, mut singled_out, mut riders, mut updates) =
            (Vec::new(), Vec::new(), Vec::new(), Frames::new(self.compression));
        for (slot, entry) in self.tracked.iter_mut().enumerate() {
            let index = entities.in_slot(slot).filter(|&index| is_shown(entities.body(index)));
            if let Some(old) = entry.take_if(|tracked| index.is_none_or(|index| entities.id(index) != tracked.id)) {
                gone.push((slot, old.id));
            }
            let Some(index) = index else { continue };
            let (body, details) = (entities.body(index), entities.details(index));
            let (cell, is_selective) = (cell_of(body), body.is_player() || details.viewers.is_some());
            riders.extend(details.vehicle.and_then(|_| Some((universe.entities.vehicle(index)?, index))));
            if needs_index {
                spatial_index.add(
                    cell,
                    IndexedEntity { slot, position: body.position, is_player: body.is_player(), is_selective },
                );
            }

            let Some(tracked) = entry else {
                *entry = Some(Tracked::new(universe, index, cell, is_selective));
                singled_out.push((slot, 0..0));
                continue;
            };
            tracked.shared_update = None;
            let wants_sync = tracked.has_moved_since_sync && (send + slot as u64).is_multiple_of(SENDS_BETWEEN_SYNCS);
            if is_selective || tracked.is_selective || cell != tracked.cell {
                let start = updates.len();
                tracked.catch_up(&mut updates, universe, index, wants_sync);
                (tracked.cell, tracked.is_selective) = (cell, is_selective);
                singled_out.push((slot, start..updates.len()));
            } else if wants_sync || !tracked.is_current(universe, index) {
                let buffer = *buffer_of_cell.entry(cell).or_insert_with(|| {
                    by_cell.push((cell, Frames::new(self.compression)));
                    by_cell.len() - 1
                });
                let frames = &mut by_cell[buffer].1;
                let start = frames.len();
                tracked.catch_up(frames, universe, index, wants_sync);
                tracked.shared_update = Some((buffer, start..frames.len()));
            }
        }
        Changes {
            by_cell: by_cell.into_iter().map(|(cell, mut frames)| (cell, frames.take())).collect(),
            gone,
            singled_out,
            updates,
            riders,
            spatial_index,
        }
    }

    fn update_client(
        &self,
        session: &mut Session,
        changes: &Changes,
        introductions: &mut Introductions<'_>,
        send: u64,
    ) {
        let universe = introductions.universe;
        let (Some(view), Some(me)) = (session.view, universe.entities.find(session.player)) else { return };
        session.entities.ids.resize(self.tracked.len(), 0);
        self.share_updates(session, changes);
        let to_review = self.select(&mut session.entities, (view, me), changes, universe, send);

        let Session { entities: known, out, .. } = session;
        let mut removed: Vec<i32> =
            known.corpses.extract_if(.., |(_, until)| *until <= send).map(|(id, _)| id).collect();
        removed
            .extend(changes.gone.iter().map(|&(slot, _)| std::mem::take(&mut known.ids[slot])).filter(|&id| id != 0));
        let mut appearing = Vec::new();
        let mut review = |slot: usize, update: &[u8]| {
            let Some((tracked, index)) = self.tracked[slot].as_ref().zip(universe.entities.in_slot(slot)) else {
                return;
            };
            let is_selected = |selection: &Selection| selection.slots.binary_search(&slot).is_ok();
            let sees = view.contains(tracked.cell)
                && (!tracked.is_selective || may_see(universe, me, index))
                && known.selection.as_ref().is_none_or(is_selected);
            match (known.ids[slot] != 0, sees) {
                (true, true) => out.extend(update),
                (true, false) => removed.push(std::mem::take(&mut known.ids[slot])),
                (false, true) => {
                    known.ids[slot] = tracked.client_id;
                    appearing.push(index);
                }
                (false, false) => {}
            }
        };
        // An entity that appears is described as it is now, so it must not get this send's update as well.
        changes
            .singled_out
            .iter()
            .for_each(|(slot, update)| review(*slot, &changes.updates.as_bytes()[update.clone()]));
        to_review.into_iter().for_each(|slot| review(slot, &[]));

        // A player may be back before their corpse has gone.
        let is_back = |&mut (id, _): &mut (i32, u64)| {
            appearing
                .iter()
                .any(|&index| client_id(universe.entities.id(index), universe.entities.body(index).kind) == id)
        };
        removed.extend(known.corpses.extract_if(.., is_back).map(|(id, _)| id));
        removed.chunks(MOST_REMOVALS_PER_PACKET).for_each(|ids| clientbound::remove_entities(out, ids));
        known.passengers.retain(|vehicle, _| !removed.contains(vehicle));
        appearing.into_iter().for_each(|index| out.extend(introductions.of(index)));
    }

    /// Sends the updates of the entities that the client has, and that stayed in their cells.
    fn share_updates(&self, session: &mut Session, changes: &Changes) {
        let view_before = session.entities.view;
        let Some(selection) = &session.entities.selection else {
            let in_view =
                changes.by_cell.iter().filter(|(cell, _)| view_before.is_some_and(|view| view.contains(*cell)));
            return in_view.for_each(|(_, frames)| session.share(frames));
        };
        for &slot in selection.slots.iter().filter(|&&slot| session.entities.ids[slot] != 0) {
            if let Some(Tracked { shared_update: Some((buffer, part)), .. }) = &self.tracked[slot] {
                session.out.extend(&changes.by_cell[*buffer].1[part.clone()]);
            }
        }
    }

    /// Gives the client its view, and makes, renews or ends its selection. Returns the slots that this may affect.
    fn select(
        &self,
        known: &mut KnownEntities,
        (view, me): (View, Index),
        changes: &Changes,
        universe: &Universe,
        send: u64,
    ) -> Vec<usize> {
        let KnownEntities { ids, selection, .. } = known;
        let (is_same_view, every_slot) = (known.view.replace(view) == Some(view), 0..self.tracked.len());
        // The count includes the client's own player.
        if changes.spatial_index.count_in(view).saturating_sub(1) <= self.most_per_client {
            return if selection.take().is_none() && is_same_view { Vec::new() } else { every_slot.collect() };
        }
        let (entities, eye) = (&universe.entities, universe.entities.body(me).position);
        let may_see = |slot| entities.in_slot(slot).is_some_and(|index| may_see(universe, me, index));
        // An arrow or a drop close by cannot wait for its turn.
        let is_missed = |slot: usize, reach: f64| {
            let is_close = |tracked: &Tracked| {
                view.contains(tracked.cell) && tracked.entity.body.position.distance(eye) < reach / 2.0
            };
            ids[slot] == 0 && self.tracked[slot].as_ref().is_some_and(is_close) && may_see(slot)
        };
        let is_due = !is_same_view || (send + me.slot() as u64).is_multiple_of(SENDS_BETWEEN_SELECTIONS);
        if let Some(selection) = selection.as_ref().filter(|_| !is_due)
            && !changes.singled_out.iter().any(|&(slot, _)| is_missed(slot, selection.reach))
        {
            return Vec::new();
        }
        let nearest = changes.spatial_index.nearest((view, eye), self.most_per_client, may_see, |slot| ids[slot] != 0);
        let selected = nearest.slots.clone();
        selection.replace(nearest).map_or_else(|| every_slot.collect(), |before| [before.slots, selected].concat())
    }
}

const MOST_REMOVALS_PER_PACKET: usize = 4_096;

/// The frames that make an entity appear, made once for all who need them in one send.
struct Introductions<'a> {
    universe: &'a Universe,
    skins: BTreeMap<EntityId, [Metadata<'static>; 2]>,
    compression: Compression,
    made: FxHashMap<usize, Frames>,
}

impl Introductions<'_> {
    fn of(&mut self, index: Index) -> &[u8] {
        let introduce = || {
            let (mut frames, id) = (Frames::new(self.compression), self.universe.entities.id(index));
            looks::introduce(&mut frames, self.universe, index);
            if let Some(skin) = self.skins.get(&id) {
                clientbound::metadata(&mut frames, id.low_bits(), EntityKind::PLAYER, skin);
            }
            frames
        };
        self.made.entry(index.slot()).or_insert_with(introduce).as_bytes()
    }
}

impl KnownEntities {
    /// Returns what the client calls an entity that it has, other than its own player.
    pub fn number_for(&self, id: EntityId) -> Option<i32> {
        self.ids.get(id.slot()?).copied().filter(|&number| is_client_id_of(number, id))
    }

    /// Leaves a dead entity on the client for as long as it takes to fall over.
    pub fn keep_corpse(&mut self, id: EntityId, send: u64) {
        if let Some(known) =
            id.slot().and_then(|slot| self.ids.get_mut(slot)).filter(|known| is_client_id_of(**known, id))
        {
            self.corpses.push((std::mem::take(known), send + CORPSE_SENDS));
        }
    }

    /// Removes every entity from the client.
    pub fn forget(&mut self, out: &mut Frames) {
        let KnownEntities { ids, corpses, .. } = std::mem::take(self);
        let all: Vec<i32> =
            ids.into_iter().filter(|&id| id != 0).chain(corpses.into_iter().map(|(id, _)| id)).collect();
        all.chunks(MOST_REMOVALS_PER_PACKET).for_each(|ids| clientbound::remove_entities(out, ids));
    }
}

fn update_passengers(session: &mut Session, universe: &Universe, riders: &[(Index, Index)]) {
    let mut now: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    for (vehicle, rider) in
        riders.iter().map(|&(vehicle, rider)| (universe.entities.id(vehicle), universe.entities.id(rider)))
    {
        if let Some((vehicle, rider)) = session.number_for(vehicle).zip(session.number_for(rider)) {
            now.entry(vehicle).or_default().push(rider);
        }
    }
    let before = std::mem::take(&mut session.entities.passengers);
    before
        .keys()
        .filter(|vehicle| !now.contains_key(vehicle))
        .for_each(|&vehicle| clientbound::passengers(&mut session.out, vehicle, &[]));
    let changed = now.iter().filter(|&(vehicle, riders)| before.get(vehicle) != Some(riders));
    changed.for_each(|(&vehicle, riders)| clientbound::passengers(&mut session.out, vehicle, riders));
    session.entities.passengers = now;
}

fn may_see(universe: &Universe, me: Index, other: Index) -> bool {
    other != me && universe.entities.can_see(me, other)
}

#[inline]
fn cell_of(body: &Body) -> Cell {
    (body.world, BlockPos::containing(body.position).chunk())
}

#[inline]
fn is_shown(body: &Body) -> bool {
    !body.dormant && body.health > 0.0
}
