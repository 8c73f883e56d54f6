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
    pub target: Option<EntityId>,
    /// The targets that the hooks have just denied the mob.
    pub denied: Vec<EntityId>,
    /// The way to the target, with the next place last. It is empty while the mob heads straight there.
    pub route: Vec<DVec3>,
    pub next_search_tick: u64,
    pub next_shot_tick: u64,
    pub next_summons_tick: u64,
    pub blasts_at_tick: Option<u64>,
    pub drowns_at_tick: Option<u64>,
}

impl Brain {
    /// The state of a mob that has no target yet.
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            target: None,
            denied: Vec::new(),
            route: Vec::new(),
            next_search_tick: 0,
            next_shot_tick: 0,
            next_summons_tick: 0,
            blasts_at_tick: None,
            drowns_at_tick: None,
        }
    }
}
