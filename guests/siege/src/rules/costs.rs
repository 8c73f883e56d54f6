//! What each step costs a zombie, in ticks: the input of the distance field.
//!
//! A cell is a place for feet, and may be in the air. Rising is cheap; the blocks that must be stacked under a cell are
//! paid for on leaving it sideways. That one rule prices both a column and a filled moat.

use super::{
    breaking::ticks_to_break,
    cell::{Cell, Side},
    ground::Ground,
    map::Map,
    region::Region,
};
use crate::settings::Settings;

/// At a zombie's speed attribute of 0.23.
pub const WALK: u32 = 4;
const JUMP: u32 = 9;
const FALL: u32 = 2;
/// For each block of a fall beyond the safe drop.
const PAIN: u32 = 60;
const DEADLY_DROP: u32 = 20;
/// How deep a hole is taken to be beyond the map's floor. Only a builder finds out whether it is the void.
const UNSEEN_DEPTH: u32 = 8;
const CLOSED: u32 = u32::MAX;

/// In the order of [`Side::ALL`], then down and up. 0 closes a way.
pub type StepCosts = [Vec<u16>; 6];

pub struct Prices {
    /// By [`Ground`].
    digging: [u32; 256],
    building: u32,
    safe_drop: u32,
}

impl Prices {
    pub fn new(settings: &Settings) -> Self {
        let digging = std::array::from_fn(|byte| match Ground(byte as u8) {
            ground if ground.lets_through() => 0,
            ground if !ground.is_diggable() || !settings.block_ops_enabled => CLOSED,
            ground => ground
                .hardness()
                .map_or(1, |hardness| settings.flow_break_cost + ticks_to_break(settings, hardness, 1, 1.0) as u32),
        });
        let builds = settings.block_ops_enabled && settings.block_ops_per_tick > 0;
        Self {
            digging,
            building: if builds { settings.flow_build_cost } else { CLOSED },
            safe_drop: settings.safe_drop_blocks,
        }
    }

    fn to_dig(&self, ground: Ground) -> u32 {
        self.digging[usize::from(ground.0)]
    }
}

/// What is under a cell.
#[derive(Clone, Copy)]
struct Hollow {
    /// Cells to the floor.
    depth: u32,
    /// It holds a fluid, or has no floor in sight. Such a hollow is filled, never jumped into.
    is_moat: bool,
    forbids_building: bool,
}

impl Hollow {
    const NONE: Self = Self { depth: 0, is_moat: false, forbids_building: false };
    const UNSEEN: Self = Self { depth: UNSEEN_DEPTH, is_moat: true, forbids_building: false };

    /// What is under the next cell up.
    fn topped_by(self, ground: Ground) -> Self {
        if !ground.lets_through() {
            return Self::NONE;
        }
        Self {
            depth: self.depth + 1,
            is_moat: self.is_moat || ground == Ground::FLUID,
            forbids_building: self.forbids_building || ground == Ground::NO_BUILDING,
        }
    }
}

/// The costs of the cells of `area`, which must have the map's full height.
pub fn step_costs(map: &Map, area: Region, prices: &Prices) -> StepCosts {
    let mut costs: StepCosts = std::array::from_fn(|_| vec![0; area.volume()]);
    let Region { low, high } = area;
    for foot in (low.z..=high.z).flat_map(|z| (low.x..=high.x).map(move |x| Cell::new(x, low.y, z))) {
        // The open sky is left closed, which spares both this loop and the solver most of the box.
        let sky = Side::ALL.iter().map(|&side| map.top(foot.beside(side))).fold(map.top(foot), i32::max) + 1;
        let mut hollow = Hollow::UNSEEN;
        for cell in (0..high.y - low.y).map(|height| foot.up(height)) {
            if cell.y > sky && !hollow.is_moat {
                break;
            }
            let here = map.at(cell);
            if here != Ground::UNKNOWN && here != Ground::UNBREAKABLE {
                let index = area.index_of(cell);
                for (list, cost) in costs.iter_mut().zip(costs_from(map, prices, cell, here, hollow)) {
                    list[index] = if cost == CLOSED { 0 } else { cost.min(u16::MAX.into()) as u16 };
                }
            }
            hollow = hollow.topped_by(here);
        }
    }
    costs
}

