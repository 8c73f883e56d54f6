//! Every test of the whole server, in one binary because each one takes long to link.

mod command_line;
mod console;
mod worlds;

mod eternal_td;

/// The `mortar` program.
const MORTAR: &str = env!("CARGO_BIN_EXE_mortar-under-test");
