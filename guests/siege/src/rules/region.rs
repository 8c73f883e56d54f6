//! Boxes of cells, and the one that the distance field should cover.

use serde::{Deserialize, Serialize};

use super::cell::Cell;

/// The side of the squares in which the land is read.
pub const TILE: i32 = 16;
pub const WORLD: Region =
    Region { low: Cell::new(-30_000_000, -64, -30_000_000), high: Cell::new(29_999_999, 319, 29_999_999) };
/// Room for tunnels and for the floors of moats.
const DEPTH_BELOW: i32 = 8;
/// Room to climb over walls.
const HEIGHT_ABOVE: i32 = 23;
/// How far apart in height goals and zombies are followed.
const MOST_RELIEF: i32 = 48;
pub const MOST_HEIGHT: i32 = 64;

/// Both corners are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub low: Cell,
    pub high: Cell,
}

impl Region {
    pub const fn at(cell: Cell) -> Self {
        Self { low: cell, high: cell }
    }

    #[inline]
    pub fn size(self) -> [usize; 3] {
        let span = |low: i32, high: i32| (high - low + 1) as usize;
        [span(self.low.x, self.high.x), span(self.low.y, self.high.y), span(self.low.z, self.high.z)]
    }

    pub fn volume(self) -> usize {
        self.size().iter().product()
    }

    /// A cell's place in the host's order of blocks: x fastest, then z, then y.
    #[inline]
    pub fn index_of(self, cell: Cell) -> usize {
        let [width, _, length] = self.size();
        ((cell.y - self.low.y) as usize * length + (cell.z - self.low.z) as usize) * width
            + (cell.x - self.low.x) as usize
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.covers(cell) && (self.low.y..=self.high.y).contains(&cell.y)
    }

    /// As `contains`, at any height.
    #[inline]
    pub fn covers(self, cell: Cell) -> bool {
        (self.low.x..=self.high.x).contains(&cell.x) && (self.low.z..=self.high.z).contains(&cell.z)
    }

    pub fn including(self, cell: Cell) -> Self {
        Self { low: each_axis(self.low, cell, i32::min), high: each_axis(self.high, cell, i32::max) }
    }

    pub fn grown(self, sideways: i32, down: i32, up: i32) -> Self {
        Self { low: self.low.offset(-sideways, -down, -sideways), high: self.high.offset(sideways, up, sideways) }
    }

    /// Never empty: what lies outside is pressed against the edge.
    pub fn within(self, outer: Self) -> Self {
        let inside = |cell| each_axis(each_axis(cell, outer.low, i32::max), outer.high, i32::min);
        Self { low: inside(self.low), high: inside(self.high) }
    }

    /// Its tiles, by their lowest corners. It must be made of whole tiles.
    pub fn tiles(self) -> impl Iterator<Item = Cell> {
        let steps = |low: i32, high: i32| (low..=high).step_by(TILE as usize);
        steps(self.low.z, self.high.z)
            .flat_map(move |z| steps(self.low.x, self.high.x).map(move |x| Cell::new(x, self.low.y, z)))
    }

    /// The tile that a cell is in, at the region's full height.
    pub fn tile_of(self, cell: Cell) -> Self {
        let low = Cell::new(cell.x & -TILE, self.low.y, cell.z & -TILE);
        Self { low, high: Cell::new(low.x + TILE - 1, self.high.y, low.z + TILE - 1) }
    }
}

fn each_axis(a: Cell, b: Cell, pick: fn(i32, i32) -> i32) -> Cell {
    Cell::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
}

/// What the field's box is chosen from.
pub struct Siting<'a> {
    pub goals: &'a [Cell],
    /// A few of the zombies.
    pub scouts: &'a [Cell],
    pub margin: i32,
    pub longest_side: i32,
}

