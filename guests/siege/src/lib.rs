//! Siege: a zombie horde that digs, climbs and fills its way to players and villagers.
//!
//! [`rules`] is the game and [`settings`] reads its file; neither calls the host, so their tests run natively. `server`
//! joins them to Mortar.

pub mod rules;
mod server;
pub mod settings;

mortar_sdk::plugin!(server::Siege, files = "$CARGO_MANIFEST_DIR/../../plugins/Siege");
