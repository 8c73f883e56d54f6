//! What the horde knows of the land inside its field.

use super::{
    cell::Cell,
    ground::Ground,
    region::{Region, TILE},
};

pub struct Map {
    region: Region,
    size: [usize; 3],
    cells: Vec<Ground>,
    /// For each cell, whether it has a floor and headroom. It saves the horde two of every three reads.
    walkable: Vec<bool>,
}

impl Map {
    pub fn unknown(region: Region) -> Self {
        let volume = region.volume();
        Self { region, size: region.size(), cells: vec![Ground::UNKNOWN; volume], walkable: vec![false; volume] }
    }

    /// The map of another region of the same heights, with what the two share. It copies whole rows, so it is cheap.
    pub fn moved_to(&self, region: Region) -> Self {
        let (mut moved, shared) = (Self::unknown(region), self.region.within(region));
        if !self.region.contains(shared.low) {
            return moved;
        }
        let [width, height, length] = shared.size();
        for first in (0..height as i32).map(|y| shared.low.up(y)) {
            let (from, to) = (self.region.index_of(first), region.index_of(first));
            for (from, to) in (0..length).map(|z| (from + z * self.size[0], to + z * moved.size[0])) {
                moved.cells[to..to + width].copy_from_slice(&self.cells[from..from + width]);
                moved.walkable[to..to + width].copy_from_slice(&self.walkable[from..from + width]);
            }
        }
        moved
    }

