//! Entity storage: parallel arrays indexed by slot, with ids that are checked against the slot's generation.

mod activity;
mod body;
mod columns;
mod edits;
mod grid;
mod mind;
mod player;
mod queries;
mod selector;
mod store;

pub use activity::{Activity, Digging, LateDig, Menu, Pace, Window};
pub use body::{Body, Details, Dropped, Entity, EntityId, Projectile, Recovery, StatusEffect, Traits};
pub use edits::MOST_STACKED;
pub use mind::{Behaviour, Habits, Mind};
pub use player::{INVENTORY_SLOTS, Player, Task};
pub use selector::{Owned, Selector};
pub(crate) use store::Column;
pub use store::{Entities, Index};
