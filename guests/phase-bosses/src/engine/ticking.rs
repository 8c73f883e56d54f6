//! What happens as time passes: waiting actions, watched zones, and powers that recur.

use std::collections::BTreeSet;
use std::rc::Rc;

use mortar_sdk::EntityId;

use super::act::{Flow, Scene};
use super::stage::{Identity, Stage};
use super::state::{Job, Performer, Step, Tie};
use super::{Cue, Engine, flights, starting, targets};
use crate::script::{Book, Event};

const SWEEP_TICKS: u64 = 20;

pub fn tick(engine: &mut Engine, stage: &mut dyn Stage) {
    let now = stage.now();
    engine.agenda.carry_out_later(stage, |tick, _| tick <= now);
    flights::steer_all(engine, stage);
    let mut bodies: Vec<EntityId> = engine.agenda.state.performers.keys().copied().collect();
    // If fuel runs short, it is not always the same who wait.
    let first = (now % bodies.len().max(1) as u64) as usize;
    bodies.rotate_left(first);
    for &body in &bodies {
        let Some(performer) = engine.agenda.state.performers.get(&body) else { continue };
        let (who, since, watches) = (performer.who.clone(), performer.in_combat_since, performer.watches_zones);
        run_waiting(engine, stage, &who);
        if (since.is_some() || (watches && !stage.is_asleep(&who))) && engine.may_work(stage, &who) {
            for book in stage.books(&who.file).iter() {
                watch_zones(engine, stage, &who, book);
                since.into_iter().for_each(|since| recur(engine, stage, &who, book, now - since));
            }
        }
    }
    let is_sweep = now.is_multiple_of(SWEEP_TICKS);
    bodies.retain(|body| is_sweep || engine.agenda.state.performers.get(body).is_some_and(Performer::is_gone));
    forget(engine, stage, bodies);
    if is_sweep {
        release(engine, stage);
    }
}

/// Drops those of these performers that have nothing left to do.
pub fn forget(engine: &mut Engine, stage: &mut dyn Stage, bodies: Vec<EntityId>) {
    let (now, mut has_one_ended) = (stage.now(), false);
    for body in bodies {
        let is_done = engine.agenda.state.performers.get(&body).is_some_and(|it| it.has_nothing_to_remember(now));
        if is_done && !engine.agenda.is_occupied(body) {
            has_one_ended |= engine.agenda.state.performers.remove(&body).is_some_and(|it| it.is_gone());
        }
    }
    // With no boss left, there may be no further tick to do it in.
    if has_one_ended && engine.agenda.state.performers.is_empty() {
        release(engine, stage);
    }
}

/// Undoes what was to last for as long as a boss that has ended, and drops the tags of those who are gone.
fn release(engine: &mut Engine, stage: &mut dyn Stage) {
    let state = &mut engine.agenda.state;
    let going_on = state.performers.values().filter(|it| it.spent_at_tick.is_none_or(|tick| tick > stage.now()));
    let playing: BTreeSet<u64> = going_on.map(|performer| performer.who.boss).collect();
    state.tags.take_if(|&key, _| !playing.contains(&key) && !stage.has_boss(key) && stage.being(key).is_none());
    let tied = state.later.values().filter_map(|later| if let Tie::Boss(boss) = later.tie { Some(boss) } else { None });
    let ended: BTreeSet<u64> = tied.filter(|boss| !playing.contains(boss) && !stage.has_boss(*boss)).collect();
    engine.agenda.carry_out_later(stage, |_, tie| matches!(tie, Tie::Boss(boss) if ended.contains(&boss)));
}

