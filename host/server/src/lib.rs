//! The `mortar` program: the tick loop, the console, game clients, saves and recordings.
//!
//! [`Server`] is the whole game behind a narrow door: inputs go in and [`Line`]s come out. `mortar run`, `sim`, `check`,
//! `replay` and the tests differ only in where the inputs come from.

mod access_files;
mod admin;
mod backups;
mod brake;
mod bundle;
pub mod cli;
mod clients;
mod closed_chunks;
mod commands;
mod console;
mod line;
mod markup;
mod open_files;
mod outside;
mod plugin_files;
mod plugin_needs;
mod profile;
mod progress;
mod server;
mod settings;
mod startup;
mod world_files;

pub use line::{Line, Outcome};
pub use server::Server;
pub use startup::{Mode, Options, shared_compiler};
