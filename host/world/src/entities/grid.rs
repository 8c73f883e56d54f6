use glam::DVec3;
use mortar_data::WorldId;
use rustc_hash::FxHashMap;

use crate::{FRACTION_BITS, fixed};

/// Cells are columns, 4 x 4 blocks wide.
const CELL_SHIFT: u32 = 2;
pub(super) const CELL_WIDTH: f64 = (1 << CELL_SHIFT) as f64;

/// A square of one world, by its numbers along x and z.
pub type Cell = (WorldId, i32, i32);

/// The position must be within ±2^31, as every body's is.
#[inline(always)]
pub(super) fn cell_of(world: WorldId, position: DVec3) -> Cell {
    // Rounding is cheaper than flooring, and any cut that keeps order will do.
    let cell = |blocks: f64| (fixed(blocks) >> (FRACTION_BITS + CELL_SHIFT)) as i32;
    (world, cell(position.x), cell(position.z))
}

/// Slots by the square that they are in. The order inside a cell depends on history, so whoever reads it sorts.
#[derive(Default)]
pub struct Grid {
    cells: FxHashMap<Cell, Vec<u32>>,
    /// By slot: where it is in its cell's list.
    places: Vec<u32>,
}

impl Grid {
    /// Adds a slot that is in no cell.
    pub fn insert(&mut self, slot: usize, cell: Cell) {
        let members = self.cells.entry(cell).or_default();
        if self.places.len() <= slot {
            self.places.resize(slot + 1, 0);
        }
        self.places[slot] = members.len() as u32;
        members.push(slot as u32);
    }

    /// Moves a slot from its cell to another, or to the same.
    #[inline]
    pub fn shift(&mut self, slot: usize, from: Cell, to: Cell) {
        if from != to {
            self.remove(slot, from);
            self.insert(slot, to);
        }
    }

    /// Lists the cells that hold any slot, in no order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &[u32])> {
        self.cells.iter().map(|(&cell, slots)| (cell, slots.as_slice()))
    }

    /// Takes a slot out of the cell that it is in.
    pub fn remove(&mut self, slot: usize, cell: Cell) {
        let Some(members) = self.cells.get_mut(&cell) else { return };
        let place = self.places[slot];
        members.swap_remove(place as usize);
        if let Some(&moved) = members.get(place as usize) {
            self.places[moved as usize] = place;
        } else if members.is_empty() {
            self.cells.remove(&cell);
        }
    }

    /// The slots in each cell up to `rings` cells from `centre`, ring by ring outwards.
    pub fn cells_around(&self, (world, x, z): Cell, rings: i32) -> impl Iterator<Item = &[u32]> {
        let sides = |ring: i32| (-ring..ring).flat_map(move |at| [(at, -ring), (ring, at), (-at, ring), (-ring, -at)]);
        let offsets = std::iter::once((0, 0)).chain((1..=rings).flat_map(sides));
        offsets.map(move |(dx, dz)| self.cells.get(&(world, x + dx, z + dz)).map_or(&[][..], Vec::as_slice))
    }

    /// The slots in the cells from `first` to `last`, and a measure of the work that took.
    pub fn slots_between(&self, (world, x0, z0): Cell, (_, x1, z1): Cell) -> (Vec<u32>, usize) {
        let spanned = (x1.abs_diff(x0) as usize + 1).saturating_mul(z1.abs_diff(z0) as usize + 1);
        let slots: Vec<u32> = if spanned <= self.cells.len() {
            let cells = (z0..=z1).flat_map(|z| (x0..=x1).map(move |x| (world, x, z)));
            cells.filter_map(|cell| self.cells.get(&cell)).flatten().copied().collect()
        } else {
            let inside = |&(w, x, z): &Cell| w == world && (x0..=x1).contains(&x) && (z0..=z1).contains(&z);
            self.cells.iter().filter(|(cell, _)| inside(cell)).flat_map(|(_, members)| members).copied().collect()
        };
        let work = spanned.min(self.cells.len()) + slots.len();
        (slots, work)
    }
}
