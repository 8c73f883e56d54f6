//! The lobby: a safe world where game clients arrive, and choose among the games that have announced themselves.
//!
//! It borrows nobody, and its world is the server's own. So every game can take a player from there as from anywhere,
//! and sends them back there when it is over.
//!
//! [`settings`], [`layout`] and [`listings`] never call the host, so their tests run natively.

pub mod layout;
pub mod listings;
mod server;
pub mod settings;

mortar_sdk::plugin!(server::Lobby, files = "$CARGO_MANIFEST_DIR/../../plugins/Lobby");
