//! What each step costs a zombie, in ticks: the input of the distance field.
//!
//! A cell is a place for feet, and may be in the air. Rising is cheap; the blocks that must be stacked under a cell are
//! paid for on leaving it sideways. That one rule prices both a column and a filled moat.

use super::{
    breaking::ticks_to_break,
    ground::{Ground, is_wet_floor},
    map::Map,
    region::{MOST_HEIGHT, Region},
};
use crate::settings::Settings;

/// A step costs this much at a zombie's speed attribute of 0.23.
pub const WALK: u32 = 4;
const JUMP: u32 = 9;
const FALL: u32 = 2;
/// This is added for each block of a fall beyond the safe drop.
const PAIN: u32 = 60;
/// This is added to a step from the brink of lava, where the crowd would push a zombie in.
const HEAT: u32 = 12;
const DEADLY_DROP: u32 = 20;
/// How deep a hole is taken to be if the map shows no floor. Only a builder finds out whether it is the void.
const UNSEEN_DEPTH: u32 = 16;
/// More than any real cost, and small enough to be added to.
const CLOSED: u32 = 1 << 30;

/// West, east, north, south, down and up. 0 closes a way.
pub type StepCosts = [Vec<u16>; 6];

pub struct Prices {
    /// These costs are indexed by [`Ground`].
    digging: [u32; 256],
    building: u32,
    safe_drop: u32,
    /// This is added to a step from a cell, for each zombie that died there lately.
    dread: u32,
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
            dread: if settings.learn_enabled { settings.learn_death_cost } else { 0 },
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
    is_bottomless: bool,
    forbids_building: bool,
}

impl Hollow {
    const NONE: Self = Self { depth: 0, is_moat: false, is_bottomless: false, forbids_building: false };
    const UNSEEN: Self = Self { depth: UNSEEN_DEPTH, is_moat: true, is_bottomless: true, forbids_building: false };

    /// What is under the next cell up.
    fn topped_by(self, ground: Ground) -> Self {
        if !ground.lets_through() {
            return Self::NONE;
        }
        Self {
            // If it seemed shallower from lower down, the horde would dig after its floor for ever.
            depth: self.depth + u32::from(!self.is_bottomless),
            is_bottomless: self.is_bottomless,
            is_moat: self.is_moat || ground.is_fluid(),
            forbids_building: self.forbids_building || ground == Ground::NO_BUILDING,
        }
    }
}

/// The costs of the cells of `area`, which must have the map's full height, and how many cells had to be priced.
pub fn step_costs(map: &Map, area: Region, prices: &Prices) -> (StepCosts, usize) {
    let [width, height, length] = area.size();
    let mut costs: StepCosts = std::array::from_fn(|_| vec![0; area.volume()]);
    let row_at =
        |z: i32| (area.low.x - 1..area.high.x + 2).map(|x| Column::read(map, x, z, height)).collect::<Vec<_>>();
    let (mut north, mut row) = (row_at(area.low.z - 1), row_at(area.low.z));
    let (mut priced, mut work) = (Vec::new(), 0);
    for z in 0..length {
        let south = row_at(area.low.z + z as i32 + 1);
        let around = |x: usize| [&row[x], &row[x + 2], &north[x + 1], &south[x + 1]];
        for x in 0..width {
            // On level land, a column costs what the one before it did.
            if x == 0 || row[x] != row[x + 1] || around(x) != around(x - 1) {
                price_column(prices, &row[x + 1], around(x), height, &mut priced);
                work += priced.len();
            }
            for (way, list) in costs.iter_mut().enumerate() {
                for (y, cell) in priced.iter().enumerate() {
                    list[(y * length + z) * width + x] = cell[way];
                }
            }
        }
        (north, row) = (row, south);
    }
    (costs, work)
}

/// A column of the map, with an unknown cell at each end so that its neighbours can be read without a check.
struct Column {
    cells: [Ground; MOST_HEIGHT as usize + 2],
    /// The index of the highest cell that is not plain open air.
    top: usize,
}

impl Column {
    fn read(map: &Map, x: i32, z: i32, height: usize) -> Self {
        let mut cells = [Ground::UNKNOWN; _];
        map.read_column(x, z, &mut cells[1..=height]);
        Self { cells, top: cells[..=height].iter().rposition(|&ground| ground != Ground::OPEN).unwrap_or(0) }
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.top == other.top && self.cells[..=self.top] == other.cells[..=self.top]
    }
}

