//! Keeping clients' entities in step.
//!
//! An entity's change is encoded once, into the buffer of the chunk that it is in, and each client gets the buffers of
//! the chunks that it sees. Only an entity whose audience may have changed is looked at client by client.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use mortar_protocol::{
    Bytes, Compression, Frames,
    clientbound::{Angle, Metadata, WirePosition},
};
use mortar_world::{
    BlockPos, Body, ChunkPos, DVec3, EntityId, Universe, WorldId,
    entities::{Entity, Index},
    registry::EntityKind,
};
use rustc_hash::FxHashMap;

use super::{
    looks,
    session::{Session, View},
};

/// How long the dead lie before they vanish.
const CORPSE_SENDS: u64 = 20;
/// A client's own physics moves some entities between our updates, so now and then each gets its exact place.
const SENDS_BETWEEN_SYNCS: u64 = 400;

type Cell = (WorldId, ChunkPos);

pub struct Tracker {
    compression: Compression,
    /// By slot: each entity as clients last heard of it.
    tracked: Vec<Option<Tracked>>,
}

struct Tracked {
    id: EntityId,
    entity: Entity,
    cell: Cell,
    wire_position: WirePosition,
    /// Not everyone near it sees it: a player, or an entity with chosen viewers.
    is_selective: bool,
    has_moved_since_sync: bool,
}

/// One send's changes.
struct Changes {
    by_cell: Vec<(Cell, Bytes)>,
    gone: Vec<(usize, EntityId)>,
    /// Slots to look at for each client, with where their updates are in `updates`.
    singled_out: Vec<(usize, Range<usize>)>,
    updates: Frames,
    riders: Vec<(Index, Index)>,
}

/// One client's entities.
#[derive(Default)]
pub struct KnownEntities {
    /// By slot. The id is the client's own, which is never 0.
    ids: Vec<i32>,
    /// The view that `ids` is for.
    view: Option<View>,
    /// With the send at which each goes.
    corpses: Vec<(i32, u64)>,
    passengers: BTreeMap<i32, Vec<i32>>,
}

impl Tracker {
    pub fn new(compression: Compression) -> Self {
        Self { compression, tracked: Vec::new() }
    }

    /// An entity as clients know it, even if it has gone since.
    pub fn last_seen(&self, id: EntityId) -> Option<&Body> {
        self.tracked.get(id.slot()?)?.as_ref().filter(|tracked| tracked.id == id).map(|tracked| &tracked.entity.body)
    }

    pub fn update(&mut self, universe: &Universe, sessions: &mut BTreeMap<EntityId, Session>, send: u64) {
        if sessions.is_empty() {
            return self.tracked.clear();
        }
        let changes = self.collect_changes(universe, send);
        let skin_parts: BTreeMap<EntityId, u8> =
            sessions.iter().map(|(&id, session)| (id, session.settings.skin_parts)).collect();
        let mut introductions =
            Introductions { universe, skin_parts, compression: self.compression, made: FxHashMap::default() };
        for session in sessions.values_mut() {
            self.update_client(session, &changes, &mut introductions, send);
            session.update_passengers(universe, &changes.riders);
        }
    }

