//! What the host keeps for a plugin. It is all that a new instance needs, and all that a save holds of the plugin.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use mortar_data::{DVec3, Random, WorldId};
use mortar_nav::Field;
use mortar_world::{Digest, EntityId, Event, Involved, OwnerId};
use serde::Serialize;

use crate::{
    bindings::mortar::plugin::subscriptions::Scope,
    table::Table,
    wit::{BossBar, Command, Manifest, Sidebar},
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
    pub timers: BTreeMap<String, Timer>,
    pub random: Random,
    pub inbox: Inbox,
    /// Once a plugin has had a data folder, one that is not there is missing rather than empty.
    pub has_data_folder: bool,
    /// These players stood at these places when they were sent out of the plugin's worlds, as it began to wait.
    pub sent_out: Vec<(EntityId, WorldId, DVec3)>,
}

impl Record {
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
    pub topics: BTreeMap<Topic, Subscription>,
    pub named_events: BTreeSet<String>,
}

impl Registrations {
    /// Lists what the plugin hears of and is asked about, for an admin.
    pub fn describe_subscriptions(&self) -> Vec<String> {
        let topics = self.topics.iter().map(|(topic, subscription)| {
            format!("{topic:?}{}", if subscription.scope == Scope::Owned { " (its own)" } else { "" })
        });
        topics.chain(self.named_events.iter().cloned()).collect()
    }
}

/// A plugin can subscribe to each of these families of events and hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    /// A plugin always hears of clicks in its own menus.
    MenuClicks,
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
            timers: BTreeMap::new(),
            inbox: Inbox::default(),
            has_data_folder: false,
            sent_out: Vec::new(),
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

    /// Returns the priority of the plugin's subscription to a topic, if that covers something which involves these
    /// plugins.
    pub(crate) fn interest(&self, me: OwnerId, topic: Topic, involved: &Involved) -> Option<i32> {
        if topic == Topic::MenuClicks {
            return involved.includes(me).then_some(0);
        }
        let subscription = self.record.registrations.topics.get(&topic)?;
        (subscription.scope == Scope::All || involved.includes(me)).then_some(subscription.priority)
    }

    /// Leaves out the file's name and bytes, so that a rebuilt plugin that plays the same hashes the same.
    pub(crate) fn digest(&self, digest: &mut Digest) {
        let Record { status, registrations, bars, sidebars, timers, random, inbox, sent_out, .. } = &self.record;
        digest.add(&(self.name(), status, registrations, bars, sidebars, timers, random, inbox, self.store.hash()));
        sent_out.iter().for_each(|place| digest.add(place));
        self.fields.iter().for_each(|(key, field)| digest.add(&(key, field.saved())));
    }
}

/// The events that a plugin has yet to be told of.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Inbox {
    events: VecDeque<PendingEvent>,
    /// This is the weight that waits from each plugin, and from the world under `None`. One flood cannot crowd out the
    /// others.
    weights: BTreeMap<Option<OwnerId>, usize>,
}

/// An event waits in an inbox as one of these.
#[derive(Clone, Debug, Serialize)]
pub enum PendingEvent {
    /// Something happened in the world. `author` is the plugin that did it, unless that is the one who is told.
    World {
        event: Event,
        author: Option<OwnerId>,
    },
    Named {
        name: Arc<str>,
        source: OwnerId,
        json: Arc<str>,
    },
}

impl PendingEvent {
    const BASE_WEIGHT: usize = 128;

    pub(crate) fn addressed_to(&self, reader: OwnerId) -> Self {
        match self.clone() {
            Self::World { event, author } => Self::World { event, author: author.filter(|&author| author != reader) },
            named => named,
        }
    }

    fn sender_and_weight(&self) -> (Option<OwnerId>, usize) {
        match self {
            Self::World { author, .. } => (*author, Self::BASE_WEIGHT),
            Self::Named { source, json, .. } => (Some(*source), Self::BASE_WEIGHT + json.len()),
        }
    }
}

impl Inbox {
    /// This is the weight of 131,072 world events, which is more than a whole horde dying at once.
    const MAX_WORLD_WEIGHT: usize = 16 << 20;
    const MAX_PLUGIN_WEIGHT: usize = 4 << 20;

    /// Makes an inbox again from what was [`waiting`](Self::waiting) in it.
    pub fn restored(events: VecDeque<PendingEvent>) -> Self {
        let mut weights = BTreeMap::new();
        for (sender, weight) in events.iter().map(PendingEvent::sender_and_weight) {
            *weights.entry(sender).or_default() += weight;
        }
        Self { events, weights }
    }

    /// Returns the events, oldest first. The rest of an inbox follows from them.
    pub fn waiting(&self) -> &VecDeque<PendingEvent> {
        let Self { events, weights: _ } = self;
        events
    }

    /// Queues an event. Returns false, and drops the event, if too much from the same sender is waiting.
    pub(crate) fn push(&mut self, pending_event: PendingEvent) -> bool {
        let (sender, weight) = pending_event.sender_and_weight();
        let waiting = self.weights.entry(sender).or_default();
        let fits = *waiting + weight <= if sender.is_some() { Self::MAX_PLUGIN_WEIGHT } else { Self::MAX_WORLD_WEIGHT };
        if fits {
            *waiting += weight;
            self.events.push_back(pending_event);
        }
        fits
    }

    pub(crate) fn pop(&mut self) -> Option<PendingEvent> {
        let pending_event = self.events.pop_front()?;
        let (sender, weight) = pending_event.sender_and_weight();
        let left = self.weights.remove(&sender).unwrap_or(0).saturating_sub(weight);
        self.weights.extend((left > 0).then_some((sender, left)));
        Some(pending_event)
    }

    pub(crate) fn len(&self) -> usize {
        self.events.len()
    }
}
