//! Starting scripts: cooldowns, conditions, and setting their actions going.

use std::rc::Rc;

use mortar_sdk::random::Dice;

use super::act::{Act, Scene};
use super::agenda::{MOST_WAITING_PER_BOSS, MOST_WAITING_PER_SCRIPT};
use super::stage::{Cloud, Stage};
use super::state::{Job, Start, Step, Waiting};
use super::{Cue, Engine, conditions, routines, targets};
use crate::rules::up;
use crate::script::{Book, Event, Need, Script};

/// A call that is nested deeper waits for the next tick.
const MOST_NESTED_CALLS: u8 = 64;
/// Scripts that call each other in a circle go round this often in one call of the plugin.
const MOST_ROUNDS: u32 = 32;
const WORK_PER_START: u64 = 10;
const WORK_PER_WAITING: u64 = 20;

/// Tries the boss file's scripts first, and then each power's.
pub fn by_event(engine: &mut Engine, stage: &mut dyn Stage, cue: &Cue, books: &[Rc<Book>], is_before_the_hit: bool) {
    for book in books {
        for script in book.scripts.iter().filter(|script| script.events.contains(&cue.event)) {
            if (cue.event.is_a_hit() && script.changes_damage()) == is_before_the_hit {
                attempt(&mut Scene { engine, stage, who: &cue.who, book }, script, Some(cue));
            }
        }
    }
}

/// Starts a script by an event or, without a cue, because its period has come round.
pub fn attempt(scene: &mut Scene, script: &Script, cue: Option<&Cue>) {
    let direct = cue.and_then(|cue| cue.direct);
    let start = Start { hit_depth: cue.map_or(0, |cue| cue.hit_depth), ..scene.new_start(script, direct, None) };
    let refusal = hindrance(scene, script, &start.script.key(), cue);
    let start = Rc::new(start);
    let refusal = refusal.or_else(|| unmet_condition(scene, script, &start));
    let occasion = || cue.map_or("its period", |cue| cue.event.name());
    match refusal {
        // A power that is tried every few ticks would drown the rest.
        Some(_) if cue.is_none() => {}
        Some(reason) => scene.trace(script, || format!("not started by {}: {reason}", occasion())),
        None => {
            scene.trace(script, || format!("started by {}", occasion()));
            if let Some(particle) = scene.book.particle.as_ref().filter(|_| scene.book.is_built_in) {
                let victim = direct.filter(|_| cue.is_some_and(|cue| cue.event == Event::HitsPlayer));
                let place = victim.and_then(|id| scene.stage.being(id)).unwrap_or_else(|| scene.itself()).place;
                scene.show(Cloud::puff(particle, 20, 0.5), place.world, vec![place.position + up(1.0)]);
            }
            begin(scene, script, &start, 0);
        }
    }
}

/// Starts a script that another has called, whatever its cooldowns.
pub fn start(scene: &mut Scene, start: Rc<Start>, depth: u8) {
    let Some(script) = scene.book.script(&start.script.name) else { return };
    if scene.engine.running.contains(&start.script) {
        let rounds = scene.engine.rounds.entry(scene.who.body).or_default();
        *rounds += 1;
        if *rounds > MOST_ROUNDS {
            return go_round_later(scene, script, Rc::unwrap_or_clone(start));
        }
    }
    if depth > MOST_NESTED_CALLS {
        return start_later(scene, script, Rc::unwrap_or_clone(start), 1);
    }
    match unmet_condition(scene, script, &start) {
        Some(reason) => scene.trace(script, || format!("called, and not started: {reason}")),
        None => {
            scene.trace(script, || "called".into());
            begin(scene, script, &start, depth);
        }
    }
}

pub fn start_later(scene: &mut Scene, script: &Script, start: Start, delay_ticks: u64) {
    let first_tick = scene.clock() + delay_ticks;
    let job = Job::Start(Rc::new(Start { tick: first_tick, ..start }));
    wait(scene, script, Waiting { first_tick, period: 0, times: 1, job });
}

/// However many calls are put off, the script starts once in the next tick.
fn go_round_later(scene: &mut Scene, script: &Script, start: Start) {
    let what =
        format!("scripts call each other without end, so they are slowed to {MOST_ROUNDS} calls a tick; add a `wait`");
    scene.warn(script, &what);
    let clock = scene.clock();
    let is_its_next =
        |it: &Waiting| it.first_tick > clock && matches!(&it.job, Job::Start(it) if it.script == start.script);
    let is_put_off = scene.engine.agenda.waiting_of(scene.who.body).any(|(_, it)| is_its_next(it));
    if !is_put_off {
        start_later(scene, script, start, 1);
    }
}