fn costs_from(map: &Map, prices: &Prices, cell: Cell, here: Ground, hollow: Hollow) -> [u32; 6] {
    let wades = here == Ground::FLUID;
    let is_over_moat = hollow.is_moat && !wades;
    let blocks = |count: u32| match count {
        0 => 0,
        _ if hollow.forbids_building || prices.building == CLOSED => CLOSED,
        _ => prices.building * count,
    };
    let (mut touches_block, mut rung_is_held) = (false, false);
    let [west, east, north, south] = Side::ALL.map(|side| {
        let next = cell.beside(side);
        let [floor, feet, head] = [next.below(), next, next.up(1)].map(|cell| map.at(cell));
        touches_block |= feet.is_solid();
        rung_is_held |= floor.is_wall();
        let digging = prices.to_dig(feet).max(prices.to_dig(head));
        let footing = match hollow.depth {
            _ if feet == Ground::FLUID && !wades => CLOSED,
            0 => 0,
            depth if is_over_moat => blocks(depth),
            _ if !floor.is_solid() => CLOSED,
            // The last block of a climb is jumped, unless there is digging to do from it.
            depth => blocks(depth - u32::from(digging == 0)),
        };
        WALK.saturating_add(digging).saturating_add(footing)
    });
    let down = match hollow.depth {
        0 => FALL.saturating_add(prices.to_dig(map.at(cell.below()))),
        _ if wades => FALL,
        depth if is_over_moat || depth > DEADLY_DROP => CLOSED,
        depth => FALL + if depth > prices.safe_drop { PAIN } else { 0 },
    };
    let has_footing = hollow.depth == 0 || (rung_is_held && blocks(hollow.depth) != CLOSED);
    // Nobody digs above head height, which is why a ledge stops a column.
    let rises = touches_block && has_footing && map.at(cell.up(2)).lets_through();
    [west, east, north, south, down, if rises { JUMP } else { CLOSED }]
}

#[cfg(test)]
mod tests {
    use crate::rules::sketch::Sketch;

    const STONE: u32 = 60 + 38;

    fn cost(rows: &[&str]) -> Option<u32> {
        Sketch::of(rows).cheapest_way()
    }

    #[test]
    fn a_wall_costs_its_ticks_and_the_toll() {
        assert_eq!(cost(&["Z.G", "BBB"]), Some(8));
        assert_eq!(cost(&["BBB", ".#.", "Z#G", "BBB"]), Some(8 + STONE));
        assert_eq!(cost(&["BBB", ".O.", "Z#G", "BBB"]), Some(8 + 60 + 1_250));
        assert_eq!(cost(&["BBB", ".B.", "Z#G", "BBB"]), None);
    }

    #[test]
    fn a_step_is_jumped_and_a_tower_needs_a_block_less_than_its_height() {
        assert_eq!(cost(&[".G", "ZB", "BB"]), Some(9 + 4));
        assert_eq!(cost(&[".G", ".B", ".B", ".B", "ZB", "BB"]), Some(4 * 9 + 3 * 100 + 4));
    }

    #[test]
    fn a_ledge_closes_the_way_up() {
        assert_eq!(cost(&["...G", "..OO", "...O", "...O", "...O", "Z..O", "BBBB"]), None);
    }

    #[test]
    fn a_rung_needs_a_wall_that_zombies_did_not_place() {
        assert_eq!(cost(&[".G", ".p", ".p", "Zp", "BB"]), None);
    }

    #[test]
    fn a_moat_costs_the_blocks_that_fill_it() {
        assert_eq!(cost(&["Z...G", "B~~~B", "B~~~B", "BBBBB"]), Some(4 * 4 + 6 * 100));
    }

    #[test]
    fn a_shallow_dry_trench_is_walked_through() {
        assert_eq!(cost(&["Z...G", "B...B", "BBBBB"]), Some(4 * 4 + 2 + 9));
    }

    #[test]
    fn a_wall_that_cannot_be_dug_is_undermined() {
        assert!(cost(&["BBB..", ".B...", "ZB.G.", "#####", "#####", "BBBBB"]).is_some());
    }
}
