use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use mortar_nav::Solver;
use mortar_rules::{leases, players, sightings, tick};
use mortar_world::{Digest, Index, OwnerId, ReportedEvent, Topic, Universe};
use tracing::debug_span;
use wasmtime::Store;

use crate::{
    Costs, Environment, Limits, Output, PluginState, Policy, Program, QueuedLine, Status,
    compiler::start_budget,
    context::{Context, Core},
    delivery, exchanges, faults, hooks,
    live_plugin::LivePlugin,
    sandbox::Exports,
    wit::{Invocation, Level, Problem, Reply},
};

/// Plugins may answer each other this many times over in one turn. The rest waits for the next.
const MOST_ROUNDS: usize = 8;
const NEW_SECTIONS_EARNED_PER_TICK: u64 = 16;
const TICKS_BETWEEN_DROP_NOTICES: u64 = 200;

/// The simulation with its plugins.
///
/// It moves in turns: a tick, or one input such as a command. Each turn gives every plugin a fresh budget.
pub struct Runtime {
    pub(crate) core: Box<Core>,
    /// These are indexed by [`OwnerId`], as `core.plugins` is.
    pub(crate) live: Vec<LivePlugin>,
    /// This lists every plugin, in the order of their names.
    pub(crate) order: Vec<OwnerId>,
    pub(crate) calls_made: u64,
    /// This many numbers have been drawn for commands since the tick began.
    draws: u64,
    /// The latest fault comes last.
    pub(crate) recent_faults: VecDeque<(OwnerId, String)>,
    /// Events are recorded only inside [`settle_and_record`](Self::settle_and_record).
    pub(crate) recorded: Option<Vec<ReportedEvent>>,
}

/// How long the parts of a tick took.
pub struct TickTimes {
    pub plugins: Duration,
    pub simulation: Duration,
    /// This is the time spent on events and on hooks.
    pub events: Duration,
}

impl Runtime {
    /// Makes a simulation with no world and no plugin. `reserved_commands` are the first words that no plugin may
    /// register.
    pub fn new(environment: Box<dyn Environment>, seed: u64, reserved_commands: Vec<String>) -> Self {
        let core = Box::new(Core { seed, reserved_commands, ..Core::new(environment) });
        Self {
            core,
            live: Vec::new(),
            order: Vec::new(),
            calls_made: 0,
            draws: 0,
            recent_faults: VecDeque::new(),
            recorded: None,
        }
    }

    /// Returns the worlds, entities and players.
    pub fn universe(&self) -> &Universe {
        &self.core.universe
    }

    /// Returns the worlds, entities and players, to change them. Follow changes with [`settle`](Self::settle), so that
    /// plugins hear of them.
    pub fn universe_mut(&mut self) -> &mut Universe {
        &mut self.core.universe
    }

    /// Returns the seed that the game began with.
    pub fn seed(&self) -> u64 {
        self.core.seed
    }

    /// Returns the grants and limits that plugins get.
    pub fn policy(&self) -> &Policy {
        &self.core.policy
    }

    /// Grants apply at once, and limits when each plugin is next loaded or reloaded.
    pub fn set_policy(&mut self, policy: Policy) {
        self.core.policy = policy;
    }

    /// Returns the solver of distance fields.
    pub fn solver(&self) -> &Solver {
        &self.core.solver
    }

    /// Replaces the solver of distance fields. The game is the same with any.
    pub fn set_solver(&mut self, solver: Solver) {
        self.core.solver = solver;
    }

    /// Lists the plugins in the order of their names, without those that were removed.
    pub fn plugins(&self) -> impl Iterator<Item = (OwnerId, &PluginState)> {
        let all = self.order.iter().map(|&owner| (owner, self.core.plugin(owner)));
        all.filter(|(_, plugin)| plugin.record.status != Status::Removed)
    }

    /// Returns all that is durable of a plugin.
    pub fn plugin(&self, owner: OwnerId) -> &PluginState {
        self.core.plugin(owner)
    }

