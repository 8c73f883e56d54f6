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

#[derive(Clone, Default)]
pub struct Brake {
    running_since: Arc<Mutex<Option<Instant>>>,
    is_pulled: Arc<AtomicBool>,
}

impl Brake {
    /// For a line from a person, as soon as it arrives.
    pub fn hear(&self, line: &str) {
        let line = line.trim().trim_start_matches('/').to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        if matches!(words[..], ["stop"] | ["tick", "freeze"] | ["tick", "sprint" | "step", "stop"]) {
            self.is_pulled.store(true, Ordering::Relaxed);
        }
    }

    /// For a line that may be part of a script.
    pub fn hear_if_late(&self, line: &str) {
        if locked(&self.running_since).is_some_and(|since| since.elapsed() > WRITTEN_TOGETHER) {
            self.hear(line);
        }
    }

    pub fn is_pulled(&self) -> bool {
        self.is_pulled.load(Ordering::Relaxed)
    }

    /// The line that pulled it has had its turn.
    pub fn release(&self) {
        self.is_pulled.store(false, Ordering::Relaxed);
    }

    pub fn set_running_since(&self, since: Option<Instant>) {
        *locked(&self.running_since) = since;
    }
}
