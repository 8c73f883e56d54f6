//! Dijkstra's search outwards from the goals, with a bucket queue.
//!
//! A flat grid mostly fits in the cache, so its time goes on mispredicted branches. A tall one waits for memory. Each
//! search is about a quarter slower on the other's grid.

mod flat;
mod queue;
mod tall;

use self::queue::Queue;
use crate::{Grid, NO_WAY};

pub(crate) fn distances(grid: &Grid) -> Vec<u32> {
    let (mut distances, mut queue) = (vec![NO_WAY; grid.area.cells()], Queue::new());
    for &goal in &grid.goals {
        distances[goal as usize] = 0;
        queue.push(0, goal);
    }
    match grid.area.size() {
        [_, 1, _] => flat::search(grid, &mut distances, &mut queue),
        _ => tall::search(grid, &mut distances, &mut queue),
    }
    distances
}

/// Returns the distance of a cell from which a step of this cost leads to a cell at this distance.
#[inline(always)]
fn through(distance: u32, cost: u16) -> u64 {
    // A closed way wraps round to a cost beyond any distance, which saves a branch.
    u64::from(distance) + 1 + u64::from(u32::from(cost).wrapping_sub(1))
}