    /// Returns an owner's name, or `None` for the server.
    pub fn owner_name(&self, owner: Option<OwnerId>) -> Option<String> {
        self.core.owner_name(owner)
    }

    /// Says whether a player has a permission, from their account or from a running plugin.
    pub fn has_permission(&self, player: Index, permission: &str) -> bool {
        self.core.has_permission(player, permission)
    }

    /// Returns a plugin's compiled code, unless it waits for its file or was purged.
    pub fn program(&self, owner: OwnerId) -> Option<&Program> {
        self.live(owner).program.as_ref()
    }

    /// Returns what a plugin has cost since the server started.
    pub fn costs(&self, owner: OwnerId) -> &Costs {
        &self.live(owner).costs
    }

    /// Lists the last few faults of all plugins, with the latest last.
    pub fn recent_faults(&self) -> impl DoubleEndedIterator<Item = &(OwnerId, String)> {
        self.recent_faults.iter()
    }

    /// Returns the limits that a plugin was last started with.
    pub fn limits(&self, owner: OwnerId) -> Limits {
        self.live(owner).limits
    }

    /// Adds an output of the server's own, in order with those of plugins.
    pub fn emit(&mut self, output: Output) {
        self.core.outputs.push(output);
    }

    /// Adds a line of the server's own to the log.
    pub fn log(&mut self, level: Level, text: impl Into<String>) {
        self.emit(Output::Log { level, plugin: None, text: text.into() });
    }

    /// Reports a problem with a whole file of the server folder.
    pub fn report(&mut self, file: &str, message: impl Into<String>, is_error: bool) {
        let problem = Problem { file: file.to_owned(), line: None, message: message.into(), is_error };
        self.emit(Output::Problem { plugin: None, problem });
    }

