//! How a mob's effort becomes motion: walking, hopping, climbing, swimming and flying.

use mortar_data::{BlockPos, DVec3};
use mortar_world::{Blocks, Body, Entities, Index, Traits, Universe, physics::Aabb};

use super::{
    Round, is_time_to_look, kinds, natures,
    routes::{MOST_BULK_TO_SEARCH, Pathfinder, bulk, has_dry_ground},
};
use crate::actions::yaw_towards;

const JUMP_BLOCKS_PER_TICK: f64 = 0.42;
const CLIMB_BLOCKS_PER_TICK: f64 = 0.2;
/// Enough to get out of the water onto a bank.
const SCRAMBLE_BLOCKS_PER_TICK: f64 = 0.3;
/// In the air and in water, a walker has this much grip whatever its speed.
const DRIFT: f64 = 0.02;
/// Makes up for the air's lighter drag, so that a flier is a little faster than a walker of its speed.
const FLIGHT_GRIP: f64 = 0.3;
const SWIMMING_GRIP: f64 = 0.5;
/// What water's gravity takes from a body at rest in each tick.
const SINKING: f64 = 0.004;
/// A floating mob is under water up to this share of its height.
const DRAUGHT: f64 = 0.4;
const TICKS_BETWEEN_HOPS: u64 = 16;
/// A slime hops only if this many blocks ahead are safe, and else slides.
const HOP_BLOCKS: usize = 3;

/// How a body gets about where it is now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Walking,
    Swimming,
    Flying,
}

impl Gait {
    pub fn of(body: &Body, blocks: &Blocks) -> Self {
        if !body.traits.contains(Traits::GRAVITY) {
            Self::Flying
        } else if natures::swims(body.kind) && blocks.get(BlockPos::containing(body.position)).is_water() {
            Self::Swimming
        } else {
            Self::Walking
        }
    }

    /// The direction to take for `way`. A walker's is level.
    pub fn heading(self, way: DVec3) -> DVec3 {
        if self == Self::Walking { way.with_y(0.0) } else { way }.normalize_or_zero()
    }
}

/// The mob, or the mount that it rides.
pub(super) fn steered_by(entities: &Entities, mob: Index) -> Index {
    let owner = entities.body(mob).owner;
    let obeys = |&mount: &Index| entities.body(mount).owner == owner && !entities.body(mount).is_player();
    entities.vehicle(mob).filter(obeys).unwrap_or(mob)
}

/// A mob's speed attribute, with its effects.
pub(super) fn speed_of(entities: &Entities, mob: Index) -> f64 {
    let speed = entities.brain(mob).map_or(0.0, |brain| brain.behaviour.speed);
    (speed * entities.details(mob).speed_factor()).clamp(0.0, 2.0)
}

pub(super) fn face(entities: &mut Entities, mob: Index, way: DVec3) {
    let yaw = yaw_towards(way);
    if (way.x != 0.0 || way.z != 0.0) && yaw != entities.body(mob).yaw {
        entities.edit_body(mob, |body| body.yaw = yaw);
    }
}

/// Has a mob make a tick's effort along `heading`.
pub(super) fn drive(universe: &mut Universe, mob: Index, heading: DVec3, speed: f64, round: &mut Round) {
    let mover = steered_by(&universe.entities, mob);
    let body = universe.entities.body(mover);
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let mut pathfinder = Pathfinder { body, blocks, collider: &mut round.collider };
    // A hop or a climb would take it off a route.
    let off_route = universe.entities.brain(mob).filter(|brain| brain.route.is_empty());
    let hops = kinds::splits(body.kind) && off_route.is_some();
    let climbs = natures::is_spider(body.kind)
        && off_route.is_some_and(|brain| brain.target.is_some())
        && is_held_back(&mut pathfinder, heading * speed);
    let is_hop_due = (universe.clock.tick + mob.slot() as u64).is_multiple_of(TICKS_BETWEEN_HOPS);
    // As in the game, effort adds to the velocity, so that a push is not lost.
    let velocity = match Gait::of(&body, blocks) {
        Gait::Flying => body.velocity + heading * speed * speed * FLIGHT_GRIP,
        Gait::Swimming => scrambled(&mut pathfinder, heading * speed * speed * SWIMMING_GRIP),
        Gait::Walking if climbs => (body.velocity + heading * DRIFT).with_y(CLIMB_BLOCKS_PER_TICK),
        Gait::Walking if hops && speed > 0.0 && has_room_to_hop(&mut pathfinder, heading) => match is_hop_due {
            true => (body.velocity + heading * (0.6 * speed).min(0.2)).with_y(JUMP_BLOCKS_PER_TICK),
            false => body.velocity,
        },
        Gait::Walking => walked(&mut pathfinder, heading, speed),
    };
    universe.entities.edit_body(mover, |body| {
        body.velocity = velocity;
        body.fall_distance = if climbs { 0.0 } else { body.fall_distance };
    });
    face(&mut universe.entities, mover, heading);
    face(&mut universe.entities, mob, heading);
}

