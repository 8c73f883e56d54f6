//! A field's costs, in tiles that copies share. A change copies, hashes and saves only the tiles that it touches.

use std::{
    array,
    sync::{Arc, LazyLock, OnceLock},
};

use xxhash_rust::xxh3::xxh3_128;

use crate::{Area, Point};

/// A step has six directions: west, east, down, up, north and south. They lead towards the low and the high end of x,
/// then y, then z.
pub const DIRECTIONS: usize = 6;
const TILE_WIDTH: usize = 16;
const TILE_SIZE: [i32; 3] = [TILE_WIDTH as i32, 4, 16];
pub(crate) const TILE_CELLS: usize = (TILE_SIZE[0] * TILE_SIZE[1] * TILE_SIZE[2]) as usize;

static CLOSED: LazyLock<Arc<Tile>> = LazyLock::new(|| Arc::new(Tile::new([[0; TILE_CELLS]; DIRECTIONS])));

/// What it costs to step out of each cell of a box, in each direction. 0 closes that way.
#[derive(Clone)]
pub struct Costs {
    pub(crate) area: Area,
    /// The tiles are in the order of [`Area::in_tiles`]. They keep their places when the box moves, and are closed
    /// outside it.
    pub(crate) tiles: Vec<Arc<Tile>>,
}

/// The costs of a small block of cells, which copies of a field share until it is written.
#[derive(Clone)]
pub struct Tile {
    pub(crate) ways: [[u16; TILE_CELLS]; DIRECTIONS],
    /// The fingerprint is worked out when first wanted, which is mostly on the thread that saves.
    fingerprint: OnceLock<u128>,
}

impl Costs {
    /// Makes the costs of a box, with every way closed.
    pub fn new(area: Area) -> Self {
        Self { area, tiles: vec![CLOSED.clone(); area.tiles()] }
    }

    /// Returns the box that these costs cover.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Sets the costs of `part`, which must lie in the box. Each list has a cost for every cell of it, or is empty to
    /// close that way in all.
    pub fn set(&mut self, part: Area, ways: [&[u16]; DIRECTIONS]) {
        for place in part.in_tiles().points() {
            let (tile, whole) = (&mut self.tiles[self.area.in_tiles().index_of(place)], Area::of_tile(place));
            let Some(piece) = whole.overlap(part) else { continue };
            let width = piece.size()[0];
            for start in piece.row_starts() {
                let (from, to) = (part.index_of(start), whole.index_of(start));
                for (direction, costs) in ways.iter().enumerate() {
                    let row = costs.get(from..from + width).unwrap_or(&[0; TILE_WIDTH][..width]);
                    if tile.ways[direction][to..to + width] != *row {
                        Tile::edit(tile)[direction][to..to + width].copy_from_slice(row);
                    }
                }
            }
        }
    }

    /// Returns costs for another box: the same where the two overlap, and closed ways elsewhere.
    pub fn moved_to(&self, area: Area) -> Self {
        let tile_at = |place: Point| {
            let whole = Area::of_tile(place);
            let had = whole.overlap(self.area)?;
            let (tile, kept) = (&self.tiles[self.area.in_tiles().index_of(place)], had.overlap(area)?);
            Some(if kept == had { tile.clone() } else { Arc::new(tile.cut_to(whole, kept)) })
        };
        let tiles = area.in_tiles().points().map(|place| tile_at(place).unwrap_or_else(|| CLOSED.clone()));
        Self { area, tiles: tiles.collect() }
    }

    /// Returns the costs of one direction for every cell of the [widened](Area::widened) box.
    pub(crate) fn laid_out(&self, direction: usize) -> Vec<u16> {
        let (area, places) = (self.area.widened(), self.area.in_tiles());
        let mut rows: Vec<[u16; TILE_WIDTH]> = Vec::with_capacity(area.cells() / TILE_WIDTH);
        for start in area.row_starts() {
            let place = tile_of(start);
            let row = Area::of_tile(place).index_of(start) / TILE_WIDTH;
            let tiles = &self.tiles[places.index_of(place)..][..places.size()[0]];
            rows.extend(tiles.iter().map(|tile| tile.ways[direction].as_chunks::<TILE_WIDTH>().0[row]));
        }
        rows.into_flattened()
    }
}

impl Tile {
    pub(crate) fn new(ways: [[u16; TILE_CELLS]; DIRECTIONS]) -> Self {
        Self { ways, fingerprint: OnceLock::new() }
    }

    /// Follows from its costs alone.
    pub fn fingerprint(&self) -> u128 {
        *self.fingerprint.get_or_init(|| xxh3_128(&self.to_bytes()))
    }

    /// Encodes the tile for a save.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytemuck::cast_slice(self.ways.map(|costs| costs.map(u16::to_le)).as_flattened()).to_vec()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        let cost = |direction: usize, cell: usize| u16::from_le_bytes(pairs[direction * TILE_CELLS + cell]);
        (pairs.len() == DIRECTIONS * TILE_CELLS)
            .then(|| Self::new(array::from_fn(|direction| array::from_fn(|cell| cost(direction, cell)))))
    }

    fn edit(shared: &mut Arc<Self>) -> &mut [[u16; TILE_CELLS]; DIRECTIONS] {
        let tile = Arc::make_mut(shared);
        tile.fingerprint.take();
        &mut tile.ways
    }

    fn cut_to(&self, whole: Area, kept: Area) -> Self {
        let mut cut = Self::new([[0; TILE_CELLS]; DIRECTIONS]);
        for start in kept.row_starts() {
            let row = whole.index_of(start)..whole.index_of(start) + kept.size()[0];
            for (to, from) in cut.ways.iter_mut().zip(&self.ways) {
                to[row.clone()].copy_from_slice(&from[row.clone()]);
            }
        }
        cut
    }
}

impl Area {
    /// Counts the tiles that the box reaches into.
    pub fn tiles(self) -> usize {
        self.in_tiles().cells()
    }

    /// Counts the box's cells with a margin of one tile, which stands for its memory and its work wherever it lies.
    pub fn counted_cells(self) -> u64 {
        self.size().into_iter().zip(TILE_SIZE).map(|(side, margin)| side as u64 + margin as u64).product()
    }

    /// Returns the box grown out to whole tiles along x.
    pub(crate) fn widened(mut self) -> Self {
        (self.min[0], self.max[0]) = (self.min[0] & -TILE_SIZE[0], self.max[0] | (TILE_SIZE[0] - 1));
        self
    }

    /// Returns the places of the tiles that the box reaches into.
    #[inline]
    fn in_tiles(self) -> Self {
        Self { min: tile_of(self.min), max: tile_of(self.max) }
    }

    #[inline]
    fn of_tile(place: Point) -> Self {
        let min: Point = array::from_fn(|axis| place[axis] * TILE_SIZE[axis]);
        Self { min, max: array::from_fn(|axis| min[axis] + TILE_SIZE[axis] - 1) }
    }
}

#[inline]
fn tile_of(point: Point) -> Point {
    array::from_fn(|axis| point[axis] >> TILE_SIZE[axis].trailing_zeros())
}
