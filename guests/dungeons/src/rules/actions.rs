//! What a trigger can do, and the criteria that it can depend on.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::geometry::Area;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Happens once for each of the trigger's players.
    Personal(Personal),
    SpawnMobs(String),
    ClearRoom(String),
    LootChest(ChestTrigger),
    /// Fills a box, which is given in the template's coordinates.
    Fill(Area, String),
    Complete,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Personal {
    Message(String),
    Title { text: String, subtitle: String },
    Sound { sound: String, volume: f32, pitch: f32 },
    Particles { kind: String, count: u32 },
    Command(String),
    Event(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChestTrigger {
    pub chest: String,
    pub mode: TriggerMode,
    pub delay_ticks: u64,
    pub sound: Option<String>,
    pub particle: Option<String>,
    pub message: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TriggerMode {
    Once,
    Repeatable,
    Conditional(Vec<Criterion>),
}

/// A comparison such as `dungeon_mobs_alive == 0`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub fact: Fact,
    /// These say whether it holds when the fact is below, at and above `value`.
    pub holds_when: [bool; 3],
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fact {
    /// Counts the living mobs of the run, or of one entry.
    MobsAlive(Option<String>),
    RoomCleared(String),
    Members,
    OfPlugin {
        plugin: String,
        key: String,
    },
}

impl ChestTrigger {
    /// Makes the trigger of a chest that is there from the start.
    pub fn silent(chest: &str) -> Self {
        Self {
            chest: chest.to_owned(),
            mode: TriggerMode::Once,
            delay_ticks: 0,
            sound: None,
            particle: None,
            message: None,
        }
    }
}

impl Criterion {
    /// Longer spellings come first, since `<=` also contains `<` and `=`.
    pub const OPERATORS: [(&str, [bool; 3]); 7] = [
        ("==", [false, true, false]),
        ("!=", [true, false, true]),
        ("<=", [true, true, false]),
        (">=", [false, true, true]),
        ("<", [true, false, false]),
        (">", [false, false, true]),
        ("=", [false, true, false]),
    ];

    pub fn holds(&self, actual: f64) -> bool {
        let [below, at, above] = self.holds_when;
        match actual.partial_cmp(&self.value) {
            Some(Ordering::Less) => below,
            Some(Ordering::Equal) => at,
            Some(Ordering::Greater) => above,
            None => false,
        }
    }
}