/// Stops a walker short of a danger. A blow that is throwing it still does.
pub(super) fn halt(entities: &mut Entities, mover: Index) {
    let body = entities.body(mover);
    if body.on_ground && body.velocity.y <= 0.0 && body.velocity.with_y(0.0) != DVec3::ZERO {
        entities.edit_body(mover, |body| body.velocity = DVec3::Y * body.velocity.y);
    }
}

/// Keeps a mob that needs air at the surface, and a swimmer at its depth.
pub(super) fn stay_afloat(universe: &mut Universe, mob: Index) {
    let mover = steered_by(&universe.entities, mob);
    let body = universe.entities.body(mover);
    // Most stand on dry land, so those on the ground look only now and then.
    if !body.traits.contains(Traits::PHYSICS | Traits::GRAVITY)
        || (body.on_ground && !is_time_to_look(universe.clock, mob))
    {
        return;
    }
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let waterline = BlockPos::containing(body.position + DVec3::Y * body.size().1 * DRAUGHT);
    let lift = match Gait::of(&body, blocks) {
        Gait::Swimming => SINKING,
        _ if !natures::sinks(body.kind) && blocks.get(waterline).is_fluid() => DRIFT,
        _ => return,
    };
    universe.entities.edit_body(mover, |body| body.velocity.y += lift);
}

fn walked(pathfinder: &mut Pathfinder, heading: DVec3, speed: f64) -> DVec3 {
    let (body, effort) = (pathfinder.body, speed * speed);
    if pathfinder.blocks.get(BlockPos::containing(body.position)).is_fluid() {
        return scrambled(pathfinder, heading * DRIFT.min(effort));
    }
    let velocity = body.velocity + heading * if body.on_ground { effort } else { DRIFT.min(effort) };
    let may_jump = body.on_ground && bulk(&body) <= MOST_BULK_TO_SEARCH && is_held_back(pathfinder, heading * effort);
    let ahead = if may_jump { pathfinder.step(body.position, heading * 0.5) } else { None };
    let jumps = ahead.is_some_and(|ahead| ahead.y > body.position.y + 0.6);
    if jumps { velocity.with_y(JUMP_BLOCKS_PER_TICK) } else { velocity }
}

fn scrambled(pathfinder: &mut Pathfinder, effort: DVec3) -> DVec3 {
    let (kind, velocity) = (pathfinder.body.kind, pathfinder.body.velocity + effort);
    let scrambles = !natures::needs_water(kind) && is_held_back(pathfinder, effort);
    if scrambles { velocity.with_y(SCRAMBLE_BLOCKS_PER_TICK) } else { velocity }
}

/// Whether a block has stopped the body along an axis on which it makes an effort.
fn is_held_back(pathfinder: &mut Pathfinder, effort: DVec3) -> bool {
    let (body, heading) = (pathfinder.body, effort.with_y(0.0).normalize_or_zero());
    let is_stopped = |axis: usize| body.velocity[axis] == 0.0 && heading[axis].abs() > 0.1;
    (is_stopped(0) || is_stopped(2))
        && (bulk(&body) > MOST_BULK_TO_SEARCH
            || pathfinder.collider.touches(pathfinder.blocks, Aabb::of(&body).swept(heading * 0.05)))
}

fn has_room_to_hop(pathfinder: &mut Pathfinder, heading: DVec3) -> bool {
    let (body, blocks) = (pathfinder.body, pathfinder.blocks);
    let step = |at, _| pathfinder.step(at, heading).filter(|&to| has_dry_ground(blocks, to));
    body.on_ground
        && body.velocity.y <= 0.0
        && bulk(&body) <= MOST_BULK_TO_SEARCH
        && (0..HOP_BLOCKS).try_fold(body.position, step).is_some()
}
