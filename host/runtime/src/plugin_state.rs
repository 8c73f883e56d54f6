//! What the host keeps for a plugin. It is all that a new instance needs, and all that a save holds of the plugin.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use mortar_data::{DVec3, Random, WorldId};
use mortar_nav::Field;
use mortar_world::{Digest, EntityId, Involved, OwnerId, Topic};
use serde::Serialize;

use crate::{
    bindings::mortar::plugin::subscriptions::Scope,
    exchanges::Exchanges,
    inbox::Inbox,
    table::Table,
    wit::{BossBar, Command, Manifest, NameTag, Sidebar, TabList},
};

/// The keys of a plugin's state start with this, so that state and facts can share one table and one limit.
pub(crate) const STATE_PREFIX: &str = "s:";
pub(crate) const FACT_PREFIX: &str = "f:";

/// All that is durable of one plugin.
pub struct PluginState {
    pub record: Record,
    pub(crate) store: Table,
    pub(crate) fields: BTreeMap<String, Field>,
}

/// All that is durable of a plugin, but for its store and its fields. The larger parts are shared, so that a
/// transaction or a save can keep them cheaply.
#[derive(Clone, Debug, Serialize)]
pub struct Record {
    pub manifest: Manifest,
    /// This is the name of the plugin's file in `plugins/`.
    pub file: String,
    /// This is the fingerprint of the file whose `install` last ran.
    pub installed: Option<String>,
    pub status: Status,
    pub registrations: Arc<Registrations>,
    pub bars: BTreeMap<String, Arc<BossBar>>,
    pub sidebars: BTreeMap<EntityId, Arc<Sidebar>>,
    pub name_tags: BTreeMap<EntityId, Arc<NameTag>>,
    pub tab_lists: BTreeMap<EntityId, Arc<TabList>>,
    /// The plugin gives each of these players these permissions.
    pub permissions: BTreeMap<EntityId, Arc<[String]>>,
    pub exchanges: Exchanges,
    pub timers: BTreeMap<String, Timer>,
    pub random: Random,
    pub inbox: Inbox,
    /// Once a plugin has had a data folder, one that is not there is missing rather than empty.
    pub has_data_folder: bool,
    /// These are the fingerprints of the data files that the plugin's file carries, by path. A save from 1.0.0 has none.
    pub carried: Option<Arc<BTreeMap<String, String>>>,
    /// These players stood at these places when they were sent out of the plugin's worlds, as it began to wait.
    pub sent_out: Vec<(EntityId, WorldId, DVec3)>,
    /// There is one while faults keep the plugin disabled, unless that began under 1.0.0.
    pub breakdown: Option<Breakdown>,
}

/// Why faults disabled a plugin. It is for the admin, and has no bearing on the game.
#[derive(Clone, Debug, Serialize)]
pub struct Breakdown {
    pub reason: String,
    pub fault_count: u64,
    pub last_fault: Option<String>,
}

impl Record {
    /// Drops all that is kept for a player only while they are online.
    pub(crate) fn forget_player(&mut self, player: EntityId) {
        self.sidebars.remove(&player);
        self.name_tags.remove(&player);
        self.tab_lists.remove(&player);
        self.permissions.remove(&player);
    }

    /// Stands in for a record that was lost, so that what its plugin made keeps an owner.
    pub fn placeholder(name: String) -> Self {
        let manifest = Manifest {
            data_folder: name.clone(),
            version: String::new(),
            wanted_grants: Vec::new(),
            denies_on_failure: false,
            name,
        };
        let file = format!("{}.wasm", manifest.name);
        Self { status: Status::Waiting, file, ..PluginState::new(manifest, 0).record }
    }
}

/// Whether a plugin runs, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Status {
    Running,
    DisabledByAdmin,
    DisabledByFaults,
    /// The plugin's file, its data folder or one of its worlds cannot be used. It goes on once they can.
    Waiting,
    /// It is unknown to admins: it never started, or was purged.
    Removed,
}

/// The commands, aliases and subscriptions that a plugin has registered.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Registrations {
    /// Commands are kept by their paths.
    pub commands: BTreeMap<String, Arc<Command>>,
    pub aliases: BTreeMap<String, String>,
    pub suggestions: BTreeMap<String, Arc<[String]>>,
    /// A hook has a subscription for each of its priorities, and an event has one.
    pub topics: BTreeMap<Topic, Vec<Subscription>>,
    pub named_events: BTreeSet<String>,
    /// The plugin answers requests of these names.
    pub provided: BTreeSet<String>,
    /// Of each of these commands, only this many parameters are no secret.
    pub secrets: BTreeMap<String, usize>,
}

