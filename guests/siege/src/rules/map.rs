//! What the horde knows of the land inside its field.

use super::{
    cell::Cell,
    ground::Ground,
    region::{Region, TILE},
};

pub struct Map {
    region: Region,
    cells: Vec<Ground>,
    /// From a cell's index to that of its southern neighbour, and to that of the one above.
    row: usize,
    layer: usize,
    /// For each column, the y of its highest cell that is not open.
    tops: Vec<i32>,
}

impl Map {
    pub fn unknown(region: Region) -> Self {
        let [row, _, length] = region.size();
        let layer = row * length;
        Self { region, cells: vec![Ground::UNKNOWN; region.volume()], row, layer, tops: vec![region.low.y; layer] }
    }

    pub fn region(&self) -> Region {
        self.region
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Ground {
        if self.region.contains(cell) { self.cells[self.region.index_of(cell)] } else { Ground::UNKNOWN }
    }

    /// The y of the highest cell that is not open, or the map's floor.
    pub fn top(&self, column: Cell) -> i32 {
        let foot = Cell { y: self.region.low.y, ..column };
        if self.region.covers(column) { self.tops[self.region.index_of(foot)] } else { foot.y }
    }

    /// Whether there is level ground and headroom here, one step along `x`, one along `z`, and one along both. `None`
    /// at the map's edge and beyond. This is asked for each zombie in each tick.
    #[inline]
    pub fn is_clear_ahead(&self, feet: Cell, x: i32, z: i32) -> Option<bool> {
        if !self.region.grown(-1, -1, -1).contains(feet) {
            return None;
        }
        let here = self.region.index_of(feet);
        let is_walkable = |offset: isize| {
            let at = here.wrapping_add_signed(offset);
            self.cells[at].is_open() && self.cells[at + self.layer].is_open() && self.cells[at - self.layer].is_solid()
        };
        let (x, z) = (x as isize, z as isize * self.row as isize);
        Some(is_walkable(0) && is_walkable(x + z) && (x == 0 || z == 0 || (is_walkable(x) && is_walkable(z))))
    }

    /// Takes in a tile's cells, in the host's order, and returns the columns that changed.
    pub fn write(&mut self, tile: Region, cells: &[Ground]) -> Option<Region> {
        let mut changed: Option<Region> = None;
        for (first, new) in rows(tile, cells) {
            let old = &mut self.cells[self.region.index_of(first)..][..new.len()];
            let differences = as_number(old) ^ as_number(new);
            if differences != 0 {
                let [west, east] =
                    [differences.trailing_zeros(), differences.ilog2()].map(|bit| first.offset(bit as i32 / 8, 0, 0));
                changed = Some(changed.unwrap_or(Region::at(west)).including(west).including(east));
                old.copy_from_slice(new);
            }
        }
        let mut columns = changed?;
        (columns.low.y, columns.high.y) = (tile.low.y, tile.high.y);
        self.find_tops(columns);
        Some(columns)
    }

    fn find_tops(&mut self, Region { low, high }: Region) {
        for (x, z) in (low.z..=high.z).flat_map(|z| (low.x..=high.x).map(move |x| (x, z))) {
            let foot = self.region.index_of(Cell::new(x, low.y, z));
            let height = (0..self.region.size()[1]).rfind(|y| !self.cells[foot + y * self.layer].is_open());
            self.tops[foot] = low.y + height.unwrap_or(0) as i32;
        }
    }
}

/// Each row of a tile, with its first cell.
fn rows(tile: Region, cells: &[Ground]) -> impl Iterator<Item = (Cell, &[Ground])> {
    let first = move |number: i32| tile.low.offset(0, number / TILE, number % TILE);
    (0..).map(first).zip(cells.chunks_exact(TILE as usize))
}

fn as_number(row: &[Ground]) -> u128 {
    u128::from_le_bytes(std::array::from_fn(|x| row[x].0))
}

/// Cells as they are stored: each run is its length times 256, plus its ground.
pub fn to_runs(cells: &[Ground]) -> Vec<u32> {
    cells.chunk_by(PartialEq::eq).map(|run| (run.len() as u32) << 8 | u32::from(run[0].0)).collect()
}

pub fn from_runs(runs: &[u32]) -> Vec<Ground> {
    let mut cells = Vec::new();
    runs.iter().for_each(|&run| cells.resize(cells.len() + (run >> 8) as usize, Ground(run as u8)));
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_a_tile_names_the_columns_that_changed() {
        let region = Region { low: Cell::new(-16, 60, 0), high: Cell::new(15, 63, 15) };
        let (mut map, tile) = (Map::unknown(region), region.tile_of(Cell::new(-3, 0, 5)));
        let mut cells = vec![Ground::OPEN; tile.volume()];
        assert_eq!(map.write(tile, &cells), Some(tile));
        assert_eq!(map.write(tile, &cells), None);

        let block = Cell::new(-3, 62, 5);
        cells[tile.index_of(block)] = Ground::PLACED;
        assert_eq!(map.write(tile, &from_runs(&to_runs(&cells))), Some(Region::at(block).grown(0, 2, 1)));
        assert_eq!((map.at(block), map.top(block), map.at(Cell::new(0, 62, 5))), (Ground::PLACED, 62, Ground::UNKNOWN));
    }
}
