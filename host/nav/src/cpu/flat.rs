//! The search of a grid one cell high, which compares distances without branching.

use super::{Queue, through};
use crate::Grid;

/// A flat grid has four ways: west, east, north and south.
const WAYS: usize = 4;
/// This many cells have a bit for each neighbour in one `u64`.
const CELLS_AT_ONCE: usize = u64::BITS as usize / WAYS;

pub(super) fn search(grid: &Grid, distances: &mut [u32], queue: &mut Queue) {
    let (ways, [_, _, row]) = ([0, 1, 4, 5].map(|direction| grid.ways[direction].as_slice()), grid.strides());
    let offsets = [1, 1usize.wrapping_neg(), row, row.wrapping_neg()];
    // Cells whose distances differ by less than any step cannot improve each other, so they share a list.
    let band_bits = cheapest_step(ways).ilog2();
    let mut nearest = Vec::new();
    while queue.pop_nearest(&mut nearest).is_some() {
        for cells in nearest.chunks(CELLS_AT_ONCE) {
            let mut improved = offer(distances, cells, ways, offsets);
            while improved != 0 {
                let bit = improved.trailing_zeros() as usize;
                improved &= improved - 1;
                let neighbour = (cells[cells.len() - 1 - bit / WAYS] as usize).wrapping_add(offsets[bit % WAYS]);
                queue.push(distances[neighbour] >> band_bits, neighbour as u32);
            }
        }
    }
}

/// Lowers the distances of the cells' neighbours. Returns a bit for each that it lowered, the last cell's lowest.
#[inline(always)]
fn offer(distances: &mut [u32], cells: &[u32], ways: [&[u16]; WAYS], offsets: [usize; WAYS]) -> u64 {
    // One check of bounds then serves for both.
    let ways = ways.map(|costs| &costs[..distances.len()]);
    cells.iter().fold(0, |improved, &cell| {
        let (distance, mut bits) = (distances[cell as usize], 0);
        for way in 0..WAYS {
            let neighbour = (cell as usize).wrapping_add(offsets[way]);
            if let Some(known) = distances.get_mut(neighbour) {
                let least = through(distance, ways[way][neighbour]).min(u64::from(*known)) as u32;
                bits |= u64::from(least != *known) << way;
                *known = least;
            }
        }
        improved << WAYS | bits
    })
}

fn cheapest_step(ways: [&[u16]; WAYS]) -> u32 {
    let less_one = |least: u16, costs: &[u16]| costs.iter().fold(least, |least, cost| least.min(cost.wrapping_sub(1)));
    u32::from(ways.into_iter().fold(u16::MAX, less_one)) + 1
}