fn begin(scene: &mut Scene, script: &Script, start: &Rc<Start>, depth: u8) {
    scene.spend(WORK_PER_START);
    let (now, [own, shared]) = (scene.stage.now(), cooldowns(scene, script));
    if own > 0 || shared > 0 {
        let performer = scene.engine.performer(scene.who);
        performer.shared_cooldown = performer.shared_cooldown.max(now + shared);
        performer.cooldowns.extend((own > 0).then(|| (start.script.key(), now + own)));
    }
    if script.gate.needs.contains(&Need::Once) {
        scene.engine.performer(scene.who).counts.insert(start.script.key(), 1);
    }
    // Places are fixed before any action has moved anything.
    let mut zone = None;
    let fix = |action| Rc::new(targets::fix(scene, script, start, action, &mut zone));
    let steps: Vec<Rc<Step>> = script.actions.iter().map(fix).collect();
    scene.engine.running.push(start.script.clone());
    for (action, step) in script.actions.iter().zip(steps) {
        let dice = &mut scene.engine.dice;
        let (ticks, period, times) = (action.wait.ticks(dice), action.period.ticks(dice), action.times.whole(dice));
        // A hit cannot wait.
        let is_urgent = depth == 0 && action.deed.changes_damage();
        if ticks == 0 && period == 0 && (is_urgent || scene.engine.may_work(scene.stage, scene.who)) {
            scene.act(&step, 0, depth).map(Act::run);
        } else if period == 0 || times >= 0 || scene.itself().is_alive() {
            let first_tick = scene.clock() + ticks.max(1);
            wait(scene, script, Waiting { first_tick, period, times, job: Job::Act(step) });
        }
    }
    scene.engine.running.pop();
}

fn wait(scene: &mut Scene, script: &Script, waiting: Waiting) {
    scene.spend(WORK_PER_WAITING);
    scene.remember();
    if scene.engine.is_spent(scene.who.body, scene.stage.now()) {
        return;
    }
    if !scene.engine.agenda.add_waiting(scene.who.body, waiting) {
        let limits = format!("{MOST_WAITING_PER_SCRIPT} for a script and {MOST_WAITING_PER_BOSS} for a boss");
        scene.warn(script, &format!("too many actions wait, so further ones are dropped; the limits are {limits}"));
    }
}

/// The own and the shared one. A range gives the same for as long as the body lives.
fn cooldowns(scene: &Scene, script: &Script) -> [u64; 2] {
    let mut dice = Dice::with_seed(scene.who.body ^ u64::from(script.line) << 40);
    [script.own_cooldown, script.shared_cooldown].map(|ticks| ticks.ticks(&mut dice))
}

fn unmet_condition(scene: &mut Scene, script: &Script, start: &Rc<Start>) -> Option<String> {
    let conditions = script.conditions.as_ref()?;
    let step = Step::of_no_action(start.clone());
    let key = conditions::first_unmet(&mut targets::Lookup::new(scene, script, &step), conditions)?;
    Some(format!("`{key}` does not hold"))
}

/// Says what keeps an event from starting a script, other than its conditions.
fn hindrance(scene: &mut Scene, script: &Script, key: &str, cue: Option<&Cue>) -> Option<String> {
    let (gate, now, [own, shared]) = (&script.gate, scene.stage.now(), cooldowns(scene, script));
    let is_built_in = scene.book.is_built_in;
    let cause = cue.map_or("", |cue| &cue.cause);
    let is_listed = |causes: &[String]| causes.iter().any(|it| it == cause);
    if (!gate.causes.is_empty() && !is_listed(&gate.causes)) || is_listed(&gate.other_causes) {
        return Some(format!("the cause is {cause}"));
    }
    if is_built_in && cue.is_none_or(|cue| cue.event != Event::Death) && !scene.itself().is_alive() {
        return Some("the boss is gone".into());
    }
    if let Some(performer) = scene.engine.agenda.state.performers.get(&scene.who.body) {
        let has_both = own > 0 && shared > 0;
        let own_end = performer.cooldowns.get(key).filter(|_| has_both || is_built_in);
        if let Some(left @ 1..) = own_end.map(|end| end.saturating_sub(now)) {
            return Some(format!("its own cooldown has {left} ticks left"));
        }
        let is_shared = has_both || (is_built_in && shared > 0) || gate.needs.contains(&Need::Free);
        if is_shared && performer.shared_cooldown > now {
            return Some(format!("the shared cooldown has {} ticks left", performer.shared_cooldown - now));
        }
        if gate.needs.contains(&Need::Once) && performer.counts.contains_key(key) {
            return Some("it starts only once".into());
        }
    }
    let has_direct = cue.is_some_and(|cue| cue.direct.is_some());
    if let Some(lack) = gate.needs.iter().find_map(|&need| routines::lack(scene, need, has_direct)) {
        return Some(lack.into());
    }
    let nth = gate.nth?;
    let count = scene.engine.performer(scene.who).counts.entry(key.to_owned()).or_default();
    *count = (*count + 1) % nth;
    (*count > 0).then(|| format!("this is time {count} of {nth}"))
}
