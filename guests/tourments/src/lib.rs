//! Tourments: four scripted enemies, a hero who strikes and parries, and levels to meet them in.
//!
//! To learn how to script a mob, read in this order:
//! 1. [`rules::turn`]: what an enemy knows in a tick, and what it can do.
//! 2. [`rules::enemies::rat`]: the simplest state machine. The other three are beside it.
//! 3. `server/enemies.rs` and `server/acts.rs`: the host calls that give it a body.
//! 4. `server/fighting.rs`: the hook and the events that let it be hit.
//!
//! [`rules`] and [`files`] never call the host, so their tests run natively.

pub mod files;
pub mod rules;
mod server;

mortar_sdk::plugin!(server::Tourments, files = "$CARGO_MANIFEST_DIR/../../plugins/Tourments");
