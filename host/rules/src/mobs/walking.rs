//! Getting to a target: straight where that works, and else along a route.

use mortar_data::{BlockPos, DVec3};
use mortar_world::{Body, Entities, Index, Traits, Universe, Worlds};

use super::{
    Round, is_time_to_look, kinds,
    routes::{MOST_STRAIGHT_STEPS, Pathfinder},
};

const JUMP_BLOCKS_PER_TICK: f64 = 0.42;
/// In the air and in water, a walker has this much grip whatever its speed.
const DRIFT: f64 = 0.02;
/// Makes up for the air's lighter drag, so that a flier is a little faster than a walker of its speed.
const FLIGHT_GRIP: f64 = 0.3;
const TICKS_BETWEEN_SEARCHES: u64 = 30;
/// Each plugin's mobs search this many places in one tick. The others keep their old routes until their next turn.
const MOST_PLACES_SEARCHED: usize = 4_000;
/// One step that is tried costs this much, for a body of a zombie's size.
const FUEL_PER_STEP: f64 = 600.0;
/// A larger body only heads straight for its target, since trying its steps would take too long.
const MOST_BULK_TO_SEARCH: f64 = 8.0;

pub(super) fn approach(universe: &mut Universe, mob: Index, target: Index, round: &mut Round) {
    let mover = steered_by(&universe.entities, mob);
    let body = *universe.entities.body(mover);
    let flies = !body.traits.contains(Traits::GRAVITY);
    let goal = universe.entities.body(target).position + if flies { DVec3::Y * 0.5 } else { DVec3::ZERO };
    if is_time_to_look(universe.clock, mob) && (body.on_ground || flies) && bulk(&body) <= MOST_BULK_TO_SEARCH {
        review_route(universe, mob, &body, goal, round);
    }
    let Some(speed) = universe.entities.brain(mob).map(|brain| brain.behaviour.speed) else { return };
    let details = universe.entities.details(mob);
    let haste = details.speed_factor();
    let speed = (speed * haste).clamp(0.0, 2.0);

    let way = next_place(&mut universe.entities, mob, &body, speed).unwrap_or(goal) - body.position;
    let heading = if flies { way } else { way.with_y(0.0) }.normalize_or_zero();
    let velocity = driven(&universe.worlds, &body, heading, speed, round);
    universe.entities.edit_body(mover, |body| body.velocity = velocity);
    face(&mut universe.entities, mover, heading);
    face(&mut universe.entities, mob, heading);
}

pub(super) fn face(entities: &mut Entities, mob: Index, way: DVec3) {
    let yaw = libm::atan2f(-way.x as f32, way.z as f32).to_degrees();
    if (way.x != 0.0 || way.z != 0.0) && yaw != entities.body(mob).yaw {
        entities.edit_body(mob, |body| body.yaw = yaw);
    }
}

/// The mob, or the mount that it rides.
fn steered_by(entities: &Entities, mob: Index) -> Index {
    let owner = entities.body(mob).owner;
    let obeys = |&mount: &Index| entities.body(mount).owner == owner && !entities.body(mount).is_player();
    entities.vehicle(mob).filter(obeys).unwrap_or(mob)
}

fn review_route(universe: &mut Universe, mob: Index, body: &Body, goal: DVec3, round: &mut Round) {
    let tick = universe.clock.tick;
    let Some((has_route, may_search)) =
        universe.entities.brain(mob).map(|brain| (!brain.route.is_empty(), tick >= brain.next_search_tick))
    else {
        return;
    };
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let mut pathfinder = Pathfinder { body: *body, blocks, collider: &mut round.collider };
    let searched = round.places_searched.entry(body.owner).or_default();
    let mut steps = MOST_STRAIGHT_STEPS;
    // A short look ahead is clear halfway round a long wall too, so a route is kept until its goal is near.
    let is_near = goal.distance(body.position) <= MOST_STRAIGHT_STEPS as f64;
    if (is_near || !has_route) && pathfinder.is_straight(goal) {
        if has_route {
            universe.entities.edit_brain(mob, |brain| brain.route.clear());
        }
    } else if may_search && *searched < MOST_PLACES_SEARCHED {
        let (route, tried) = pathfinder.search(goal);
        *searched += (tried as f64 * bulk(body)) as usize;
        steps += tried * 4;
        universe
            .entities
            .edit_brain(mob, |brain| (brain.route, brain.next_search_tick) = (route, tick + TICKS_BETWEEN_SEARCHES));
    }
    universe.upkeep.spend(body, (steps as f64 * FUEL_PER_STEP * bulk(body)) as u64);
}

/// The next place on a mob's route, after dropping the one that the mob has reached.
fn next_place(entities: &mut Entities, mob: Index, body: &Body, speed: f64) -> Option<DVec3> {
    let way = *entities.brain(mob)?.route.last()? - body.position;
    if way.with_y(0.0).length() < 0.35 + speed * speed && way.y.abs() < 1.0 {
        entities.edit_brain(mob, |brain| brain.route.truncate(brain.route.len() - 1));
    }
    entities.brain(mob)?.route.last().copied()
}

/// A body's velocity after a tick's effort. As in the game, effort adds to the velocity, so that a push is not lost.
fn driven(worlds: &Worlds, body: &Body, heading: DVec3, speed: f64, round: &mut Round) -> DVec3 {
    let (effort, velocity) = (speed * speed, body.velocity);
    if !body.traits.contains(Traits::GRAVITY) {
        return velocity + heading * effort * FLIGHT_GRIP;
    }
    let Ok(blocks) = worlds.blocks(body.world) else { return velocity };
    let is_held_back = |axis: usize| velocity[axis] == 0.0 && heading[axis].abs() > 0.1 && speed > 0.0;
    let is_held_back = is_held_back(0) || is_held_back(2);
    if blocks.get(BlockPos::containing(body.position)).is_fluid() {
        let floats = kinds::drowns_into(body.kind).is_none();
        let rise = if is_held_back { 0.3 } else { velocity.y + if floats { DRIFT } else { 0.0 } };
        return (velocity + heading * DRIFT.min(effort)).with_y(rise);
    }
    if !body.on_ground {
        return velocity + heading * DRIFT.min(effort);
    }
    let mut pathfinder = Pathfinder { body: *body, blocks, collider: &mut round.collider };
    let may_look = is_held_back && bulk(body) <= MOST_BULK_TO_SEARCH;
    let ahead = if may_look { pathfinder.step(body.position, heading * 0.5) } else { None };
    let jumps = ahead.is_some_and(|ahead| ahead.y > body.position.y + 0.6);
    (velocity + heading * effort).with_y(if jumps { JUMP_BLOCKS_PER_TICK } else { velocity.y })
}

/// How many times more blocks it touches than a zombie does.
fn bulk(body: &Body) -> f64 {
    let (half_width, height) = body.size();
    let width = 2.0 * half_width + 1.5;
    (width * width * (height + 2.0) / 18.0).max(1.0)
}
