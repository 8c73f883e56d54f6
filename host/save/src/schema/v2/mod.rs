//! Format 2, which Mortar 1.1.0 writes. `tests/format2.txt` shows a row of each kind.

mod blocks;
mod entities;
mod events;
mod leases;
mod plugins;
mod worlds;

pub use self::{blocks::*, entities::*, events::*, leases::*, plugins::*, worlds::*};
pub use super::v1::{
    Account, Ban, BarColour, Behaviour, BlockChange, BlockHit, BlockPos, BlockState, Body, BossBar, ChunkPos, Clicked,
    Command, Damage, Death, Difficulty, Digging, Dimension, EntityId, Face, Field, FieldCosts, FieldJob, FieldTile,
    GameMode, Hand, Impact, Involved, LateDig, Manifest, MenuClick, Name, Obstacle, Owned, OwnerId, Parameter,
    ParameterKind, PluginField, PluginState, Projectile, Recovery, Scope, Section, Sidebar, Status, StatusEffect,
    Subscription, Timer, Vec3, WorldId, WrittenSections,
};
