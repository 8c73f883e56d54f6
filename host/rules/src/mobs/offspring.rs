//! Mobs that come from other mobs.

use std::sync::Arc;

use mortar_data::{BlockPos, DVec3, EntityKind, EquipmentSlot, mix};
use mortar_world::{
    Behaviour, Body, Brain, Details, Entities, Entity, EntityId, Event, FUEL_PER_HIT, FUEL_PER_NEIGHBOUR, Habits,
    Index, Instincts, Involved, Traits, Universe, check_position,
};

use super::kinds;
use crate::{drops, spawning};

/// A zombie turns after 30 seconds under water and 15 of shaking.
const DROWNING_TICKS: u64 = 900;
const TICKS_BETWEEN_SUMMONS: u64 = 340;
const VEXES_PER_SUMMONS: usize = 3;
/// An evoker calls no more while this many are within 16 blocks.
const ENOUGH_VEXES: usize = 8;

/// Splits a dying slime into smaller ones.
pub(crate) fn split(universe: &mut Universe, mob: Index) {
    let (parent, id) = (universe.entities.body(mob), universe.entities.id(mob));
    let Some(behaviour) = universe.entities.brain(mob).map(|brain| brain.behaviour) else { return };
    if !behaviour.habits.contains(Habits::MULTIPLIES) || !kinds::splits(parent.kind) || parent.scale < 2.0 {
        return;
    }
    let behaviour = Behaviour { damage: behaviour.damage / 2.0, ..behaviour };
    let (offset, health) = (parent.size().0 / 2.0, parent.max_health / 4.0);
    let corners = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)];
    for (x, z) in corners.into_iter().take(2 + (mix(id.0 ^ universe.clock.tick << 20) % 3) as usize) {
        let position = parent.position + DVec3::new(x, 0.0, z) * offset;
        let body = Body { position, scale: parent.scale / 2.0, health, max_health: health, ..parent };
        spawn_offspring(universe, child_of(&universe.entities, mob, body, behaviour), id);
    }
}

/// Counts a mob's time under water. Returns whether the mob has just turned into another.
pub(super) fn drown(universe: &mut Universe, mob: Index) -> bool {
    let (body, tick) = (universe.entities.body(mob), universe.clock.tick);
    let Some(kind) = kinds::drowns_into(body.kind) else { return false };
    let head = BlockPos::containing(body.eyes());
    let is_submerged = universe.worlds.blocks(body.world).is_ok_and(|blocks| blocks.get(head).is_water());
    match (universe.entities.brain(mob).and_then(|brain| brain.drowns_at_tick), is_submerged) {
        (None, true) => universe.entities.edit_brain(mob, |brain| brain.drowns_at_tick = Some(tick + DROWNING_TICKS)),
        (Some(_), false) => universe.entities.edit_brain(mob, |brain| brain.drowns_at_tick = None),
        (Some(end_tick), true) if tick >= end_tick => {
            let mut details = universe.entities.details(mob).clone();
            details.brain.iter_mut().for_each(|brain| brain.drowns_at_tick = None);
            let successor = Entity { body: Body { kind, ..body }, details: Some(Arc::new(details)) };
            if spawn_offspring(universe, successor, universe.entities.id(mob)) {
                spawning::remove_entity(universe, mob);
                return true;
            }
        }
        _ => {}
    }
    false
}

pub(super) fn call_vexes(universe: &mut Universe, mob: Index) {
    let (evoker, tick) = (universe.entities.body(mob), universe.clock.tick);
    if evoker.kind != EntityKind::EVOKER
        || universe.entities.brain(mob).is_none_or(|brain| tick < brain.next_summons_tick)
    {
        return;
    }
    universe.entities.edit_brain(mob, |brain| brain.next_summons_tick = tick + TICKS_BETWEEN_SUMMONS);
    let (near, work) = universe.entities.nearby(evoker.world, evoker.position, 16.0);
    universe.upkeep.spend(&evoker, work as u64 * FUEL_PER_NEIGHBOUR);
    let vexes = near.into_iter().filter(|&other| universe.entities.body(other).kind == EntityKind::VEX).count();
    for number in 0..VEXES_PER_SUMMONS.min(ENOUGH_VEXES.saturating_sub(vexes)) {
        // Within the evoker's own box, which is sure to be clear of blocks.
        let position = evoker.position + DVec3::Y * 0.4 * number as f64;
        let body = Body::new(EntityKind::VEX, evoker.world, position, evoker.owner);
        let mut vex = child_of(&universe.entities, mob, body, kinds::usual_behaviour(EntityKind::VEX));
        vex.body.traits |= Traits::JOSTLES;
        spawn_offspring(universe, vex, universe.entities.id(mob));
    }
}

/// Adds what a mob made, if its owner has room. No plugin is its author, so the owner is told of it too.
pub(super) fn spawn_offspring(universe: &mut Universe, entity: Entity, parent: EntityId) -> bool {
    let body = entity.body;
    let has_room = match body.owner {
        Some(owner) => {
            let count = universe.entities.count_owned_by(owner) as u64;
            count < universe.upkeep.entity_limit(owner)
        }
        None => drops::has_room_for_loose_entity(&universe.entities),
    };
    if !has_room || universe.entities.check_room(1).is_err() || check_position(body.position).is_err() {
        return false;
    }
    universe.upkeep.spend(&body, FUEL_PER_HIT);
    let index = universe.entities.insert(entity);
    let entity = universe.entities.id(index);
    let involved = Involved { author: None, ..universe.involved(body.world, [Some(entity), Some(parent)]) };
    universe.events.report(Event::Spawned { entity, parent: Some(parent) }, involved);
    if body.kind.is_living() {
        spawning::request_review(universe, body.world, vec![entity], "offspring");
    }
    true
}

fn child_of(entities: &Entities, parent: Index, body: Body, behaviour: Behaviour) -> Entity {
    let mut details = Details::default();
    details.viewers.clone_from(&entities.details(parent).viewers);
    let instincts = entities.brain(parent).map_or(Instincts::OF_A_PLUGINS_MOB, |brain| brain.instincts);
    details.brain = Some(Box::new(Brain::new(behaviour, instincts)));
    details.set_equipment(EquipmentSlot::MainHand, kinds::usual_weapon(body.kind));
    Entity { body, details: Some(Arc::new(details)) }
}
