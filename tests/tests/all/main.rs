//! Every test of the whole server, in one binary because each one takes long to link.

mod architecture;
mod arrivals;
mod bench;
mod blocks;
mod chunks;
mod closed_land;
mod command_line;
mod commands;
mod console;
mod containment;
mod deploying;
mod drop_in;
mod examples;
mod export;
mod fields;
mod generated;
mod grants;
mod item_ledger;
mod items;
mod joining;
mod litter;
mod log_file;
mod mishaps;
mod modding;
mod plugin_api;
mod profile;
mod released;
mod replay;
mod saves;
mod secrets;
mod sockets;
mod threads;
mod trace;
mod transactions;
mod upgrade;
mod worlds;

mod dungeons;
mod eternal_td;
mod games;
mod games_on_closed_land;
mod games_on_lease;
mod lobby;
mod phase_bosses;
mod side_by_side;
mod siege;
mod survival;
mod terrain;
mod tourments;

/// The `mortar` program.
const MORTAR: &str = env!("CARGO_BIN_EXE_mortar-under-test");
