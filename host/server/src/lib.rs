//! The tick loop, commands, the console, recordings and the web page.
//!
//! [`Server`] is the whole game behind a narrow door: inputs go in and [`Line`]s come out. `mortar run`, `sim`, `check`,
//! `replay` and the tests differ only in where the inputs come from.

mod access_files;
mod admin;
mod backups;
mod brake;
mod bundle;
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
mod server;
mod settings;
mod startup;
pub mod subcommands;
pub mod terminal;
mod world_files;

pub use commands::reserved_words;
pub use line::{Line, Outcome};
pub use server::{Server, TICKS_PER_SECOND};
pub use startup::{Mode, Options, shared_compiler, solver_choice};
pub use subcommands::init::write_server_folder;
