//! Mobs that come from other mobs.

use std::sync::Arc;

use glam::DVec3;
use mortar_data::{BlockPos, EntityKind, Slot, mix};

use super::{Behaviour, Habits, Mind, kinds};
use crate::{
    Body, EntityId, Event, Involved, OwnerId, Universe, check_position,
    entities::{Details, Entity, Index},
    upkeep::FUEL_PER_HIT,
};

/// 30 seconds under water, then 15 of shaking.
const DROWNING_TICKS: u64 = 900;
const TICKS_BETWEEN_SUMMONS: u64 = 340;
const VEXES_PER_SUMMONS: usize = 3;
/// An evoker calls no more while this many are within 16 blocks.
const ENOUGH_VEXES: usize = 8;
const FUEL_PER_NEIGHBOUR: u64 = 150;

impl Universe {
    /// Mobs stop shooting and multiplying while their plugin has this many entities.
    pub fn set_entity_limit(&mut self, owner: OwnerId, limit: u64) {
        self.entity_limits.insert(owner, limit);
    }

    /// Call it as a mob dies.
    pub(crate) fn split(&mut self, mob: Index) {
        let (parent, id) = (*self.entities.body(mob), self.entities.id(mob));
        let Some(behaviour) = self.mind(mob).map(|mind| mind.behaviour) else { return };
        if !behaviour.habits.contains(Habits::MULTIPLIES) || !kinds::splits(parent.kind) || parent.scale < 2.0 {
            return;
        }
        let behaviour = Behaviour { damage: behaviour.damage / 2.0, ..behaviour };
        let (offset, health) = (parent.size().0 / 2.0, parent.max_health / 4.0);
        let corners = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)];
        for (x, z) in corners.into_iter().take(2 + (mix(id.0 ^ self.tick << 20) % 3) as usize) {
            let position = parent.position + DVec3::new(x, 0.0, z) * offset;
            let body = Body { position, scale: parent.scale / 2.0, health, max_health: health, ..parent };
            self.bring_forth(self.child_of(mob, body, behaviour), id);
        }
    }

    /// True if the mob has just turned into another.
    pub(super) fn drown(&mut self, mob: Index) -> bool {
        let (body, tick) = (*self.entities.body(mob), self.tick);
        let Some(kind) = kinds::drowns_into(body.kind) else { return false };
        let head = BlockPos::containing(body.eyes());
        let is_submerged = self.blocks(body.world).is_ok_and(|blocks| blocks.get(head).is_water());
        match (self.mind(mob).and_then(|mind| mind.drowns_at_tick), is_submerged) {
            (None, true) => self.edit_mind(mob, |mind| mind.drowns_at_tick = Some(tick + DROWNING_TICKS)),
            (Some(_), false) => self.edit_mind(mob, |mind| mind.drowns_at_tick = None),
            (Some(end_tick), true) if tick >= end_tick => {
                let mut details = self.entities.details(mob).clone();
                details.mind.iter_mut().for_each(|mind| mind.drowns_at_tick = None);
                let successor = Entity { body: Body { kind, ..body }, details: Some(Arc::new(details)) };
                if self.bring_forth(successor, self.entities.id(mob)) {
                    self.remove_entity(mob);
                    return true;
                }
            }
            _ => {}
        }
        false
    }

    pub(super) fn call_vexes(&mut self, mob: Index) {
        let (evoker, tick) = (*self.entities.body(mob), self.tick);
        if evoker.kind != EntityKind::EVOKER || self.mind(mob).is_none_or(|mind| tick < mind.next_summons_tick) {
            return;
        }
        self.edit_mind(mob, |mind| mind.next_summons_tick = tick + TICKS_BETWEEN_SUMMONS);
        let (near, work) = self.entities.nearby(evoker.world, evoker.position, 16.0);
        self.upkeep.spend(&evoker, work as u64 * FUEL_PER_NEIGHBOUR);
        let vexes = near.into_iter().filter(|&other| self.entities.body(other).kind == EntityKind::VEX).count();
        for number in 0..VEXES_PER_SUMMONS.min(ENOUGH_VEXES.saturating_sub(vexes)) {
            // Within the evoker's own box, which is sure to be clear of blocks.
            let position = evoker.position + DVec3::Y * 0.4 * number as f64;
            let body = Body::new(EntityKind::VEX, evoker.world, position, evoker.owner);
            let mut vex = self.child_of(mob, body, Behaviour::usual(EntityKind::VEX));
            vex.body.traits |= crate::Traits::JOSTLES;
            self.bring_forth(vex, self.entities.id(mob));
        }
    }

    /// Adds what a mob made, if its owner has room. No plugin is its author, so the owner is told of it too.
    pub(super) fn bring_forth(&mut self, entity: Entity, parent: EntityId) -> bool {
        let body = entity.body;
        let has_room = match body.owner {
            Some(owner) => {
                let count = self.entities.count_owned_by(owner) as u64;
                self.entity_limits.get(&owner).is_none_or(|&limit| count < limit)
            }
            None => self.has_room_for_loose_entity(),
        };
        if !has_room || self.entities.check_room(1).is_err() || check_position(body.position).is_err() {
            return false;
        }
        self.upkeep.spend(&body, FUEL_PER_HIT);
        let index = self.entities.insert(entity);
        self.on_undo(move |universe| universe.entities.vacate(index));
        let entity = self.entities.id(index);
        let involved = Involved { author: None, ..self.involved(body.world, [Some(entity), Some(parent)]) };
        self.report(Event::Spawned { entity, parent: Some(parent) }, involved);
        true
    }

    fn child_of(&self, parent: Index, body: Body, behaviour: Behaviour) -> Entity {
        let mut details = Details::default();
        details.viewers.clone_from(&self.entities.details(parent).viewers);
        details.mind = Some(Box::new(Mind::new(behaviour)));
        details.set_equipment(Slot::MainHand, kinds::usual_weapon(body.kind));
        Entity { body, details: Some(Arc::new(details)) }
    }
}
