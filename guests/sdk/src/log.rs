//! Lines for the admin, under the plugin's name. They survive a fault.

use std::fmt::Display;

use crate::bindings::mortar::plugin::log::{Level, write};

/// Shown only when `server.yml` has `debug-log: true`.
pub fn debug(text: impl Display) {
    write(Level::Debug, &text.to_string());
}

pub fn info(text: impl Display) {
    write(Level::Info, &text.to_string());
}

pub fn warn(text: impl Display) {
    write(Level::Warn, &text.to_string());
}

pub fn error(text: impl Display) {
    write(Level::Error, &text.to_string());
}
