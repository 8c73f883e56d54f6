//! What an import can reach while its plugin's call runs.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use mortar_data::{ChunkPos, Error, Random, WorldId};
use mortar_nav::Solver;
use mortar_world::{EntityId, Index, OwnerId, Universe, permission_covers};
use wasmtime::bail;

use crate::{
    DataPath, Environment, Grant, Limits, Output, PluginState, Policy, QueuedLine,
    bindings::mortar::plugin::types,
    environment::Nowhere,
    exchanges::Outgoing,
    generators::Generators,
    plugin_state::Record,
    sandbox::{Meter, Wasi, Watchdog},
    wit::Level,
};

/// Crossing into the host and back takes about as long as this many instructions.
const FUEL_PER_IMPORT: usize = 200;
/// A change also pays for keeping what undoes it.
const FUEL_PER_CHANGE: usize = 500;

/// The simulation. It moves into a plugin's store for each call, since wasmtime wants to own what imports touch.
pub(crate) struct Core {
    pub universe: Universe,
    /// Plugins are indexed by [`OwnerId`].
    pub plugins: Vec<PluginState>,
    pub console_lines: VecDeque<QueuedLine>,
    /// These players are put offline, for these reasons, before the turn ends.
    pub kicks: Vec<(EntityId, String)>,
    /// This is the turn's time, once a plugin has asked for it.
    pub now: Option<u64>,
    pub occasion: Occasion,
    pub solver: Solver,
    pub generators: Generators,
    pub seed: u64,
    pub policy: Policy,
    pub reserved_commands: Vec<String>,
    pub environment: Box<dyn Environment>,
    pub outputs: Vec<Output>,
    /// This is true while the hit before the hooks is a player's own blow.
    pub is_players_own_hit: bool,
}

/// Why a plugin is being called.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occasion {
    pub is_hook: bool,
    pub priority: i32,
    pub is_owned: bool,
}

impl Core {
    /// Makes an empty simulation.
    pub fn new(environment: Box<dyn Environment>) -> Self {
        Self {
            universe: Universe::default(),
            plugins: Vec::new(),
            console_lines: VecDeque::new(),
            kicks: Vec::new(),
            now: None,
            occasion: Occasion::default(),
            solver: Solver::default(),
            generators: Generators::default(),
            seed: 0,
            policy: Policy::default(),
            reserved_commands: Vec::new(),
            environment,
            outputs: Vec::new(),
            is_players_own_hit: false,
        }
    }

    /// Returns all that is durable of a plugin.
    pub fn plugin(&self, owner: OwnerId) -> &PluginState {
        &self.plugins[usize::from(owner.0)]
    }

    /// Returns a plugin's record, to change it.
    pub fn record_mut(&mut self, owner: OwnerId) -> &mut Record {
        &mut self.plugins[usize::from(owner.0)].record
    }

    /// Returns an owner's name, or `None` for the server.
    pub fn owner_name(&self, owner: Option<OwnerId>) -> Option<String> {
        Some(self.plugins.get(usize::from(owner?.0))?.name().to_owned())
    }

    /// Says whether a player has a permission, from their account or from a running plugin.
    pub fn has_permission(&self, player: Index, permission: &str) -> bool {
        let entities = &self.universe.entities;
        self.universe.players.has_permission(entities.player_name(player), permission)
            || self.given_permissions(entities.id(player)).any(|given| permission_covers(given, permission))
    }

    /// Lists the permissions that running plugins give a player.
    pub fn given_permissions(&self, player: EntityId) -> impl Iterator<Item = &String> {
        let running = self.plugins.iter().filter(|plugin| plugin.is_running());
        running.filter_map(move |plugin| plugin.record.permissions.get(&player)).flat_map(|given| given.iter())
    }

    /// Adds a line to the log under a plugin's name.
    pub fn log(&mut self, level: Level, owner: OwnerId, text: impl Into<String>) {
        self.outputs.push(Output::Log { level, plugin: self.owner_name(Some(owner)), text: text.into() });
    }
}

