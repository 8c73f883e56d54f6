//! Entity storage: columns indexed by slot, with ids that are checked against the slot's generation.

mod activity;
mod appearance;
mod bodies;
mod body;
mod brain;
mod columns;
mod edits;
mod grid;
mod motion;
mod nourishment;
pub(crate) mod pages;
mod player;
mod queries;
mod runs;
mod selector;
mod store;
#[cfg(test)]
mod tests;

pub use activity::{Activity, Digging, LateDig, Menu, MoveAllowance, Window};
pub use appearance::{Appearance, Skin};
pub use body::{Body, Details, Dropped, Entity, EntityId, Location, Projectile, Recovery, StatusEffect, Traits};
pub use brain::{Behaviour, Brain, Errand, Habits, Instincts};
pub(crate) use columns::Column;
pub use edits::MOST_STACKED;
pub use grid::Grid;
pub use motion::{move_bodies, scan_batches};
pub use nourishment::Nourishment;
pub use player::{INVENTORY_SLOTS, Player, Task};
pub use runs::Runs;
pub use selector::{Owned, Selector};
pub use store::{Entities, Index, Row};
