//! Attacks that are neither blows nor shots: a guardian's beam, an evoker's fangs and a warden's boom.

use std::sync::Arc;

use mortar_data::{Attribute, DVec3, EntityKind, EntityTag, Particle, Sound};
use mortar_world::{
    Body, Cue, Damage, Details, Entity, FUEL_PER_HIT, FUEL_PER_NEIGHBOUR, Index, Projectile, Universe, physics::Aabb,
};

use super::{
    Round,
    attacks::for_difficulty,
    make_sound, offspring,
    routes::{FUEL_PER_STEP, Pathfinder},
    senses::sees_within,
};
use crate::{actions::yaw_towards, combat, spawning};

const BEAM_RANGE: f64 = 15.0;
const TICKS_BETWEEN_BEAMS: u64 = 20;

const BOOM_RANGE: f64 = 15.0;
const BOOM_CHARGE_TICKS: u64 = 34;
const TICKS_BETWEEN_BOOMS: u64 = 66;
/// A warden's blow does 30, and its boom 10.
const BOOM_SHARE: f64 = 1.0 / 3.0;
const BOOM_PUSH: DVec3 = DVec3::new(2.5, 0.5, 2.5);

const FANGS_RANGE: f64 = 12.0;
const TICKS_BETWEEN_FANGS: u64 = 100;
const FANG_SPACING: f64 = 1.25;
/// As a client draws them, fangs shut 8 ticks after they rise, and are gone after 22.
const FANG_BITE_TICKS: u64 = 8;
const FANG_LIFETIME_TICKS: u64 = 22;
const MOST_BITTEN: usize = 8;
/// Whoever stands between two fangs is bitten by one, since they are then safe for this long.
const TICKS_BETWEEN_BITES: u64 = 10;

/// Keeps a beam on the target. Losing sight of the target breaks it. Returns whether the target is in sight.
pub(super) fn beam(universe: &mut Universe, mob: Index, target: Index, ticks: u64, damage: f64) -> bool {
    let (guardian, mark) = (universe.entities.body(mob), universe.entities.body(target));
    let is_seen = sees_within(&universe.worlds, &mut universe.upkeep, &guardian, &mark, BEAM_RANGE);
    if wind_up(universe, mob, is_seen, ticks, TICKS_BETWEEN_BEAMS) == WindUp::Done {
        hit(universe, mob, target, damage, "mob_attack", None);
    }
    is_seen
}

/// Booms at a target in range, through any wall. Returns whether the warden is standing to do so.
pub(super) fn boom(universe: &mut Universe, mob: Index, target: Index, blows_damage: f64) -> bool {
    let (warden, mark) = (universe.entities.body(mob), universe.entities.body(target));
    let is_in_range = warden.position.distance(mark.position) <= BOOM_RANGE;
    let stage = wind_up(universe, mob, is_in_range, BOOM_CHARGE_TICKS, TICKS_BETWEEN_BOOMS);
    if stage == WindUp::Begun {
        make_sound(&mut universe.events, &warden, Sound::ENTITY_WARDEN_SONIC_CHARGE);
    } else if stage == WindUp::Done {
        let (from, to) = (warden.middle(), mark.eyes());
        make_sound(&mut universe.events, &warden, Sound::ENTITY_WARDEN_SONIC_BOOM);
        universe.events.cue(Cue::Trail { world: warden.world, from, to, particle: Particle::SONIC_BOOM });
        let share = 1.0 - universe.entities.details(target).attribute(Attribute::KnockbackResistance);
        let push = (to - from).normalize_or_zero() * BOOM_PUSH * share;
        hit(universe, mob, target, blows_damage * BOOM_SHARE, "sonic_boom", Some(push));
    }
    stage != WindUp::Idle
}