/// The data of a plugin's wasmtime store, through which every import reaches the game.
pub(crate) struct Context {
    /// Between calls, this is an empty simulation.
    pub core: Box<Core>,
    pub me: OwnerId,
    pub access: Access,
    pub limits: Limits,
    pub allowances: Allowances,
    pub pending: Pending,
    pub panic_message: Option<String>,
    pub meter: Meter,
    pub wasi: Wasi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// No simulation is attached.
    Nothing,
    Read,
    Write,
}

/// What is left of the limits that are counted in things. None of it is saved or hashed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowances {
    pub events: u64,
    pub log_lines: u64,
    pub problems: u64,
    pub line_checks: u64,
    pub dropped_log_lines: u64,
    pub new_sections: u64,
    pub file_bytes_written: u64,
    /// Each flag, indexed by [`Grant`], says whether the admin has been told that the grant is missing.
    pub reported_grants: [bool; Grant::ALL.len()],
}

type Undo = Box<dyn FnOnce(&mut PluginState) + Send>;

/// What a call has done that a trap must take back.
#[derive(Default)]
pub(crate) struct Pending {
    pub undo: Vec<Undo>,
    pub outputs: Vec<Output>,
    pub published: Vec<(String, Arc<str>)>,
    pub file_writes: BTreeMap<DataPath, Vec<u8>>,
    pub console_lines: Vec<QueuedLine>,
    pub kicks: Vec<(EntityId, String)>,
    pub outgoing: Vec<Outgoing>,
    pub has_written: bool,
    /// The command that is running has asked to be undone if it fails.
    pub undoes_on_error: bool,
    /// This is true once `undo` holds a copy of the registrations.
    pub has_kept_registrations: bool,
    /// This is true once `undo` holds a copy of the fields.
    pub has_kept_fields: bool,
    /// The call has read these chunks, each given with its world. Each is paid for once in a call.
    pub chunks_read: BTreeSet<(u32, ChunkPos)>,
    /// The call has used these chunks of generated worlds, and has paid for those that are remote.
    pub chunks_generated: BTreeSet<(WorldId, ChunkPos)>,
    /// The call has paid for the light of these chunks, since it last changed a block.
    pub chunks_lit: BTreeSet<(u32, ChunkPos)>,
}

/// An import's result, whose outer error is a trap and whose inner error is a value for the guest.
pub(crate) type Answer<T> = wasmtime::Result<Result<T, types::Error>>;

impl Context {
    /// Makes the data for a new instance, with no simulation attached.
    pub fn new(watchdog: Watchdog, limits: &Limits, wasi_random: Random) -> Self {
        Self {
            core: Box::new(Core::new(Box::new(Nowhere))),
            me: OwnerId(0),
            access: Access::Nothing,
            limits: *limits,
            allowances: Allowances::default(),
            pending: Pending::default(),
            panic_message: None,
            meter: Meter::new(watchdog, (limits.memory_mb as usize).saturating_mul(1 << 20)),
            wasi: Wasi::new(wasi_random),
        }
    }

    /// Starts an import that changes nothing. `fuel` is its cost beyond the call itself.
    #[inline]
    pub fn begin_read(&mut self, fuel: usize) -> wasmtime::Result<()> {
        if self.access == Access::Nothing {
            bail!("it used an import before it was installed, or in its generator");
        }
        self.meter.charge(fuel.saturating_add(FUEL_PER_IMPORT))
    }

    /// Starts an import that changes something. It traps inside `resume`, which may only read.
    #[inline]
    pub fn begin_write(&mut self, fuel: usize) -> wasmtime::Result<()> {
        if self.access == Access::Read {
            bail!("it changed something in `resume`, which may only read");
        }
        self.pending.has_written = true;
        self.begin_read(fuel.saturating_add(FUEL_PER_CHANGE))
    }

