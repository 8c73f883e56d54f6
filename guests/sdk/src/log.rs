//! Lines for the admin, under the plugin's name. They survive a fault.

use std::fmt::Display;

use crate::bindings::mortar::plugin::log::{Level, write};

/// Logs a line that is shown only when `server.yml` has `debug-log: true`.
pub fn debug(text: impl Display) {
    write(Level::Debug, &text.to_string());
}

/// Logs a line about the plugin's ordinary work.
pub fn info(text: impl Display) {
    write(Level::Info, &text.to_string());
}

/// Logs a warning. `mortar check` lists those that are logged while the plugin starts.
pub fn warn(text: impl Display) {
    write(Level::Warn, &text.to_string());
}

/// Logs an error. One that is logged while the plugin starts makes `mortar check` fail.
pub fn error(text: impl Display) {
    write(Level::Error, &text.to_string());
}

/// Logs a line, as [`log::info`](crate::log::info) does. With `#[macro_use] extern crate mortar_sdk;` it takes the place of Rust's own, which
/// prints nothing in a plugin.
#[macro_export]
macro_rules! println {
    () => { $crate::log::info("") };
    ($($format:tt)*) => { $crate::log::info(::std::format_args!($($format)*)) };
}

/// Logs a warning, as [`log::warn`](crate::log::warn) does. It takes the place of Rust's own as [`println!`] does.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::log::warn("") };
    ($($format:tt)*) => { $crate::log::warn(::std::format_args!($($format)*)) };
}
