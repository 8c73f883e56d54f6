//! A mob's behaviour, and what it is in the middle of.

use mortar_data::DVec3;
use serde::Serialize;

use crate::EntityId;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    pub struct Habits: u8 {
        const HUNTS = 1;
        const MOVES = 1 << 1;
        const ATTACKS = 1 << 2;
        const MULTIPLIES = 1 << 3;
        const BREAKS_BLOCKS = 1 << 4;
    }
}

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
pub struct Mind {
    pub behaviour: Behaviour,
    pub target: Option<EntityId>,
    /// Those whom the hooks have just denied it.
    pub denied: Vec<EntityId>,
    /// The next place last. Empty while it heads straight for its target.
    pub route: Vec<DVec3>,
    pub next_search_tick: u64,
    pub next_shot_tick: u64,
    pub next_summons_tick: u64,
    pub blasts_at_tick: Option<u64>,
    pub drowns_at_tick: Option<u64>,
}

impl Mind {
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