    /// Runs an import that changes nothing, and hands its error to the guest.
    #[inline]
    pub fn reading<T>(&mut self, fuel: usize, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Answer<T> {
        self.begin_read(fuel)?;
        Ok(self.answer(read))
    }

    /// Runs an import that changes something, and hands its error to the guest.
    #[inline]
    pub fn writing<T>(&mut self, fuel: usize, write: impl FnOnce(&mut Self) -> Result<T, Error>) -> Answer<T> {
        self.begin_write(fuel)?;
        Ok(self.answer(write))
    }

    #[inline]
    fn answer<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, types::Error> {
        /// Wording a refusal may search for a suggestion.
        const FUEL_PER_REFUSAL: usize = 20_000;
        work(self).map_err(|error| {
            self.meter.add_debt(FUEL_PER_REFUSAL);
            error.into()
        })
    }

    /// Returns the worlds, entities and players.
    pub fn universe(&mut self) -> &mut Universe {
        &mut self.core.universe
    }

    /// Returns the state of the plugin that is being called.
    pub fn plugin(&self) -> &PluginState {
        self.core.plugin(self.me)
    }

    /// Returns the calling plugin's state, to change it. Pair each change with [`on_undo`](Self::on_undo).
    pub fn plugin_mut(&mut self) -> &mut PluginState {
        &mut self.core.plugins[usize::from(self.me.0)]
    }

    /// Keeps a closure that takes a change back if the call traps.
    pub fn on_undo(&mut self, undo: impl FnOnce(&mut PluginState) + Send + 'static) {
        self.pending.undo.push(Box::new(undo));
    }

    /// Sets or removes an entry in one of the record's maps, which may hold `most` of `what`.
    pub fn replace_entry<K: Ord + Clone + Send + 'static, V: Send + 'static>(
        &mut self,
        map_of: fn(&mut Record) -> &mut std::collections::BTreeMap<K, V>,
        (key, value): (K, Option<V>),
        (most, what): (usize, &str),
    ) -> Result<(), Error> {
        let map = map_of(&mut self.plugin_mut().record);
        if value.is_some() && map.len() >= most && !map.contains_key(&key) {
            return Err(Error::OverLimit(format!("a plugin has at most {most} {what}")));
        }
        let old = match value {
            Some(value) => map.insert(key.clone(), value),
            None => map.remove(&key),
        };
        self.on_undo(move |plugin| {
            let map = map_of(&mut plugin.record);
            map.remove(&key);
            map.extend(old.map(|old| (key, old)));
        });
        Ok(())
    }

    /// Takes from this tick's allowance of events, or fails if too little is left.
    pub fn spend_events(&mut self, count: u64) -> Result<(), Error> {
        let left = self.allowances.events.checked_sub(count);
        self.allowances.events =
            left.ok_or_else(|| over_limit("events in one tick", "events-per-tick", self.limits.events_per_tick))?;
        Ok(())
    }

    /// Fails unless the plugin has a grant. The admin is told of the first refusal.
    pub fn require_grant(&mut self, grant: Grant) -> Result<(), Error> {
        let name = self.plugin().name().to_owned();
        if self.core.policy.grants_of(&name).any(|given| given == grant) {
            return Ok(());
        }
        let refusal =
            format!("{name} lacks the {} grant: {}", grant.name(), self.core.policy.how_to_grant(&name, grant.name()));
        if !std::mem::replace(&mut self.allowances.reported_grants[grant as usize], true) {
            self.core.log(Level::Warn, self.me, refusal.clone());
        }
        Err(Error::Denied(refusal))
    }
}

pub(crate) fn over_limit(what: &str, key: &str, limit: u64) -> Error {
    Error::OverLimit(format!("too many {what}: the limit `{key}` is {limit}"))
}

pub(crate) fn check_size(what: &str, bytes: usize, most: usize) -> Result<(), Error> {
    if bytes > most {
        return Err(Error::Invalid(format!("{what} has at most {most} bytes, not {bytes}")));
    }
    Ok(())
}
