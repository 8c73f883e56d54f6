//! A mob's behaviour, and what it is in the middle of.

use mortar_data::DVec3;
use serde::Serialize;

use crate::EntityId;

bitflags::bitflags! {
    /// The parts of a mob's behaviour that a plugin can switch on and off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    pub struct Habits: u8 {
        const HUNTS = 1;
        const MOVES = 1 << 1;
        const ATTACKS = 1 << 2;
        const MULTIPLIES = 1 << 3;
        const BREAKS_BLOCKS = 1 << 4;
    }
}

bitflags::bitflags! {
    /// What a mob does where its kind does so in the game. A plugin can switch each off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    pub struct Instincts: u8 {
        const WANDERS = 1;
        const NEEDS_SIGHT = 1 << 1;
        const HITS_BACK = 1 << 2;
        const AFFLICTS = 1 << 3;
        const FLEES = 1 << 4;
        const DEFENDS = 1 << 5;
        const LEAVES_ON_PEACEFUL = 1 << 6;
    }
}

impl Instincts {
    /// A mob that a plugin gives a behaviour has these, so that it stays where it is put and notices all in range.
    pub const OF_A_PLUGINS_MOB: Self = Self::all().difference(Self::WANDERS.union(Self::NEEDS_SIGHT));
}

/// A stroll or an escape, which goes in a straight line for as long as that is safe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Errand {
    pub heading: DVec3,
    pub ends_at_tick: u64,
    pub is_escape: bool,
}

/// How the host moves a mob and makes it fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Behaviour {
    pub habits: Habits,
    /// The game's `movement_speed` attribute.
    pub speed: f64,
    pub damage: f64,
    pub range: f64,
}

/// A behaviour and what it is in the middle of. Clients hear of every change, so it holds deadlines, not counters.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Brain {
    pub behaviour: Behaviour,
    pub instincts: Instincts,
    pub target: Option<EntityId>,
    /// When the mob gives up a target that it has lost sight of.
    pub forgets_at_tick: Option<u64>,
    /// The targets that the hooks have just denied the mob.
    pub denied: Vec<EntityId>,
    /// The way to the target, with the next place last. It is empty while the mob heads straight there.
    pub route: Vec<DVec3>,
    /// Whether the straight way to the target was safe at the last look.
    pub is_way_clear: bool,
    pub next_search_tick: u64,
    pub next_shot_tick: u64,
    pub next_summons_tick: u64,
    /// When the attack that is under way ends: a fuse, a beam, a boom or a burst of shots.
    pub strikes_at_tick: Option<u64>,
    pub drowns_at_tick: Option<u64>,
    pub errand: Option<Errand>,
    /// The place that a plugin's mob strolls around.
    pub home: Option<DVec3>,
}

impl Brain {
    /// The state of a mob that has no target yet.
    pub fn new(behaviour: Behaviour, instincts: Instincts) -> Self {
        Self {
            behaviour,
            instincts,
            target: None,
            forgets_at_tick: None,
            denied: Vec::new(),
            route: Vec::new(),
            is_way_clear: false,
            next_search_tick: 0,
            next_shot_tick: 0,
            next_summons_tick: 0,
            strikes_at_tick: None,
            drowns_at_tick: None,
            errand: None,
            home: None,
        }
    }
}
