//! Entity storage: parallel arrays indexed by slot, with ids that are checked against the slot's generation.

mod body;
mod grid;
mod store;

pub use body::{Body, Details, Entity, EntityId, Projectile, StatusEffect, Traits};
pub(crate) use store::Column;
pub use store::{Entities, Index};