    fn collect_changes(&mut self, universe: &Universe, send: u64) -> Changes {
        let entities = universe.entities();
        self.tracked.resize_with(entities.slot_count(), || None);
        let mut by_cell: FxHashMap<Cell, Frames> = FxHashMap::default();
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
            riders.extend(details.vehicle.and_then(|_| Some((universe.vehicle(index)?, index))));

            let Some(tracked) = entry else {
                let entity = Entity { body: *body, details: entities.shared_details(index).cloned() };
                let (id, wire_position) = (entities.id(index), WirePosition::new(body.position));
                *entry = Some(Tracked { id, entity, cell, wire_position, is_selective, has_moved_since_sync: false });
                singled_out.push((slot, 0..0));
                continue;
            };
            let wants_sync = tracked.has_moved_since_sync && (send + slot as u64).is_multiple_of(SENDS_BETWEEN_SYNCS);
            if is_selective || tracked.is_selective || cell != tracked.cell {
                let start = updates.len();
                tracked.catch_up(&mut updates, universe, index, wants_sync);
                (tracked.cell, tracked.is_selective) = (cell, is_selective);
                singled_out.push((slot, start..updates.len()));
            } else if wants_sync || !tracked.is_current(universe, index) {
                tracked.catch_up(
                    by_cell.entry(cell).or_insert_with(|| Frames::new(self.compression)),
                    universe,
                    index,
                    wants_sync,
                );
            }
        }
        Changes {
            by_cell: by_cell.into_iter().map(|(cell, mut frames)| (cell, frames.take())).collect(),
            gone,
            singled_out,
            updates,
            riders,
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
        let (Some(view), Some(me)) = (session.view, universe.entities().find(session.player)) else { return };
        let view_before = session.entities.view.replace(view);
        session.entities.ids.resize(self.tracked.len(), 0);
        for (_, frames) in
            changes.by_cell.iter().filter(|(cell, _)| view_before.is_some_and(|view| view.contains(*cell)))
        {
            session.share(frames);
        }

        let Session { entities: known, out, .. } = session;
        let mut removed: Vec<i32> =
            known.corpses.extract_if(.., |(_, until)| *until <= send).map(|(id, _)| id).collect();
        removed
            .extend(changes.gone.iter().map(|&(slot, _)| std::mem::take(&mut known.ids[slot])).filter(|&id| id != 0));
        let mut appearing = Vec::new();
        let mut review = |slot: usize, update: &[u8]| {
            let Some((tracked, index)) = self.tracked[slot].as_ref().zip(universe.entities().in_slot(slot)) else {
                return;
            };
            let sees =
                view.contains(tracked.cell) && (!tracked.is_selective || (index != me && universe.can_see(me, index)));
            match (known.ids[slot] != 0, sees) {
                (true, true) => out.extend(update),
                (true, false) => removed.push(std::mem::take(&mut known.ids[slot])),
                (false, true) => {
                    known.ids[slot] = tracked.id.low_bits();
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
        if view_before != Some(view) {
            (0..self.tracked.len()).for_each(|slot| review(slot, &[]));
        }

        // A player may be back before their corpse has gone.
        let is_back = |&mut (id, _): &mut (i32, u64)| {
            appearing.iter().any(|&index| universe.entities().id(index).low_bits() == id)
        };
        removed.extend(known.corpses.extract_if(.., is_back).map(|(id, _)| id));
        removed.chunks(MOST_REMOVALS_PER_PACKET).for_each(|ids| out.remove_entities(ids));
        known.passengers.retain(|vehicle, _| !removed.contains(vehicle));
        appearing.into_iter().for_each(|index| out.extend(introductions.of(index)));
    }
}

const MOST_REMOVALS_PER_PACKET: usize = 4_096;

/// The frames that make an entity appear, made once for all who need them in one send.
struct Introductions<'a> {
    universe: &'a Universe,
    skin_parts: BTreeMap<EntityId, u8>,
    compression: Compression,
    made: FxHashMap<usize, Frames>,
}

impl Introductions<'_> {
    fn of(&mut self, index: Index) -> &[u8] {
        let introduce = || {
            let (mut frames, id) = (Frames::new(self.compression), self.universe.entities().id(index));
            looks::introduce(&mut frames, self.universe, index);
            if let Some(&parts) = self.skin_parts.get(&id) {
                frames.metadata(id.low_bits(), EntityKind::PLAYER, &[Metadata::SkinParts(parts)]);
            }
            frames
        };
        self.made.entry(index.slot()).or_insert_with(introduce).as_bytes()
    }
}

impl Tracked {
    #[inline]
    fn is_current(&self, universe: &Universe, index: Index) -> bool {
        self.entity.body == *universe.entities().body(index) && self.has_same_details(universe, index)
    }

    #[inline]
    fn has_same_details(&self, universe: &Universe, index: Index) -> bool {
        self.entity.details.as_ref().map(Arc::as_ptr) == universe.entities().shared_details(index).map(Arc::as_ptr)
    }

