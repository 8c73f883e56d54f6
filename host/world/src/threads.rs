//! The threads that share a tick's work.

use std::{
    num::NonZero,
    sync::{Mutex, PoisonError},
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The tick's own thread and its helpers. By default there are no helpers.
///
/// Work is cut into jobs by the game's data alone, and results come back in the order of the jobs. So nothing that is
/// worked out here depends on the number of threads.
#[derive(Default)]
pub struct Threads {
    helpers: Option<ThreadPool>,
}

impl Threads {
    /// Starts the helpers that make this many threads, with the caller's own.
    pub fn new(count: NonZero<usize>) -> Result<Self, ThreadPoolBuildError> {
        let builder = ThreadPoolBuilder::new().num_threads(count.get() - 1);
        let start = || builder.thread_name(|number| format!("tick-{}", number + 1)).build();
        Ok(Self { helpers: (count.get() > 1).then(start).transpose()? })
    }

    /// Counts the threads, with the caller's own.
    pub fn count(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Does every job, and returns the results in the order of the jobs. A single job wakes no helper.
    pub fn map<Job: Send, Outcome: Send>(
        &self,
        jobs: impl IntoIterator<Item = Job>,
        work: impl Fn(Job) -> Outcome + Sync,
    ) -> Vec<Outcome> {
        let jobs: Vec<Job> = jobs.into_iter().collect();
        let Some(helpers) = self.helpers.as_ref().filter(|_| jobs.len() > 1) else {
            return jobs.into_iter().map(work).collect();
        };
        let mut outcomes: Vec<Option<Outcome>> = jobs.iter().map(|_| None).collect();
        let helpers_needed = helpers.current_num_threads().min(jobs.len() - 1);
        let queue = Mutex::new(jobs.into_iter().zip(&mut outcomes));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || std::iter::from_fn(next).for_each(|(job, outcome)| *outcome = Some(work(job)));
        // The caller works too, where a parallel iterator would put it to sleep and wake one more thread.
        helpers.in_place_scope(|scope| {
            (0..helpers_needed).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
        outcomes.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn jobs_run_side_by_side_and_their_results_keep_their_order() {
        for count in [1, 2, 7] {
            let (threads, all_at_work) = (Threads::new(count.try_into().unwrap()).unwrap(), Barrier::new(count));
            let doubled = threads.map(0..3 * count, |job| {
                all_at_work.wait();
                2 * job
            });
            assert_eq!((threads.count(), doubled), (count, (0..6 * count).step_by(2).collect()));
        }
    }
}
