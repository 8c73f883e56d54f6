//! Dijkstra's search outwards from the goals, with a bucket queue.

use std::array;

use crate::{Grid, NO_WAY, queue::Queue};

pub(crate) fn distances(grid: &Grid) -> Vec<u32> {
    match grid.area.size() {
        [_, 1, _] => search(grid, costs_into_cells(grid, [0, 1, 4, 5])),
        _ => search(grid, costs_into_cells(grid, [0, 1, 4, 5, 2, 3])),
    }
}

/// A cell's costs are west, east, north and south, then down and up unless the grid is flat.
fn search<const WAYS: usize>(grid: &Grid, costs_into: Vec<[u16; WAYS]>) -> Vec<u32> {
    let [_, layer, row] = grid.strides();
    let mut distances = vec![NO_WAY; costs_into.len()];
    let mut search = Search { distances: &mut distances, queue: &mut Queue::new() };
    for &goal in &grid.goals {
        search.distances[goal as usize] = 0;
        search.queue.push(0, goal);
    }
    let mut nearest = Vec::new();
    while let Some(distance) = search.queue.pop_nearest(&mut nearest) {
        // A cell that was queued again for less comes twice. Offering it again costs less than checking for that.
        for cell in nearest.iter().map(|&cell| cell as usize) {
            let costs = &costs_into[cell];
            search.offer(cell + 1, distance, costs[0]);
            search.offer(cell.wrapping_sub(1), distance, costs[1]);
            search.offer(cell + row, distance, costs[2]);
            search.offer(cell.wrapping_sub(row), distance, costs[3]);
            if let [_, _, _, _, down, up] = costs[..] {
                search.offer(cell + layer, distance, down);
                search.offer(cell.wrapping_sub(layer), distance, up);
            }
        }
    }
    distances
}

/// It only borrows, so that it stays in registers.
struct Search<'a> {
    distances: &'a mut [u32],
    queue: &'a mut Queue,
}

impl Search<'_> {
    /// Tells a cell that a step of this cost leads to a cell at this distance.
    #[inline(always)]
    fn offer(&mut self, cell: usize, distance: u32, cost: u16) {
        // A closed way wraps round to a cost beyond any distance, which saves a branch.
        let offered = u64::from(distance) + u64::from(u32::from(cost).wrapping_sub(1)) + 1;
        if let Some(known) = self.distances.get_mut(cell)
            && offered < u64::from(*known)
        {
            *known = offered as u32;
            self.queue.push(offered as u32, cell as u32);
        }
    }
}

/// For each cell, the costs of the steps that end in it. The search then finds them all in one line of the cache.
fn costs_into_cells<const WAYS: usize>(grid: &Grid, directions: [usize; WAYS]) -> Vec<[u16; WAYS]> {
    const RUN: usize = 256;
    let (cells, strides) = (grid.area.cells(), grid.strides());
    let mut all = Vec::with_capacity(cells);
    for first in (0..cells).step_by(RUN) {
        let mut runs = [[0; RUN]; WAYS];
        for (run, direction) in runs.iter_mut().zip(directions) {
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
