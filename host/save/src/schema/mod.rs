//! What the rows of a save hold, in each version of the format.
//!
//! These types are the format. They hold only strings, numbers, lists and each other, so that nothing in the simulation
//! can change a save by accident. The names of their fields and cases are stored; the names of the types are not.
//! Blocks, items, entity kinds and effects go by name, as of the save's data version.
//!
//! A released version is never edited. The current one re-exports the types that have not changed. To change one of
//! those, copy it into the current version with the types that hold it, and convert it in `upgrade.rs`.

mod upgrade;
pub mod v1;
pub mod v2;
