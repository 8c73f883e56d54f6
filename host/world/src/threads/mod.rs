//! The threads that share a tick's work.

#[cfg(target_os = "linux")]
mod cores;
mod helpers;

use std::{
    num::NonZero,
    sync::{Mutex, PoisonError},
};

use rayon::ThreadPoolBuildError;

use self::helpers::Helpers;

/// The tick's own thread and its helpers. By default there are no helpers.
///
/// Work is cut into jobs by the game's data alone, and results come back in the order of the jobs. So nothing that is
/// worked out here depends on the number of threads.
#[derive(Default)]
pub struct Threads {
    helpers: Option<Helpers>,
}

impl Threads {
    /// Starts the helpers that make this many threads, with the caller's own.
    pub fn new(count: NonZero<usize>) -> Result<Self, ThreadPoolBuildError> {
        Ok(Self { helpers: (count.get() > 1).then(|| Helpers::start(count.get() - 1)).transpose()? })
    }

    /// Counts the threads, with the caller's own.
    pub fn count(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, Helpers::count)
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
        let helpers_needed = jobs.len() - 1;
        let queue = Mutex::new(jobs.into_iter().zip(&mut outcomes));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || std::iter::from_fn(next).map(|(job, outcome)| *outcome = Some(work(job))).count();
        helpers.join_in(helpers_needed, &drain);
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
