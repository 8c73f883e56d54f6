//! What the simulation may spend in one tick on each plugin's entities, so that cheap calls cannot burden it.
//!
//! It is counted in fuel, about half a nanosecond each, and follows from the game alone.

use crate::{Body, OwnerId};

/// Enough for 60,000 zombies that walk or fall, and jostle.
pub const DEFAULT_UPKEEP_FUEL: u64 = 50_000_000;
/// A hit is judged, settled and told of.
pub(crate) const FUEL_PER_HIT: u64 = 2_500;

#[derive(Default)]
pub struct Upkeep {
    /// The entities of no plugin first, then by [`OwnerId`].
    accounts: Vec<Account>,
}

#[derive(Clone, Copy)]
struct Account {
    limit: u64,
    spent: u64,
    fell_short: bool,
}

impl Upkeep {
    pub fn set_limit(&mut self, owner: OwnerId, fuel: u64) {
        self.account(Some(owner)).limit = fuel;
    }

    /// In the last tick, on the entities of this plugin or of none.
    pub fn spent(&self, owner: Option<OwnerId>) -> u64 {
        self.accounts.get(owner.map_or(0, |owner| usize::from(owner.0) + 1)).map_or(0, |account| account.spent)
    }

    /// Whether any entity of this plugin was passed over since this was last asked.
    pub fn take_shortfall(&mut self, owner: OwnerId) -> bool {
        std::mem::take(&mut self.account(Some(owner)).fell_short)
    }

    pub(crate) fn begin_tick(&mut self) {
        self.accounts.iter_mut().for_each(|account| account.spent = 0);
    }

    /// False if the work does not fit, and so must be left undone. A player's always fits.
    #[inline]
    pub(crate) fn try_spend(&mut self, body: &Body, fuel: u64) -> bool {
        let account = self.account(body.owner);
        let fits = account.spent + fuel <= account.limit || body.is_player();
        account.spent += if fits { fuel } else { 0 };
        account.fell_short |= !fits;
        fits
    }

    /// For work whose size was not known beforehand.
    pub(crate) fn spend(&mut self, body: &Body, fuel: u64) {
        self.account(body.owner).spent += fuel;
    }

    #[inline]
    fn account(&mut self, owner: Option<OwnerId>) -> &mut Account {
        let place = owner.map_or(0, |owner| usize::from(owner.0) + 1);
        if place >= self.accounts.len() {
            self.accounts.resize(place + 1, Account { limit: DEFAULT_UPKEEP_FUEL, spent: 0, fell_short: false });
        }
        &mut self.accounts[place]
    }
}