    #[inline]
    fn catch_up(&mut self, out: &mut Frames, universe: &Universe, index: Index, wants_sync: bool) {
        let (id, before, now) = (self.id.low_bits(), self.entity.body, universe.entities().body(index));
        let wire_position = WirePosition::new(now.position);
        let (yaw, pitch) = (Angle::from_degrees(now.yaw), Angle::from_degrees(now.pitch));
        let has_new_yaw = yaw != Angle::from_degrees(before.yaw);
        let has_turned = has_new_yaw || pitch != Angle::from_degrees(before.pitch);
        match self.wire_position.step_to(wire_position).filter(|_| !wants_sync) {
            None => out.sync_entity(id, now.position, now.yaw, now.pitch, now.on_ground),
            Some([0, 0, 0]) if has_turned => out.turn_entity(id, yaw, pitch, now.on_ground),
            Some([0, 0, 0]) => {}
            Some(step) if has_turned => out.move_and_turn_entity(id, step, yaw, pitch, now.on_ground),
            Some(step) => out.move_entity(id, step, now.on_ground),
        }
        if has_new_yaw && now.kind.is_living() {
            out.turn_head(id, yaw);
        }
        // A client moves these by itself between updates.
        if now.velocity != before.velocity && !now.kind.is_living() && now.velocity.distance(before.velocity) > 0.2 {
            out.entity_velocity(id, if now.on_ground { DVec3::ZERO } else { now.velocity });
        }
        self.has_moved_since_sync = !wants_sync && (self.has_moved_since_sync || wire_position != self.wire_position);
        self.wire_position = wire_position;

        let looks_of = |body: &Body| (body.health, body.max_health, body.scale, body.traits);
        if looks_of(&before) == looks_of(now) && self.has_same_details(universe, index) {
            self.entity.body = *now;
        } else {
            let now = Entity { body: *now, details: universe.entities().shared_details(index).cloned() };
            looks::describe(out, id, Some(&self.entity), &now);
            self.entity = now;
        }
    }
}

impl Session {
    /// Whether the client has this entity, which may be its own player.
    pub fn knows(&self, id: EntityId) -> bool {
        id == self.player || id.slot().and_then(|slot| self.entities.ids.get(slot)) == Some(&id.low_bits())
    }

    /// Leaves a dead entity on the client for as long as it takes to fall over.
    pub fn keep_corpse(&mut self, id: EntityId, send: u64) {
        if let Some(known) =
            id.slot().and_then(|slot| self.entities.ids.get_mut(slot)).filter(|known| **known == id.low_bits())
        {
            self.entities.corpses.push((std::mem::take(known), send + CORPSE_SENDS));
        }
    }

    pub fn forget_entities(&mut self) {
        let KnownEntities { ids, corpses, .. } = std::mem::take(&mut self.entities);
        let all: Vec<i32> =
            ids.into_iter().filter(|&id| id != 0).chain(corpses.into_iter().map(|(id, _)| id)).collect();
        all.chunks(MOST_REMOVALS_PER_PACKET).for_each(|ids| self.out.remove_entities(ids));
    }

    fn update_passengers(&mut self, universe: &Universe, riders: &[(Index, Index)]) {
        let mut now: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
        for (vehicle, rider) in
            riders.iter().map(|&(vehicle, rider)| (universe.entities().id(vehicle), universe.entities().id(rider)))
        {
            if self.knows(vehicle) && self.knows(rider) {
                now.entry(vehicle.low_bits()).or_default().push(rider.low_bits());
            }
        }
        let before = std::mem::take(&mut self.entities.passengers);
        before
            .keys()
            .filter(|vehicle| !now.contains_key(vehicle))
            .for_each(|&vehicle| self.out.passengers(vehicle, &[]));
        let changed = now.iter().filter(|&(vehicle, riders)| before.get(vehicle) != Some(riders));
        changed.for_each(|(&vehicle, riders)| self.out.passengers(vehicle, riders));
        self.entities.passengers = now;
    }
}

#[inline]
fn cell_of(body: &Body) -> Cell {
    (body.world, BlockPos::containing(body.position).chunk())
}

#[inline]
fn is_shown(body: &Body) -> bool {
    !body.dormant && body.health > 0.0
}
