//! What reading a template had to guess or leave out.

use std::{
    collections::BTreeSet,
    fmt::Display,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Per template. A heavily modded world has thousands of unknown blocks.
const MAX_WARNINGS: usize = 100;

/// Says each thing once, with the template's path in front.
pub(crate) struct Warnings {
    template: PathBuf,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    said: BTreeSet<String>,
    said_always: BTreeSet<String>,
    pending: Vec<String>,
}

impl Warnings {
    pub fn new(template: &Path) -> Self {
        Self { template: template.to_owned(), log: Mutex::default() }
    }

    pub fn add(&self, message: impl Display) {
        let mut log = self.log();
        let message = match log.said.len() {
            ..MAX_WARNINGS => message.to_string(),
            MAX_WARNINGS if log.said.contains(&message.to_string()) => return,
            MAX_WARNINGS => format!("more than {MAX_WARNINGS} warnings; the rest are not shown"),
            _ => return,
        };
        if !log.said.contains(&message) {
            log.pending.push(format!("{}: {message}", self.template.display()));
            log.said.insert(message);
        }
    }

    /// For the few kinds of loss that a flood of unknown blocks must not hide.
    pub fn add_always(&self, message: impl Display) {
        let mut log = self.log();
        if log.said_always.insert(message.to_string()) {
            log.pending.push(format!("{}: {message}", self.template.display()));
        }
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.log().pending)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
