//! Runs ticks at the game's pace, and times them. `benches/valence-twin` compiles this file too.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use cpu_time::ProcessTime;

/// One tick stands for this much real time.
pub const TICK: Duration = Duration::from_millis(50);

/// How long the timed ticks took.
pub struct Timing {
    pub median_ms: f64,
    pub p99_ms: f64,
    /// This is the mean for a tick, over all the threads of the process.
    pub cpu_ms: f64,
}

/// Sleeps between ticks as a server does, since ticks run back to back would find the caches warm.
pub fn time_ticks(ticks: u32, mut tick: impl FnMut() -> Result<()>) -> Result<Timing> {
    let cpu = ProcessTime::try_now()?;
    let mut times = Vec::new();
    for _ in 0..ticks {
        let started = Instant::now();
        tick()?;
        times.push(started.elapsed());
        thread::sleep(TICK.saturating_sub(started.elapsed()));
    }
    times.sort();
    Ok(Timing {
        median_ms: milliseconds(percentile(&times, 50)),
        p99_ms: milliseconds(percentile(&times, 99)),
        cpu_ms: milliseconds(cpu.try_elapsed()? / ticks.max(1)),
    })
}

/// Returns the time that this many in a hundred do not exceed.
pub fn percentile(sorted: &[Duration], percent: usize) -> Duration {
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
}

/// Converts a time to milliseconds, to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
