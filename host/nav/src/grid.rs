//! A problem laid out flat for either solver, and its solution.

use std::array;

use crate::{Area, Costs, DIRECTIONS, Point, cpu};

/// A cell has this distance if no goal can be reached from it for less.
pub const NO_WAY: u32 = u32::MAX;

/// Costs and goals by cell number.
pub struct Grid {
    /// The area is wider than the field's box, by cells whose ways are all closed.
    pub(crate) area: Area,
    /// No way leads out of the area. A grid one cell high has empty lists for down and up.
    pub(crate) ways: [Vec<u16>; DIRECTIONS],
    pub(crate) goals: Vec<u32>,
}

/// Each cell's distance to the nearest goal, and the steps that lead there.
#[derive(Debug, PartialEq, Eq)]
pub struct Solution {
    corner: Point,
    size: [usize; 3],
    distances: Vec<u32>,
    steps: Vec<u8>,
}

impl Grid {
    /// Goals outside the box are passed over.
    pub fn new(costs: &Costs, goals: &[Point]) -> Self {
        let area = costs.area.widened();
        let ways = array::from_fn(|direction| match area.size()[direction / 2] {
            1 if direction / 2 == 1 => Vec::new(),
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
        /// The steps of this many cells are gathered as wide as their distances, and only then narrowed to bytes.
        const RUN: usize = 1_024;
        let (cells, mut steps) = (distances.len(), Vec::with_capacity(distances.len()));
        for first in (0..cells).step_by(RUN) {
            let (mut bits, end) = ([0; RUN], cells.min(first + RUN));
            for (axis, stride) in self.strides().into_iter().enumerate() {
                let (back, forth) = (2 * axis, 2 * axis + 1);
                if let Some(from) = Some(first.max(stride)).filter(|&from| from < end) {
                    let (here, there) = (&distances[from..end], &distances[from - stride..]);
                    mark_steps(&mut bits[from - first..], 1 << back, (here, &self.ways[back][from..], there));
                }
                if let Some(there) = distances.get(first + stride..) {
                    mark_steps(&mut bits, 1 << forth, (&distances[first..end], &self.ways[forth][first..], there));
                }
            }
            let reached = |(&bits, &distance): (&u32, &u32)| if distance == NO_WAY { 0 } else { bits as u8 };
            steps.extend(bits.iter().zip(&distances[first..end]).map(reached));
        }
        Solution { corner: self.area.min, size: self.area.size(), distances, steps }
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
fn mark_steps(steps: &mut [u32], bit: u32, (here, costs, there): (&[u32], &[u16], &[u32])) {
    for (((step, &here), &cost), &there) in steps.iter_mut().zip(here).zip(costs).zip(there) {
        let is_cheapest = (there < here) & (here.wrapping_sub(there) == u32::from(cost));
        *step |= if is_cheapest { bit } else { 0 };
    }
}

impl Solution {
    /// Returns a cell's cost to the nearest goal, and a bit for each direction that begins a cheapest way.
    #[inline]
    pub fn at(&self, point: Point) -> (u32, u8) {
        // What lies below the area wraps round to far beyond it.
        let [x, y, z] = array::from_fn(|axis| point[axis].wrapping_sub(self.corner[axis]) as u32 as usize);
        let [width, height, depth] = self.size;
        if (x >= width) | (y >= height) | (z >= depth) {
            return (NO_WAY, 0);
        }
        let cell = (y * depth + z) * width + x;
        (self.distances[cell], self.steps[cell])
    }
}
