//! What the simulation may spend in one tick on each plugin's entities, so that cheap calls cannot burden it.
//!
//! It is counted in fuel, about half a nanosecond each, and follows from the game alone.

use std::collections::BTreeMap;

use crate::{Body, OwnerId};

/// A plugin's usual limit, which is enough for 120,000 zombies that walk and jostle.
pub const DEFAULT_UPKEEP_FUEL: u64 = 50_000_000;
/// What it costs to judge, settle and report a hit.
pub const FUEL_PER_HIT: u64 = 2_500;
/// What it costs to look at one entity in a search of those nearby.
pub const FUEL_PER_NEIGHBOUR: u64 = 150;

/// Each plugin's budget for the simulation of its entities.
#[derive(Default)]
pub struct Upkeep {
    /// The budget of the entities of no plugin, and then each plugin's by [`OwnerId`].
    budgets: Vec<Budget>,
    entity_limits: BTreeMap<OwnerId, u64>,
}

#[derive(Clone, Copy)]
struct Budget {
    limit: u64,
    spent: u64,
    fell_short: bool,
}

impl Upkeep {
    /// Sets how much fuel a plugin's entities may take in one tick.
    pub fn set_limit(&mut self, owner: OwnerId, fuel: u64) {
        self.budget(Some(owner)).limit = fuel;
    }

    /// Makes a plugin's mobs stop shooting and multiplying while it has this many entities.
    pub fn set_entity_limit(&mut self, owner: OwnerId, limit: u64) {
        self.entity_limits.insert(owner, limit);
    }

    /// How many entities a plugin's mobs may bring it to.
    pub fn entity_limit(&self, owner: OwnerId) -> u64 {
        self.entity_limits.get(&owner).copied().unwrap_or(u64::MAX)
    }

    /// The fuel that the last tick spent on the entities of this plugin, or of none.
    pub fn spent(&self, owner: Option<OwnerId>) -> u64 {
        self.budgets.get(owner.map_or(0, |owner| usize::from(owner.0) + 1)).map_or(0, |budget| budget.spent)
    }

    /// Whether any entity of this plugin was passed over since this was last asked.
    pub fn take_shortfall(&mut self, owner: OwnerId) -> bool {
        std::mem::take(&mut self.budget(Some(owner)).fell_short)
    }

    /// Gives every budget its whole limit again.
    pub fn begin_tick(&mut self) {
        self.budgets.iter_mut().for_each(|budget| budget.spent = 0);
    }

    /// Charges a body's owner for work. Returns false if the work does not fit, and so must be left undone. A player's
    /// always fits.
    #[inline]
    pub fn try_spend(&mut self, body: &Body, fuel: u64) -> bool {
        if body.is_player() {
            self.spend(body, fuel);
        }
        body.is_player() || self.try_charge(body.owner, fuel)
    }

    /// Charges a body's owner for work whose size was not known beforehand.
    pub fn spend(&mut self, body: &Body, fuel: u64) {
        self.charge(body.owner, fuel);
    }

    /// Says whether this much more work fits in the budget of a plugin, or of none.
    pub fn can_afford(&mut self, owner: Option<OwnerId>, fuel: u64) -> bool {
        let budget = self.budget(owner);
        budget.spent + fuel <= budget.limit
    }

    /// As [`try_spend`](Self::try_spend), for a body that is no player's.
    #[inline]
    pub fn try_charge(&mut self, owner: Option<OwnerId>, fuel: u64) -> bool {
        let budget = self.budget(owner);
        let fits = budget.spent + fuel <= budget.limit;
        budget.spent += if fits { fuel } else { 0 };
        budget.fell_short |= !fits;
        fits
    }

    /// Charges a plugin, or none, for work that is done whether or not it fits.
    pub fn charge(&mut self, owner: Option<OwnerId>, fuel: u64) {
        self.budget(owner).spent += fuel;
    }

    #[inline]
    fn budget(&mut self, owner: Option<OwnerId>) -> &mut Budget {
        let place = owner.map_or(0, |owner| usize::from(owner.0) + 1);
        if place >= self.budgets.len() {
            self.budgets.resize(place + 1, Budget { limit: DEFAULT_UPKEEP_FUEL, spent: 0, fell_short: false });
        }
        &mut self.budgets[place]
    }
}
