//! What actions throw, drop, shoot and summon, and following it until it lands.

use std::f64::consts::TAU;
use std::rc::Rc;

use mortar_sdk::{EntityId, Vec3};

use super::act::{Act, Scene};
use super::agenda::MOST_FLIGHTS_PER_BOSS;
use super::deeds::{self, MOST_THINGS};
use super::stage::{Change, Cloud, Effect, Place, Stage, Thing};
use super::state::{Course, Fixed, Flight, Step, Undo};
use super::{Engine, fireworks, routines};
use crate::rules::{any_direction, around, direction, up};
use crate::script::{Deed, Guidance, Shot, Vector};

/// Something that has not landed by then counts as landed.
const LONGEST_FLIGHT_TICKS: u64 = 6_000;
const FALL_TICKS: u64 = 600;
const FUSE_TICKS: u64 = 80;
const ROCKET_VELOCITY: Vec3 = up(0.5);
const HOMING_RANGE: f64 = 30.0;
const HOMING_PERIOD_TICKS: u64 = 10;
const CIRCLE_RADIUS: f64 = 7.0;
const CIRCLING_TICKS: u64 = 120;
const WORK_PER_THING: u64 = 15;
const WORK_PER_BOSS: u64 = 200;
/// More take turns, so that there is fuel left for actions.
const MOST_STEERED_PER_TICK: usize = 1_000;
/// The game's projectiles, each with its gravity.
#[rustfmt::skip]
const PROJECTILES: [(&str, f64); 18] = [
    ("arrow", 0.05), ("spectral_arrow", 0.05), ("trident", 0.05), ("snowball", 0.03), ("egg", 0.03), ("ender_pearl", 0.03),
    ("splash_potion", 0.05), ("lingering_potion", 0.05), ("experience_bottle", 0.07), ("llama_spit", 0.06),
    ("fireball", 0.0), ("small_fireball", 0.0), ("dragon_fireball", 0.0), ("wither_skull", 0.0), ("shulker_bullet", 0.04),
    ("wind_charge", 0.0), ("breeze_wind_charge", 0.0), ("firework_rocket", 0.0),
];

/// Does an action that makes entities, at each of its places. It stops at the first that is refused.
pub fn bring_forth(act: &mut Act) {
    if act.scene.engine.is_spent(act.scene.who.body, act.scene.stage.now()) {
        return;
    }
    if let Err(cause) = act.places(MOST_THINGS).into_iter().try_for_each(|place| bring_forth_at(act, place)) {
        act.warn(&format!("it summons no more: {cause}"));
    }
}

pub fn reinforce(
    act: &mut Act,
    file: &str,
    inherits_level: bool,
    place: Place,
    velocity: Vec3,
) -> Result<EntityId, String> {
    act.scene.spend(WORK_PER_BOSS);
    act.scene.stage.spawn(act.scene.who, Thing::Boss { file: file.into(), inherits_level }, place, velocity)
}

fn bring_forth_at(act: &mut Act, place: Place) -> Result<(), String> {
    let velocity_of =
        |act: &mut Act, it: &Option<Vector>| it.as_ref().map_or(Vec3::ZERO, |it| act.lookup().vector(it, place));
    match &act.action.deed {
        Deed::Reinforce { file, ticks, velocity, count, inherits_level } => (0..*count).try_for_each(|_| {
            let (velocity, ticks) = (velocity_of(act, velocity), ticks.ticks(act.dice()));
            let entity = reinforce(act, file, *inherits_level, place, velocity)?;
            remove_after(act.scene, entity, ticks);
            act.go_on(Some(entity), None, 0);
            Ok(())
        }),
        Deed::FallingBlock { block, velocity } => {
            let velocity = velocity_of(act, velocity);
            launch(act, Thing::FallingBlock(block.clone()), (place, velocity), Course::Falling, FALL_TICKS)
        }
        Deed::Fireworks { power, velocity, .. } => {
            let velocity = velocity.map_or(ROCKET_VELOCITY, |velocity| velocity.draw(act.dice()));
            // The game's fuse.
            let ticks = 10 * (power.ticks(act.dice()).min(127) + 1) + act.dice().index(12) as u64;
            let rocket =
                Thing::Projectile { kind: "firework_rocket".into(), item: None, gravity: 0.0, is_harmless: true };
            launch(act, rocket, (place, velocity), Course::Steady(velocity), ticks)
        }
        Deed::Summon { kind, velocity, ticks } => {
            let (velocity, ticks) = (velocity_of(act, velocity), ticks.ticks(act.dice()));
            summon(act, kind, (place, velocity), ticks)
        }
        Deed::Shoot(shot) => shoot(act, shot, place),
        _ => Ok(()),
    }
}

