//! A problem laid out flat for either solver, and its solution.

use std::array;

use crate::{Area, Costs, DIRECTIONS, Point, cpu};

/// A cell has this distance if no goal can be reached from it for less.
pub const NO_WAY: u32 = u32::MAX;

/// Costs and goals by cell number.
pub struct Grid {
    /// The area is wider than the field's box, by cells whose ways are all closed.
    pub(crate) area: Area,
    /// No way leads out of the area.
    pub(crate) ways: [Vec<u16>; DIRECTIONS],
    pub(crate) goals: Vec<u32>,
}

/// Each cell's distance to the nearest goal, and the steps that lead there.
#[derive(Debug, PartialEq, Eq)]
pub struct Solution {
    area: Area,
    distances: Vec<u32>,
    steps: Vec<u8>,
}

impl Grid {
    /// Goals outside the box are passed over.
    pub fn new(costs: &Costs, goals: &[Point]) -> Self {
        let area = costs.area.widened();
        let ways = array::from_fn(|direction| match area.size()[direction / 2] {
            1 => vec![0; area.cells()],
            _ => costs.laid_out(direction),
        });
        let inside = goals.iter().filter(|&&goal| costs.area.contains(goal));
        let mut grid = Self { area, ways, goals: inside.map(|&goal| area.index_of(goal) as u32).collect() };
        grid.close_faces();
        grid
    }

    /// Solves the grid on this thread.
    pub fn solve_on_cpu(&self) -> Solution {
        self.solution(cpu::distances(self))
    }

    /// Returns how far apart the numbers of two neighbours are, along each axis.
    pub(crate) fn strides(&self) -> [usize; 3] {
        let [width, _, depth] = self.area.size();
        [1, width * depth, width]
    }

    /// Adds the steps to a solver's distances.
    pub(crate) fn solution(&self, distances: Vec<u32>) -> Solution {
        let mut steps = vec![0; distances.len()];
        for (axis, stride) in self.strides().into_iter().enumerate() {
            let (back, forth, paired) = (2 * axis, 2 * axis + 1, distances.len() - stride);
            let (low, high) = (&distances[..paired], &distances[stride..]);
            mark_steps(&mut steps[stride..], 1 << back, (high, &self.ways[back][stride..], low));
            mark_steps(&mut steps[..paired], 1 << forth, (low, &self.ways[forth][..paired], high));
        }
        Solution { area: self.area, distances, steps }
    }

    fn close_faces(&mut self) {
        for (axis, (stride, side)) in self.strides().into_iter().zip(self.area.size()).enumerate() {
            if side == 1 {
                continue;
            }
            let run = stride * side;
            self.ways[2 * axis].chunks_exact_mut(run).for_each(|costs| costs[..stride].fill(0));
            self.ways[2 * axis + 1].chunks_exact_mut(run).for_each(|costs| costs[run - stride..].fill(0));
        }
    }
}

/// Sets `bit` for each cell where this step begins a cheapest way. It has no branches, so that it is done for many
/// cells at once.
fn mark_steps(steps: &mut [u8], bit: u8, (here, costs, there): (&[u32], &[u16], &[u32])) {
    for (((step, &here), &cost), &there) in steps.iter_mut().zip(here).zip(costs).zip(there) {
        let is_cheapest = (here != NO_WAY) & (there < here) & (here.wrapping_sub(there) == u32::from(cost));
        *step |= if is_cheapest { bit } else { 0 };
    }
}

impl Solution {
    /// Returns a cell's cost to the nearest goal, and a bit for each direction that begins a cheapest way.
    #[inline]
    pub fn at(&self, point: Point) -> (u32, u8) {
        if !self.area.contains(point) {
            return (NO_WAY, 0);
        }
        let cell = self.area.index_of(point);
        (self.distances[cell], self.steps[cell])
    }
}
