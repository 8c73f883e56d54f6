//! What one client must be told of a send's changes. Clients do not affect each other, so threads share them out.

use mortar_protocol::clientbound;
use mortar_world::{Index, Universe};

use super::{
    Cell, KnownEntities, Tracker,
    batch::{BATCH_SLOTS, Changes, SingledOut},
    known::MOST_REMOVALS_PER_PACKET,
    nearest::Selection,
};
use crate::{
    ids::client_id,
    session::{Session, View},
};

const SENDS_BETWEEN_SELECTIONS: u64 = 10;

/// One send, once its changes are collected.
pub struct Review<'a> {
    pub tracker: &'a Tracker,
    pub universe: &'a Universe,
    /// These are by batch.
    pub changes: &'a [Changes],
    pub send: u64,
}

impl Review<'_> {
    /// Says whether the server has more entities than a client may have.
    pub fn may_select(&self) -> bool {
        self.universe.entities.count() > self.tracker.most_per_client
    }

    /// Sends a client its updates and removals. Returns the entities that it must now be introduced to.
    pub fn update_client(&self, session: &mut Session) -> Vec<Index> {
        let entities = &self.universe.entities;
        let (Some(view), Some(me)) = (session.view, entities.find(session.player)) else { return Vec::new() };
        session.entities.ids.resize(entities.slot_count(), 0);
        self.share_updates(session);
        let had_whole_view = session.entities.selection.is_none() && session.entities.view == Some(view);
        let to_review = self.select(&mut session.entities, view, me);

        let Session { entities: known, out, .. } = session;
        let mut removed: Vec<i32> =
            known.corpses.extract_if(.., |(_, until)| *until <= self.send).map(|(id, _)| id).collect();
        let gone = self.changes.iter().flat_map(|changes| &changes.gone);
        removed.extend(gone.map(|&slot| std::mem::take(&mut known.ids[slot])).filter(|&id| id != 0));
        let mut appearing = Vec::new();
        let has_whole_view = had_whole_view && known.selection.is_none();
        let mut review = |slot: usize, update: &[u8], crossing: Option<(Cell, Cell)>| {
            // Most only walk from one chunk in view to the next.
            if has_whole_view && crossing.is_some_and(|(from, to)| view.contains(from) && view.contains(to)) {
                return out.extend(update);
            }
            let Some((shown, index)) = self.tracker.shown(slot).zip(entities.in_slot(slot)) else { return };
            let sees = view.contains(shown.cell)
                && known.selection.as_ref().is_none_or(|selection| selection.contains(slot))
                && (!shown.is_selective || self.may_see(me, index));
            match (known.ids[slot] != 0, sees) {
                (true, true) => out.extend(update),
                (true, false) => removed.push(std::mem::take(&mut known.ids[slot])),
                (false, true) => {
                    known.ids[slot] = client_id(shown.id, entities.body(index).kind);
                    appearing.push(index);
                }
                (false, false) => {}
            }
        };
        // An entity that appears is described as it is now, so it must not get this send's update as well.
        for Changes { singled_out, updates, .. } in self.changes {
            for SingledOut { slot, update, crossing } in singled_out {
                review(*slot, &updates.as_bytes()[update.clone()], *crossing);
            }
        }
        to_review.into_iter().for_each(|slot| review(slot, &[], None));

        // A player may be back before their corpse has gone.
        let is_back = |&mut (id, _): &mut (i32, u64)| appearing.iter().any(|index| known.ids[index.slot()] == id);
        removed.extend(known.corpses.extract_if(.., is_back).map(|(id, _)| id));
        removed.chunks(MOST_REMOVALS_PER_PACKET).for_each(|ids| clientbound::remove_entities(out, ids));
        known.passengers.retain(|vehicle, _| !removed.contains(vehicle));
        appearing
    }

    /// Sends the updates of the entities that the client has, and that stayed in their cells.
    fn share_updates(&self, session: &mut Session) {
        let view_before = session.entities.view;
        let Some(selection) = &session.entities.selection else {
            let in_view = |view| self.changes.iter().flat_map(move |changes| changes.shared.in_view(view));
            return view_before.into_iter().flat_map(in_view).for_each(|frames| session.share(&frames));
        };
        for &slot in selection.slots.iter().filter(|&&slot| session.entities.ids[slot] != 0) {
            if let Some(part) = self.tracker.tracked(slot).and_then(|tracked| tracked.shared_update) {
                session.out.extend(self.changes[slot / BATCH_SLOTS].shared.part(part));
            }
        }
    }

    /// Gives the client its view, and makes, renews or ends its selection. Returns the slots that this may affect.
    fn select(&self, known: &mut KnownEntities, view: View, me: Index) -> Vec<usize> {
        let is_same_view = known.view.replace(view) == Some(view);
        let KnownEntities { ids, selection, .. } = known;
        let (Tracker { spatial_index, most_per_client, .. }, every_slot) = (self.tracker, 0..ids.len());
        // The count includes the client's own player.
        if !self.may_select() || spatial_index.count_in(view).saturating_sub(1) <= *most_per_client {
            return if selection.take().is_none() && is_same_view { Vec::new() } else { every_slot.collect() };
        }
        let (entities, eye) = (&self.universe.entities, self.universe.entities.body(me).position);
        let visible = |slot: usize| {
            let (shown, index) = (self.tracker.shown(slot)?, entities.in_slot(slot)?);
            (view.contains(shown.cell) && (!shown.is_selective || self.may_see(me, index)))
                .then(|| entities.body(index))
        };
        // An arrow or a drop close by cannot wait for its turn.
        let is_missed = |slot: usize, reach: f64| {
            ids[slot] == 0 && visible(slot).is_some_and(|body| body.position.distance(eye) < reach / 2.0)
        };
        let is_due = !is_same_view || (self.send + me.slot() as u64).is_multiple_of(SENDS_BETWEEN_SELECTIONS);
        let mut singled_out = self.changes.iter().flat_map(|changes| &changes.singled_out);
        if let Some(selection) = selection.as_ref().filter(|_| !is_due)
            && !singled_out.any(|entity| is_missed(entity.slot, selection.reach))
        {
            return Vec::new();
        }
        let players = self.universe.players.online().map(Index::slot);
        let nearest = spatial_index.nearest((view, eye), *most_per_client, players, visible, |slot| ids[slot] != 0);
        let selected = nearest.slots.clone();
        let before = selection.replace(nearest);
        before.map_or_else(|| every_slot.collect(), |Selection { slots, .. }| [slots, selected].concat())
    }

    fn may_see(&self, me: Index, other: Index) -> bool {
        other != me && self.universe.entities.can_see(me, other)
    }
}
