//! Format 1, as Mortar 1.0.0 wrote it. Never change it.
//!
//! Development builds added the fields that have `#[serde(default)]`, and 1.0.0 passes over them.

mod entities;
mod events;
mod plugins;
mod worlds;

use std::borrow::Cow;

pub use self::{entities::*, events::*, plugins::*, worlds::*};

/// Format 1 does not say its data version. It is always that of Minecraft 1.21.11.
pub const DATA_VERSION: i32 = 4671;

/// An item, an entity kind or an effect goes by its name, with or without `minecraft:`.
pub type Name = Cow<'static, str>;
/// A block goes by text such as `minecraft:oak_log[axis=y]`.
pub type BlockState = String;
/// A point or a velocity is its x, y and z.
pub type Vec3 = [f64; 3];
/// An entity's id holds its slot and that slot's generation.
pub type EntityId = u64;
/// Worlds are numbered from 1, as they are made.
pub type WorldId = u32;
/// A plugin goes by the place of its record among the others.
pub type OwnerId = u16;
