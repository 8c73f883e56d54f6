//! What the host keeps for plugins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    BossBar, Command, EntityId, Event, Manifest, Name, OwnerId, Sidebar, Status, Subscription, Timer, Vec3, WorldId,
};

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
    pub name_tags: BTreeMap<EntityId, NameTag>,
    pub tab_lists: BTreeMap<EntityId, TabList>,
    pub permissions: BTreeMap<EntityId, Vec<String>>,
    pub exchanges: Exchanges,
    pub timers: BTreeMap<String, Timer>,
    pub random: u64,
    pub inbox: Vec<QueuedEvent>,
    pub has_data_folder: bool,
    /// These are the fingerprints of the data files that its own file carries, by path.
    pub carried: Option<BTreeMap<String, String>>,
    pub sent_out: Vec<(EntityId, WorldId, Vec3)>,
    pub breakdown: Option<Breakdown>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breakdown {
    pub reason: String,
    pub fault_count: u64,
    pub last_fault: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Registrations {
    pub commands: BTreeMap<String, Command>,
    pub aliases: BTreeMap<String, String>,
    pub suggestions: BTreeMap<String, Vec<String>>,
    /// Each topic has the name that the WIT gives it.
    pub topics: BTreeMap<Name, Vec<Subscription>>,
    pub named_events: Vec<String>,
    pub provided: Vec<String>,
    pub secrets: BTreeMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NameTag {
    pub prefix: String,
    pub suffix: String,
    pub colour: Option<String>,
    pub hidden: bool,
    pub list_name: Option<String>,
    pub order: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TabList {
    pub header: String,
    pub footer: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exchanges {
    pub awaited: BTreeMap<u64, Awaited>,
    pub sent: u64,
    pub http_paid_at_tick: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Awaited {
    /// This is the name of a plugin and that of a request, unless a web server was asked.
    pub provider: Option<(String, String)>,
    pub context: String,
    pub due_tick: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum QueuedEvent {
    World { event: Event, author: Option<OwnerId>, is_owned: bool },
    Named { name: String, source: OwnerId, json: String },
    Request { id: u64, sender: OwnerId, json: String },
    Reply { id: u64, asked: Awaited, answer: Result<String, NoAnswer> },
    Response { id: u64, context: String, response: Result<HttpResponse, String> },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum NoAnswer {
    Refused(String),
    Unavailable(String),
    Faulted(String),
    TimedOut(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HttpResponse {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
}
