//! What a thread has spent on generators. It is no part of the simulation.
//!
//! Any read of a block may make a chunk, however deep in an import or a system it is. So the time is counted by the
//! thread, where the watchdog and the profile can find it.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use crate::sandbox::thread_time;

thread_local! {
    static SPENT: Cell<Spent> = Cell::default();
}

/// What one thread has spent on generators since it started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    /// It has made this many chunks, or waited for another thread to finish them.
    pub chunks: u64,
    /// This much time has passed on that, waits included.
    pub time: Duration,
    /// This is the part that the thread has worked.
    pub cpu_time: Duration,
}

/// Returns what the calling thread has spent on generators.
pub fn spent_on_this_thread() -> Spent {
    SPENT.get()
}

/// Does work that makes this many chunks, and counts it.
pub(super) fn counted<T>(chunks: u64, work: impl FnOnce() -> T) -> T {
    let (before, started, cpu_before) = (SPENT.get(), Instant::now(), thread_time());
    let result = work();
    let cpu_time = before.cpu_time + thread_time().saturating_sub(cpu_before);
    SPENT.set(Spent { chunks: before.chunks + chunks, time: before.time + started.elapsed(), cpu_time });
    result
}
