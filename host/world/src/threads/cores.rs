//! Chooses the cores that the helpers run on.
//!
//! Linux often wakes a thread on its waker's core, above all in a virtual machine, and moves it only some milliseconds
//! later. A tick's jobs are done by then, and the other cores have slept through them.

use rayon::ThreadPool;
use rustix::thread::{CpuSet, Pid, gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// Places a pool's threads. That is only for speed, so the system is free to refuse.
pub struct Cores {
    helpers: Vec<Pid>,
}

impl Cores {
    pub fn of(pool: &ThreadPool) -> Self {
        Self { helpers: pool.broadcast(|_| gettid()) }
    }

    /// Lets the helpers have all of the caller's cores but the one that it is on.
    pub fn keep_away(&self) {
        self.place(|cores, own| cores.unset(own));
    }

    /// Moves the helpers to the core that the caller is on.
    pub fn bring_over(&self) {
        self.place(|cores, own| {
            cores.clear();
            cores.set(own);
        });
    }

    fn place(&self, narrow: impl FnOnce(&mut CpuSet, usize)) {
        // This fails on a machine with more cores than a set holds, so the caller's own is in range.
        let Ok(mut cores) = sched_getaffinity(None) else { return };
        narrow(&mut cores, sched_getcpu());
        self.helpers.iter().for_each(|&helper| _ = sched_setaffinity(Some(helper), &cores));
    }
}

#[cfg(test)]
mod tests {
    use rayon::ThreadPoolBuilder;

    use super::*;

    #[test]
    fn helpers_have_one_core_or_all_but_one_and_the_caller_keeps_all() {
        let pool = ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let count_cores = || sched_getaffinity(None).unwrap().count();
        let (cores, all) = (Cores::of(&pool), count_cores());
        cores.bring_over();
        assert_eq!(pool.broadcast(|_| count_cores()), [1; 2]);
        cores.keep_away();
        assert_eq!(pool.broadcast(|_| count_cores()), [(all - 1).max(1); 2]);
        assert_eq!(count_cores(), all);
    }
}
