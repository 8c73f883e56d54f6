//! A mob spawn as its file describes it.

use mortar_sdk::{BlockPos, ItemStack, entities::Slot};
use serde::{Deserialize, Serialize};

use super::actions::Action;

pub const MOST_PER_PLACEMENT: u32 = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MobSpawn {
    pub room: Option<String>,
    pub positions: Vec<BlockPos>,
    pub spread: f64,
    /// The entry's own type and count. With waves, they serve only after a reload has changed the entry.
    pub foe: Foe,
    pub count: u32,
    /// An entry without `waves` has one. Those of a refused type are left out.
    pub waves: Vec<Wave>,
    /// 0 is no cap, here and in `max_simultaneous`.
    pub max_count: u32,
    pub max_simultaneous: u32,
    pub counts_whole_run: bool,
    pub outfit: Outfit,
    pub attributes: Attributes,
    pub randomize_data: bool,
    pub block_damage: bool,
    pub drop_vanilla_loot: bool,
    pub drop_experience: bool,
    pub boss_level: Option<u32>,
    pub death_recipients: Recipients,
    pub on_death: Vec<Action>,
    pub on_wave_cleared: Vec<Action>,
    pub on_cleared: Vec<Action>,
}

/// What appears: a boss if there is one to be had, and otherwise a mob.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub kind: Option<String>,
    pub boss: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    pub foe: Foe,
    pub count: u32,
    pub per_extra_player: f64,
    /// The delay counts from the previous wave's start, rather than from the defeat of all earlier ones.
    pub overlaps: bool,
    pub delay_ticks: u64,
    pub on_start: Vec<Action>,
    pub on_cleared: Vec<Action>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outfit {
    pub name: Option<String>,
    pub equipment: Vec<Gear>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gear {
    pub slot: Slot,
    pub item: ItemStack,
    pub drop_percent: f64,
}

/// What differs from the kind's usual values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    pub max_health: Option<f64>,
    pub attack_damage: Option<f64>,
    pub movement_speed: Option<f64>,
    pub follow_range: Option<f64>,
    pub scale: Option<f64>,
}

/// Whom a death's triggers run for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Recipients {
    #[default]
    KillerOrMembers,
    Killer,
    Members,
}

impl MobSpawn {
    /// How many mobs a wave has at each placement.
    pub fn scaled_count(&self, wave: &Wave, players: usize) -> u32 {
        let extra = (wave.per_extra_player * players.saturating_sub(1) as f64) as u32;
        let cap = if self.max_count == 0 { MOST_PER_PLACEMENT } else { self.max_count.min(MOST_PER_PLACEMENT) };
        (wave.count + extra).min(cap)
    }
}

impl Foe {
    pub fn is_something(&self) -> bool {
        self.kind.is_some() || self.boss.is_some()
    }
}
