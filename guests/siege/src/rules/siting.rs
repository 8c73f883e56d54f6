//! Chooses the boxes of the distance fields: one for each group of goals with zombies near it.

use std::collections::BTreeMap;

use super::{
    cell::Cell,
    region::{MOST_HEIGHT, Region, TILE, WORLD},
};

/// Room for tunnels and for the floors of moats.
const DEPTH_BELOW: i32 = 8;
/// Room to climb over walls.
const HEIGHT_ABOVE: i32 = 23;
/// How far apart in height goals and zombies are followed.
const MOST_RELIEF: usize = 49;
/// How far apart the goals of one group may be. A narrower span is tried when the fields would be too large.
const SPANS: [usize; 3] = [96, 48, 16];
/// A goal gets a field when zombies are this near to the margin around it, and keeps it until they are twice as far.
const WARNING_BLOCKS: i32 = 32;
const LEAST_CUT_MARGIN: i32 = 16;
/// A larger field would take too much of a tick's fuel to solve.
pub const MOST_CELLS_IN_A_FIELD: usize = 2_000_000;
const MOST_ZOMBIES_POLLED: usize = 2_048;
const MOST_SCOUTS: usize = 128;

/// Some zombies that are close together, and where one of them is.
#[derive(Clone, Copy)]
pub struct Scout {
    pub cell: Cell,
    pub zombies: usize,
}

/// Sums a horde up. Small bands far from the rest are not overlooked.
pub fn scouts(zombies: &[Cell]) -> Vec<Scout> {
    let mut by_place = BTreeMap::new();
    for &cell in zombies.iter().step_by(zombies.len().div_ceil(MOST_ZOMBIES_POLLED).max(1)) {
        by_place.entry((cell.x >> 5, cell.z >> 5, cell.y >> 3)).or_insert(Scout { cell, zombies: 0 }).zombies += 1;
    }
    let stride = by_place.len().div_ceil(MOST_SCOUTS).max(1);
    by_place.into_values().step_by(stride).collect()
}

/// Where a field should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// Its most besieged goal.
    pub anchor: Cell,
    /// The region is made of whole tiles.
    pub region: Region,
    /// The index of the current field that it continues.
    pub continues: Option<usize>,
}

/// What the boxes are chosen from.
pub struct FieldInputs<'a> {
    pub goals: &'a [Cell],
    pub scouts: &'a [Scout],
    pub current: &'a [Region],
    pub margin: i32,
    pub longest_side: i32,
    pub most_fields: usize,
    /// All the fields together have at most this many cells, as the host counts them.
    pub most_cells: usize,
}

impl FieldInputs<'_> {
    /// A current box is kept while it serves, since a new one must be read.
    pub fn choose(&self) -> Vec<Site> {
        let besieged = self.besieged();
        let share = |groups: usize| (self.most_cells / groups.max(1)).min(MOST_CELLS_IN_A_FIELD);
        let mut groups = Vec::new();
        for span in SPANS {
            groups = self.groups(&besieged, span.min((self.longest_side - 3 * TILE).max(1) as usize));
            let least = |core: Region| self.around(core, self.margin.min(LEAST_CUT_MARGIN), self.longest_side);
            if groups.iter().all(|&(_, core)| least(core).counted_cells() <= share(groups.len())) {
                break;
            }
        }
        let (share, mut sites) = (share(groups.len()), Vec::<Site>::new());
        for (anchor, core) in groups {
            let (wanted, margin) = self.fitted(core, share);
            let needed = core.grown(margin / 2, 3, 6).within(wanted);
            let serves = |&index: &usize| {
                let region = self.current[index];
                region.contains(needed.low)
                    && region.contains(needed.high)
                    && region.volume() <= 2 * wanted.volume()
                    && region.counted_cells() <= share
            };
            let mut free =
                (0..self.current.len()).filter(|&index| sites.iter().all(|site| site.continues != Some(index)));
            let site = match free.clone().find(serves) {
                Some(index) => Site { anchor, region: self.current[index], continues: Some(index) },
                None => {
                    Site { anchor, region: wanted, continues: free.find(|&index| self.current[index].covers(anchor)) }
                }
            };
            sites.push(site);
        }
        sites
    }

    /// The goals with zombies near them, the most besieged first.
    fn besieged(&self) -> Vec<Cell> {
        let weigh = |&goal: &Cell| {
            // Moving a field has a price, so a close vote leaves it where it is.
            let weight = if self.current.iter().any(|region| region.covers(goal)) { 2 } else { 1 };
            let around = Region::at(goal).grown(self.margin + weight * WARNING_BLOCKS, 0, 0);
            let zombies: usize =
                self.scouts.iter().filter(|scout| around.covers(scout.cell)).map(|scout| scout.zombies).sum();
            (zombies > 0).then_some((zombies * weight as usize, goal))
        };
        let mut weighed: Vec<(usize, Cell)> = self.goals.iter().filter_map(weigh).collect();
        weighed.sort_by_key(|&(votes, _)| std::cmp::Reverse(votes));
        weighed.into_iter().map(|(_, goal)| goal).collect()
    }

    /// Each group's first goal, and the box of its goals, from the height of the lowest zombies near them to the highest.
    fn groups(&self, goals: &[Cell], span: usize) -> Vec<(Cell, Region)> {
        let fits = |region: Region| {
            let [width, height, length] = region.size();
            width <= span && length <= span && height <= MOST_RELIEF
        };
        let mut groups: Vec<(Cell, Region)> = Vec::new();
        for &goal in goals {
            if let Some((_, core)) = groups.iter_mut().find(|(_, core)| fits(core.including(goal))) {
                *core = core.including(goal);
            } else if groups.len() < self.most_fields {
                groups.push((goal, Region::at(goal)));
            }
        }
        for (anchor, core) in &mut groups {
            let around = core.grown(self.margin, 0, 0);
            for scout in self.scouts.iter().filter(|scout| around.covers(scout.cell)) {
                let wider = core.including(Cell { y: scout.cell.y, ..*anchor });
                *core = if fits(wider) { wider } else { *core };
            }
        }
        groups
    }

    /// The largest box that keeps to its share of cells, and its margin.
    fn fitted(&self, core: Region, share: usize) -> (Region, i32) {
        let (mut margin, mut side) = (self.margin.min(self.longest_side / 2), self.longest_side);
        loop {
            let region = self.around(core, margin, side);
            if region.counted_cells() <= share || side <= 2 * TILE {
                return (region, margin);
            } else if margin > LEAST_CUT_MARGIN {
                margin -= TILE / 4;
            } else {
                side -= TILE;
            }
        }
    }

    fn around(&self, core: Region, margin: i32, longest_side: i32) -> Region {
        let mut wanted = core.grown(margin.max(2), DEPTH_BELOW, HEIGHT_ABOVE);
        wanted.high.y = wanted.high.y.min(wanted.low.y + MOST_HEIGHT - 1);
        (wanted.low.x, wanted.high.x) = in_tiles(wanted.low.x, wanted.high.x, longest_side);
        (wanted.low.z, wanted.high.z) = in_tiles(wanted.low.z, wanted.high.z, longest_side);
        let wanted = wanted.within(WORLD);
        Region { low: wanted.tile_of(wanted.low).low, high: wanted.tile_of(wanted.high).high }
    }
}

