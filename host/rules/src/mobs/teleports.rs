//! An enderman's teleports. Each ends on safe ground in plain view, so that none leads into a sealed place.

use mortar_data::{DVec3, Particle, Sound};
use mortar_world::{
    Body, Cue, Index, Traits, Universe,
    physics::{self, Collider},
};

use super::{
    Chance, dice, make_sound,
    routes::{FUEL_PER_STEP, MOST_BULK_TO_SEARCH, Pathfinder, bulk},
};
use crate::spawning;

const MOST_TRIES: u64 = 8;
const DODGE_BLOCKS: f64 = 10.0;
const ARRIVAL_BLOCKS: f64 = 5.0;

/// Takes a mob somewhere that it could see.
pub(super) fn dodge(universe: &mut Universe, mob: Index) {
    let body = universe.entities.body(mob);
    teleport_near(universe, mob, &body, DODGE_BLOCKS);
}

/// Takes a mob somewhere near its target, in the target's sight. Returns whether there was such a place.
pub(super) fn close_in(universe: &mut Universe, mob: Index, target: Index) -> bool {
    let mark = universe.entities.body(target);
    teleport_near(universe, mob, &mark, ARRIVAL_BLOCKS)
}

fn teleport_near(universe: &mut Universe, mob: Index, viewer: &Body, most_blocks: f64) -> bool {
    let body = universe.entities.body(mob);
    let is_free = body.traits.contains(Traits::PHYSICS)
        && bulk(&body) <= MOST_BULK_TO_SEARCH
        && universe.entities.vehicle(mob).is_none()
        && universe.entities.brain(mob).is_some_and(|brain| brain.behaviour.speed > 0.0);
    let Some(blocks) = universe.worlds.blocks(body.world).ok().filter(|_| is_free) else { return false };
    let mut dice = dice(universe, mob, Chance::Teleport);
    let mut pathfinder = Pathfinder { body, blocks, collider: &mut Collider::default() };
    let place = (0..MOST_TRIES).find_map(|_| {
        let way = DVec3::new(dice.between(-1.0, 1.0), 0.0, dice.between(-1.0, 1.0)).normalize_or(DVec3::X);
        let position = pathfinder.footing_near(viewer.position + way * dice.between(most_blocks / 2.0, most_blocks))?;
        let middle = Body { position, ..body }.middle();
        (physics::line_of_sight(&universe.worlds, body.world, viewer.eyes(), middle) == Ok(true)).then_some(position)
    });
    universe.upkeep.spend(&body, MOST_TRIES * (FUEL_PER_STEP + physics::fuel_to_see(most_blocks)));
    if place.is_none_or(|place| spawning::teleport(universe, mob, body.world, place).is_err()) {
        return false;
    }
    universe.entities.edit_brain(mob, |brain| {
        brain.route.clear();
        brain.is_way_clear = false;
    });
    let arrived = universe.entities.body(mob);
    let (from, to) = (body.middle(), arrived.middle());
    universe.events.cue(Cue::Trail { world: body.world, from: to, to: from, particle: Particle::PORTAL });
    [body, arrived].iter().for_each(|body| make_sound(&mut universe.events, body, Sound::ENTITY_ENDERMAN_TELEPORT));
    true
}
