//! Lets other threads cut a sprint short, since their lines would otherwise wait for its end.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::outside::locked;

/// A line that comes this soon was written with the one that began the sprint, as in a script, and waits its turn.
const WRITTEN_TOGETHER: Duration = Duration::from_millis(100);

/// A handle with which another thread ends a sprint. Clones share one brake.
#[derive(Clone, Default)]
pub struct Brake {
    running_since: Arc<Mutex<Option<Instant>>>,
    is_pulled: Arc<AtomicBool>,
}

impl Brake {
    /// Pulls the brake if a person's line asks to stop. Call it as soon as the line arrives.
    pub fn hear(&self, line: &str) {
        let line = line.trim().trim_start_matches('/').to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        if matches!(words[..], ["stop"] | ["tick", "freeze"] | ["tick", "sprint" | "step", "stop"]) {
            self.is_pulled.store(true, Ordering::Relaxed);
        }
    }

    /// Does as [`hear`](Self::hear) does for a line that may be part of a script, unless it came with the sprint's own
    /// line.
    pub fn hear_if_late(&self, line: &str) {
        if locked(&self.running_since).is_some_and(|since| since.elapsed() > WRITTEN_TOGETHER) {
            self.hear(line);
        }
    }

    /// Says whether the sprint should end.
    pub fn is_pulled(&self) -> bool {
        self.is_pulled.load(Ordering::Relaxed)
    }

    /// Lets sprints run again, once the line that pulled the brake has had its turn.
    pub fn release(&self) {
        self.is_pulled.store(false, Ordering::Relaxed);
    }

    /// Notes when the present sprint began, or with `None` that it has ended.
    pub fn set_running_since(&self, since: Option<Instant>) {
        *locked(&self.running_since) = since;
    }
}
