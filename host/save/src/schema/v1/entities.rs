//! Entities, players and their accounts.

use serde::{Deserialize, Serialize};

use super::{BlockPos, BlockState, EntityId, Name, OwnerId, Vec3, WorldId};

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
pub struct Account {
    pub uuid: Option<String>,
    pub is_operator: bool,
    pub is_whitelisted: bool,
    pub ban: Option<Ban>,
    pub permissions: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ban {
    pub reason: String,
    /// In seconds since 1970.
    pub expires: Option<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    pub body: Body,
    pub details: Option<Box<Details>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub kind: Name,
    pub world: WorldId,
    pub owner: Option<OwnerId>,
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub health: f64,
    pub max_health: f64,
    pub scale: f32,
    pub fall_distance: f32,
    /// From the lowest bit: physics, gravity, invulnerable, invisible, glowing, silent, name visible, jostles.
    pub traits: u16,
    pub on_ground: bool,
    pub dormant: bool,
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
    pub vehicle: Option<EntityId>,
    pub viewers: Option<Vec<EntityId>>,
    pub mind: Option<Mind>,
    pub recovery: Recovery,
    pub burns_until_tick: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemStack {
    pub item: Name,
    pub count: u8,
    pub name: Option<String>,
    pub lore: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusEffect {
    pub effect: Name,
    pub amplifier: u8,
    pub ends_at_tick: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    pub shooter: Option<EntityId>,
    pub damage: f64,
    pub gravity: f64,
    pub expires_at_tick: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dropped {
    pub stack: ItemStack,
    pub free_at_tick: u64,
    pub gone_at_tick: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    pub deals_at_tick: u64,
    pub takes_at_tick: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    pub behaviour: Behaviour,
    pub target: Option<EntityId>,
    pub denied: Vec<EntityId>,
    pub route: Vec<Vec3>,
    pub next_search_tick: u64,
    pub next_shot_tick: u64,
    pub next_summons_tick: u64,
    pub blasts_at_tick: Option<u64>,
    pub drowns_at_tick: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    /// From the lowest bit: hunts, moves, attacks, multiplies, breaks blocks.
    pub habits: u8,
    pub speed: f64,
    pub damage: f64,
    pub range: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub game_mode: GameMode,
    pub inventory: Vec<Option<ItemStack>>,
    pub held_slot: usize,
    pub uuid: Option<String>,
    pub activity: Activity,
    pub task: Option<Task>,
    pub last_attack_tick: Option<u64>,
    pub died_at_tick: Option<u64>,
    pub experience_points: u32,
    #[serde(default)]
    pub littered_until_tick: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum GameMode {
    #[serde(rename = "survival")]
    Survival,
    #[serde(rename = "creative")]
    Creative,
    #[serde(rename = "adventure")]
    Adventure,
    #[serde(rename = "spectator")]
    Spectator,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activity {
    pub is_sneaking: bool,
    pub is_sprinting: bool,
    pub is_flying: bool,
    #[serde(default)]
    pub is_gliding: bool,
    pub may_fly: bool,
    pub using: Option<(Hand, u64)>,
    pub window: Option<Window>,
    pub cursor: Option<ItemStack>,
    pub dragged_slots: Vec<usize>,
    pub digging: Option<Digging>,
    #[serde(default)]
    pub late_digs: Vec<LateDig>,
    #[serde(default)]
    pub last_dig: Option<(BlockPos, u64)>,
    #[serde(default)]
    pub loading_until: u64,
    pub pace: Pace,
    pub last_click: Option<(u64, bool)>,
    pub last_blow: Option<(EntityId, u64)>,
    pub last_swing: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Hand {
    Main,
    Off,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Window {
    Chest(BlockPos),
    Menu(Menu),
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
pub struct Digging {
    pub world: WorldId,
    pub position: BlockPos,
    pub since: u64,
    pub shown_stage: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateDig {
    pub position: BlockPos,
    pub block: BlockState,
    pub due: u64,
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
    #[serde(default)]
    pub since_footstep: f64,
    #[serde(default)]
    pub glide_debt: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Task {
    Walk(Vec3),
    Fight(Selector),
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
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Owned {
    ByNobody,
    By(OwnerId),
}