    #[inline]
    pub fn region(&self) -> Region {
        self.region
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Ground {
        self.index_inside(cell, 0).map_or(Ground::UNKNOWN, |index| self.cells[index])
    }

    /// Copies a column, from the map's floor up. Outside the map, it is unknown.
    pub fn read_column(&self, x: i32, z: i32, column: &mut [Ground]) {
        let Some(foot) = self.index_inside(Cell::new(x, self.region.low.y, z), 0) else {
            return column.fill(Ground::UNKNOWN);
        };
        for (height, ground) in column.iter_mut().enumerate() {
            *ground = self.cells[foot + height * self.layer()];
        }
    }

    /// Says whether there is level ground and headroom here, one step along `x`, one along `z`, and one along both.
    /// Returns `None` at the map's edge and beyond. This is asked for each zombie in each tick.
    #[inline(always)]
    pub fn is_clear_ahead(&self, feet: Cell, x: i32, z: i32) -> Option<bool> {
        let here = self.index_inside(feet, 1)?;
        let is_walkable = |offset: isize| self.walkable[here.wrapping_add_signed(offset)];
        let (x, z) = (x as isize, z as isize * self.size[0] as isize);
        Some(is_walkable(0) & is_walkable(x) & is_walkable(z) & is_walkable(x + z))
    }

    /// Takes in a tile's cells, in the host's order, and returns the columns that changed.
    pub fn write(&mut self, tile: Region, cells: &[Ground]) -> Option<Region> {
        let mut changed: Option<Region> = None;
        for (number, new) in (0..).zip(cells.as_chunks::<{ TILE as usize }>().0) {
            let first = tile.low.offset(0, number / TILE, number % TILE);
            let old = &mut self.cells[self.region.index_of(first)..][..new.len()];
            let differs = |x: &usize| old[*x] != new[*x];
            if let Some(west) = (0..new.len()).find(differs) {
                let east = (0..new.len()).rfind(differs).unwrap_or(west);
                let (west, east) = (first.offset(west as i32, 0, 0), first.offset(east as i32, 0, 0));
                changed = Some(changed.unwrap_or(Region::at(west)).including(west).including(east));
                old.copy_from_slice(new);
            }
        }
        let mut columns = changed?;
        (columns.low.y, columns.high.y) = (tile.low.y, tile.high.y);
        self.find_walkable(columns);
        Some(columns)
    }

    fn find_walkable(&mut self, columns: Region) {
        let (Region { low, high }, width, layer) = (columns, columns.size()[0], self.layer());
        for y in low.y + 1..high.y {
            for z in low.z..high.z + 1 {
                let first = self.region.index_of(Cell::new(low.x, y, z));
                let row = |first: usize| &self.cells[first..first + width];
                let (floors, feet, heads) = (row(first - layer), row(first), row(first + layer));
                for (x, walkable) in self.walkable[first..first + width].iter_mut().enumerate() {
                    *walkable = floors[x].is_solid() && feet[x].is_open() && heads[x].is_open();
                }
            }
        }
    }

    #[inline]
    fn layer(&self) -> usize {
        self.size[0] * self.size[2]
    }

    /// The index of a cell that is at least `margin` from the map's sides.
    #[inline]
    fn index_inside(&self, cell: Cell, margin: usize) -> Option<usize> {
        let (low, [width, height, length]) = (self.region.low, self.size);
        let (x, y, z) = ((cell.x - low.x) as usize, (cell.y - low.y) as usize, (cell.z - low.z) as usize);
        let fits = |along: usize, size: usize| along.wrapping_sub(margin) < size - 2 * margin;
        (fits(x, width) && y < height && fits(z, length)).then(|| (y * length + z) * width + x)
    }
}

/// Stretches of equal items. Most of the land is long ones, so it compares a row at a time.
pub fn runs<T: Copy + PartialEq>(mut items: &[T]) -> impl Iterator<Item = (T, usize)> {
    std::iter::from_fn(move || {
        let first = *items.first()?;
        let is_same = |row: &&[T; 16]| row.iter().fold(true, |same, item| same & (*item == first));
        let long =
            if items.get(1) == Some(&first) { 16 * items.as_chunks().0.iter().take_while(is_same).count() } else { 0 };
        let length = long + items[long..].iter().take_while(|&&item| item == first).count();
        items = &items[length..];
        Some((first, length))
    })
}

/// Cells as they are stored: each run is its length times 256, plus its ground.
pub fn to_runs(cells: &[Ground]) -> Vec<u32> {
    runs(cells).map(|(ground, length)| (length as u32) << 8 | u32::from(ground.0)).collect()
}

pub fn from_runs(runs: &[u32]) -> Vec<Ground> {
    let mut cells = Vec::new();
    runs.iter().for_each(|&run| cells.resize(cells.len() + (run >> 8) as usize, Ground(run as u8)));
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    const REGION: Region = Region { low: Cell::new(-16, 60, 0), high: Cell::new(15, 63, 15) };

    #[test]
    fn writing_a_tile_names_the_columns_that_changed() {
        let (mut map, tile) = (Map::unknown(REGION), REGION.tile_of(Cell::new(-3, 0, 5)));
        let mut cells = vec![Ground::OPEN; tile.volume()];
        assert_eq!(map.write(tile, &cells), Some(tile));
        assert_eq!(map.write(tile, &cells), None);

        let block = Cell::new(-3, 62, 5);
        cells[tile.index_of(block)] = Ground::PLACED;
        assert_eq!(map.write(tile, &from_runs(&to_runs(&cells))), Some(Region::at(block).grown(0, 2, 1)));
        assert_eq!([map.at(block), map.at(Cell::new(0, 62, 5))], [Ground::PLACED, Ground::UNKNOWN]);
    }

    #[test]
    fn a_moved_map_keeps_what_it_still_covers() {
        let (mut map, tile) = (Map::unknown(REGION), REGION.tile_of(Cell::new(0, 0, 0)));
        map.write(tile, &vec![Ground::PLACED; tile.volume()]);
        let shifted = |x| map.moved_to(Region { low: REGION.low.offset(x, 0, 0), high: REGION.high.offset(x, 0, 16) });
        assert_eq!([15, 16].map(|x| shifted(16).at(Cell::new(x, 63, 15))), [Ground::PLACED, Ground::UNKNOWN]);
        assert_eq!(shifted(64).at(Cell::new(48, 60, 0)), Ground::UNKNOWN);
    }

    #[test]
    fn a_diagonal_is_clear_only_if_both_cells_beside_it_are() {
        let (mut map, tile) = (Map::unknown(REGION), REGION.tile_of(Cell::new(0, 0, 0)));
        let mut cells = vec![Ground::OPEN; tile.volume()];
        cells[..256].fill(Ground::UNBREAKABLE);
        cells[tile.index_of(Cell::new(6, 60, 5))] = Ground::WATER;
        map.write(tile, &cells);
        let ways = [(1, 0), (1, 1), (0, 1), (-1, -1)];
        assert_eq!(
            ways.map(|(x, z)| map.is_clear_ahead(Cell::new(5, 61, 5), x, z)),
            [false, false, true, true].map(Some)
        );
        assert_eq!(map.is_clear_ahead(Cell::new(15, 61, 5), -1, 0), None);
    }
}
