//! Entities, players and the items that they hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Account, Behaviour, BlockPos, BlockState, Body, Digging, EntityId, GameMode, Hand, LateDig, Location, LooseBlock,
    Name, Owned, OwnerId, Projectile, Recovery, StatusEffect, Vec3, WorldId,
};

/// A row `entities` holds up to 128 slots.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntityPage {
    pub number: u32,
    pub slots: Vec<EntitySlot>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntitySlot {
    pub generation: u32,
    pub entity: Option<Entity>,
    pub numbers: Vec<(usize, f64)>,
}

/// A row `person` holds all that is kept under a name.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub name: String,
    pub account: Option<Account>,
    pub offline: Option<Entity>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    pub body: Body,
    pub details: Option<Box<Details>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Details {
    pub name: Option<String>,
    pub equipment: [Option<ItemStack>; 6],
    pub effects: Vec<StatusEffect>,
    pub projectile: Option<Projectile>,
    pub player: Option<Player>,
    pub dropped: Option<Dropped>,
    pub loose_block: Option<LooseBlock>,
    pub vehicle: Option<EntityId>,
    pub viewers: Option<Vec<EntityId>>,
    pub mind: Option<Mind>,
    pub recovery: Recovery,
    pub burns_until_tick: Option<u64>,
    pub absorption: f64,
    pub lost_air: u16,
    pub appearance: Option<Appearance>,
    pub attributes: Vec<(Name, f64)>,
    pub tags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    pub behaviour: Behaviour,
    /// From the lowest bit: wanders, needs sight, hits back, afflicts, flees, defends, leaves on Peaceful.
    pub instincts: u8,
    pub target: Option<EntityId>,
    pub forgets_at_tick: Option<u64>,
    pub denied: Vec<EntityId>,
    pub route: Vec<Vec3>,
    pub is_way_clear: bool,
    pub next_search_tick: u64,
    pub next_shot_tick: u64,
    pub next_summons_tick: u64,
    pub blasts_at_tick: Option<u64>,
    pub drowns_at_tick: Option<u64>,
    pub errand: Option<Errand>,
    pub home: Option<Vec3>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Errand {
    pub heading: Vec3,
    pub ends_at_tick: u64,
    pub is_escape: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Appearance {
    Skin(Skin),
    Item(ItemStack),
    Block(BlockState),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skin {
    pub value: String,
    pub signature: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemStack {
    pub item: Name,
    pub count: u8,
    /// The name and the lore are markup. Those that were given as text components are in `components`.
    pub name: Option<String>,
    pub lore: Vec<String>,
    /// Each is SNBT, by its name. One without a value is taken off the item.
    pub components: BTreeMap<Name, Option<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dropped {
    pub stack: ItemStack,
    pub free_at_tick: u64,
    pub gone_at_tick: u64,
    pub is_thrown: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub key: String,
    pub game_mode: GameMode,
    pub inventory: Vec<Option<ItemStack>>,
    pub held_slot: usize,
    pub uuid: Option<String>,
    pub activity: Activity,
    pub task: Option<Task>,
    pub last_attack_tick: Option<u64>,
    pub died_at_tick: Option<u64>,
    pub experience_points: u32,
    pub nourishment: Nourishment,
    pub littered_until_tick: Option<u64>,
    pub respawns_at: Option<Location>,
    pub spawn_point: Option<Location>,
    /// These are the mode that a world gave, and the player's own.
    pub world_mode: Option<(GameMode, GameMode)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nourishment {
    pub food: u8,
    pub saturation: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Task {
    Walk(Vec3),
    Fight(Selector),
    Mine { block: BlockPos, progress: f64 },
    Collect(BlockPos),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Selector {
    pub id: Option<EntityId>,
    pub kind: Option<Name>,
    pub excluded_kinds: Vec<Name>,
    pub owner: Option<Owned>,
    pub world: Option<WorldId>,
    pub limit: Option<usize>,
    pub among: Option<Vec<EntityId>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activity {
    pub is_sneaking: bool,
    pub is_sprinting: bool,
    pub is_flying: bool,
    pub is_gliding: bool,
    pub is_on_soul_block: bool,
    pub may_fly: bool,
    pub using: Option<(Hand, u64)>,
    pub meal: Option<ItemStack>,
    pub bed: Option<BlockPos>,
    pub harmed_until_tick: u64,
    pub window: Option<Window>,
    pub cursor: Option<ItemStack>,
    pub grid: Vec<Option<ItemStack>>,
    pub dragged_slots: Vec<usize>,
    pub sign: Option<(BlockPos, bool)>,
    pub digging: Option<Digging>,
    pub late_digs: Vec<LateDig>,
    pub last_dig: Option<(BlockPos, u64)>,
    pub loading_until: u64,
    pub pace: Pace,
    pub last_click: Option<(u64, bool)>,
    pub last_blow: Option<(EntityId, u64)>,
    pub last_swing: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Window {
    Chest(BlockPos),
    Menu(Menu),
    DoubleChest { upper: BlockPos, lower: BlockPos },
    Table(BlockPos),
    Furnace(BlockPos),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    pub owner: OwnerId,
    pub key: String,
    pub title: String,
    pub items: Vec<Option<ItemStack>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub debt: f64,
    pub paid_until: u64,
    pub risen: f64,
    pub moves_hovering: u32,
    pub free_distance: f64,
    pub free_rise: f64,
    pub since_footstep: f64,
    pub glide_debt: f64,
}
