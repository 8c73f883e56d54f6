//! The time of day that plugins are told.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::SystemTime,
};

use mortar_data::{Error, Result};

use crate::server::TICK;

/// This is 2026-01-01, 00:00 UTC.
const START_OF_SIMULATIONS: u64 = 1_767_225_600_000;

/// Times are in milliseconds since 1970.
pub enum Clock {
    Real,
    /// It holds the time at tick 0.
    Simulated(AtomicU64),
}

impl Clock {
    pub fn new(is_simulation: bool) -> Self {
        if is_simulation { Self::Simulated(START_OF_SIMULATIONS.into()) } else { Self::Real }
    }

    pub fn now(&self, tick: u64) -> u64 {
        match self {
            Self::Real => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
            Self::Simulated(start) => start.load(Ordering::Relaxed).wrapping_add(tick * TICK.as_millis() as u64),
        }
    }

    pub fn set(&self, tick: u64, now: u64) -> Result<()> {
        let Self::Simulated(start) = self else {
            return Err(Error::Denied("a server has the machine's time; only a simulation's clock moves".to_owned()));
        };
        start.store(now.wrapping_sub(tick * TICK.as_millis() as u64), Ordering::Relaxed);
        Ok(())
    }
}
