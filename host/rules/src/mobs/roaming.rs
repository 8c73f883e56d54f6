//! Where a mob goes without a target. It plans nothing: it heads one way, and tries each step before it takes it.

use mortar_data::{BlockPos, DVec3};
use mortar_world::{Blocks, Body, Errand, Index, Instincts, Universe};

use super::{
    Chance, Round, dice,
    gaits::{self, Gait},
    is_time_to_look, is_time_to_search, natures,
    routes::{FUEL_PER_STEP, Hindrance, Pathfinder, bulk, has_dry_ground},
    senses,
};
use crate::enchantments::Dice;

/// The chance of a stroll at each look, which for a walker is one in six seconds.
const WALKERS_CHANCE: f64 = 1.0 / 12.0;
const OTHERS_CHANCE: f64 = 0.5;
const STROLL_TICKS: (f64, f64) = (20.0, 60.0);
const ESCAPE_TICKS: u64 = 80;
const STROLLING_PACE: f64 = 0.8;
const ESCAPING_PACE: f64 = 1.25;
/// A plugin's mob strolls homewards from further off than this.
const HOME_RADIUS: f64 = 5.0;
/// One that has been taken or led further than this makes a new home.
const HOME_IS_LOST_BEYOND: f64 = 32.0;
/// Under the open sky, a flier keeps about this far above the ground.
const FLYING_HEIGHTS: std::ops::Range<f64> = 2.0..8.0;
/// A ghast is within this. A larger body stays put, since trying its steps would take too long.
const MOST_BULK: f64 = 12.0;
/// A stroll drops no further than a mob can jump back up.
const DEEPEST_STROLL: f64 = 1.0;

pub(super) fn roam(universe: &mut Universe, mob: Index, round: &mut Round) {
    let Some(brain) = universe.entities.brain(mob) else { return };
    let (instincts, errand, kind) = (brain.instincts, brain.errand, universe.entities.body(mob).kind);
    let is_wary = natures::is_villager(kind) && instincts.contains(Instincts::FLEES);
    if is_wary
        && is_time_to_search(universe.clock, mob)
        && let Some(threat) = senses::nearest_threat(universe, mob, round)
    {
        return flee(universe, mob, Some(threat));
    }
    match errand {
        Some(errand) if universe.clock.tick < errand.ends_at_tick => follow(universe, mob, errand, round),
        Some(_) => universe.entities.edit_brain(mob, |brain| brain.errand = None),
        None if instincts.contains(Instincts::WANDERS) && is_time_to_look(universe.clock, mob) => {
            consider_a_stroll(universe, mob, round);
        }
        None => {}
    }
}

/// Has a mob run away from a threat, or without one, anywhere.
pub(super) fn flee(universe: &mut Universe, mob: Index, threat: Option<Index>) {
    let position = universe.entities.body(mob).position;
    let away =
        threat.and_then(|threat| (position - universe.entities.body(threat).position).with_y(0.0).try_normalize());
    let heading = away.unwrap_or_else(|| any_heading(&mut dice(universe, mob, Chance::Swerve)));
    let errand = Errand { heading, ends_at_tick: universe.clock.tick + ESCAPE_TICKS, is_escape: true };
    universe.entities.edit_brain(mob, |brain| brain.errand = Some(errand));
}

fn consider_a_stroll(universe: &mut Universe, mob: Index, round: &Round) {
    let (entities, mut dice) = (&universe.entities, dice(universe, mob, Chance::Stroll));
    let (body, luck) = (entities.body(gaits::steered_by(entities, mob)), dice.between(0.0, 1.0));
    let (Some(brain), Ok(blocks)) = (entities.brain(mob), universe.worlds.blocks(body.world)) else { return };
    let gait = Gait::of(&body, blocks);
    if luck >= if gait == Gait::Walking { WALKERS_CHANCE } else { OTHERS_CHANCE }
        || !natures::roams(entities.body(mob).kind)
        || brain.behaviour.speed == 0.0
        || !senses::is_watched(entities, &body, &round.watchers)
    {
        return;
    }
    let home = brain.home.filter(|home| home.distance(body.position) <= HOME_IS_LOST_BEYOND).unwrap_or(body.position);
    let at = BlockPos::containing(body.position);
    let height =
        blocks.top(at.x, at.z).filter(|_| gait == Gait::Flying).map(|top| body.position.y - f64::from(top + 1));
    let mut way = any_heading(&mut dice).with_y(dice.between(-0.5, 0.5));
    if body.owner.is_some() && home.distance(body.position) > HOME_RADIUS {
        way = way * 0.7 + (home - body.position).normalize_or_zero();
    } else if height.is_some_and(|height| height > FLYING_HEIGHTS.end) {
        way.y = -way.y.abs();
    } else if height.is_some_and(|height| (0.0..FLYING_HEIGHTS.start).contains(&height)) {
        way.y = way.y.abs();
    }
    let ends_at_tick = universe.clock.tick + dice.between(STROLL_TICKS.0, STROLL_TICKS.1) as u64;
    let errand = Errand { heading: gait.heading(way), ends_at_tick, is_escape: false };
    universe.entities.edit_brain(mob, |brain| (brain.errand, brain.home) = (Some(errand), Some(home)));
}