impl Siting<'_> {
    /// The box for the field, in whole tiles. The current one is kept while it serves, since a new one must be read.
    pub fn choose(&self, current: Option<Region>) -> Option<Region> {
        let core = self.core(self.most_besieged(current)?);
        let mut wanted = core.grown(self.margin.max(2), DEPTH_BELOW, HEIGHT_ABOVE);
        wanted.high.y = wanted.high.y.min(wanted.low.y + MOST_HEIGHT - 1);
        (wanted.low.x, wanted.high.x) = self.in_tiles(wanted.low.x, wanted.high.x);
        (wanted.low.z, wanted.high.z) = self.in_tiles(wanted.low.z, wanted.high.z);
        let mut wanted = wanted.within(WORLD);
        (wanted.low, wanted.high) = (wanted.tile_of(wanted.low).low, wanted.tile_of(wanted.high).high);

        let needed = core.grown(self.margin / 2, 3, 6).within(wanted);
        let serves = |region: &Region| {
            region.contains(needed.low) && region.contains(needed.high) && region.volume() <= 2 * wanted.volume()
        };
        Some(current.filter(serves).unwrap_or(wanted))
    }

    /// When goals are too far apart for one field, it goes to the one with the most zombies around.
    fn most_besieged(&self, current: Option<Region>) -> Option<Cell> {
        let mut votes = vec![0; self.goals.len()];
        for scout in self.scouts {
            let nearest = (0..self.goals.len()).min_by_key(|&goal| self.goals[goal].distance_squared(*scout))?;
            // Moving the field has a price, so a close vote leaves it where it is.
            votes[nearest] += if current.is_some_and(|region| region.covers(self.goals[nearest])) { 3 } else { 2 };
        }
        self.goals.iter().zip(votes).rev().max_by_key(|&(_, votes)| votes).map(|(&goal, _)| goal)
    }

    /// The goals that fit in one field with `anchor`, from the height of the lowest zombies near them to the highest.
    fn core(&self, anchor: Cell) -> Region {
        let room = (self.longest_side - 3 * TILE).max(1) as usize;
        let fits = |region: &Region| {
            let [width, height, length] = region.size();
            width <= room && length <= room && height <= MOST_RELIEF as usize + 1
        };
        let take_in = |core: Region, cell: Cell| Some(core.including(cell)).filter(fits).unwrap_or(core);
        let goals = self.goals.iter().copied().fold(Region::at(anchor), take_in);
        let near = self.scouts.iter().filter(|&&scout| goals.grown(self.margin, 0, 0).covers(scout));
        near.map(|scout| Cell { y: scout.y, ..anchor }).fold(goals, take_in)
    }

    /// A span widened to whole tiles, or cut around its middle to the longest side.
    fn in_tiles(&self, low: i32, high: i32) -> (i32, i32) {
        let longest = self.longest_side & -TILE;
        if (high | (TILE - 1)) - (low & -TILE) < longest {
            return (low & -TILE, high | (TILE - 1));
        }
        let start = (low.midpoint(high) - longest / 2 + TILE / 2) & -TILE;
        (start, start + longest - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(goals: &[Cell], scouts: &[Cell], current: Option<Region>) -> Region {
        Siting { goals, scouts, margin: 48, longest_side: 192 }.choose(current).unwrap()
    }

    #[test]
    fn the_box_reaches_from_under_the_horde_to_above_the_goal() {
        let region = choose(&[Cell::new(0, 74, 0)], &[Cell::new(20, 64, 0)], None);
        assert_eq!(region, Region { low: Cell::new(-48, 56, -48), high: Cell::new(63, 97, 63) });
    }

    #[test]
    fn the_box_stays_until_a_goal_nears_its_edge() {
        let first = choose(&[Cell::new(0, 64, 0)], &[], None);
        assert_eq!(choose(&[Cell::new(-20, 65, 30)], &[], Some(first)), first);
        assert!(choose(&[Cell::new(-30, 64, 0)], &[], Some(first)).covers(Cell::new(-78, 64, 0)));
    }

    #[test]
    fn of_two_distant_goals_the_besieged_one_gets_the_field() {
        let goals = [Cell::new(0, 64, 0), Cell::new(5_000, 64, 0)];
        let region = choose(&goals, &[Cell::new(4_980, 64, 0)], None);
        assert!(region.contains(goals[1]) && region.size()[0] <= 192);
    }

    #[test]
    fn the_box_stays_inside_the_world() {
        for goal in [Cell::new(30_000_000, 5_000, -30_000_000), Cell::new(0, -120, 0)] {
            let region = choose(&[goal], &[], None);
            assert!(WORLD.contains(region.low) && WORLD.contains(region.high) && region.size()[0].is_multiple_of(16));
        }
    }
}