fn summon(act: &mut Act, kind: &str, (place, velocity): (Place, Vec3), ticks: u64) -> Result<(), String> {
    let lifetime = if ticks > 0 { ticks.min(LONGEST_FLIGHT_TICKS) } else { LONGEST_FLIGHT_TICKS };
    if let Some(&(_, gravity)) = PROJECTILES.iter().find(|(name, _)| *name == kind) {
        let thing = Thing::Projectile { kind: kind.into(), item: None, gravity, is_harmless: false };
        return launch(act, thing, (place, velocity), Course::Free, lifetime);
    }
    match kind {
        "lightning_bolt" => deeds::strike(act, place, true),
        "tnt" => launch(act, Thing::Entity(kind.into()), (place, velocity), Course::Free, FUSE_TICKS)?,
        _ => {
            act.scene.spend(WORK_PER_THING);
            let entity = act.scene.stage.spawn(act.scene.who, Thing::Entity(kind.into()), place, velocity)?;
            remove_after(act.scene, entity, ticks);
            if !act.action.sequels.is_empty() && act.scene.engine.agenda.has_room_for_a_flight(act.scene.who.body) {
                follow(act, entity, place, Course::Falling, LONGEST_FLIGHT_TICKS);
            }
        }
    }
    Ok(())
}

fn shoot(act: &mut Act, shot: &Shot, from: Place) -> Result<(), String> {
    let aims: Vec<(Option<Vec3>, Option<EntityId>)> = match act.action.destination.as_deref() {
        None => vec![(None, None)],
        Some(it) if it.is_tracked => act.lookup().beings(it).iter().map(|it| (Some(it.chest()), Some(it.id))).collect(),
        Some(_) => act.lookup().destinations(MOST_THINGS).iter().map(|it| (Some(it.position), None)).collect(),
    };
    for ((aim, quarry), number) in aims.into_iter().flat_map(|aim| (0..shot.count).map(move |number| (aim, number))) {
        let (drift, speed) = (shot.drift.draw(act.dice()), shot.speed.unwrap_or(1.0));
        let ticks_away = aim.map_or(0.0, |aim| aim.distance(from.position) / speed);
        let velocity = match (aim, shot.speed) {
            (Some(aim), _) => {
                direction(from.position, aim + up(shot.gravity * ticks_away.powi(2) / 2.0)) * speed + drift
            }
            (None, Some(speed)) => drift.unit() * speed,
            (None, None) => drift,
        } + any_direction(act.dice()) * shot.scatter;
        let (mut place, mut ticks) = (from, shot.lifetime_ticks);
        let course = match (shot.guidance, quarry) {
            (Guidance::Homing(pull, ticks), Some(quarry)) => Course::Homing { quarry, pull, ticks },
            (Guidance::Chasing, Some(quarry)) => {
                let speed = act.scene.book.fireball_speed.unwrap_or(speed);
                Course::Chasing { quarry, speed, turned_by: None }
            }
            (Guidance::Circling, _) => {
                let angle = TAU * f64::from(number) / f64::from(shot.count);
                place = from.shifted(around(angle) * CIRCLE_RADIUS);
                Course::Circling { centre: from.position, angle }
            }
            (Guidance::ToTheSpot, _) => {
                ticks = ticks_away.ceil().max(1.0) as u64;
                Course::Steady(velocity)
            }
            (Guidance::Steady, _) => Course::Steady(velocity),
            _ => Course::Free,
        };
        let Shot { kind, item, gravity, is_harmless, .. } = shot.clone();
        launch(act, Thing::Projectile { kind, item, gravity, is_harmless }, (place, velocity), course, ticks)?;
    }
    Ok(())
}

