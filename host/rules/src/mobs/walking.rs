//! Getting to a target: straight where that works, and else along a route.

use mortar_data::{DVec3, EntityKind};
use mortar_world::{Body, Entities, Index, Universe};

use super::{
    Chance, Round, dice,
    gaits::{self, Gait},
    is_time_to_look, is_time_to_search, natures,
    routes::{FUEL_PER_STEP, Hindrance, MOST_BULK_TO_SEARCH, MOST_STRAIGHT_STEPS, Pathfinder, SAFE_DROP, bulk},
    teleports,
};

const TICKS_BETWEEN_SEARCHES: u64 = 30;
/// Each plugin's mobs search this many places in one tick. The others keep their old routes until their next turn.
const MOST_PLACES_SEARCHED: usize = 4_000;
/// A mob drops this much further than is safe to get to its target, or as far as costs half its health.
const MOST_RISKED_BLOCKS: f64 = 9.0;
const LEAPS_BETWEEN: std::ops::Range<f64> = 2.0..4.0;
const LEAP_BLOCKS_PER_TICK: f64 = 0.4;
/// An enderman teleports to a target that is further off than this.
const FARTHEST_WALK: f64 = 16.0;
const CIRCLING_RADIUS: f64 = 6.0;
const CIRCLING_HEIGHT: f64 = 7.0;
const TICKS_PER_CIRCLE: u64 = 120;

pub(super) fn approach(universe: &mut Universe, mob: Index, target: Index, round: &mut Round) {
    let mover = gaits::steered_by(&universe.entities, mob);
    let (body, mark) = (universe.entities.body(mover), universe.entities.body(target).position);
    let Ok(gait) = universe.worlds.blocks(body.world).map(|blocks| Gait::of(&body, blocks)) else { return };
    let speed = gaits::speed_of(&universe.entities, mob);
    if let Some(way) = way_round(universe, mob).map(|offset| mark + offset - body.position) {
        return gaits::drive(universe, mob, gait.heading(way), speed, round);
    }
    let is_far_behind = body.kind == EntityKind::ENDERMAN && body.position.distance(mark) > FARTHEST_WALK;
    if is_far_behind && is_time_to_search(universe.clock, mob) && teleports::close_in(universe, mob, target) {
        return;
    }

    let goal = if gait == Gait::Walking { mark } else { mark + DVec3::Y * 0.5 };
    let can_plan = (body.on_ground || gait == Gait::Flying) && bulk(&body) <= MOST_BULK_TO_SEARCH;
    if can_plan && is_time_to_look(universe.clock, mob) {
        review_route(universe, mob, &body, goal, round);
    }
    let next_place = next_place(&mut universe.entities, mob, &body, speed);
    let heading = gait.heading(next_place.unwrap_or(goal) - body.position);
    let is_way_clear = universe.entities.brain(mob).is_some_and(|brain| brain.is_way_clear);
    if can_plan && next_place.is_none() && !is_way_clear && is_danger_ahead(universe, &body, heading, goal, round) {
        gaits::halt(&mut universe.entities, mover);
        return gaits::face(&mut universe.entities, mob, heading);
    }
    gaits::drive(universe, mob, heading, speed, round);
    let may_leap = natures::leaps(body.kind) && mover == mob && body.on_ground && is_way_clear && speed > 0.0;
    if may_leap
        && LEAPS_BETWEEN.contains(&body.position.distance(goal))
        && dice(universe, mob, Chance::Leap).between(0.0, 1.0) < 0.1
    {
        universe.entities.edit_body(mob, |body| body.velocity = heading.with_y(1.0) * LEAP_BLOCKS_PER_TICK);
    }
}

/// Where a phantom wants to be between two swoops, from its target.
fn way_round(universe: &Universe, mob: Index) -> Option<DVec3> {
    let tick = universe.clock.tick;
    if universe.entities.body(mob).kind != EntityKind::PHANTOM || tick >= universe.entities.brain(mob)?.next_shot_tick {
        return None;
    }
    let turns = ((tick + 17 * mob.slot() as u64) % TICKS_PER_CIRCLE) as f64 / TICKS_PER_CIRCLE as f64;
    let (sin, cos) = libm::sincos(turns * std::f64::consts::TAU);
    Some(DVec3::new(cos * CIRCLING_RADIUS, CIRCLING_HEIGHT, sin * CIRCLING_RADIUS))
}

fn review_route(universe: &mut Universe, mob: Index, body: &Body, goal: DVec3, round: &mut Round) {
    let tick = universe.clock.tick;
    let (Some(brain), Ok(blocks)) = (universe.entities.brain(mob), universe.worlds.blocks(body.world)) else { return };
    let (has_route, was_clear) = (!brain.route.is_empty(), brain.is_way_clear);
    let mut pathfinder = Pathfinder { body: *body, blocks, collider: &mut round.collider };
    let searched = round.places_searched.entry(body.owner).or_default();
    let mut steps = MOST_STRAIGHT_STEPS;
    // A short look ahead is clear halfway round a long wall too, so a route is kept until its goal is near.
    let is_near = goal.distance(body.position) <= MOST_STRAIGHT_STEPS as f64;
    let is_clear = (is_near || !has_route) && pathfinder.is_straight(goal);
    if !is_clear && tick >= brain.next_search_tick && *searched < MOST_PLACES_SEARCHED {
        let (route, tried) = pathfinder.search(goal);
        *searched += (tried as f64 * bulk(body)) as usize;
        steps += tried * 4;
        // One that is as near as it can get would only find the same again.
        let next_tick = tick + TICKS_BETWEEN_SEARCHES * if route.len() > 1 { 1 } else { 2 };
        universe.entities.edit_brain(mob, |brain| (brain.route, brain.next_search_tick) = (route, next_tick));
    } else if is_clear && has_route {
        universe.entities.edit_brain(mob, |brain| brain.route.clear());
    }
    if is_clear != was_clear {
        universe.entities.edit_brain(mob, |brain| brain.is_way_clear = is_clear);
    }
    universe.upkeep.spend(body, (steps as f64 * FUEL_PER_STEP as f64 * bulk(body)) as u64);
}

/// The next place on a mob's route, after dropping the one that the mob has reached.
fn next_place(entities: &mut Entities, mob: Index, body: &Body, speed: f64) -> Option<DVec3> {
    let way = *entities.brain(mob)?.route.last()? - body.position;
    if way.with_y(0.0).length() < 0.35 + speed * speed && way.y.abs() < 1.0 {
        entities.edit_brain(mob, |brain| brain.route.truncate(brain.route.len() - 1));
    }
    entities.brain(mob)?.route.last().copied()
}

/// Whether a mob that has found no way would come to harm by pressing on. It drops down to a goal below it.
fn is_danger_ahead(universe: &mut Universe, body: &Body, heading: DVec3, goal: DVec3, round: &mut Round) -> bool {
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return false };
    universe.upkeep.spend(body, (FUEL_PER_STEP as f64 * bulk(body)) as u64);
    let risked = (body.position.y - goal.y - SAFE_DROP).min(body.health / 2.0).clamp(0.0, MOST_RISKED_BLOCKS);
    let mut pathfinder = Pathfinder { body: *body, blocks, collider: &mut round.collider };
    let mut hindrance = |way: DVec3| pathfinder.try_step(body.position, way * 0.5, SAFE_DROP + risked).err();
    match hindrance(heading) {
        // It would slide along the wall.
        Some(Hindrance::Wall) => {
            [DVec3::X, DVec3::Z].into_iter().any(|axis| hindrance(heading * axis) == Some(Hindrance::Danger))
        }
        other => other.is_some(),
    }
}
