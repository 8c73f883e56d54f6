//! Powers by which a boss helps itself: it slips away, heals its allies, or raises the dead.

use std::f64::consts::TAU;

use mortar_sdk::Vec3;

use crate::engine::act::{Act, Flow};
use crate::engine::deeds::{set_ai, set_tag, switch};
use crate::engine::flights;
use crate::engine::stage::{Being, Change, Cloud, Effect, Place};
use crate::rules::{around, direction, up};

const GLIDE_SPEED: f64 = 0.5;
const LONGEST_GLIDE_TICKS: u64 = 200;
const COMBAT_AFTER_GLIDE_TICKS: u64 = 400;
const TRIES_PER_DISTANCE: usize = 20;
const DEEPEST_FLOOR: u8 = 8;
const HEALED_SHARE: f64 = 0.8;
const HEALING_RANGE: f64 = 25.0;
/// Tags that no author would choose.
const BEING_HEALED: &str = "built-in:being-healed";
const CHANTING: &str = "built-in:chanting";
/// The names of the files of the raised start like this.
pub const RAISED: &str = "necronomicon_";
const MOST_RAISED: usize = 11;
const RAISING_TICKS: u64 = 60;
const RAISING_RANGE: f64 = 30.0;
const CHANT_LETTERS: usize = 30;
const CHANT: &str = "Up from the clay, up from the lime, up from the places that keep no time. ";

pub fn find_floor(act: &mut Act) {
    let itself = act.scene.itself();
    let mut distances = [7.0, 14.0, 21.0].into_iter().flat_map(|distance| [distance; TRIES_PER_DISTANCE]);
    let Some(floor) = distances.find_map(|distance| {
        let column = itself.feet() + around(act.dice().fraction() * TAU) * distance;
        let mut places =
            (0..=DEEPEST_FLOOR).map(|depth| itself.place.at(column.block().bottom_centre() + up(-f64::from(depth))));
        places.find(|&place| is_a_floor(act, place))
    }) else {
        return;
    };
    let (entity, ticks) = (itself.id, (floor.position.distance(itself.feet()) / GLIDE_SPEED).ceil() as u64);
    let ticks = ticks.min(LONGEST_GLIDE_TICKS) + 1;
    set_ai(act.scene, entity, false, ticks);
    switch(act.scene, format!("invulnerable {entity}"), |is_on| Change::Invulnerable(entity, is_on), true, ticks);
    switch(act.scene, format!("glowing {entity}"), |is_on| Change::Glowing(entity, is_on), true, ticks);
    act.scene.perform(Effect::StayInCombat { ticks: COMBAT_AFTER_GLIDE_TICKS });
    act.go_on(None, Some(floor), 0);
}

fn is_a_floor(act: &mut Act, place: Place) -> bool {
    act.scene.block(place.shifted(up(-1.0))).is_solid
        && [0.0, 1.0].iter().all(|&it| act.scene.block(place.shifted(up(it))).is_air())
}

pub fn glide(act: &mut Act) -> Flow {
    let (itself, Some(&goal)) = (act.scene.itself(), act.places(1).first()) else { return Flow::End };
    let has_arrived = itself.feet().distance(goal.position) <= GLIDE_SPEED;
    let next =
        if has_arrived { goal.position } else { itself.feet() + direction(itself.feet(), goal.position) * GLIDE_SPEED };
    act.scene.change(Change::Teleport(itself.id, itself.place.at(next)));
    if has_arrived { Flow::End } else { Flow::Go }
}

pub fn find_patient(act: &mut Act) {
    let mut allies = act.beings();
    allies.retain(|ally| needs_healing(ally) && !act.scene.engine.agenda.has_tag(ally.key, BEING_HEALED));
    if let Some(patient) = allies.get(act.dice().index(allies.len())) {
        attend(act, patient);
        act.go_on(Some(patient.id), None, 0);
    }
}

/// It runs every 2 ticks.
pub fn tend(act: &mut Act) -> Flow {
    const RUNS_PER_HEAL: u64 = 10;
    let (itself, patients) = (act.scene.itself(), act.beings());
    let is_in_reach =
        |it: &&Being| it.place.world == itself.place.world && it.feet().distance(itself.feet()) <= HEALING_RANGE;
    let Some(patient) = patients.iter().find(is_in_reach).filter(|it| needs_healing(it)) else { return Flow::End };
    attend(act, patient);
    let way = patient.chest() - itself.chest();
    let beam = (0..=way.length() as u32).map(|step| itself.chest() + way.unit() * f64::from(step));
    act.scene.show(Cloud::of("totem_of_undying"), itself.place.world, beam.collect());
    if (act.turn + 1).is_multiple_of(RUNS_PER_HEAL) {
        act.scene.change(Change::Heal(patient.id, f64::from(act.scene.who.level) / 2.0));
    }
    Flow::Go
}

/// Both wear off by themselves, just after the last run.
fn attend(act: &mut Act, patient: &Being) {
    set_ai(act.scene, act.scene.who.body, false, 3);
    set_tag(act.scene, patient.key, BEING_HEALED, true, 3);
}

fn needs_healing(being: &Being) -> bool {
    being.health <= HEALED_SHARE * being.max_health
}

/// It runs at once, and then every 60 ticks.
pub fn raise(act: &mut Act) -> Flow {
    let (place, who) = (act.scene.itself().place, act.scene.who);
    if !is_its_player_near(act) {
        return Flow::End;
    }
    if act.turn > 0 {
        let file = format!("{RAISED}{}", if act.dice().chance(0.8) { "zombie" } else { "skeleton" });
        if let Err(cause) = flights::reinforce(act, &file, true, place, up(0.5)) {
            act.warn(&format!("it summons no more: {cause}"));
            return Flow::End;
        }
    }
    if act.scene.stage.followers(who, RAISED) >= MOST_RAISED {
        return Flow::End;
    }
    set_ai(act.scene, who.body, false, RAISING_TICKS + 1);
    set_tag(act.scene, who.boss, CHANTING, true, RAISING_TICKS + 1);
    Flow::Go
}

/// The raised vanish when the player has gone.
pub fn watch_the_raised(act: &mut Act) -> Flow {
    if !is_its_player_near(act) {
        act.scene.perform(Effect::Dismiss(RAISED.into()));
    }
    if act.scene.stage.followers(act.scene.who, RAISED) == 0 { Flow::End } else { Flow::Go }
}

fn is_its_player_near(act: &mut Act) -> bool {
    let place = act.scene.itself().place;
    act.beings().iter().any(|it| it.place.world == place.world && it.feet().distance(place.position) <= RAISING_RANGE)
}

/// Scrolls the chant as the boss's name, one letter at each run.
pub fn chant(act: &mut Act) -> Flow {
    if !act.scene.engine.agenda.has_tag(act.scene.who.boss, CHANTING) {
        return Flow::End;
    }
    let own = act.scene.book.lines.get("summoningChant").and_then(|lines| lines.first());
    let chant = own.map_or(CHANT, String::as_str);
    let first = act.turn as usize % chant.chars().count().max(1);
    let line = chant.chars().cycle().skip(first).take(CHANT_LETTERS).collect();
    act.scene.perform(Effect::Say { entity: act.scene.who.body, line, ticks: 10 });
    let place = act.scene.itself().place;
    act.scene.show(Cloud::puff("enchant", 10, 0.6), place.world, vec![place.position + Vec3::UP]);
    Flow::Go
}
