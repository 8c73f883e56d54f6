//! A dungeon as its file describes it. Entries refer to each other by id.

use std::collections::BTreeMap;

use mortar_sdk::BlockPos;
use serde::{Deserialize, Serialize};

use super::actions::{Action, Criterion};
use super::geometry::{Area, Facing, Shape, Spot};
use super::loot::LootRow;
use super::patrol::Patrol;
use super::spawns::{MobSpawn, Outfit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dungeon {
    pub name: String,
    pub description: String,
    pub shares_world: bool,
    pub dimension: String,
    pub max_alive_mobs: usize,
    pub min_players: usize,
    pub max_players: usize,
    pub rejoin_ticks: u64,
    pub exit_delay_ticks: u64,
    pub allow_building: bool,
    #[serde(default)]
    pub allow_friendly_fire: bool,
    pub ground: Ground,
    pub rooms: BTreeMap<String, Room>,
    pub mobs: BTreeMap<String, MobSpawn>,
    pub chests: BTreeMap<String, Chest>,
    pub npcs: BTreeMap<String, Npc>,
    pub listeners: Vec<Listener>,
    pub on_start: Vec<Action>,
    pub on_complete: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ground {
    Fixed { template: String, bounds: Area, spawn: Spot, shapes: Vec<(String, Shape)> },
    Generated(Generator),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generator {
    pub min_rooms: u32,
    pub max_rooms: u32,
    pub seed: Option<u64>,
    pub door_width: i32,
    pub door_height: i32,
    /// What fills the doors that lead nowhere.
    pub seal_block: Option<String>,
    pub templates: Vec<RoomTemplate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomTemplate {
    pub id: String,
    pub template: String,
    pub bounds: Area,
    pub role: Role,
    pub weight: u32,
    pub max_uses: Option<usize>,
    pub doors: Vec<Door>,
    pub markers: Vec<Marker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Start { spawn: Spot },
    Room,
    End,
}

/// The bottom middle block of an opening in an outer wall, and the way out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub at: BlockPos,
    pub facing: Facing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub kind: MarkerKind,
    pub id: String,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkerKind {
    Mob,
    Npc,
    Chest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// Of rooms entered together, the highest comes first.
    pub priority: i32,
    pub enter_once: bool,
    pub criteria: Vec<Criterion>,
    pub on_enter: Vec<Action>,
    pub on_leave: Vec<Action>,
    pub on_cleared: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chest {
    pub name: String,
    pub location: Option<Spot>,
    pub npc_anchor: Option<String>,
    pub is_manual: bool,
    pub loot: Vec<LootRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Npc {
    pub character: Character,
    pub location: Option<Spot>,
    pub group: Option<Group>,
    pub show_range: f64,
    #[serde(default)]
    pub patrol: Option<Patrol>,
}

/// An NPC's definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub kind: String,
    pub outfit: Outfit,
    pub on_click: Vec<Action>,
}

/// The players listed, and those who have the permission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub players: Vec<String>,
    pub permission: Option<String>,
}

/// Triggers for an event of any mob spawn, or of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listener {
    pub event: MobEvent,
    pub mob: Option<String>,
    pub triggers: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MobEvent {
    Death,
    Cleared,
}

impl MobEvent {
    pub const ALL: [Self; 2] = [Self::Death, Self::Cleared];

    /// Returns the name that files and other plugins use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Death => "on_dungeon_mob_death",
            Self::Cleared => "on_dungeon_mobs_cleared",
        }
    }
}

impl Dungeon {
    pub fn listeners_of<'a>(&'a self, event: MobEvent, mob: &'a str) -> impl Iterator<Item = &'a Action> {
        let hears = move |listener: &&Listener| {
            listener.event == event && listener.mob.as_ref().is_none_or(|wanted| wanted == mob)
        };
        self.listeners.iter().filter(hears).flat_map(|listener| &listener.triggers)
    }
}
