//! What the host keeps in memory for a plugin, and never saves: its instance, its budget and its costs.

use std::{collections::VecDeque, time::Duration};

use mortar_world::{EntityId, Topic};

use crate::{
    Limits, Program,
    context::Allowances,
    sandbox::{Budget, Instance},
};

/// What the host knows of a plugin that is not durable.
#[derive(Default)]
pub(crate) struct LivePlugin {
    pub program: Option<Program>,
    /// There is an instance only while the plugin runs.
    pub instance: Option<Instance>,
    pub limits: Limits,
    pub budget: Budget,
    /// Work that can wait stops when the turn's fuel is down to this.
    pub reserve_fuel: u64,
    pub allowances: Allowances,
    pub dropped_events: u64,
    pub refused_requests: u64,
    /// The admin was last warned at this tick that the plugin cannot keep up with other plugins' messages.
    pub backlog_warning_tick: Option<u64>,
    pub faults: FaultHistory,
    pub costs: Costs,
}

/// What decides whether a fault counts, and what follows from it.
#[derive(Default)]
pub(crate) struct FaultHistory {
    pub causes_this_turn: Vec<String>,
    /// These hooks have failed alike twice in this turn, about what these actors did. They are not asked of it again.
    pub failed_hooks: Vec<(Topic, Option<EntityId>)>,
    /// This many events were already waiting when one faulted for this cause. They do not count if they fail alike.
    pub excused: Option<(String, usize)>,
    /// Each is a tick of the last minute, and whether the fault was in a hook.
    pub recent: VecDeque<(u64, bool)>,
    pub slow_restart_tick: Option<u64>,
    /// Until this tick, only the plugin's hooks are called.
    pub rests_until_tick: u64,
}

/// What a plugin has cost since the server started.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    pub calls: u64,
    pub fuel: u64,
    /// This is the most fuel used in one tick or command.
    pub peak_fuel: u64,
    pub time: Duration,
    /// This is a moving average over about a second.
    pub time_per_tick: Duration,
    pub memory_bytes: usize,
    pub faults: u64,
    pub last_fault: Option<String>,
}

impl LivePlugin {
    /// One turn may report this many problems. A folder of broken files has many, and the admin wants them all.
    pub const MOST_PROBLEMS: u64 = 5_000;

    /// Gives the plugin a turn's budget and allowances.
    pub fn begin_turn(&mut self) {
        let time = Duration::from_millis(self.limits.milliseconds_per_tick);
        self.budget =
            Budget { fuel: self.limits.fuel_per_tick, time, keys: ("fuel-per-tick", "milliseconds-per-tick") };
        self.reserve_fuel = self.limits.fuel_per_tick / 2;
        self.allowances.events = self.limits.events_per_tick;
        self.allowances.problems = 0;
        self.faults.causes_this_turn.clear();
        self.faults.failed_hooks.clear();
    }

    /// Gives all allowances in full, for a plugin that is being loaded.
    pub fn begin_life(&mut self, limits: Limits) {
        self.limits = limits;
        self.allowances =
            Allowances { log_lines: limits.log_lines, new_sections: limits.new_sections, ..Allowances::default() };
        self.begin_turn();
        self.begin_reading_files();
    }

    /// Lets the plugin say again what is wrong in its files.
    pub fn begin_reading_files(&mut self) {
        (self.allowances.problems, self.allowances.line_checks) = (Self::MOST_PROBLEMS, Self::MOST_PROBLEMS);
    }
}
