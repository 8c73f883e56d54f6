//! What the host keeps for plugins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{EntityId, Event, OwnerId, Vec3, WorldId};

/// A row `plugin` holds all of a plugin but its store and its fields.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {
    pub manifest: Manifest,
    pub file: String,
    pub installed: Option<String>,
    pub status: Status,
    pub registrations: Registrations,
    pub bars: BTreeMap<String, BossBar>,
    pub sidebars: BTreeMap<EntityId, Sidebar>,
    pub timers: BTreeMap<String, Timer>,
    pub random: u64,
    pub inbox: Inbox,
    #[serde(default)]
    pub has_data_folder: bool,
    #[serde(default)]
    pub sent_out: Vec<(EntityId, WorldId, Vec3)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: String,
    pub version: String,
    pub data_folder: String,
    pub wanted_grants: Vec<String>,
    pub denies_on_failure: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Status {
    Running,
    DisabledByAdmin,
    DisabledByFaults,
    #[serde(rename = "Broken")]
    Waiting,
    Removed,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Registrations {
    pub commands: BTreeMap<String, Command>,
    pub aliases: BTreeMap<String, String>,
    pub suggestions: BTreeMap<String, Vec<String>>,
    pub topics: BTreeMap<Topic, Subscription>,
    pub named_events: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub path: String,
    pub help: String,
    pub parameters: Vec<Parameter>,
    pub repeat_last: u8,
    pub permission: Option<String>,
    pub needs_player: bool,
    pub reads_files: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    pub optional: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ParameterKind {
    Integer((i64, i64)),
    Number,
    Word,
    Suggested(String),
    Choice(Vec<String>),
    Rest,
    Player,
    Targets,
    Position,
    BlockPosition,
    Block,
    WorldName,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Topic {
    Ticks,
    Players,
    Spawns,
    Damages,
    Deaths,
    Removals,
    ProjectileHits,
    BlockChanges,
    BreakHook,
    PlaceHook,
    InteractHook,
    DamageHook,
    TargetHook,
    Swings,
    MenuClicks,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subscription {
    pub scope: Scope,
    pub priority: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Scope {
    Nothing,
    Owned,
    All,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossBar {
    pub title: String,
    pub progress: f32,
    pub colour: BarColour,
    pub viewers: Vec<EntityId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BarColour {
    Pink,
    Blue,
    Red,
    Green,
    Yellow,
    Purple,
    White,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sidebar {
    pub title: String,
    pub lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timer {
    pub due_tick: u64,
    pub period_ticks: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inbox {
    pub letters: Vec<QueuedEvent>,
    /// These are sums over the events, by sender.
    pub weights: BTreeMap<Option<OwnerId>, usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum QueuedEvent {
    World { event: Event, author: Option<OwnerId> },
    Named { name: String, source: OwnerId, json: String },
}

/// A row `plugin-state` holds one key of a plugin's store, and its value.
pub type PluginState = (OwnerId, String, ByteBuf);

/// A row `field` holds one of a plugin's distance fields, and its key.
pub type PluginField = (OwnerId, String, Field);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub costs: FieldCosts,
    pub latest: Option<FieldJob>,
    /// With the tick at which it is due.
    pub next: Option<(u64, FieldJob)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldCosts {
    /// The least and the greatest corner.
    pub area: [[i32; 3]; 2],
    /// The fingerprints of rows `field-tile`.
    pub tiles: Vec<u128>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldJob {
    pub costs: FieldCosts,
    pub goals: Vec<[i32; 3]>,
}

/// A row `field-tile` holds the costs of 16 x 4 x 16 cells.
pub type FieldTile = ByteBuf;
