//! The search of a grid several cells high, which touches as little memory as it can.

use std::array;

use super::{Queue, through};
use crate::{DIRECTIONS, Grid};

pub(super) fn search(grid: &Grid, distances: &mut [u32], queue: &mut Queue) {
    let ([_, layer, row], costs_into) = (grid.strides(), costs_into_cells(grid));
    let (mut search, mut nearest) = (Search { distances, queue }, Vec::new());
    while let Some(distance) = search.queue.pop_nearest(&mut nearest) {
        // A cell that was queued again for less comes twice. Offering it again costs less than checking for that.
        for cell in nearest.iter().map(|&cell| cell as usize) {
            let [west, east, down, up, north, south] = costs_into[cell];
            search.offer(cell + 1, through(distance, west));
            search.offer(cell.wrapping_sub(1), through(distance, east));
            search.offer(cell + row, through(distance, north));
            search.offer(cell.wrapping_sub(row), through(distance, south));
            search.offer(cell + layer, through(distance, down));
            search.offer(cell.wrapping_sub(layer), through(distance, up));
        }
    }
}

/// It only borrows, so that it stays in registers.
struct Search<'a> {
    distances: &'a mut [u32],
    queue: &'a mut Queue,
}

impl Search<'_> {
    #[inline(always)]
    fn offer(&mut self, cell: usize, offered: u64) {
        if let Some(known) = self.distances.get_mut(cell)
            && offered < u64::from(*known)
        {
            *known = offered as u32;
            self.queue.push(offered as u32, cell as u32);
        }
    }
}

/// Gathers, for each cell, the costs of the steps that end in it. The search then finds them all in one line of the
/// cache.
fn costs_into_cells(grid: &Grid) -> Vec<[u16; DIRECTIONS]> {
    const RUN: usize = 256;
    let (cells, strides) = (grid.area.cells(), grid.strides());
    let mut all = Vec::with_capacity(cells);
    for first in (0..cells).step_by(RUN) {
        let mut runs = [[0; RUN]; DIRECTIONS];
        for (direction, run) in runs.iter_mut().enumerate() {
            let (costs, stride) = (&grid.ways[direction], strides[direction / 2]);
            let (skipped, from) = match direction % 2 {
                0 => (0, cells.min(first + stride)),
                _ => (RUN.min(stride.saturating_sub(first)), first.saturating_sub(stride)),
            };
            let length = (RUN - skipped).min(cells - from);
            run[skipped..][..length].copy_from_slice(&costs[from..][..length]);
        }
        all.extend((0..RUN.min(cells - first)).map(|cell| array::from_fn(|way| runs[way][cell])));
    }
    all
}
