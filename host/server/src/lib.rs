//! The tick loop, commands, the console, recordings and the web page.
//!
//! [`Server`] is the whole game. Inputs go in and [`Line`]s come out. `mortar run`, `sim`, `check`,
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
mod exports;
mod land_ahead;
mod line;
mod machine;
mod markup;
mod open_files;
mod outside;
mod pace;
mod plugin_files;
mod profile;
mod server;
mod settings;
pub mod subcommands;
pub mod terminal;
mod transcript;
mod world_files;

pub use commands::reserved_words;
pub use line::{Line, Outcome};
pub use machine::{seed_compile_cache, shared_compiler, solver_choice};
pub use server::{Mode, Options, Server, TICKS_PER_SECOND};
pub use subcommands::init::write_server_folder;
