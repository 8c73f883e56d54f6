//! One run of one action.

use std::rc::Rc;

use mortar_sdk::random::Dice;
use mortar_sdk::{EntityId, Vec3, WorldId};

use super::stage::{Being, Block, Change, Cloud, Effect, Harm, Identity, Place, Stage};
use super::state::{Later, ScriptId, Start, Step, Tie, Undo};
use super::targets::Lookup;
use super::{AFTERLIFE_TICKS, Engine, conditions, deeds, starting};
use crate::script::{Action, Book, Deed, Script, TargetKind};

/// A client is sent little more in a tick.
pub const MOST_PARTICLE_PLACES: usize = 1_024;
const MOST_NESTED_HITS: u8 = 3;
/// Scripts that inherit in a circle would otherwise keep every caller.
const MOST_CALLERS: usize = 4;
const WORK_PER_RUN: u64 = 5;
const WORK_PER_HIT: u64 = 40;

/// One boss, with one of its books.
pub struct Scene<'a> {
    pub engine: &'a mut Engine,
    pub stage: &'a mut dyn Stage,
    pub who: &'a Rc<Identity>,
    pub book: &'a Book,
}

impl<'a> Scene<'a> {
    /// Works on the book of a power, if the boss still has it.
    pub fn open<T>(
        engine: &mut Engine,
        stage: &mut dyn Stage,
        who: &Rc<Identity>,
        power: &str,
        work: impl FnOnce(&mut Scene) -> T,
    ) -> Option<T> {
        let books = stage.books(&who.file);
        let book = books.iter().find(|book| book.power == power)?;
        Some(work(&mut Scene { engine, stage, who, book }))
    }