/// Prices a column from the floor up to the open sky. That is left closed, which spares the solver most of the box.
fn price_column(prices: &Prices, column: &Column, around: [&Column; 4], height: usize, priced: &mut Vec<[u16; 6]>) {
    let sky = around.iter().fold(column.top, |top, beside| top.max(beside.top)) + 1;
    let mut hollow = Hollow::UNSEEN;
    priced.clear();
    for y in 1..height.min(MOST_HEIGHT as usize) {
        if y > sky && !hollow.is_moat {
            break;
        }
        let here = column.cells[y];
        // A way through a lone pillar saves next to nothing, and would take away what holds the climbers' rungs.
        let is_in_pillar = || {
            around.iter().all(|beside| beside.cells[y].lets_through() || beside.cells[y] == Ground::PLACED)
                && column.cells[y + 1].is_wall()
                && column.cells[y + 2].is_wall()
        };
        let is_closed = here == Ground::UNKNOWN || here == Ground::UNBREAKABLE || (here.is_wall() && is_in_pillar());
        priced.push(if is_closed { [0; 6] } else { costs_from(prices, column, around, y, hollow) });
        hollow = hollow.topped_by(here);
    }
}

#[inline]
fn costs_from(prices: &Prices, column: &Column, around: [&Column; 4], y: usize, hollow: Hollow) -> [u16; 6] {
    let wades = column.cells[y].is_fluid();
    let is_over_moat = hollow.is_moat && !wades;
    // A tunnel is never opened onto water, or it would be the cheap way under every moat.
    let is_barred = |ground: Ground| ground.bars(column.cells[y]);
    let blocks = |count: u32| match count {
        0 => 0,
        _ if hollow.forbids_building || prices.building == CLOSED => CLOSED,
        _ => prices.building * count,
    };
    let as_step = |cost: u32| if cost >= CLOSED { 0 } else { cost.min(u16::MAX.into()) as u16 };

    let is_hot = around.iter().any(|next| next.cells[y - 1] == Ground::LAVA || next.cells[y] == Ground::LAVA);
    let dread = prices.dread * u32::from(column.cells[y].deaths()) + if is_hot { HEAT } else { 0 };
    let (mut costs, mut touches_block, mut rung_is_held) = ([0; 6], false, false);
    for (cost, next) in costs.iter_mut().zip(around) {
        let (floor, feet, head) = (next.cells[y - 1], next.cells[y], next.cells[y + 1]);
        touches_block |= feet.is_solid();
        rung_is_held |= floor.is_wall();
        let digging = prices.to_dig(feet).max(prices.to_dig(head));
        let footing = match hollow.depth {
            _ if is_barred(head) => CLOSED,
            _ if is_barred(feet) && !is_wet_floor(next.cells[y - 1..].iter().copied()) => CLOSED,
            0 => 0,
            depth if is_over_moat => blocks(depth),
            _ if !floor.is_solid() => CLOSED,
            // The last block of a climb is jumped, unless there is digging to do from it.
            depth => blocks(depth - u32::from(digging == 0)),
        };
        *cost = as_step(WALK + digging + footing + dread);
    }
    costs[4] = as_step(match hollow.depth {
        0 => FALL + prices.to_dig(column.cells[y - 1]),
        _ if wades && !is_barred(column.cells[y - 1]) => FALL,
        depth if hollow.is_moat || depth > DEADLY_DROP => CLOSED,
        depth => FALL + if depth > prices.safe_drop { PAIN } else { 0 },
    });
    // Higher up, a column from an unseen floor would seem cheaper than one that stands, and climbers would leave theirs.
    let is_underpriced = hollow.is_bottomless && y > UNSEEN_DEPTH as usize;
    let has_footing = hollow.depth == 0 || (rung_is_held && !is_underpriced && blocks(hollow.depth) != CLOSED);
    // Nobody digs above head height, which is why a ledge stops a column.
    let ceiling = column.cells[y + 2];
    costs[5] = as_step(if touches_block && has_footing && ceiling.lets_through() && !is_barred(ceiling) {
        JUMP
    } else {
        CLOSED
    });
    costs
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
    fn lava_is_filled_like_water_but_shunned_and_never_waded() {
        assert_eq!(cost(&["Z.G", "BLB", "BBB"]), Some(2 * 4 + 12 + 100));
        assert_eq!(cost(&["BBB", "...", "Z~G", "BBB"]), Some(2 * 4));
        assert_eq!(cost(&["BBB", "...", "ZLG", "BBB"]), None);
    }

    #[test]
    fn each_death_adds_to_a_step() {
        assert_eq!(cost(&["ZxG", "BBB"]), Some(2 * 4 + 2 * 12));
    }

    #[test]
    fn a_moat_is_not_undermined() {
        assert_eq!(cost(&["Z...G", "#~~~#", "#~~~#", "#####", "#####", "#####", "BBBBB"]), Some(4 * 4 + 6 * 100));
    }

    #[test]
    fn a_moat_with_no_floor_in_sight_is_no_cheaper_from_lower_down() {
        assert_eq!(cost(&["Z...G", "#...#", "#...#", "#...#", "#...#"]), Some(4 * 4 + 3 * 16 * 100));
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
