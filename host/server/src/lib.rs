//! The `mortar` program: the tick loop, the console, game clients, saves and recordings.
//!
//! [`Server`] is the whole game behind a narrow door: inputs go in and [`Line`]s come out. `mortar run`, `sim`, `check`,
//! `replay` and the tests differ only in where the inputs come from.

mod access_files;
mod admin;
pub mod cli;
mod clients;
mod commands;
mod console;
mod line;
mod markup;
mod outside;
mod plugin_files;
mod profile;
mod progress;
mod saves;
mod server;
mod settings;
mod startup;

pub use line::{Line, Outcome};
pub use server::Server;
pub use startup::{Mode, Options, shared_compiler};
