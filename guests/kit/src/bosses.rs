//! What other plugins can ask of `phase-bosses`.

use mortar_sdk::{prelude::*, requests::Request};
use serde::{Deserialize, Serialize};

pub const PLUGIN: &str = "phase-bosses";

/// Asks for a boss that has no timeout, and that comes back if it falls into the void.
#[derive(Serialize, Deserialize)]
pub struct SpawnBoss {
    pub file: String,
    pub world: WorldId,
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub level: Option<f64>,
    pub audience: Option<Audience>,
}

#[derive(Serialize, Deserialize)]
pub struct Spawned {
    pub boss: u64,
    pub entity: EntityId,
    /// These came with it. Their `boss:summon` events come before this answer.
    pub followers: Vec<EntityId>,
}

/// Asks for a boss to be taken away, with its reinforcements and its mount.
#[derive(Serialize, Deserialize)]
pub struct RemoveBoss {
    pub boss: u64,
}

/// A plugin's fact that lists players by name. It is read for each message, since they come and go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audience {
    pub plugin: String,
    pub fact: String,
}

impl Request for SpawnBoss {
    const PLUGIN: &str = PLUGIN;
    const NAME: &str = "spawn";
    const TIMEOUT_TICKS: u32 = 200;
    type Answer = Spawned;
}

impl Request for RemoveBoss {
    const PLUGIN: &str = PLUGIN;
    const NAME: &str = "remove";
    type Answer = ();
}

impl Audience {
    pub fn players(&self) -> Vec<EntityId> {
        let names: Vec<String> = messaging::fact(&self.plugin, &self.fact).unwrap_or_default();
        names.iter().filter_map(|name| players::find(name)).collect()
    }
}
