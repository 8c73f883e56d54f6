//! Readers for the two kinds of data file. They make no host calls.

pub mod config_file;
pub mod level_file;

pub use mortar_sdk::config::quoted;
