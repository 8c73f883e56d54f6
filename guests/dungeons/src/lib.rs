//! Dungeons: a party enters a copy of its own, clears rooms, opens chests and leaves.
//!
//! [`rules`] is the game and [`files`] reads its definitions; neither calls the host, so their tests run natively.
//! `server` joins them to Mortar.

pub mod files;
pub mod rules;
mod server;

mortar_sdk::plugin!(server::Dungeons, files = "$CARGO_MANIFEST_DIR/../../plugins/Dungeons");
