//! What the host keeps for plugins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BossBar, EntityId, Manifest, QueuedEvent, Registrations, Sidebar, Status, Timer, Vec3, WorldId};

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
    pub inbox: Vec<QueuedEvent>,
    pub has_data_folder: bool,
    pub sent_out: Vec<(EntityId, WorldId, Vec3)>,
}
