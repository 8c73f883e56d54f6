//! Phase bosses: custom bosses that change in mid-fight, read from EliteMobs' files.
//!
//! [`rules`] is the mechanic and [`files`] reads its data folder; neither calls the host, so their tests run natively.
//! `server` joins them to Mortar.

pub mod files;
pub mod rules;
mod server;

mortar_sdk::plugin!(server::PhaseBosses, files = "$CARGO_MANIFEST_DIR/../../plugins/EliteMobs");