    /// Takes all that has been put out since the last call, in order.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.core.outputs)
    }

    /// Takes the next line that a plugin wants run.
    pub fn next_console_line(&mut self) -> Option<QueuedLine> {
        self.core.console_lines.pop_front()
    }

    /// Draws a number for a command's chance. It follows from the seed, the tick and the draws since.
    pub fn draw(&mut self) -> u64 {
        self.draws += 1;
        mortar_data::mix(mortar_data::mix(self.core.seed ^ self.core.universe.tick()).wrapping_add(self.draws))
    }

    /// Returns a hash of all durable content: worlds, entities, and each plugin's state.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.core.universe.digest(&mut digest);
        self.core.plugins.iter().for_each(|plugin| plugin.digest(&mut digest));
        digest.add(&self.core.console_lines);
        digest.finish()
    }

    /// Starts the turn of an admin's input, such as a typed command.
    pub fn begin_input(&mut self) {
        self.begin_turn();
        self.live.iter_mut().for_each(|live| live.allowances.log_lines = live.limits.log_lines);
    }

    /// Runs one whole turn: timers and plugin ticks, then physics, then what those caused.
    pub fn tick(&mut self) -> TickTimes {
        let started = Instant::now();
        self.begin_turn();
        self.core.universe.begin_tick();
        self.draws = 0;
        let tick = self.core.universe.tick();
        let plugin_ticks = debug_span!(target: "ticks", "stage", name = "plugin-ticks").entered();
        self.bring_out_fields(tick);
        let times_before: Vec<Duration> = self.live.iter().map(|live| live.costs.time).collect();
        for owner in self.order.clone() {
            self.earn_allowances(owner);
            if tick.is_multiple_of(TICKS_BETWEEN_DROP_NOTICES) {
                self.report_drops(owner);
            }
            exchanges::time_out(self, owner, tick);
            if !self.is_resting(owner) {
                delivery::fire_timers(self, owner, tick);
            }
            if self.can_be_called(owner) && self.plugin(owner).wants(Topic::Ticks) && !self.is_resting(owner) {
                self.call(owner, "on-tick", |exports, store| exports.tick_events()?.call_on_tick(store, tick));
            }
            // Or a plugin that needs over half of its fuel for its tick would never hear an event.
            let live = self.live_mut(owner);
            live.reserve_fuel = live.budget.fuel / 2;
        }
        drop(plugin_ticks);
        let plugins = started.elapsed();
        debug_span!(target: "ticks", "stage", name = "simulation").in_scope(|| tick::simulate(&mut self.core.universe));
        let simulation = started.elapsed() - plugins;
        debug_span!(target: "ticks", "stage", name = "events").in_scope(|| self.settle());
        for (LivePlugin { costs, .. }, before) in self.live.iter_mut().zip(times_before) {
            costs.time_per_tick = (costs.time_per_tick * 15 + (costs.time - before)) / 16;
        }
        TickTimes { plugins, simulation, events: started.elapsed() - plugins - simulation }
    }

    /// Settles waiting requests and delivers events, and then those that they cause.
    pub fn settle(&mut self) {
        let mut postponed = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let settled_any = hooks::settle_requests(self, &mut postponed);
            self.see_to_players();
            delivery::post_events(self);
            let mut delivered_any = false;
            for place in 0..self.order.len() {
                delivered_any |= delivery::deliver(self, self.order[place]);
            }
            if !settled_any && !delivered_any {
                break;
            }
        }
        hooks::queue_again(self, postponed);
        self.see_to_players();
        // A plugin disabled in the last round may have left some, and only inboxes are saved.
        delivery::post_events(self);
    }

    /// Does as [`settle`](Self::settle) does, and returns what happened meanwhile, in order.
    pub fn settle_and_record(&mut self) -> Vec<ReportedEvent> {
        self.recorded = Some(Vec::new());
        self.settle();
        self.recorded.take().unwrap_or_default()
    }

    /// Calls a plugin's command. An error is for the sender to read.
    pub fn run_command(&mut self, owner: OwnerId, invocation: &Invocation) -> Result<Reply, String> {
        const MOST_REPLY_BYTES: usize = 1 << 20;
        let name = self.plugin(owner).name().to_owned();
        if self.plugin(owner).record.status == Status::Waiting {
            return Err(format!("{name} is disabled until it has its files back; the server's log says which"));
        }
        if !self.plugin(owner).is_running() {
            return Err(format!("{name} is disabled; `plugin enable {name}` brings it back"));
        }
        if !self.can_be_called(owner) {
            return Err(format!("{name} has used up this tick's budget"));
        }
        if self.is_resting(owner) {
            return Err(format!("{name} has failed too often, and takes commands again within a minute"));
        }
        let (what, mut refusal) = (format!("`{}`", invocation.path), None);
        let run = |exports: &Exports, store: &mut Store<Context>| {
            let answer = exports.command_handler()?.call_run(&mut *store, invocation)?;
            let bytes = answer
                .as_ref()
                .map_or_else(String::len, |reply| reply.text.len() + reply.data.as_ref().map_or(0, String::len));
            wasmtime::ensure!(bytes <= MOST_REPLY_BYTES, "its reply has more than {MOST_REPLY_BYTES} bytes");
            let pending = &store.data().pending;
            if let (Err(text), true) = (&answer, pending.undoes_on_error && pending.has_written) {
                refusal = Some(text.clone());
                wasmtime::bail!("it asked to be undone");
            }
            Ok(answer)
        };
        let outcome = if invocation.has_start_budget {
            self.live_mut(owner).begin_reading_files();
            self.call_within(owner, &what, &mut start_budget(&self.limits(owner)), run)
        } else {
            self.try_call(owner, &what, run)
        };
        outcome.unwrap_or_else(|fault| {
            if refusal.is_some() {
                faults::restart_without_blame(self, owner);
            } else {
                faults::handle(self, owner, &what, &fault);
            }
            Err(refusal
                .unwrap_or(format!("{name} failed on that command, so nothing was changed; the log has the cause")))
        })
    }

    /// Starts a turn that may come with every tick, and so earns no log lines.
    pub fn begin_turn(&mut self) {
        self.live.iter_mut().for_each(LivePlugin::begin_turn);
        self.core.now = None;
        self.note_subscriptions();
        // Requests that still wait count against this turn too, which keeps their queue bounded.
        for author in self.core.universe.events.authors_of_waiting_requests() {
            if let Some(live) = self.live.get_mut(usize::from(author.0)) {
                live.allowances.events = live.allowances.events.saturating_sub(1);
            }
        }
    }

    /// Does to players what no plugin's call can, since it has no undo, and reports how they have changed.
    fn see_to_players(&mut self) {
        let Core { universe, kicks, outputs, .. } = &mut *self.core;
        for (player, reason) in kicks.drain(..) {
            let Some(index) = universe.entities.find(player) else { continue };
            let name = universe.entities.player_name(index).to_owned();
            let text = format!("&e{name} left the game");
            if players::leave(universe, index).is_ok() {
                outputs.extend([Output::Kick { player, name, reason }, Output::Broadcast { text }]);
            }
        }
        leases::end_overdue(universe);
        players::follow_world_modes(universe);
        sightings::note_newcomers(universe);
        sightings::report_changes(universe);
    }

    /// Makes the solutions that are due appear. This is done outside any call, so that no plugin pays for a wait.
    fn bring_out_fields(&mut self, tick: u64) {
        let Core { plugins, solver, outputs, .. } = &mut *self.core;
        let fields = plugins.iter_mut().flat_map(|plugin| plugin.fields.values_mut());
        fields.for_each(|field| field.begin_tick(tick, solver));
        let log = |text| Output::Log { level: Level::Info, plugin: None, text };
        outputs.extend(solver.take_notices().into_iter().map(log));
    }

    fn earn_allowances(&mut self, owner: OwnerId) {
        let LivePlugin { allowances, limits, .. } = &mut self.live[usize::from(owner.0)];
        allowances.log_lines = limits.log_lines.min(allowances.log_lines + 1);
        allowances.new_sections = limits.new_sections.min(allowances.new_sections + NEW_SECTIONS_EARNED_PER_TICK);
        self.core.universe.upkeep.set_limit(owner, limits.upkeep_fuel);
        self.core.universe.upkeep.set_entity_limit(owner, limits.entities);
    }

    fn report_drops(&mut self, owner: OwnerId) {
        let LivePlugin { allowances, dropped_events, .. } = self.live_mut(owner);
        let (lines, events) = (std::mem::take(&mut allowances.dropped_log_lines), std::mem::take(dropped_events));
        let requests = std::mem::take(&mut self.live_mut(owner).refused_requests);
        let has_stalled = self.core.universe.upkeep.take_shortfall(owner);
        let notices = [
            (lines > 0).then(|| format!("{lines} of its log lines were dropped (the limit `log-lines`)")),
            (events > 0).then(|| format!("{events} events were dropped: it gets more than it can handle")),
            (requests > 0)
                .then(|| format!("{requests} hits or other requests were refused: too many waited for hooks")),
            has_stalled.then(|| "some of its entities stood still (the limit `upkeep-fuel`)".to_owned()),
        ];
        notices.into_iter().flatten().for_each(|notice| self.core.log(Level::Warn, owner, notice));
    }

    pub(crate) fn live(&self, owner: OwnerId) -> &LivePlugin {
        &self.live[usize::from(owner.0)]
    }

    pub(crate) fn live_mut(&mut self, owner: OwnerId) -> &mut LivePlugin {
        &mut self.live[usize::from(owner.0)]
    }

    /// Adds a plugin's place, and returns its number.
    pub(crate) fn add_plugin(&mut self, plugin: PluginState) -> OwnerId {
        let owner = OwnerId(self.live.len() as u16);
        self.core.plugins.push(plugin);
        self.live.push(LivePlugin::default());
        self.order.push(owner);
        self.order.sort_by(|&a, &b| self.core.plugin(a).name().cmp(self.core.plugin(b).name()));
        owner
    }
}
