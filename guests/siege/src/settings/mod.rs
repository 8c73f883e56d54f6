//! `lethalbreed.json`: what can be set, and how the file is read and changed.

mod edit;
mod file;
mod key;
pub mod pages;
mod table;
mod unused;

use std::collections::BTreeMap;

pub use edit::with_value;
pub use file::{FILE, Reading, read, skim};
pub use key::Key;
pub use table::{KEYS, Settings};

const OBSIDIAN_HARDNESS: f64 = 50.0;

/// The values that differ from their defaults, by [`Key::field`]. This is the form that is stored.
pub type Changes = BTreeMap<String, f64>;

impl Settings {
    pub fn with(changes: &Changes) -> Self {
        let mut settings = Self::default();
        for key in KEYS {
            changes.get(key.field).into_iter().for_each(|&value| (key.set)(&mut settings, value));
        }
        settings
    }

    pub fn spares_obsidian(&self) -> bool {
        self.break_max_hardness < OBSIDIAN_HARDNESS
    }
}