impl Registrations {
    /// Lists what the plugin hears of and is asked about, for an admin.
    pub fn describe_subscriptions(&self) -> Vec<String> {
        let topics = self.topics.iter().filter(|(topic, _)| **topic != Topic::Start).map(|(topic, subscriptions)| {
            let is_owned = subscriptions.iter().all(|subscription| subscription.scope == Scope::Owned);
            format!("{topic:?}{}", if is_owned { " (its own)" } else { "" })
        });
        topics.chain(self.named_events.iter().chain(&self.provided).cloned()).collect()
    }
}

/// How much of a topic a plugin hears, and where its hook comes among the others.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Subscription {
    pub scope: Scope,
    pub priority: i32,
}

/// A timer is due once, or again after each period.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timer {
    pub due_tick: u64,
    pub period_ticks: Option<u64>,
}

impl PluginState {
    pub(crate) fn new(manifest: Manifest, seed: u64) -> Self {
        let record = Record {
            random: Random::new(seed, &manifest.name),
            manifest,
            file: String::new(),
            installed: None,
            status: Status::Removed,
            registrations: Arc::default(),
            bars: BTreeMap::new(),
            sidebars: BTreeMap::new(),
            name_tags: BTreeMap::new(),
            tab_lists: BTreeMap::new(),
            permissions: BTreeMap::new(),
            exchanges: Exchanges::default(),
            carried: None,
            timers: BTreeMap::new(),
            inbox: Inbox::default(),
            has_data_folder: false,
            sent_out: Vec::new(),
            breakdown: None,
        };
        Self { record, store: Table::default(), fields: BTreeMap::new() }
    }

    /// Returns the name in the plugin's manifest.
    pub fn name(&self) -> &str {
        &self.record.manifest.name
    }

    /// Says whether the plugin is being called.
    pub fn is_running(&self) -> bool {
        self.record.status == Status::Running
    }

    /// Returns what counts against the limit `stored-mb`.
    pub fn stored_bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Returns what counts against the limit `field-cells`.
    pub fn field_cells(&self) -> u64 {
        self.fields.values().map(|field| field.counted_cells_with(field.area())).sum()
    }

    /// Lists the first words of the plugin's commands and aliases.
    pub fn command_roots(&self) -> impl Iterator<Item = &str> {
        let Registrations { commands, aliases, .. } = &*self.record.registrations;
        commands.keys().chain(aliases.keys()).filter_map(|path| path.split(' ').next())
    }

    /// Says whether the plugin subscribes to a topic.
    pub fn wants(&self, topic: Topic) -> bool {
        self.record.registrations.topics.contains_key(&topic)
    }

    /// Lists the priorities of the plugin's subscriptions to a topic that cover something which involves these plugins.
    pub(crate) fn interest(&self, me: OwnerId, topic: Topic, involved: &Involved) -> impl Iterator<Item = i32> {
        let (subscriptions, is_owned) = (self.record.registrations.topics.get(&topic), involved.includes(me));
        subscriptions.into_iter().flatten().filter(move |it| is_owned || it.scope == Scope::All).map(|it| it.priority)
    }

    /// Leaves out the file's name and bytes, so that a rebuilt plugin that plays the same hashes the same.
    pub(crate) fn digest(&self, digest: &mut Digest) {
        let Record { status, registrations, bars, sidebars, timers, random, inbox, sent_out, .. } = &self.record;
        digest.add(&(self.name(), status, registrations, bars, sidebars, timers, random, inbox, self.store.hash()));
        let Record { name_tags, tab_lists, permissions, exchanges, .. } = &self.record;
        digest.add(&(name_tags, tab_lists, permissions, exchanges.http_paid_at_tick));
        // Requests' ids are left out, since those that a plugin sends as it starts use some up at each restart.
        exchanges.awaited.values().for_each(|awaited| digest.add(awaited));
        sent_out.iter().for_each(|place| digest.add(place));
        self.fields.iter().for_each(|(key, field)| digest.add(&(key, field.saved())));
    }
}