fn follow(universe: &mut Universe, mob: Index, errand: Errand, round: &mut Round) {
    let mover = gaits::steered_by(&universe.entities, mob);
    let body = universe.entities.body(mover);
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let gait = Gait::of(&body, blocks);
    let heading = gait.heading(errand.heading);
    let mut pathfinder = Pathfinder { body, blocks, collider: &mut round.collider };
    universe.upkeep.spend(&body, (FUEL_PER_STEP as f64 * bulk(&body).min(MOST_BULK)) as u64);
    if bulk(&body) <= MOST_BULK && is_open(&mut pathfinder, gait, heading) {
        let pace = if errand.is_escape { ESCAPING_PACE } else { STROLLING_PACE };
        return gaits::drive(universe, mob, heading, gaits::speed_of(&universe.entities, mob) * pace, round);
    }
    gaits::halt(&mut universe.entities, mover);
    let side = if dice(universe, mob, Chance::Swerve).between(0.0, 1.0) < 0.5 { 1.0 } else { -1.0 };
    let heading = (heading * 0.5 + heading.cross(DVec3::Y) * side).normalize_or(DVec3::X);
    universe.entities.edit_brain(mob, |brain| brain.errand = errand.is_escape.then_some(Errand { heading, ..errand }));
}

/// Whether the way just ahead suits a mob that has no need to go there.
fn is_open(pathfinder: &mut Pathfinder, gait: Gait, heading: DVec3) -> bool {
    let (body, blocks) = (pathfinder.body, pathfinder.blocks);
    let block_at = |point| blocks.get(BlockPos::containing(point));
    match gait {
        // Further ahead than a walker, since it coasts.
        Gait::Flying => pathfinder.step(body.position, heading * 1.5).is_some_and(|to| !block_at(to).is_fluid()),
        Gait::Swimming => {
            let ahead = heading * (body.size().0 + 0.7);
            [body.position, body.eyes()].into_iter().all(|point| block_at(point + ahead).is_wet())
        }
        Gait::Walking if natures::needs_water(body.kind) => false,
        Gait::Walking if block_at(body.position).is_fluid() => pathfinder.step(body.position, heading * 0.5).is_some(),
        // In the middle of a jump or a drop that was tried before it began.
        Gait::Walking if !body.on_ground => true,
        Gait::Walking => match pathfinder.try_step(body.position, heading * 0.5, DEEPEST_STROLL) {
            // A step up or down carries it further than it has looked.
            Ok(to) if (to.y - body.position.y).abs() > 0.5 && has_dry_ground(blocks, to) => {
                match pathfinder.try_step(to, heading, DEEPEST_STROLL) {
                    Ok(beyond) => has_dry_ground(blocks, beyond),
                    Err(hindrance) => hindrance == Hindrance::Wall,
                }
            }
            Ok(to) => has_dry_ground(blocks, to) || is_astride(&body, blocks, heading),
            Err(_) => false,
        },
    }
}

/// Whether a wide mob that hangs over an edge is heading back onto the ground.
fn is_astride(body: &Body, blocks: &Blocks, heading: DVec3) -> bool {
    !has_dry_ground(blocks, body.position) && has_dry_ground(blocks, body.position + heading * (body.size().0 + 0.5))
}

fn any_heading(dice: &mut Dice) -> DVec3 {
    let (sin, cos) = libm::sincos(dice.between(0.0, std::f64::consts::TAU));
    DVec3::new(cos, 0.0, sin)
}
