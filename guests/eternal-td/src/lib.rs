//! EternalTD: tower defence, in a private world for each player.
//!
//! [`rules`] is the game, [`files`] reads its data folder and [`text`] words it; none of them calls the host, so their
//! tests run natively. `server` joins them to Mortar.

pub mod files;
pub mod rules;
mod server;
pub mod text;

mortar_sdk::plugin!(server::EternalTd, files = "$CARGO_MANIFEST_DIR/../../plugins/EternalTD");
