//! The blocks that scripts set for a while. Each such action borrows its blocks under a number of its own.

use mortar_sdk::prelude::*;
use mortar_sdk::subscriptions;

use super::boss::BossId;
use super::clock;
use super::masonry::Masonry;

/// No entity has such an id, and so no boss that borrows its arena.
const FIRST_LOAN: u64 = 1 << 60;
const MOST_LOANS: usize = 10_000;

pub struct Loans {
    count: Durable<u64>,
    /// Each has the boss whose fight ends it early, if any does.
    open: DurableMap<u64, Option<BossId>>,
}

impl Loans {
    pub fn open() -> Result<Self> {
        Ok(Self { count: Durable::open("loan-count")?, open: DurableMap::open_whole("loans")? })
    }

    /// Sets blocks for `ticks`, or with 0 for good. Returns `None` if too many wait already.
    pub fn set(
        &mut self,
        masonry: &mut Masonry,
        boss: Option<BossId>,
        world: WorldId,
        positions: &[BlockPos],
        block: &str,
        ticks: u64,
    ) -> Option<()> {
        (masonry.has_room() && self.open.len() < MOST_LOANS).then_some(())?;
        let loan = (ticks > 0).then_some(FIRST_LOAN + *self.count);
        if let Some(loan) = loan {
            timers::set(&clock::loan_timer(loan), ticks, None).ok()?;
            *self.count.edit() += 1;
            self.open.insert(loan, boss);
            (self.open.len() == 1).then(|| self.subscribe());
        }
        masonry.fill(loan, world, positions, block);
        Some(())
    }

    pub fn end(&mut self, masonry: &mut Masonry, loan: u64) {
        timers::cancel(&clock::loan_timer(loan));
        masonry.restore(loan);
        self.open.remove(&loan);
        self.open.is_empty().then(|| self.subscribe());
    }

    /// What one call has no fuel for goes in the next ticks.
    pub fn end_all_of(&mut self, masonry: &mut Masonry, boss: BossId) {
        const MOST_AT_ONCE: usize = 100;
        let own: Vec<u64> =
            self.open.iter().filter(|(_, owner)| **owner == Some(boss)).map(|(&loan, _)| loan).collect();
        for (count, loan) in own.into_iter().enumerate() {
            match (count / MOST_AT_ONCE) as u64 {
                0 => self.end(masonry, loan),
                ticks => _ = timers::set(&clock::loan_timer(loan), ticks, None),
            }
        }
    }

    /// A borrowed block drops nothing. Every break and death on the server is asked about, so only while there are any.
    pub fn subscribe(&self) {
        let _ =
            subscriptions::subscribe("loot-hook", if self.open.is_empty() { Scope::Nothing } else { Scope::All }, 0);
    }
}
