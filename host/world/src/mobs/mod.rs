//! Ordinary mob behaviour: finding a target, getting to it, attacking it and multiplying.

mod attacks;
mod hunting;
mod kinds;
mod offspring;
mod routes;
#[cfg(test)]
mod tests;
mod walking;

use std::collections::BTreeMap;

use glam::DVec3;
use mortar_data::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{EntityId, OwnerId, Traits, Universe, check_range, entities::Index, physics::Collider};

const FUEL_PER_MOB: u64 = 400;
/// How often a mob looks round, for a target or at its way.
const TICKS_BETWEEN_LOOKS: u64 = 10;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Habits: u8 {
        const HUNTS = 1;
        const MOVES = 1 << 1;
        const ATTACKS = 1 << 2;
        const MULTIPLIES = 1 << 3;
        const BREAKS_BLOCKS = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Behaviour {
    pub habits: Habits,
    /// The game's `movement_speed` attribute.
    pub speed: f64,
    pub damage: f64,
    pub range: f64,
}

/// A behaviour and what it is in the middle of. Clients hear of every change, so it holds deadlines, not counters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    pub behaviour: Behaviour,
    pub target: Option<EntityId>,
    /// Those whom the hooks have just denied it.
    denied: Vec<EntityId>,
    /// The next place last. Empty while it heads straight for its target.
    route: Vec<DVec3>,
    next_search_tick: u64,
    next_shot_tick: u64,
    next_summons_tick: u64,
    blasts_at_tick: Option<u64>,
    drowns_at_tick: Option<u64>,
}

/// What the mobs of one tick share.
struct Round {
    prey: Vec<Index>,
    collider: Collider,
    places_searched: BTreeMap<Option<OwnerId>, usize>,
}

impl Universe {
    pub fn set_behaviour(&mut self, index: Index, behaviour: Option<Behaviour>) -> Result<()> {
        let body = self.entities.body(index);
        if body.is_player() || !body.kind.is_living() {
            return Err(Error::Invalid(format!("only a mob has a behaviour, and a {} is not one", body.kind.name())));
        }
        if let Some(Behaviour { speed, damage, range, .. }) = behaviour {
            check_range("a mob's speed", speed, 0.0, 2.0)?;
            check_range("a mob's damage", damage, 0.0, 1e15)?;
            check_range("a mob's range", range, 0.0, 128.0)?;
        }
        self.edit_details(index, |details| match (&mut details.mind, behaviour) {
            (Some(mind), Some(behaviour)) => mind.behaviour = behaviour,
            (mind, behaviour) => *mind = behaviour.map(|behaviour| Box::new(Mind::new(behaviour))),
        });
        Ok(())
    }

    /// Makes a new mob what the game would spawn: with its usual behaviour, size and weapon.
    pub fn enliven(&mut self, index: Index) -> Result<()> {
        let body = *self.entities.body(index);
        if kinds::splits(body.kind) {
            self.set_scale(index, kinds::LARGEST_SLIME)?;
        }
        self.set_equipment(index, mortar_data::Slot::MainHand, kinds::usual_weapon(body.kind))?;
        self.set_traits(index, body.traits | Traits::JOSTLES);
        self.set_behaviour(index, Some(Behaviour::usual(body.kind)))
    }

    pub fn mind(&self, index: Index) -> Option<&Mind> {
        self.entities.details(index).mind.as_deref()
    }

    pub(crate) fn run_mobs(&mut self) {
        let minded = self.entities.awake_with_details().filter(|(_, details)| details.mind.is_some());
        // By id, since a blast or a drowning frees a slot that a shot may take.
        let mobs: Vec<EntityId> = minded.map(|(index, _)| self.entities.id(index)).collect();
        if mobs.is_empty() {
            return;
        }
        let mut round = Round { prey: self.prey(), collider: Collider::default(), places_searched: BTreeMap::new() };
        for id in mobs {
            if let Some(mob) = self.entities.find(id)
                && self.upkeep.try_spend(self.entities.body(mob), FUEL_PER_MOB)
            {
                self.run_mob(mob, &mut round);
            }
        }
    }

    fn run_mob(&mut self, mob: Index, round: &mut Round) {
        let Some(habits) = self.mind(mob).map(|mind| mind.behaviour.habits) else { return };
        if habits.contains(Habits::MULTIPLIES) && self.is_time_to_look(mob) && self.drown(mob) {
            return;
        }
        let Some(target) = self.keep_target(mob) else {
            if habits.contains(Habits::HUNTS) {
                self.hunt(mob, &round.prey);
            }
            return;
        };
        if habits.contains(Habits::MULTIPLIES) {
            self.call_vexes(mob);
        }
        let stays = habits.contains(Habits::ATTACKS) && self.attack_target(mob, target);
        // A creeper may have just gone off.
        if self.entities.in_slot(mob.slot()).is_none() {
            return;
        }
        if habits.contains(Habits::MOVES) && !stays {
            self.approach(mob, target, round);
        } else if habits.intersects(Habits::MOVES | Habits::ATTACKS) {
            self.face(mob, self.entities.body(target).position - self.entities.body(mob).position);
        }
    }

    /// Mobs take turns, so that the work is spread over the ticks.
    fn is_time_to_look(&self, mob: Index) -> bool {
        (self.tick + mob.slot() as u64).is_multiple_of(TICKS_BETWEEN_LOOKS)
    }

    fn edit_mind(&mut self, mob: Index, change: impl FnOnce(&mut Mind)) {
        self.edit_details(mob, |details| details.mind.as_deref_mut().map(change));
    }
}

impl Mind {
    fn new(behaviour: Behaviour) -> Self {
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