    pub fn act<'s>(&'s mut self, step: &'s Rc<Step>, turn: u64, depth: u8) -> Option<Act<'s, 'a>> {
        let script = self.book.script(&step.start.script.name)?;
        Some(Act { action: script.action(step.action)?, scene: self, script, step, turn, depth })
    }

    pub fn new_start(&mut self, script: &Script, direct: Option<EntityId>, landing: Option<Place>) -> Start {
        let script = ScriptId { power: self.book.power.clone(), name: script.name.clone() };
        let seed = self.engine.dice.fraction().to_bits();
        Start { script, tick: self.clock(), seed, direct, landing, hit_depth: 0, caller: None }
    }

    pub fn clock(&self) -> u64 {
        self.engine.clock(self.who.body, self.stage.now())
    }

    pub fn itself(&mut self) -> Being {
        let Identity { body, boss, last_place, .. } = **self.who;
        self.stage.being(body).unwrap_or_else(|| Being::remains(body, boss, last_place))
    }

    pub fn block(&mut self, place: Place) -> Rc<Block> {
        self.spend(1);
        self.stage.block(place.world, place.position.block())
    }

    /// Makes sure that the boss has a performer, for what is to come.
    pub fn remember(&mut self) {
        if !self.engine.agenda.state.performers.contains_key(&self.who.body) {
            let is_gone = !self.itself().is_alive();
            self.engine.performer(self.who).spent_at_tick = is_gone.then(|| self.stage.now() + AFTERLIFE_TICKS);
        }
    }

    pub fn spend(&mut self, units: u64) {
        self.engine.spend(self.who, self.stage.now(), units);
    }

    pub fn perform(&mut self, effect: Effect) {
        self.spend(WORK_PER_RUN);
        self.stage.perform(self.who, effect);
    }

    pub fn change(&mut self, change: Change) {
        self.spend(2 * WORK_PER_RUN);
        self.stage.change(change);
    }

    pub fn show(&mut self, cloud: Cloud, world: WorldId, points: Vec<Vec3>) {
        if !points.is_empty() {
            self.spend(points.len() as u64 / 4);
            self.perform(Effect::Particles { cloud, world, points });
        }
    }

    pub fn sound(&mut self, place: Place, sound: &str, pitch: f64) {
        self.perform(Effect::Sound { place, sound: sound.into(), volume: 2.0, pitch });
    }

    /// Does something now and, after `ticks` unless that is 0, its opposite. `subject` names what it changes.
    pub fn hold(&mut self, subject: String, [now, later]: [Undo; 2], ticks: u64) {
        self.spend(3 * WORK_PER_RUN);
        self.engine.agenda.carry_out(self.stage, now);
        if ticks > 0 {
            self.postpone(subject, later, ticks);
        }
    }

    pub fn postpone(&mut self, subject: String, undo: Undo, ticks: u64) {
        let tie =
            if self.book.is_built_in && self.itself().is_alive() { Tie::Combat(self.who.body) } else { Tie::None };
        if tie != Tie::None {
            self.remember();
        }
        let later = Later { tick: self.stage.now().saturating_add(ticks), undo, tie };
        self.engine.agenda.postpone(self.stage, subject, later);
    }

    /// Does as [`hold`](Self::hold) does, to a player. They get the `usual` back when the boss ends, at the latest.
    pub fn hold_on_a_player(&mut self, subject: String, [now, later]: [Change; 2], ticks: u64, usual: Change) {
        self.change(now);
        // What a death's script does for a while has no fight left to end with.
        let tie = if later != usual || self.itself().is_alive() { Tie::Boss(self.who.boss) } else { Tie::None };
        if ticks == 0 || later != usual {
            // Changes are undone in the order of their subjects, and this must be the last.
            let at_the_end = Later { tick: u64::MAX, undo: Undo::Change(usual), tie: Tie::Boss(self.who.boss) };
            self.engine.agenda.postpone(self.stage, format!("~{subject}"), at_the_end);
        }
        if ticks > 0 {
            let later = Later { tick: self.stage.now().saturating_add(ticks), undo: Undo::Change(later), tie };
            self.engine.agenda.postpone(self.stage, subject, later);
        }
    }

    pub fn trace(&mut self, script: &Script, what: impl FnOnce() -> String) {
        if self.stage.is_traced(self.who) {
            self.stage.trace(self.who, format!("{}: {}", self.label(script), what()));
        }
    }

    pub fn warn(&mut self, script: &Script, what: &str) {
        self.spend(WORK_PER_RUN);
        self.stage.warn(format!("{}.yml, {}: {what}", self.who.file, self.label(script)));
    }

    fn label(&self, script: &Script) -> String {
        match &self.book.power {
            power if self.book.is_built_in && script.name == crate::powers::MAIN_SCRIPT => format!("the power {power}"),
            power if self.book.is_built_in => format!("the power {power} ({})", script.name),
            power if power.is_empty() => format!("`{}` on line {}", script.name, script.line),
            power => format!("`{}` on line {} of {power}.yml", script.name, script.line),
        }
    }
}

/// Whether a repeating action goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Go,
    End,
}

pub struct Act<'s, 'a> {
    pub scene: &'s mut Scene<'a>,
    pub script: &'a Script,
    pub action: &'a Action,
    pub step: &'s Rc<Step>,
    /// Which run this is, from 0.
    pub turn: u64,
    /// How many calls in this tick have led to it.
    pub depth: u8,
}

