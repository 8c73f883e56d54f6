//! The tiles of a level, and positions on them.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const TILE_BLOCKS: i32 = 3;
/// The most columns, and the most rows, that a level may have.
pub const MAX_SIDE_TILES: i32 = 64;

/// Columns run along +x and rows along +z, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile {
    pub column: i32,
    pub row: i32,
}

/// A position in blocks from the centre of tile 0 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub z: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub columns: i32,
    pub rows: i32,
    pub starts: Vec<Tile>,
    pub ends: Vec<Tile>,
    /// Row by row; false is a hole.
    floor: Vec<bool>,
}

impl Grid {
    /// The smallest grid from tile 0 0 that holds all the tiles. Starts and ends are floor too.
    pub fn new(floor: &[Tile], starts: Vec<Tile>, ends: Vec<Tile>) -> Self {
        let all = || floor.iter().chain(&starts).chain(&ends);
        let columns = all().map(|tile| tile.column + 1).max().unwrap_or(0).clamp(0, MAX_SIDE_TILES);
        let rows = all().map(|tile| tile.row + 1).max().unwrap_or(0).clamp(0, MAX_SIDE_TILES);
        let floor_mask = vec![false; (columns * rows) as usize];
        let mut grid = Self { columns, rows, starts: starts.clone(), ends: ends.clone(), floor: floor_mask };
        for &tile in all() {
            if let Some(index) = grid.index(tile) {
                grid.floor[index] = true;
            }
        }
        grid
    }

    pub fn is_floor(&self, tile: Tile) -> bool {
        self.index(tile).is_some_and(|index| self.floor[index])
    }

    pub fn is_buildable(&self, tile: Tile) -> bool {
        self.is_floor(tile) && !self.starts.contains(&tile) && !self.ends.contains(&tile)
    }

    /// The tile's place in a row-by-row table, if it is inside the grid.
    pub fn index(&self, tile: Tile) -> Option<usize> {
        let inside = (0..self.columns).contains(&tile.column) && (0..self.rows).contains(&tile.row);
        inside.then(|| (tile.row * self.columns + tile.column) as usize)
    }

    /// Every tile, holes included, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| Tile::new(column, row)))
    }

    /// The centre of the end that is nearest as the crow flies.
    pub fn nearest_end(&self, from: Point) -> Point {
        let centres = self.ends.iter().map(|end| end.centre());
        centres.min_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b))).unwrap_or(from)
    }
}

impl Tile {
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    pub fn centre(self) -> Point {
        let blocks = |tiles| f64::from(tiles) * f64::from(TILE_BLOCKS);
        Point { x: blocks(self.column), z: blocks(self.row) }
    }

    /// East, south, north, west: among routes of one length, enemies prefer this order.
    pub fn sides(self) -> [Self; 4] {
        [(1, 0), (0, 1), (0, -1), (-1, 0)].map(|(east, south)| Self::new(self.column + east, self.row + south))
    }

    /// Says whether `other` is one of the eight tiles around this one.
    pub fn touches(self, other: Self) -> bool {
        self != other && self.column.abs_diff(other.column) <= 1 && self.row.abs_diff(other.row) <= 1
    }
}

/// Writes a tile as it is typed in a command: `3 4`.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.column, self.row)
    }
}

impl Point {
    pub fn tile(self) -> Tile {
        let tiles = |blocks: f64| (blocks / f64::from(TILE_BLOCKS) + 0.5).floor() as i32;
        Tile::new(tiles(self.x), tiles(self.z))
    }

    pub fn distance(self, other: Self) -> f64 {
        let (dx, dz) = (other.x - self.x, other.z - self.z);
        (dx * dx + dz * dz).sqrt()
    }

    /// Moves up to `blocks` towards `goal`, landing on it exactly if it is that near. Returns the blocks left over.
    pub fn approach(&mut self, goal: Self, blocks: f64) -> f64 {
        let distance = self.distance(goal);
        if distance <= blocks {
            *self = goal;
            return blocks - distance;
        }
        self.x += (goal.x - self.x) * blocks / distance;
        self.z += (goal.z - self.z) * blocks / distance;
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::grid;

    #[test]
    fn a_tile_is_three_blocks_around_its_centre() {
        assert_eq!(Tile::new(2, 1).centre(), Point { x: 6.0, z: 3.0 });
        let columns = [-1.4, 1.4, 1.6, 4.4, 4.6].map(|x| Point { x, z: 0.0 }.tile().column);
        assert_eq!(columns, [0, 0, 1, 1, 2]);
    }

    #[test]
    fn towers_go_on_floor_that_is_neither_start_nor_end() {
        let grid = grid(&["S. E"]);
        let buildable = [-1, 0, 1, 2, 3, 4].map(|column| grid.is_buildable(Tile::new(column, 0)));
        assert_eq!(buildable, [false, false, true, false, false, false]);
        assert!(!grid.is_floor(Tile::new(i32::MAX, i32::MIN)));
    }

    #[test]
    fn a_tile_touches_eight_others() {
        let grid = grid(&["S....", ".....", ".....", ".....", "....E"]);
        assert_eq!(grid.tiles().filter(|tile| tile.touches(Tile::new(2, 2))).count(), 8);
    }
}
