//! Crafting: the result slot of a grid, the recipe book, and making things straight from an inventory.

mod book;
mod direct;
pub(crate) mod grid;
mod result_slot;

pub use self::direct::{craft, needs_table, tables_in_reach};
