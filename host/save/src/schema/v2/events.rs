//! The events that wait in plugins' inboxes, and the requests that wait for their hooks.

use serde::{Deserialize, Serialize};

use super::{
    Alteration, BlockChange, BlockPos, BlockState, Clicked, Damage, Death, EntityId, GameMode, Hand, Impact, ItemStack,
    MenuClick, Name, OwnerId, Vec3, WorldId,
};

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
    Chatted(ChatMessage),
    Moved(Vec<Movement>),
    Teleported(Movement),
    Stepped { player: EntityId, world: WorldId, plate: BlockPos },
    Changed { player: EntityId, change: PlayerChange },
    Departed { player: EntityId, key: String, name: String, place: Location },
    UsedContainer { player: EntityId, world: WorldId, position: BlockPos, is_open: bool },
    UsedMenu { player: EntityId, key: String, is_open: bool },
    Dropped { player: EntityId, entity: EntityId, stack: ItemStack },
    PickedUp { player: EntityId, stack: ItemStack },
    UsedItem { player: EntityId, hand: Hand, stack: ItemStack },
    LeaseResumed { player: EntityId, key: String },
    LeaseEnded { key: String },
    PluginChanged { name: String, is_running: bool },
    WorldChanged { world: WorldId, name: String, exists: bool },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Request {
    Damage(Damage),
    DamageByWeapon { hit: Damage, weapon: ItemStack },
    Break(BlockChange),
    Place(BlockChange),
    Alter(Alteration),
    Interact(Interaction),
    Use(ItemUse),
    Target { mob: EntityId, target: EntityId },
    Travel { player: EntityId, cause: String, to: Location },
    PickUp { player: EntityId, item: EntityId },
    Spawns { entities: Vec<EntityId>, cause: String },
    Blast { world: WorldId, position: Vec3, source: Option<EntityId>, blocks: Vec<BlockPos>, drop_chance: f64 },
    Loot(Loot),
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
pub struct ItemUse {
    pub player: EntityId,
    pub world: WorldId,
    pub hand: Hand,
    pub target: Clicked,
    pub item: ItemStack,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Location {
    pub world: WorldId,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChatMessage {
    pub player: EntityId,
    pub before: String,
    pub text: String,
    pub after: String,
    pub recipients: Option<Vec<EntityId>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    pub player: EntityId,
    pub from: Location,
    pub to: Location,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum PlayerChange {
    Sneaking(bool),
    Sprinting(bool),
    Flying(bool),
    HeldSlot(u8),
    GameMode(GameMode),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loot {
    pub world: WorldId,
    pub position: Vec3,
    pub source: LootSource,
    pub actor: Option<EntityId>,
    pub victim: Option<EntityId>,
    pub victims_owner: Option<OwnerId>,
    pub stacks: Vec<ItemStack>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LootSource {
    Block(BlockState),
    Death(Name),
}