fn run_waiting(engine: &mut Engine, stage: &mut dyn Stage, who: &Rc<Identity>) {
    let (now, body) = (stage.now(), who.body);
    let Some(pace) = engine.agenda.state.performers.get(&body).map(|performer| performer.pace) else { return };
    let in_line = engine.agenda.waiting_of(body).filter(|&(number, _)| number >= pace.next_in_line);
    let due: Vec<(u64, u64)> = in_line.filter_map(|(number, it)| Some((number, it.turn_at(now - pace.lag)?))).collect();
    let is_asleep = !due.is_empty() && stage.is_asleep(who);
    for (number, turn) in due {
        let Some(waiting) = engine.agenda.state.waiting.get(&(body, number)) else { continue };
        // Runs are missed while the plugin is disabled.
        let (is_over, is_last) = (waiting.period > 0 && waiting.ends_with(turn), waiting.ends_with(turn + 1));
        let is_endless = waiting.period > 0 && waiting.times <= 0;
        if is_endless && engine.is_spent(body, now) {
            engine.agenda.remove_waiting(body, number);
            continue;
        }
        if is_over || (is_asleep && waiting.period > 0) {
            is_last.then(|| engine.agenda.remove_waiting(body, number));
            continue;
        }
        if !engine.may_work(stage, who) {
            return slow_down(engine, stage, who, number);
        }
        let flow = match waiting.job.clone() {
            Job::Act(step) => resume(engine, stage, who, &step, turn),
            Job::Start(start) => {
                Scene::open(engine, stage, who, &start.script.power, |scene| starting::start(scene, start.clone(), 0));
                Flow::End
            }
        };
        if is_last || flow == Flow::End {
            engine.agenda.remove_waiting(body, number);
        }
    }
    if pace.next_in_line > 0 {
        engine.performer(who).pace.next_in_line = 0;
    }
}

/// After an edit, an action goes on as the file now has it.
fn resume(engine: &mut Engine, stage: &mut dyn Stage, who: &Rc<Identity>, step: &Rc<Step>, turn: u64) -> Flow {
    if !stage.has_world(who.last_place.world) {
        return Flow::End;
    }
    let run = |scene: &mut Scene| scene.act(step, turn, 0).map(|act| act.run());
    Scene::open(engine, stage, who, &step.start.script.power, run).flatten().unwrap_or(Flow::End)
}

fn slow_down(engine: &mut Engine, stage: &mut dyn Stage, who: &Rc<Identity>, next_in_line: u64) {
    /// A large floor of blocks takes a few ticks too, and that is nothing to warn of.
    const NOTABLE_LAG_TICKS: u64 = 100;
    let pace = &mut engine.performer(who).pace;
    (pace.lag, pace.next_in_line) = (pace.lag + 1, next_in_line);
    if pace.lag == NOTABLE_LAG_TICKS {
        stage.warn(format!(
            "{}.yml is slowed, since its scripts ask for more than a tick allows; `em trace` shows which run",
            who.file
        ));
    }
}

fn watch_zones(engine: &mut Engine, stage: &mut dyn Stage, who: &Rc<Identity>, book: &Book) {
    for script in book.scripts.iter().filter(|script| script.watches_its_zone()) {
        let mut scene = Scene { engine, stage, who, book };
        let start = scene.new_start(script, None, None);
        let key = start.script.key();
        let mut inside: Vec<EntityId> =
            targets::inside_own_zone(&mut scene, script, start).iter().map(|it| it.id).collect();
        inside.sort_unstable();
        let known = engine.agenda.state.performers.get(&who.body).and_then(|it| it.inside_zones.get(&key));
        if known.map_or(&[][..], Vec::as_slice) == inside {
            continue;
        }
        let before = engine.performer(who).inside_zones.insert(key, inside.clone()).unwrap_or_default();
        let entered = inside.iter().filter(|id| !before.contains(id)).map(|&id| (Event::ZoneEnter, id));
        let left = before.iter().filter(|id| !inside.contains(id)).map(|&id| (Event::ZoneLeave, id));
        for (event, entity) in entered.chain(left).filter(|(event, _)| script.events.contains(event)) {
            let cue = Cue::new(who.clone(), event, Some(entity));
            starting::attempt(&mut Scene { engine, stage, who, book }, script, Some(&cue));
        }
    }
}

fn recur(engine: &mut Engine, stage: &mut dyn Stage, who: &Rc<Identity>, book: &Book, combat_ticks: u64) {
    for script in &book.scripts {
        if script.gate.every_ticks.is_some_and(|period| combat_ticks > 0 && combat_ticks.is_multiple_of(period)) {
            starting::attempt(&mut Scene { engine, stage, who, book }, script, None);
        }
    }
}
