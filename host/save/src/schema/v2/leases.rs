//! The players that plugins have borrowed.

use serde::{Deserialize, Serialize};

use super::{GameMode, ItemStack, Location, Name, Nourishment, OwnerId, StatusEffect};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lease {
    pub holder: OwnerId,
    pub kept: Belongings,
    pub wait_ticks: u32,
    pub ends_at_tick: Option<u64>,
    pub is_released: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Belongings {
    pub place: Option<Location>,
    pub items: Option<Carried>,
    pub game_mode: Option<GameMode>,
    /// This is the health, and its maximum.
    pub health: Option<(f64, f64)>,
    pub nourishment: Option<Nourishment>,
    pub experience_points: Option<u32>,
    /// The end of each is counted from the tick at which it is given back.
    pub effects: Option<Vec<StatusEffect>>,
    pub absorption: f64,
    /// These are base values, and the scale.
    pub attributes: Option<(Vec<(Name, f64)>, f32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carried {
    pub inventory: Vec<Option<ItemStack>>,
    pub equipment: [Option<ItemStack>; 6],
    pub cursor: Option<ItemStack>,
    pub grid: Vec<Option<ItemStack>>,
    pub held_slot: usize,
}
