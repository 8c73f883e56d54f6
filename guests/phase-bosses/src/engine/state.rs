//! What the engine keeps between calls. All of it survives a reload and a restart.
//!
//! It is stored without field names, since it is written in every tick. So a new field goes last, with a default.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use mortar_sdk::{EntityId, Vec3};
use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use super::shapes::Anchor;
use super::stage::{Change, Identity, Place};

#[derive(Default)]
pub struct State {
    /// By body.
    pub performers: Ledger<EntityId, Performer>,
    /// By body, and then in the order in which they began to wait.
    pub waiting: Ledger<(EntityId, u64), Waiting>,
    /// By the entity that flies.
    pub flights: Ledger<EntityId, Flight>,
    /// By what they change, so that a second change to the same thing takes the place of the first.
    pub later: Ledger<String, Later>,
    /// By [`Being::key`](super::Being::key).
    pub tags: Ledger<u64, BTreeSet<String>>,
}

/// A phase of a boss whose scripts have something to remember.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Performer {
    pub who: Rc<Identity>,
    /// Once its body is gone: from this tick on, its scripts only run out. They summon nothing and wait for nothing new.
    pub spent_at_tick: Option<u64>,
    pub watches_zones: bool,
    pub in_combat_since: Option<u64>,
    /// The ticks at which cooldowns end. Here and below, a script goes by its `ScriptId::key`.
    pub shared_cooldown: u64,
    pub cooldowns: BTreeMap<String, u64>,
    /// How often a script's event has come in this combat.
    pub counts: BTreeMap<String, u32>,
    pub inside_zones: BTreeMap<String, Vec<EntityId>>,
    pub pace: Pace,
}

impl Performer {
    pub fn new(who: Rc<Identity>) -> Self {
        Self {
            who,
            spent_at_tick: None,
            watches_zones: false,
            in_combat_since: None,
            shared_cooldown: 0,
            cooldowns: BTreeMap::new(),
            counts: BTreeMap::new(),
            inside_zones: BTreeMap::new(),
            pace: Pace::default(),
        }
    }

    pub fn is_gone(&self) -> bool {
        self.spent_at_tick.is_some()
    }

    pub fn has_nothing_to_remember(&self, now: u64) -> bool {
        let is_rested = self.shared_cooldown <= now && self.cooldowns.values().all(|&end| end <= now);
        self.is_gone() || (is_rested && !self.watches_zones && self.in_combat_since.is_none() && self.counts.is_empty())
    }
}

/// A boss that asks for too much has its clock stopped for a while. So its actions keep their order and their gaps.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pace {
    /// How far its clock is behind the game's.
    pub lag: u64,
    pub rests_until_tick: u64,
    /// The waiting actions below this number have had their turn at this time of its clock.
    pub next_in_line: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ScriptId {
    /// As [`Book::power`](crate::script::Book::power).
    pub power: String,
    pub name: String,
}

impl ScriptId {
    pub fn key(&self) -> String {
        format!("{}/{}", self.power, self.name)
    }
}

/// How one start of a script came about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub script: ScriptId,
    /// On the boss's clock.
    pub tick: u64,
    /// It decides what stays the same from run to run.
    pub seed: u64,
    pub direct: Option<EntityId>,
    pub landing: Option<Place>,
    pub hit_depth: u8,
    /// It is kept only for a script that inherits.
    pub caller: Option<Rc<Step>>,
}

/// One action of one start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub start: Rc<Start>,
    pub action: u32,
    pub fixed: Fixed,
}

impl Step {
    /// For what a script looks up by itself, outside any action.
    pub fn of_no_action(start: Rc<Start>) -> Self {
        Self { start, action: u32::MAX, fixed: Fixed::default() }
    }
}

/// What was worked out at the script's start, for want of tracking.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fixed {
    pub places: Option<Vec<Place>>,
    pub destinations: Option<Vec<Place>>,
    pub zone: Option<Vec<Anchor>>,
}

/// It is stored once: which run is due follows from the clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Waiting {
    pub first_tick: u64,
    /// With 0, it runs once.
    pub period: u64,
    /// Below 0, it runs until the body is gone. With 0, it never ends.
    pub times: i64,
    pub job: Job,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    Act(Rc<Step>),
    Start(Rc<Start>),
}

impl Waiting {
    /// Which run is due, counting from 0.
    pub fn turn_at(&self, clock: u64) -> Option<u64> {
        let age = clock.checked_sub(self.first_tick)?;
        if self.period == 0 { Some(0) } else { age.is_multiple_of(self.period).then_some(age / self.period) }
    }

    /// Says whether this many runs are all that it has.
    pub fn ends_with(&self, runs: u64) -> bool {
        if self.period == 0 { runs >= 1 } else { self.times > 0 && runs >= self.times as u64 }
    }

    pub fn script(&self) -> &ScriptId {
        match &self.job {
            Job::Act(step) => &step.start.script,
            Job::Start(start) => &start.script,
        }
    }
}

/// Something that an action has thrown, dropped or shot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flight {
    pub body: EntityId,
    pub script: ScriptId,
    pub action: u32,
    pub since_tick: u64,
    pub until_tick: u64,
    pub origin: Place,
    pub course: Course,
    /// A particle that it leaves as it is steered.
    pub trail: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Course {
    /// The host tells where it ends.
    Free,
    /// It ends on the ground.
    Falling,
    Steady(Vec3),
    Homing {
        quarry: EntityId,
        pull: f64,
        ticks: u64,
    },
    Chasing {
        quarry: EntityId,
        speed: f64,
        turned_by: Option<EntityId>,
    },
    Circling {
        centre: Vec3,
        angle: f64,
    },
}

/// A change that is to come, mostly the undoing of another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Later {
    pub tick: u64,
    pub undo: Undo,
    pub tie: Tie,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Undo {
    Change(Change),
    Tag { key: u64, tag: String, is_added: bool },
}

/// What brings a later change forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tie {
    None,
    /// The end of this body's combat.
    Combat(EntityId),
    /// The end of this boss and of all its scripts.
    Boss(u64),
}
