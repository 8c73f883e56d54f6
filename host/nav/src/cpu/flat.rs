//! The search of a grid one cell high, which compares distances without branching.

use super::{Queue, through};
use crate::Grid;

/// A flat grid has four ways: west, east, north and south.
const WAYS: usize = 4;
const CELLS_AT_ONCE: usize = 128;
const MOST_LOWERED: usize = CELLS_AT_ONCE * WAYS;

pub(super) fn search(grid: &Grid, distances: &mut [u32], queue: &mut Queue) {
    let (ways, [_, _, row]) = ([0, 1, 4, 5].map(|direction| grid.ways[direction].as_slice()), grid.strides());
    let offsets = [1, 1usize.wrapping_neg(), row, row.wrapping_neg()];
    // Cells whose distances differ by less than any step cannot improve each other, so they share a list.
    let band_bits = cheapest_step(ways).ilog2();
    let (mut nearest, mut lowered) = (Vec::new(), [0; MOST_LOWERED]);
    while queue.pop_nearest(&mut nearest).is_some() {
        for cells in nearest.chunks(CELLS_AT_ONCE) {
            let count = offer(distances, cells, ways, offsets, &mut lowered);
            lowered[..count].iter().for_each(|&cell| queue.push(distances[cell as usize] >> band_bits, cell));
        }
    }
}

/// Lowers the distances of the cells' neighbours. Lists those that it lowered, and returns their count.
#[inline(always)]
fn offer(
    distances: &mut [u32],
    cells: &[u32],
    ways: [&[u16]; WAYS],
    offsets: [usize; WAYS],
    lowered: &mut [u32; MOST_LOWERED],
) -> usize {
    // One check of bounds then serves for both.
    let ways = ways.map(|costs| &costs[..distances.len()]);
    let mut count = 0;
    for &cell in cells {
        let distance = distances[cell as usize];
        for way in 0..WAYS {
            let neighbour = (cell as usize).wrapping_add(offsets[way]);
            if let Some(known) = distances.get_mut(neighbour) {
                let offered = through(distance, ways[way][neighbour]);
                // Every neighbour is written down, and only one that was lowered keeps its place.
                lowered[count % MOST_LOWERED] = neighbour as u32;
                count += usize::from(offered < u64::from(*known));
                *known = offered.min(u64::from(*known)) as u32;
            }
        }
    }
    count
}

fn cheapest_step(ways: [&[u16]; WAYS]) -> u32 {
    // Signed, since every x86 processor has an instruction for the least of those. A closed way wraps round to the top.
    let rank = |cost: &u16| cost.wrapping_add(i16::MAX as u16) as i16;
    let least = ways.into_iter().fold(i16::MAX, |least, costs| costs.iter().map(rank).fold(least, i16::min));
    u32::from(least.abs_diff(i16::MIN)) + 1
}
