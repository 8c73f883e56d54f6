//! How ticks are driven, and when the server stops.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use crate::brake::Brake;

/// How ticks are driven. It is no part of the simulation: a recording holds the ticks that came of it.
#[derive(Default)]
pub(crate) struct Pace {
    pub is_real_time: bool,
    pub is_frozen: bool,
    /// Ticks that the line being run asked for.
    pub steps_wanted: u64,
    pub brake: Brake,
    /// `save-off` was typed, or last warned of, at this moment.
    pub saves_off_since: Option<std::time::Instant>,
    stop_wanted: Arc<AtomicBool>,
}

impl Pace {
    /// Asks the server to stop once the turn has ended.
    pub fn stop(&self) {
        self.stop_wanted.store(true, Ordering::Relaxed);
    }

    /// Says whether anyone has asked the server to stop.
    pub fn is_stopping(&self) -> bool {
        self.stop_wanted.load(Ordering::Relaxed)
    }

    /// Returns the flag with which another thread or a signal handler stops the server.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop_wanted.clone()
    }
}
