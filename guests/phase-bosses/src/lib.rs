//! Phase bosses: custom bosses that change in mid-fight, read from EliteMobs' files.
//!
//! [`rules`] is the mechanic, and [`files`] reads its data folder. That compiles EliteScript to the plain data of
//! [`script`], as [`powers`] does the built-in powers, and [`engine`] plays it. None of these calls the host, so their
//! tests run natively. `server` joins them to Mortar.

pub mod engine;
pub mod files;
pub mod powers;
pub mod rules;
pub mod script;
mod server;

mortar_sdk::plugin!(server::PhaseBosses, files = "$CARGO_MANIFEST_DIR/../../plugins/EliteMobs");
