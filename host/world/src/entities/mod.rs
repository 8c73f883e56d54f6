//! Entity storage: parallel arrays indexed by slot, with ids that are checked against the slot's generation.

mod activity;
mod appearance;
mod body;
mod brain;
mod columns;
mod edits;
mod grid;
mod nourishment;
mod player;
mod queries;
mod selector;
mod store;

pub use activity::{Activity, Digging, LateDig, Menu, MoveAllowance, Window};
pub use appearance::{Appearance, Skin};
pub use body::{Body, Details, Dropped, Entity, EntityId, Location, Projectile, Recovery, StatusEffect, Traits};
pub use brain::{Behaviour, Brain, Errand, Habits, Instincts};
pub use edits::MOST_STACKED;
pub use nourishment::Nourishment;
pub use player::{INVENTORY_SLOTS, Player, Task};
pub use selector::{Owned, Selector};
pub(crate) use store::Column;
pub use store::{Entities, Index};
