//! Survival: crafting, smelting, drops and wear, hunger, beds, growing and natural spawning, in the worlds that it is on in.
//!
//! [`rules`] and [`files`] never call the host, so their tests run natively.

pub mod files;
pub mod rules;
mod server;

mortar_sdk::plugin!(server::Survival, files = "$CARGO_MANIFEST_DIR/../../plugins/Survival");
