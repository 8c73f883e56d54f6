//! Boxes of cells.

use serde::{Deserialize, Serialize};

use super::cell::Cell;

/// The side of the squares in which the land is read.
pub const TILE: i32 = 16;
pub const WORLD: Region =
    Region { low: Cell::new(-30_000_000, -64, -30_000_000), high: Cell::new(29_999_999, 319, 29_999_999) };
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

    /// Its cells as the host counts those of a field.
    pub fn counted_cells(self) -> usize {
        let [width, height, length] = self.size();
        (width + 16) * (height + 4) * (length + 16)
    }

    /// The reverse of [`index_of`](Self::index_of).
    pub fn cell_at(self, index: usize) -> Cell {
        let [width, _, length] = self.size();
        self.low.offset((index % width) as i32, (index / (width * length)) as i32, (index / width % length) as i32)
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

    /// Says whether the region contains a cell, at any height.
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

    pub fn tile_count(self) -> usize {
        self.size()[0] * self.size()[2] / (TILE * TILE) as usize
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
