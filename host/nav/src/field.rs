//! One field, as durable state.

use std::sync::Arc;

use crate::{Area, Costs, DIRECTIONS, NO_WAY, Point, Solver, solver::Job};

/// This delay gives even the smallest field a whole tick to be solved in.
const LEAST_DELAY_TICKS: u64 = 2;
/// The delay follows the root of the size. Were it in proportion, many small fields could all fall due in one tick.
const ROOT_OF_CELLS_PER_TICK: u64 = 128;

/// A distance field: its costs, its latest solution, and the solution that is on its way. A clone shares all three.
#[derive(Clone)]
pub struct Field {
    pub(crate) costs: Arc<Costs>,
    pub(crate) latest: Option<Arc<Job>>,
    /// The solution on its way is kept with the tick at which it becomes the latest.
    pub(crate) next: Option<(u64, Arc<Job>)>,
}

impl Field {
    /// Makes a field over a box, with every way closed and no solution.
    pub fn new(area: Area) -> Self {
        Self { costs: Arc::new(Costs::new(area)), latest: None, next: None }
    }

    /// Returns the box that the field's costs cover.
    pub fn area(&self) -> Area {
        self.costs.area
    }

    /// Returns the [counted cells](Area::counted_cells) of the largest box that the field would hold on to, if its own
    /// were `area`.
    pub fn counted_cells_with(&self, area: Area) -> u64 {
        self.jobs().map(|job| job.costs.area.counted_cells()).fold(area.counted_cells(), u64::max)
    }

    /// Moves the field to another box. Costs are kept where the two boxes overlap.
    pub fn set_area(&mut self, area: Area) {
        if area != self.area() {
            self.costs = Arc::new(self.costs.moved_to(area));
        }
    }

    /// Sets the costs of a part of the box, as [`Costs::set`] does.
    pub fn set_costs(&mut self, part: Area, ways: [&[u16]; DIRECTIONS]) {
        Arc::make_mut(&mut self.costs).set(part, ways);
    }

    /// Returns the tick at which the solution that is on its way appears.
    pub fn due_tick(&self) -> Option<u64> {
        self.next.as_ref().map(|&(due_tick, _)| due_tick)
    }

    /// Starts on a solution, in place of any that is on its way, and returns the tick at which it appears.
    pub fn solve(&mut self, mut goals: Vec<Point>, tick: u64, solver: &mut Solver) -> u64 {
        goals.retain(|&goal| self.area().contains(goal));
        goals.sort_unstable();
        goals.dedup();
        let job = Arc::new(Job::new(self.costs.clone(), goals));
        solver.start(&job);
        let due_tick = tick + LEAST_DELAY_TICKS + self.area().counted_cells().isqrt() / ROOT_OF_CELLS_PER_TICK;
        self.next = Some((due_tick, job));
        due_tick
    }

    /// Makes a solution that is due the latest, and waits for it if it is late.
    pub fn begin_tick(&mut self, tick: u64, solver: &mut Solver) {
        if let Some((_, job)) = self.next.take_if(|(due_tick, _)| *due_tick <= tick) {
            solver.finish(&job);
            self.latest = Some(job);
        }
    }

    /// Reads the latest solution, as [`Solution::at`](crate::Solution::at) does.
    #[inline]
    pub fn sampler(&self) -> impl Fn(Point) -> (u32, u8) {
        let solution = self.latest.as_ref().and_then(|job| job.solution.get());
        move |point| solution.map_or((NO_WAY, 0), |solution| solution.at(point))
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Arc<Job>> {
        self.latest.iter().chain(self.next.iter().map(|(_, job)| job))
    }
}
