//! What the world reports, and what waits for consent.

use glam::DVec3;
use mortar_data::{BlockPos, BlockState, EntityKind, Face, GameMode, Hand, ItemStack, WorldId};
use serde::{Deserialize, Serialize};

use crate::{Alteration, EntityId, Location, OwnerId, Topic};

/// An event, with the plugins that it concerns.
#[derive(Clone, Debug, PartialEq)]
pub struct ReportedEvent {
    pub event: Event,
    pub involved: Involved,
}

/// The plugins that something concerns. They are worked out at once, since entities and worlds may be gone by delivery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Involved {
    /// The plugin that did it or asked for it.
    pub author: Option<OwnerId>,
    /// The owners of the world and of up to two entities.
    pub owners: [Option<OwnerId>; 3],
}

impl Involved {
    /// What concerns one plugin alone.
    pub fn only(owner: OwnerId) -> Self {
        Self { author: None, owners: [Some(owner), None, None] }
    }

    /// Whether a plugin is the author or one of the owners.
    pub fn includes(&self, owner: OwnerId) -> bool {
        self.author == Some(owner) || self.owners.contains(&Some(owner))
    }
}

/// Something that has happened, and that plugins can listen for.
#[derive(Clone, Debug, PartialEq, Serialize)]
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

impl Event {
    /// Whether only the plugin that it concerns is told, whatever the others subscribe to.
    pub fn is_private(&self) -> bool {
        use Event::{LeaseEnded, LeaseResumed, MenuClicked, UsedMenu};
        matches!(self, MenuClicked(_) | UsedMenu { .. } | LeaseResumed { .. } | LeaseEnded { .. })
    }
}

/// Something that happens only if the hooks allow it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Request {
    Damage(Damage),
    Break(BlockChange),
    Place(BlockChange),
    Alter(Alteration),
    Interact(Interaction),
    Use(ItemUse),
    Target { mob: EntityId, target: EntityId },
    Travel { player: EntityId, cause: String, to: Location },
    PickUp { player: EntityId, item: EntityId },
    Spawns { entities: Vec<EntityId>, cause: String },
    Blast { world: WorldId, position: DVec3, source: Option<EntityId>, blocks: Vec<BlockPos>, drop_chance: f64 },
    Loot(Loot),
}

impl Request {
    /// Returns the hook that decides it.
    pub fn topic(&self) -> Topic {
        match self {
            Self::Damage(_) => Topic::DamageHook,
            Self::Break(_) => Topic::BreakHook,
            Self::Place(_) => Topic::PlaceHook,
            Self::Alter(alteration) => alteration.topic(),
            Self::Interact(_) => Topic::InteractHook,
            Self::Use(_) => Topic::UseHook,
            Self::Target { .. } => Topic::TargetHook,
            Self::Travel { .. } => Topic::TravelHook,
            Self::PickUp { .. } => Topic::PickUpHook,
            Self::Spawns { .. } => Topic::SpawnHook,
            Self::Blast { .. } => Topic::ExplosionHook,
            Self::Loot(_) => Topic::LootHook,
        }
    }
}

/// A line of chat. `before` and `after` are markup, and `text` is not.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChatMessage {
    pub player: EntityId,
    pub before: String,
    pub text: String,
    pub after: String,
    /// Without these, everyone reads it.
    pub recipients: Option<Vec<EntityId>>,
}

/// A player's change of place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Movement {
    pub player: EntityId,
    pub from: Location,
    pub to: Location,
}

/// What a player has begun or ceased to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum PlayerChange {
    Sneaking(bool),
    Sprinting(bool),
    Flying(bool),
    HeldSlot(u8),
    GameMode(GameMode),
}

/// What a break or a death is about to drop.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Loot {
    pub world: WorldId,
    pub position: DVec3,
    pub source: LootSource,
    pub actor: Option<EntityId>,
    pub victim: Option<EntityId>,
    pub victims_owner: Option<OwnerId>,
    pub stacks: Vec<ItemStack>,
}

/// What loot comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LootSource {
    Block(BlockState),
    Death(EntityKind),
}

/// A hit, before armour and effects.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Damage {
    pub target: EntityId,
    pub amount: f64,
    pub cause: String,
    pub attacker: Option<EntityId>,
    /// What is added to the target's velocity if the hit lands.
    pub push: Option<DVec3>,
    /// Whether this is a player's own blow or shot, as opposed to a hit that only names them.
    pub is_players_own: bool,
    /// The weapon or bow that dealt it, if that is enchanted, or the potion. A request has it, and the event afterwards does not.
    pub weapon: Option<ItemStack>,
}

impl Damage {
    /// A hit with no push, that is not a player's own.
    pub fn new(target: EntityId, amount: f64, cause: &str, attacker: Option<EntityId>) -> Self {
        Self { target, amount, cause: cause.to_owned(), attacker, push: None, is_players_own: false, weapon: None }
    }
}

/// Who died, where, and of what.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Death {
    pub entity: EntityId,
    pub kind: EntityKind,
    pub world: WorldId,
    pub position: DVec3,
    pub cause: String,
    pub killer: Option<EntityId>,
}

/// A block that is to be broken or placed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BlockChange {
    pub world: WorldId,
    pub position: BlockPos,
    /// The block that goes, or the block that comes.
    pub block: BlockState,
    pub actor: Option<EntityId>,
}

/// A player's right click.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Interaction {
    pub player: EntityId,
    pub world: WorldId,
    pub target: Clicked,
    pub held: Option<ItemStack>,
}

/// A player's try to eat, throw, pour or light what a hand holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ItemUse {
    pub player: EntityId,
    pub world: WorldId,
    pub hand: Hand,
    pub target: Clicked,
    /// One of what the hand holds.
    pub item: ItemStack,
}

/// What a right click was aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Clicked {
    Block(BlockHit),
    Entity(EntityId),
    Air,
}

impl Clicked {
    /// The entity, if it was one.
    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }
}

/// A click on an item of a plugin's menu.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MenuClick {
    pub player: EntityId,
    pub key: String,
    pub slot: u8,
    pub is_right: bool,
    pub is_shifted: bool,
}

/// A projectile's hit on an entity or a block.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Impact {
    pub projectile: EntityId,
    pub shooter: Option<EntityId>,
    pub world: WorldId,
    pub position: DVec3,
    pub obstacle: Target,
}

/// What a projectile has hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Target {
    Entity(EntityId),
    Block(BlockPos),
}

impl Target {
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Entity(id) => Some(id),
            Self::Block(_) => None,
        }
    }
}

/// Where a block was clicked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockHit {
    pub position: BlockPos,
    pub face: Face,
    pub is_upper_half: bool,
}
