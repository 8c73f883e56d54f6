//! The events that wait in plugins' inboxes, and the requests that wait for their hooks.

use serde::{Deserialize, Serialize};

use super::{BlockPos, BlockState, EntityId, ItemStack, Name, OwnerId, Vec3, WorldId};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Joined { player: EntityId },
    Left { player: EntityId, name: String },
    Respawned { player: EntityId },
    ChangedWorld { player: EntityId, from: WorldId, to: WorldId },
    Swung { player: EntityId },
    Spawned { entity: EntityId, parent: Option<EntityId> },
    Damaged { hit: Damage, dealt: Option<f64> },
    Died(Death),
    Removed { entity: EntityId },
    Hit(Impact),
    Broke { change: BlockChange, done: bool },
    Placed { change: BlockChange, done: bool },
    MenuClicked(MenuClick),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Request {
    Damage(Damage),
    Break(BlockChange),
    Place(BlockChange),
    Interact(Interaction),
    Target { mob: EntityId, target: EntityId },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Involved {
    pub author: Option<OwnerId>,
    pub owners: [Option<OwnerId>; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub target: EntityId,
    pub amount: f64,
    pub cause: String,
    pub attacker: Option<EntityId>,
    pub push: Option<Vec3>,
    pub is_players_own: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Death {
    pub entity: EntityId,
    pub kind: Name,
    pub world: WorldId,
    pub position: Vec3,
    pub cause: String,
    pub killer: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockChange {
    pub world: WorldId,
    pub position: BlockPos,
    pub block: BlockState,
    pub actor: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interaction {
    pub player: EntityId,
    pub world: WorldId,
    pub target: Clicked,
    pub held: Option<ItemStack>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Clicked {
    Block(BlockHit),
    Entity(EntityId),
    Air,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockHit {
    pub position: BlockPos,
    pub face: Face,
    pub is_upper_half: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Face {
    Down,
    Up,
    North,
    South,
    West,
    East,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuClick {
    pub player: EntityId,
    pub key: String,
    pub slot: u8,
    pub is_right: bool,
    pub is_shifted: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub projectile: EntityId,
    pub shooter: Option<EntityId>,
    pub world: WorldId,
    pub position: Vec3,
    pub obstacle: Obstacle,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Obstacle {
    Entity(EntityId),
    Block(BlockPos),
}
