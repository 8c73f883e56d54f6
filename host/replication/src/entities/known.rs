//! The entities that one client has.

use std::collections::BTreeMap;

use mortar_protocol::{Frames, clientbound};
use mortar_world::{EntityId, Index, Universe};

use super::nearest::Selection;
use crate::{
    ids::is_client_id_of,
    session::{Session, View},
};

/// The dead lie for this many sends before they vanish.
const CORPSE_SENDS: u64 = 20;
pub(super) const MOST_REMOVALS_PER_PACKET: usize = 4_096;

/// One client's entities.
#[derive(Default)]
pub struct KnownEntities {
    /// Each entity's slot holds the client's own id for it, or 0 if the client does not have it.
    pub(super) ids: Vec<i32>,
    /// The ids are for this view.
    pub(super) view: Option<View>,
    /// There is no selection while the client has all the entities in its view.
    pub(super) selection: Option<Selection>,
    /// Each corpse is kept with the send at which it goes.
    pub(super) corpses: Vec<(i32, u64)>,
    pub(super) passengers: BTreeMap<i32, Vec<i32>>,
}

impl KnownEntities {
    pub(super) fn has(&self, slot: usize) -> bool {
        self.ids.get(slot).is_some_and(|&id| id != 0)
    }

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

pub(super) fn update_passengers(session: &mut Session, universe: &Universe, riders: &[(Index, Index)]) {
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
