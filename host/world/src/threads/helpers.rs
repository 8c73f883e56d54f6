//! The threads that work beside the tick's own.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

#[cfg(target_os = "linux")]
use super::cores::Cores;

/// A helper is held up if it outlasts the caller by this many jobs, and by the time that it takes to wake.
const LATE_JOBS: u32 = 2;
const WAKING: Duration = Duration::from_micros(100);

pub struct Helpers {
    pool: ThreadPool,
    #[cfg(target_os = "linux")]
    cores: Cores,
}

impl Helpers {
    pub fn start(count: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(count).thread_name(|at| format!("tick-{}", at + 1)).build()?;
        Ok(Self {
            #[cfg(target_os = "linux")]
            cores: Cores::of(&pool),
            pool,
        })
    }

    pub fn count(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Runs `work`, which returns how many jobs it did, on at most this many helpers. The caller runs it too, where a
    /// parallel iterator would put it to sleep and wake one more thread.
    pub fn join_in(&self, most: usize, work: &(dyn Fn() -> usize + Sync)) {
        #[cfg(target_os = "linux")]
        self.cores.keep_away();
        self.pool.in_place_scope(|scope| {
            let (at_work, all_done) = mpsc::channel::<()>();
            for at_work in std::iter::repeat_n(at_work, most.min(self.count())) {
                scope.spawn(move |_| {
                    work();
                    drop(at_work);
                });
            }
            let (start, jobs) = (Instant::now(), work());
            let patience = WAKING + start.elapsed() * LATE_JOBS / jobs.max(1) as u32;
            if all_done.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                // Something else has its core, and the caller's is free now.
                #[cfg(target_os = "linux")]
                self.cores.bring_over();
            }
        });
    }
}
