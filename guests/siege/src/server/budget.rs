//! The fuel that the fields of all worlds may take in one tick.
//!
//! Work is charged by estimates that follow from the land alone. A reload empties caches, and must not change what a
//! tick gets done.

use crate::rules::{region::Region, siting::MOST_CELLS_IN_A_FIELD};

const PER_CELL_SOLVED: usize = 8;
/// Enough to solve the largest field.
const PER_TICK: usize = MOST_CELLS_IN_A_FIELD * PER_CELL_SOLVED;
const PER_CELL_MOVED: usize = 8;
const PER_CELL_READ: usize = 50;
const PER_NEIGHBOURLY_BLOCK: usize = 600;
const PER_CELL_HANDED_OVER: usize = 170;
const PER_CELL_PRICED: usize = 900;
/// What an ordinary new tile takes.
const PER_TILE: usize = 4_000_000;
const PER_SITING: usize = 500_000;

pub struct Budget {
    left: usize,
}

impl Budget {
    pub fn of_a_tick() -> Self {
        Self { left: PER_TICK }
    }

    /// A tile is paid for afterwards, so the last one of a tick may overdraw the budget.
    pub fn is_spent(&self) -> bool {
        self.left < PER_TILE
    }

    pub fn pay_for_reading(&mut self, tile: Region, neighbourly_blocks: usize) {
        self.pay(tile.volume() * PER_CELL_READ + neighbourly_blocks * PER_NEIGHBOURLY_BLOCK);
    }

    pub fn pay_for_pricing(&mut self, area: Region, cells_priced: usize) {
        self.pay(area.volume() * PER_CELL_HANDED_OVER + cells_priced * PER_CELL_PRICED);
    }

    pub fn try_siting(&mut self) -> bool {
        self.try_pay(PER_SITING)
    }

    /// Takes the budget for making, moving or dropping a field, and says whether there was enough.
    pub fn try_moving(&mut self, region: Region) -> bool {
        self.try_pay((region.volume() * PER_CELL_MOVED).min(PER_TICK - PER_SITING))
    }

    pub fn try_solving(&mut self, region: Region) -> bool {
        self.try_pay((region.counted_cells() * PER_CELL_SOLVED).min(PER_TICK))
    }

    fn try_pay(&mut self, fuel: usize) -> bool {
        self.left.checked_sub(fuel).map(|left| self.left = left).is_some()
    }

    fn pay(&mut self, fuel: usize) {
        self.left = self.left.saturating_sub(fuel);
    }
}
