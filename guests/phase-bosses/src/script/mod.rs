//! EliteScript as plain data: what [`files`](crate::files) compiles and the [`engine`](crate::engine) plays.
//!
//! The built-in powers are in this form too. What only they may write is marked "built-in".

mod action;
mod amount;
mod target;

use std::collections::BTreeMap;

pub use action::{Action, Burst, BurstShape, Deed, Guidance, Particle, Routine, Shot, Vector};
pub use amount::{Amount, Offset};
use serde::{Deserialize, Serialize};
pub use target::{Conditions, Filter, Form, Relative, Target, TargetKind, Test, Zone};

/// The scripts of one file. They can call only each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Book {
    /// This is a power's name, or empty for a boss's own scripts.
    pub power: String,
    pub scripts: Vec<Script>,
    /// A built-in power ends with the combat or the phase, while an author's actions go on.
    pub is_built_in: bool,
    /// It drifts around the boss.
    pub particle: Option<String>,
    /// What a built-in power says, by the key in its file.
    pub lines: BTreeMap<String, Vec<String>>,
    /// What `tracking_fireball.yml` sets.
    pub fireball_speed: Option<f64>,
}

impl Book {
    pub fn script(&self, name: &str) -> Option<&Script> {
        self.scripts.iter().find(|script| script.name == name)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.scripts.iter().flat_map(|script| &script.actions)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub name: String,
    pub line: u32,
    pub events: Vec<Event>,
    pub zone: Option<Zone>,
    pub conditions: Option<Conditions>,
    pub actions: Vec<Action>,
    pub own_cooldown: Amount,
    pub shared_cooldown: Amount,
    pub gate: Gate,
}

impl Script {
    pub fn action(&self, id: u32) -> Option<&Action> {
        self.actions.iter().find(|action| action.id == id)
    }

    /// Such a script starts before the hit lands, and any other after.
    pub fn changes_damage(&self) -> bool {
        self.actions.iter().any(|action| action.deed.changes_damage())
    }

    pub fn watches_its_zone(&self) -> bool {
        self.zone.is_some() && self.events.iter().any(|event| matches!(event, Event::ZoneEnter | Event::ZoneLeave))
    }

    /// Says whether it needs to know the action that called it.
    pub fn inherits(&self) -> bool {
        let own = self.zone.iter().flat_map(Zone::targets).chain(self.conditions.iter().map(|it| &it.target));
        own.chain(self.actions.iter().flat_map(Action::targets)).any(Target::inherits)
    }
}

/// Built-in: when a power may start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// It is tried at this period, in combat.
    pub every_ticks: Option<u64>,
    /// It starts on every nth event.
    pub nth: Option<u32>,
    pub needs: Vec<Need>,
    /// If there are any, the hit must have one of these causes.
    pub causes: Vec<String>,
    pub other_causes: Vec<String>,
    /// Its file in `powers/` may set its cooldowns, in units of this many ticks.
    pub cooldown_unit: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    Ai,
    /// The shared cooldown is over.
    Free,
    Monster,
    Target,
    /// It has not started in this combat.
    Once,
    /// A player is within 10 sideways and 100 up or down, and a real dragon is in flight.
    Overhead,
    /// A real dragon is on the ground.
    Landed,
    FewRaised,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    HitByPlayer,
    Spawn,
    PhaseSwitch,
    EnterCombat,
    HitsPlayer,
    Hurt,
    Death,
    TargetsPlayer,
    HitByElite,
    ZoneEnter,
    ZoneLeave,
    Heal,
    ExitCombat,
}

impl Event {
    pub const NAMES: [(&str, Self); 13] = [
        ("EliteMobDamagedByPlayerEvent", Self::HitByPlayer),
        ("EliteMobSpawnEvent", Self::Spawn),
        ("ElitePhaseSwitchEvent", Self::PhaseSwitch),
        ("EliteMobEnterCombatEvent", Self::EnterCombat),
        ("PlayerDamagedByEliteMobEvent", Self::HitsPlayer),
        ("EliteMobDamagedEvent", Self::Hurt),
        ("EliteMobDeathEvent", Self::Death),
        ("EliteMobTargetPlayerEvent", Self::TargetsPlayer),
        ("EliteMobDamagedByEliteMobEvent", Self::HitByElite),
        ("ZoneEnterEvent", Self::ZoneEnter),
        ("ZoneLeaveEvent", Self::ZoneLeave),
        ("EliteMobHealEvent", Self::Heal),
        ("EliteMobExitCombatEvent", Self::ExitCombat),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn is_a_hit(self) -> bool {
        matches!(self, Self::HitByPlayer | Self::HitsPlayer | Self::Hurt | Self::HitByElite)
    }
}

/// Scripts as they are stored. They are unpacked when a boss first needs them, since most files' bosses are idle.
/// MessagePack's reader for these types would add a megabyte to the plugin.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_bytes")] Vec<u8>);

impl Packed {
    pub fn new(scripts: &[Script]) -> Self {
        Self(if scripts.is_empty() { Vec::new() } else { postcard::to_allocvec(scripts).unwrap_or_default() })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What another version packed counts as nothing, until the files are read again.
    pub fn unpack(&self) -> Vec<Script> {
        postcard::from_bytes(&self.0).unwrap_or_default()
    }
}
