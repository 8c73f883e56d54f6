//! The threads that read, light and encode chunks while the tick goes on.

use std::{
    num::NonZero,
    sync::{Arc, PoisonError, RwLock},
    thread,
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// More would only make a player who joins wait longer behind others.
const MOST_JOBS: usize = 512;
const MOST_THREADS: usize = 4;

/// A pool of its own, so that a slow disk holds up nothing else.
pub struct Workers {
    pool: ThreadPool,
    /// Each job holds a clone until it ends, and the lock while it runs.
    is_open: Arc<RwLock<bool>>,
}

impl Workers {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        // The tick's core too, since the tick mostly sleeps.
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let builder = ThreadPoolBuilder::new().num_threads(cores.min(MOST_THREADS));
        let pool = builder.thread_name(|number| format!("chunks-{number}")).build()?;
        Ok(Self { pool, is_open: Arc::new(RwLock::new(true)) })
    }

    pub fn has_room(&self) -> bool {
        Arc::strong_count(&self.is_open) <= MOST_JOBS
    }

    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.is_open) > 1
    }

    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        let is_open = self.is_open.clone();
        self.pool.spawn_fifo(move || {
            if let Ok(is_open) = is_open.read()
                && *is_open
            {
                job();
            }
        });
    }
}

impl Drop for Workers {
    /// Waits for the jobs that have begun, since they may be reading the save.
    fn drop(&mut self) {
        *self.is_open.write().unwrap_or_else(PoisonError::into_inner) = false;
    }
}