impl<'a> Act<'_, 'a> {
    pub fn run(mut self) -> Flow {
        self.scene.spend(WORK_PER_RUN);
        let action = self.action;
        if let Some(key) = action.conditions.as_ref().and_then(|it| conditions::blocks_action(&mut self.lookup(), it)) {
            self.trace(|| {
                format!("is skipped{}: `{key}` does not hold", if action.period.1 > 0.0 { ", and ends" } else { "" })
            });
            return Flow::End;
        }
        if action.target.kind == TargetKind::Direct && self.step.start.direct.is_none() && action.deed != Deed::Nothing
        {
            self.trace(|| "fails: this start has no direct target".into());
            return Flow::End;
        }
        if action.marks_targets {
            let places = self.places(MOST_PARTICLE_PLACES);
            self.show_at(Cloud::of("happy_villager"), &places);
        }
        let flow = deeds::carry_out(&mut self);
        let only = action.calls_only_one.then(|| self.dice().index(action.calls.len()));
        for (_, name) in action.calls.iter().enumerate().filter(|&(index, _)| only.is_none_or(|only| only == index)) {
            self.call(name, self.step.start.direct, self.step.start.landing, 0);
        }
        flow
    }

    pub fn lookup(&mut self) -> Lookup<'_, 'a> {
        Lookup::new(self.scene, self.script, self.step)
    }

    pub fn dice(&mut self) -> &mut Dice {
        &mut self.scene.engine.dice
    }

    /// These dice fall the same way for every action and run of this start.
    pub fn dice_of_the_start(&self) -> Dice {
        Dice::with_seed(self.step.start.seed)
    }

    /// The action's living entities, less those that its conditions leave out.
    pub fn beings(&mut self) -> Vec<Being> {
        let (action, lookup) = (self.action, &mut self.lookup());
        let mut beings = lookup.beings(&action.target);
        beings.retain(Being::is_alive);
        action.conditions.iter().for_each(|it| conditions::filter_beings(lookup, it, &mut beings));
        if beings.is_empty() && self.turn == 0 {
            self.trace(|| "finds nobody".into());
        }
        beings
    }

    /// At most `most` of the action's places, less those that its conditions leave out.
    pub fn places(&mut self, most: usize) -> Vec<Place> {
        let (action, lookup) = (self.action, &mut self.lookup());
        let mut places = lookup.action_places(most);
        action.conditions.iter().for_each(|it| conditions::filter_places(lookup, it, &mut places));
        if places.is_empty() && self.turn == 0 {
            self.trace(|| "finds no place".into());
        }
        places
    }

    pub fn show_at(&mut self, cloud: Cloud, places: &[Place]) {
        for places in places.chunk_by(|one, other| one.world == other.world) {
            self.scene.show(cloud.clone(), places[0].world, places.iter().map(|place| place.position).collect());
        }
    }

    pub fn hurt(&mut self, victim: &Being, harm: Harm) {
        let depth = self.hit_depth() + 1;
        if depth > MOST_NESTED_HITS {
            return self.trace(|| format!("is skipped: hits nest at most {MOST_NESTED_HITS} deep"));
        }
        if !victim.is_protected {
            self.scene.spend(WORK_PER_HIT);
            self.scene.perform(Effect::Hurt { entity: victim.id, harm, depth });
        }
    }

    /// Starts each of the action's sequels.
    pub fn go_on(&mut self, direct: Option<EntityId>, landing: Option<Place>, delay_ticks: u64) {
        self.action.sequels.iter().for_each(|name| self.call(name, direct, landing, delay_ticks));
    }

    pub fn warn(&mut self, what: &str) {
        self.scene.warn(self.script, what);
    }

    pub fn trace(&mut self, what: impl FnOnce() -> String) {
        let line = self.action.line;
        if !self.scene.book.is_built_in {
            self.scene.trace(self.script, || format!("the action on line {line} {}", what()));
        }
    }

    /// A hit that comes after a wait is not nested in the one that started its script.
    fn hit_depth(&self) -> u8 {
        if self.step.start.tick == self.scene.clock() { self.step.start.hit_depth } else { 0 }
    }

    fn call(&mut self, name: &str, direct: Option<EntityId>, landing: Option<Place>, delay_ticks: u64) {
        let Some(script) = self.scene.book.script(name) else { return };
        let caller = script.inherits().then(|| with_fewer_callers(self.step, MOST_CALLERS));
        let start = Start { caller, hit_depth: self.hit_depth(), ..self.scene.new_start(script, direct, landing) };
        if delay_ticks == 0 && self.scene.engine.may_work(self.scene.stage, self.scene.who) {
            starting::start(self.scene, start.into(), self.depth + 1);
        } else {
            starting::start_later(self.scene, script, start, delay_ticks.max(1));
        }
    }
}

fn with_fewer_callers(step: &Rc<Step>, most: usize) -> Rc<Step> {
    let Some(caller) = &step.start.caller else { return step.clone() };
    let caller = (most > 1).then(|| with_fewer_callers(caller, most - 1));
    Rc::new(Step { start: Rc::new(Start { caller, ..Start::clone(&step.start) }), ..Step::clone(step) })
}
