//! Timing two ways to do one job. They take turns, so that both meet the same load on the machine.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;

/// This thread's CPU time in each round.
#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    /// Runs and times one round.
    pub fn add<T>(&mut self, work: impl FnOnce() -> T) -> Result<T> {
        let started = ThreadTime::try_now()?;
        let outcome = work();
        self.0.push(started.try_elapsed()?);
        Ok(outcome)
    }

    /// Returns the median round, in milliseconds.
    pub fn median_ms(mut self) -> f64 {
        self.0.sort();
        self.0.get(self.0.len() / 2).map_or(0.0, |time| time.as_secs_f64() * 1e3)
    }
}

/// Rounds a figure to two decimals.
pub fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