/// A span widened to whole tiles, or cut around its middle to the longest side.
fn in_tiles(low: i32, high: i32, longest_side: i32) -> (i32, i32) {
    let longest = (longest_side & -TILE).max(2 * TILE);
    if (high | (TILE - 1)) - (low & -TILE) < longest {
        return (low & -TILE, high | (TILE - 1));
    }
    let start = (low.midpoint(high) - longest / 2 + TILE / 2) & -TILE;
    (start, start + longest - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOST_CELLS: usize = 3_600_000;

    fn choose(goals: &[Cell], zombies: &[Cell], current: &[Region]) -> Vec<Region> {
        let scouts = &scouts(zombies);
        let siting = FieldInputs {
            goals,
            scouts,
            current,
            margin: 48,
            longest_side: 192,
            most_fields: 16,
            most_cells: MOST_CELLS,
        };
        siting.choose().iter().map(|site| site.region).collect()
    }

    #[test]
    fn the_box_reaches_from_under_the_horde_to_above_the_goal() {
        let regions = choose(&[Cell::new(0, 74, 0)], &[Cell::new(20, 64, 0)], &[]);
        assert_eq!(regions, [Region { low: Cell::new(-48, 56, -48), high: Cell::new(63, 97, 63) }]);
    }

    #[test]
    fn the_box_stays_until_a_goal_nears_its_edge() {
        let zombies = [Cell::new(0, 64, 0)];
        let first = choose(&[Cell::new(0, 64, 0)], &zombies, &[]);
        assert_eq!(choose(&[Cell::new(-20, 65, 30)], &zombies, &first), first);
        assert!(choose(&[Cell::new(-30, 64, 0)], &zombies, &first)[0].covers(Cell::new(-78, 64, 0)));
    }

    #[test]
    fn each_besieged_goal_is_in_a_field_and_the_fields_keep_to_their_cells() {
        for count in 1..=16 {
            let goals: Vec<Cell> = (0..=count).map(|place| Cell::new(place * 1_003, 104, 7)).collect();
            let zombies: Vec<Cell> = goals[1..].iter().map(|goal| goal.offset(30, -40, 0)).collect();
            let regions = choose(&goals, &zombies, &[]);
            assert_eq!(regions.len(), count as usize);
            assert!(goals[1..].iter().all(|&goal| regions.iter().any(|region| region.contains(goal))));
            assert!(regions.iter().map(|region| region.counted_cells()).sum::<usize>() <= MOST_CELLS);
        }
    }

    #[test]
    fn the_box_stays_inside_the_world() {
        for goal in [Cell::new(30_000_000, 5_000, -30_000_000), Cell::new(0, -120, 0)] {
            let region = choose(&[goal], &[goal], &[])[0];
            assert!(WORLD.contains(region.low) && WORLD.contains(region.high) && region.size()[0].is_multiple_of(16));
        }
    }
}