fn launch(
    act: &mut Act,
    thing: Thing,
    (place, velocity): (Place, Vec3),
    course: Course,
    ticks: u64,
) -> Result<(), String> {
    if !act.scene.engine.agenda.has_room_for_a_flight(act.scene.who.body) {
        return Err(format!("too many things are in flight; the limit is {MOST_FLIGHTS_PER_BOSS} for a boss"));
    }
    act.scene.spend(WORK_PER_THING);
    let entity = act.scene.stage.spawn(act.scene.who, thing, place, velocity)?;
    follow(act, entity, place, course, ticks);
    Ok(())
}

fn follow(act: &mut Act, entity: EntityId, origin: Place, course: Course, ticks: u64) {
    let (now, start) = (act.scene.stage.now(), &act.step.start);
    act.scene.remember();
    let flight = Flight {
        body: act.scene.who.body,
        script: start.script.clone(),
        action: act.step.action,
        since_tick: now,
        until_tick: now + ticks,
        origin,
        course,
        trail: match &act.action.deed {
            Deed::Shoot(shot) => shot.trail.clone(),
            Deed::Fireworks { trails: true, .. } => Some("firework".into()),
            _ => None,
        },
    };
    act.scene.engine.agenda.add_flight(entity, flight);
}

fn remove_after(scene: &mut Scene, entity: EntityId, ticks: u64) {
    if ticks > 0 {
        scene.postpone(format!("remove {entity}"), Undo::Change(Change::Remove(entity)), ticks);
    }
}

/// What has no turn in this tick flies on as it was.
pub fn steer_all(engine: &mut Engine, stage: &mut dyn Stage) {
    let now = stage.now();
    let has_news = |flight: &Flight| match flight.course {
        _ if flight.until_tick <= now => true,
        Course::Free => false,
        Course::Homing { ticks, .. } => {
            (now - flight.since_tick).is_multiple_of(HOMING_PERIOD_TICKS) && now - flight.since_tick < ticks
        }
        _ => true,
    };
    let mut due: Vec<EntityId> =
        engine.agenda.state.flights.iter().filter(|(_, it)| has_news(it)).map(|(&id, _)| id).collect();
    let first = if due.len() > MOST_STEERED_PER_TICK {
        (now % due.len() as u64) as usize * MOST_STEERED_PER_TICK % due.len()
    } else {
        0
    };
    due.rotate_left(first);
    for entity in due.into_iter().take(MOST_STEERED_PER_TICK) {
        if !stage.has_fuel() {
            return;
        }
        let Some(flight) = engine.agenda.state.flights.get(&entity) else { continue };
        let Some(flying) = stage.being(entity) else {
            land(engine, stage, entity, None, None);
            continue;
        };
        let (here, age) = (flying.feet(), now - flight.since_tick);
        let mut aim = |id| {
            stage.being(id).filter(|it| it.is_alive() && it.place.world == flying.place.world).map(|it| it.chest())
        };
        let velocity = match flight.course {
            Course::Falling if flying.is_on_ground => None,
            _ if flight.until_tick <= now => None,
            Course::Free | Course::Falling => continue,
            Course::Steady(velocity) => Some(velocity),
            Course::Homing { quarry, pull, .. } => match aim(quarry).filter(|aim| aim.distance(here) < HOMING_RANGE) {
                Some(aim) => Some(flying.velocity + direction(here, aim) * pull),
                None => continue,
            },
            Course::Chasing { quarry, speed, turned_by } => {
                match aim(if turned_by.is_some() { flight.body } else { quarry }) {
                    // The host lets a projectile pass through its shooter.
                    Some(aim) if turned_by.is_some() && aim.distance(here) <= 1.0 + speed => None,
                    Some(aim) => Some(direction(here, aim) * speed),
                    None => continue,
                }
            }
            Course::Circling { centre, angle } if age < CIRCLING_TICKS => {
                Some(centre + around(angle + TAU * age as f64 / CIRCLING_TICKS as f64) * CIRCLE_RADIUS - here)
            }
            Course::Circling { centre, .. } => Some((here - centre).flat().unit() * 0.7 + up(-0.35)),
        };
        match velocity {
            Some(velocity) => {
                stage.change(Change::Velocity { entity, velocity, adds: false });
                leave_trail(engine, stage, entity, flying.place);
            }
            None => land(engine, stage, entity, Some(flying.place), None),
        }
    }
}