/// Raises a line of fangs up to the target whenever the evoker is ready. Returns whether the target is in sight.
pub(super) fn raise_fangs(universe: &mut Universe, mob: Index, target: Index, damage: f64, round: &mut Round) -> bool {
    let (evoker, mark, tick) = (universe.entities.body(mob), universe.entities.body(target), universe.clock.tick);
    let is_seen = sees_within(&universe.worlds, &mut universe.upkeep, &evoker, &mark, FANGS_RANGE);
    if !is_seen || universe.entities.brain(mob).is_none_or(|brain| tick < brain.next_shot_tick) {
        return is_seen;
    }
    universe.entities.edit_brain(mob, |brain| brain.next_shot_tick = tick + TICKS_BETWEEN_FANGS);
    make_sound(&mut universe.events, &evoker, Sound::ENTITY_EVOKER_CAST_SPELL);

    let Ok(blocks) = universe.worlds.blocks(evoker.world) else { return true };
    let way = mark.position - evoker.position;
    let fangs = Body {
        yaw: yaw_towards(way),
        ..Body::new(EntityKind::EVOKER_FANGS, evoker.world, mark.position, evoker.owner)
    };
    let mut pathfinder = Pathfinder { body: fangs, blocks, collider: &mut round.collider };
    let count = (way.length() / FANG_SPACING).ceil().max(1.0) as u32;
    let on_the_way = (1..count).map(|n| mark.position.move_towards(evoker.position, f64::from(n) * FANG_SPACING));
    // The last is at the target's feet, even where there is no room beside them.
    let places: Vec<DVec3> = on_the_way.filter_map(|at| pathfinder.footing_near(at)).chain([mark.position]).collect();
    universe.upkeep.spend(&evoker, u64::from(count) * FUEL_PER_STEP);

    let (id, damage) = (universe.entities.id(mob), for_difficulty(universe, mob, target, damage));
    let bite = Projectile { shooter: Some(id), damage, gravity: 0.0, expires_at_tick: tick + FANG_LIFETIME_TICKS };
    let details = Arc::new(Details { projectile: Some(bite), ..Details::default() });
    for position in places.into_iter().rev() {
        let entity = Entity { body: Body { position, ..fangs }, details: Some(details.clone()) };
        offspring::spawn_offspring(universe, entity, id);
    }
    true
}

/// Has fangs bite those who stand in them, when their moment comes. They spare an evoker's own kind.
pub(crate) fn work_fangs(universe: &mut Universe, index: Index, bite: Projectile) {
    let (fangs, tick) = (universe.entities.body(index), universe.clock.tick);
    if tick >= bite.expires_at_tick {
        return spawning::remove_entity(universe, index);
    }
    if tick + FANG_LIFETIME_TICKS != bite.expires_at_tick + FANG_BITE_TICKS {
        return;
    }
    let (entities, jaws) = (&universe.entities, Aabb::of(&fangs).padded(DVec3::new(0.2, 0.0, 0.2)));
    let (bitten, work) = entities.nearest_few(&fangs, 4.0, MOST_BITTEN, |other, body| {
        body.kind.is_living()
            && !body.kind.has_tag(EntityTag::ILLAGER_FRIENDS)
            && body.kind != EntityKind::VEX
            && Some(entities.id(other)) != bite.shooter
            && jaws.overlaps(Aabb::of(body))
            && tick >= entities.details(other).recovery.takes_at_tick
            && combat::can_be_hurt(entities, universe.clock, entities.id(other))
    });
    universe.upkeep.spend(&fangs, work as u64 * FUEL_PER_NEIGHBOUR + bitten.len() as u64 * FUEL_PER_HIT);
    for victim in bitten {
        universe.entities.edit_details(victim, |details| details.recovery.takes_at_tick = tick + TICKS_BETWEEN_BITES);
        let hit = Damage::new(universe.entities.id(victim), bite.damage, "indirect_magic", bite.shooter);
        // The victim was just found, and the amount was checked when it was set.
        let _ = combat::request_damage(universe, hit);
    }
}

/// How far a mob is with an attack that takes time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WindUp {
    Idle,
    Begun,
    UnderWay,
    Done,
}

/// Moves such an attack on by a tick. It is broken off unless `is_possible`.
fn wind_up(universe: &mut Universe, mob: Index, is_possible: bool, ticks: u64, pause_ticks: u64) -> WindUp {
    let (Some(brain), tick) = (universe.entities.brain(mob), universe.clock.tick) else { return WindUp::Idle };
    let (stage, strikes_at_tick, next_shot_tick) = match brain.strikes_at_tick {
        None if !is_possible || tick < brain.next_shot_tick => return WindUp::Idle,
        None => (WindUp::Begun, Some(tick + ticks), tick),
        Some(_) if !is_possible => (WindUp::Idle, None, tick),
        Some(end_tick) if tick < end_tick => return WindUp::UnderWay,
        Some(_) => (WindUp::Done, None, tick + pause_ticks),
    };
    universe
        .entities
        .edit_brain(mob, |brain| (brain.strikes_at_tick, brain.next_shot_tick) = (strikes_at_tick, next_shot_tick));
    stage
}

fn hit(universe: &mut Universe, mob: Index, target: Index, damage: f64, cause: &str, push: Option<DVec3>) {
    universe.upkeep.spend(&universe.entities.body(mob), FUEL_PER_HIT);
    let (attacker, amount) = (Some(universe.entities.id(mob)), for_difficulty(universe, mob, target, damage));
    let hit = Damage { push, ..Damage::new(universe.entities.id(target), amount, cause, attacker) };
    // The target is alive, and the amount was checked when it was set.
    let _ = combat::request_damage(universe, hit);
}
