//! What the admin allows a plugin.

use std::collections::{BTreeMap, BTreeSet};

/// How much one plugin may use. `docs/reliability.md` says what happens at each limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// A tick has this much fuel: about one for each wasm instruction, plus the host's work on the plugin's behalf. A
    /// typed command gets as much.
    pub fuel_per_tick: u64,
    /// This is the backstop for work that is slow for its fuel. Lower guards the tick better, but trips on a slow
    /// machine.
    pub milliseconds_per_tick: u64,
    /// This much fuel goes to each of `install` with `resume`, `start`, and an admin's `reads-files` command, which
    /// read state and files.
    pub start_fuel: u64,
    pub start_milliseconds: u64,
    /// This bounds the host's work in each tick on the plugin's entities: physics, projectiles and effects. The rest
    /// stand still.
    pub upkeep_fuel: u64,
    pub memory_mb: u64,
    pub entities: u64,
    pub worlds: u64,
    /// Keys and values in the store and the facts. Data files written count against it separately.
    pub stored_mb: u64,
    /// All of the plugin's distance fields together have at most this many cells. More takes memory, and lets a plugin
    /// ask for more than is solved in time.
    pub field_cells: u64,
    /// A tick has at most this many events, requests, and things shown to players.
    pub events_per_tick: u64,
    /// A burst has at most this many log lines. One more is earned each tick.
    pub log_lines: u64,
    /// A burst writes to at most this many 16 x 16 x 16 sections that were never written before. 16 more are earned
    /// each tick.
    pub new_sections: u64,
    /// This many faults within a minute of game time disable the plugin.
    pub faults_per_minute: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            fuel_per_tick: 150_000_000,
            milliseconds_per_tick: 75,
            start_fuel: 2_000_000_000,
            start_milliseconds: 2_000,
            upkeep_fuel: mortar_world::DEFAULT_UPKEEP_FUEL,
            memory_mb: 256,
            entities: 120_000,
            worlds: 256,
            stored_mb: 64,
            field_cells: 4_000_000,
            events_per_tick: 20_000,
            log_lines: 200,
            new_sections: 16_384,
            faults_per_minute: 5,
        }
    }
}

impl Limits {
    /// Lists each limit under its key in `server.yml`.
    pub fn by_key(&mut self) -> [(&'static str, &mut u64); 14] {
        [
            ("fuel-per-tick", &mut self.fuel_per_tick),
            ("milliseconds-per-tick", &mut self.milliseconds_per_tick),
            ("start-fuel", &mut self.start_fuel),
            ("start-milliseconds", &mut self.start_milliseconds),
            ("upkeep-fuel", &mut self.upkeep_fuel),
            ("memory-mb", &mut self.memory_mb),
            ("entities", &mut self.entities),
            ("worlds", &mut self.worlds),
            ("stored-mb", &mut self.stored_mb),
            ("field-cells", &mut self.field_cells),
            ("events-per-tick", &mut self.events_per_tick),
            ("log-lines", &mut self.log_lines),
            ("new-sections", &mut self.new_sections),
            ("faults-per-minute", &mut self.faults_per_minute),
        ]
    }
}

/// A power that a plugin has only if `server.yml` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grant {
    WriteFiles,
    RunCommands,
}

impl Grant {
    /// These are all the grants, in the order of their numbers.
    pub const ALL: [Self; 2] = [Self::WriteFiles, Self::RunCommands];

    /// The grant to reach a host is this, and then the host.
    pub const HOST_PREFIX: &str = "http:";

    /// Returns the grant's name in `server.yml` and in a manifest.
    pub fn name(self) -> &'static str {
        match self {
            Self::WriteFiles => "write-files",
            Self::RunCommands => "run-commands",
        }
    }
}

/// Limits and grants, by plugin name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    pub default_limits: Limits,
    pub limits: BTreeMap<String, Limits>,
    pub grants: BTreeMap<String, BTreeSet<Grant>>,
    /// A plugin may send HTTP requests to these hosts. Each is in lower case, and has a port if that is unusual.
    pub hosts: BTreeMap<String, BTreeSet<String>>,
}

impl Policy {
    /// Returns a plugin's own limits, or else the default ones.
    pub fn limits_of(&self, plugin: &str) -> Limits {
        self.limits.get(plugin).copied().unwrap_or(self.default_limits)
    }

    /// Lists the grants that a plugin has been given.
    pub fn grants_of(&self, plugin: &str) -> impl Iterator<Item = Grant> {
        self.grants.get(plugin).into_iter().flatten().copied()
    }

    /// Lists a plugin's grants as `server.yml` spells them, with those of its hosts.
    pub fn grant_names(&self, plugin: &str) -> Vec<String> {
        let hosts = self.hosts.get(plugin).into_iter().flatten().map(|host| format!("{}{host}", Grant::HOST_PREFIX));
        self.grants_of(plugin).map(|grant| grant.name().to_owned()).chain(hosts).collect()
    }

    /// Words the change to `server.yml` that would give a plugin a grant that it lacks.
    pub fn how_to_grant(&self, plugin: &str, missing: &str) -> String {
        let mut names = self.grant_names(plugin);
        names.push(missing.to_owned());
        names.sort_by_key(|name| Grant::ALL.iter().position(|grant| grant.name() == name).unwrap_or(usize::MAX));
        format!(
            "put `{plugin}: [{}]` under `grants:` in server.yml, then type `plugin reload {plugin}`",
            names.join(", ")
        )
    }
}