/// Ends a flight: at `place`, or where it began if the thing has vanished.
pub fn land(
    engine: &mut Engine,
    stage: &mut dyn Stage,
    entity: EntityId,
    place: Option<Place>,
    victim: Option<EntityId>,
) {
    let Some(flight) = engine.agenda.remove_flight(entity) else { return };
    let place = place.unwrap_or(flight.origin);
    let lives_on = as_its_action(engine, stage, &flight, |act| {
        let corner = place.at(place.position.block().bottom_centre() - Vec3::new(0.5, 0.0, 0.5));
        match &act.action.deed {
            Deed::Fireworks { bursts, flickers, .. } => fireworks::burst(act.scene, place, bursts, *flickers),
            Deed::Shoot(shot) if shot.needs_a_victim && victim.is_none() => {}
            Deed::Shoot(_) => match flight.course {
                Course::Chasing { turned_by: Some(player), .. } => {
                    routines::blast(act.scene, place, 3.0, false, Some(player))
                }
                _ => act.go_on(victim, Some(place), 0),
            },
            Deed::Summon { kind, .. } => {
                let power =
                    [("tnt", 4.0), ("fireball", 1.0), ("wither_skull", 1.0)].into_iter().find(|it| it.0 == kind);
                power.into_iter().for_each(|(_, power)| routines::blast(act.scene, place, power, false, None));
                act.go_on(None, Some(corner), 0);
                // A mob that has landed goes on living.
                return flight.course == Course::Falling;
            }
            _ => act.go_on(None, Some(corner), 0),
        }
        false
    });
    if lives_on != Some(true) {
        stage.change(Change::Remove(entity));
    }
}

fn leave_trail(engine: &mut Engine, stage: &mut dyn Stage, entity: EntityId, place: Place) {
    let Some(flight) = engine.agenda.state.flights.get(&entity) else { return };
    if let Some((trail, performer)) = flight.trail.as_ref().zip(engine.agenda.state.performers.get(&flight.body)) {
        let cloud = Cloud::puff(trail, 3, 0.1);
        stage.perform(&performer.who, Effect::Particles { cloud, world: place.world, points: vec![place.position] });
    }
}

/// Works as the action that launched something would.
fn as_its_action<T>(
    engine: &mut Engine,
    stage: &mut dyn Stage,
    flight: &Flight,
    work: impl FnOnce(&mut Act) -> T,
) -> Option<T> {
    let who = engine.agenda.state.performers.get(&flight.body)?.who.clone();
    let act_out = |scene: &mut Scene| {
        let script = scene.book.script(&flight.script.name)?;
        let start = scene.new_start(script, None, None);
        let step = Rc::new(Step { start: start.into(), action: flight.action, fixed: Fixed::default() });
        scene.act(&step, 0, 0).map(|mut act| work(&mut act))
    };
    Scene::open(engine, stage, &who, &flight.script.power, act_out).flatten()
}
