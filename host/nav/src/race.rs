//! Chooses between the CPU and a card by timing both on the game's own fields.

use std::{
    collections::BTreeMap,
    mem,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{
    Gpu, GpuError,
    solver::{Job, Shared},
};

/// Opening a card takes time and memory, so it waits until the CPU has spent this long on fields.
const WORK_WORTH_A_CARD: Duration = Duration::from_secs(1);
/// The slower of the two gets another try this often, since both the fields and the machine's load change.
const SOLVES_BETWEEN_TRIES: u32 = 32;

#[derive(Default)]
pub(crate) struct Race {
    card: Card,
    cpu_time: Duration,
    /// Timings are kept by the power of two of a field's cells.
    timings_by_size: BTreeMap<u32, Timings>,
}

#[derive(Default)]
enum Card {
    #[default]
    NotSought,
    Opening(JoinHandle<Result<Gpu, GpuError>>),
    Open(Box<Gpu>),
    Missing,
}

/// The latest times of the CPU and the card on fields of one size.
#[derive(Default)]
struct Timings {
    on_cpu: Option<Duration>,
    on_gpu: Option<Duration>,
    solves: u32,
}

impl Race {
    /// Solves a job on the CPU or on the card, whichever has its turn.
    pub fn solve(&mut self, job: &Job, shared: &Shared) {
        self.seek_card(shared);
        let timings = self.timings_by_size.entry(job.costs.area.cells().ilog2()).or_default();
        if let Card::Open(card) = &self.card
            && let Some(patience) = timings.next_patience_with_gpu()
        {
            let started = Instant::now();
            let outcome = card.solve(&job.grid(), patience);
            timings.on_gpu = Some(started.elapsed());
            // The job is not claimed meanwhile, so a tick that needs it does not wait for the card.
            match outcome.map(|solution| job.solution.set(solution)) {
                Ok(_) => return shared.count_on_gpu(),
                Err(GpuError::TooSlow | GpuError::TooLarge) => timings.on_gpu = Some(Duration::MAX),
                Err(cause) => {
                    shared.note(format!("distance fields are solved on the CPU from now on: {cause}"));
                    self.card = Card::Missing;
                }
            }
        }
        if job.solution.get().is_none() {
            let started = Instant::now();
            shared.solve(job);
            timings.on_cpu = Some(started.elapsed());
            self.cpu_time += started.elapsed();
        }
    }

    /// Looks for a card on another thread, so that fields are solved meanwhile.
    fn seek_card(&mut self, shared: &Shared) {
        self.card = match mem::replace(&mut self.card, Card::Missing) {
            Card::NotSought if self.cpu_time >= WORK_WORTH_A_CARD => {
                thread::Builder::new().name("gpu".into()).spawn(Gpu::open_card).map_or(Card::Missing, Card::Opening)
            }
            Card::Opening(thread) if thread.is_finished() => match thread.join() {
                Ok(Ok(card)) => {
                    shared.note(format!("distance fields are solved on {} where that is faster", card.name()));
                    Card::Open(Box::new(card))
                }
                _ => Card::Missing,
            },
            card => card,
        };
    }
}

impl Drop for Race {
    fn drop(&mut self) {
        if let Card::Opening(thread) = mem::take(&mut self.card) {
            let _ = thread.join();
        }
    }
}

impl Timings {
    /// Returns how long the card gets for the next field, if it is the card's turn.
    fn next_patience_with_gpu(&mut self) -> Option<Duration> {
        let on_cpu = self.on_cpu?;
        self.solves = self.solves.wrapping_add(1);
        let is_losers_turn = self.solves.is_multiple_of(SOLVES_BETWEEN_TRIES);
        self.on_gpu.is_none_or(|on_gpu| (on_gpu < on_cpu) != is_losers_turn).then_some(2 * on_cpu)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Area, Costs, Solver, tests::gpu};

    /// Of 64 fields, how many go to a card that takes `gpu_ms` where the CPU takes 10.
    fn turns_of_gpu(gpu_ms: u64) -> usize {
        let mut timings = Timings::default();
        let mut solve = |_: &u32| {
            let is_on_gpu = timings.next_patience_with_gpu().is_some();
            match is_on_gpu {
                true => timings.on_gpu = Some(Duration::from_millis(gpu_ms)),
                false => timings.on_cpu = Some(Duration::from_millis(10)),
            }
            is_on_gpu
        };
        (0..64).filter(&mut solve).count()
    }

    #[test]
    fn both_are_timed_first_then_the_faster_is_used_and_the_slower_is_tried_now_and_then() {
        let (first_try, later_try) = (1, 1);
        assert_eq!(turns_of_gpu(30), first_try + later_try);
        assert_eq!(turns_of_gpu(3), 64 - first_try - later_try);
    }

    #[test]
    fn the_cpu_takes_over_from_a_card_that_fails() {
        let Some(card) = gpu() else { return };
        let (mut race, solver) = (Race::default(), Solver::default());
        race.card = Card::Open(Box::new(card));
        let corridor = Area::between([0; 3], [3, 0, 0]).unwrap();
        let mut costs = Costs::new(corridor);
        costs.set(corridor, [&[7; 4], &[], &[], &[], &[], &[]]);
        let solve = |race: &mut Race| {
            let slow_cpu = Timings { on_cpu: Some(Duration::from_secs(300)), ..Timings::default() };
            race.timings_by_size.insert(corridor.cells().ilog2(), slow_cpu);
            let job = Job::new(Arc::new(costs.clone()), vec![[0; 3]]);
            race.solve(&job, &solver.shared);
            (job.solution.get().unwrap().at([3, 0, 0]), solver.tally().on_gpu, solver.take_notices().len())
        };
        assert_eq!(solve(&mut race), ((21, 1), 1, 0));
        if let Card::Open(card) = &race.card {
            card.lose();
        }
        assert_eq!([solve(&mut race), solve(&mut race)], [((21, 1), 1, 1), ((21, 1), 1, 0)]);
    }
}
