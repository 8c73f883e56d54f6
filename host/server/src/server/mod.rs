//! The server's parts, and the turns in which they move.

mod serving;
mod startup;

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use anyhow::Result;
use mortar_runtime::{Output, QueuedLine, Runtime, TickTimes, attempts, exchanges, wit::Level};
use mortar_save::{SAVE_FILE, Saver};
use mortar_world::{EntityId, Universe};
use serde_json::json;

pub(crate) use self::startup::{InitialState, check_folder};
pub use self::startup::{Mode, Options};
use crate::{
    Outcome,
    admin::Heartbeat,
    backups::{Backups, Reply},
    clients::{self, Clients},
    closed_chunks::{ClosedChunks, closed_chunk_count, log_template_warnings},
    commands::{self, Sender, Services},
    exports::Exports,
    land_ahead::LandAhead,
    line::counted,
    markup,
    outside::{Frame, Input, Outside},
    pace::Pace,
    plugin_files::{PluginFiles, PluginLoader},
    profile::{Profile, TickStage},
    settings::Settings,
    transcript::{Transcript, trimmed},
    world_files::{closed_worlds, retry_closed_worlds},
};

/// The game runs this many ticks in a second of real time.
pub const TICKS_PER_SECOND: u64 = 20;
/// One tick stands for this much real time.
pub const TICK: Duration = Duration::from_millis(1_000 / TICKS_PER_SECOND);
/// This many of plugins' console lines run in one turn. The rest wait.
const MOST_PLUGIN_LINES: usize = 64;
const TIME_BETWEEN_SAVE_REMINDERS: Duration = Duration::from_secs(300);

/// The game, with its plugins, its commands and its save.
pub struct Server {
    /// It is first, so that its threads let go of the save before that is closed.
    land_ahead: LandAhead,
    runtime: Runtime,
    outside: Outside,
    settings: Settings,
    /// A simulation or a replay has no saver, and no backups.
    saver: Option<Saver>,
    backups: Option<Backups>,
    exports: Exports,
    /// There are no clients until the server listens.
    clients: Option<Clients>,
    plugin_files: PluginFiles,
    closed_chunks: ClosedChunks,
    pace: Pace,
    profile: Profile,
    heartbeat: Heartbeat,
    transcript: Transcript,
}

impl Server {
    /// Runs a console line, with any ticks that it asks for, and says its result. Blanks and comments have none.
    pub fn console(&mut self, line: &str) -> Option<Outcome> {
        let started = self.run_line(line)?;
        let awaited = self.backups.as_mut().and_then(Backups::wait_for_asked).or_else(|| self.exports.wait_for_asked());
        let outcome = awaited.unwrap_or(started);
        self.transcript.say_result(self.runtime.universe().tick(), line, outcome.clone());
        Some(outcome)
    }

    /// Runs a line as [`console`](Self::console) does, and calls `reply` once the result is known. Ticks go on
    /// meanwhile.
    pub(crate) fn run_line_then(
        &mut self,
        line: &str,
        reply: impl FnOnce(&mut Transcript, u64, Option<Outcome>) + 'static,
    ) {
        let outcome = self.run_line(line);
        let of_backup = self.backups.as_mut().and_then(Backups::just_asked).map(|backup| &mut backup.reply);
        let later: Option<&mut Option<Reply>> = of_backup.or(self.exports.just_asked().map(|export| &mut export.reply));
        match later {
            Some(later) => *later = Some(Box::new(|transcript, tick, outcome| reply(transcript, tick, Some(outcome)))),
            None => reply(&mut self.transcript, self.runtime.universe().tick(), outcome),
        }
    }

    fn run_line(&mut self, line: &str) -> Option<Outcome> {
        let command = trimmed(line);
        if command.is_empty() || command.starts_with('#') {
            return None;
        }
        let outcome = self.timed(TickStage::Commands, |server| server.apply(&Input::Line(command.to_owned())))?;
        if self.pace.is_frozen || !self.pace.is_real_time {
            self.profile.skip(&self.runtime);
        }
        Some(if self.pace.steps_wanted > 0 { self.step() } else { outcome })
    }

    /// Runs one tick, whether or not time is frozen.
    pub fn tick(&mut self) {
        let _span = tracing::debug_span!(target: "ticks", "tick", number = self.universe().tick() + 1).entered();
        self.receive_responses();
        self.timed(TickStage::Output, |server| server.apply(&Input::Tick));
        self.profile.record_tick(&mut self.runtime, self.pace.is_real_time);
        self.heartbeat.beat();
        let tick = self.universe().tick();
        if tick.is_multiple_of(TICKS_PER_SECOND) {
            let finished = self.saver.as_ref().map_or(0, Saver::finished_serial);
            self.runtime.universe_mut().worlds.unload_idle_chunks(finished);
            self.retry_closed_land();
        }
    }

    /// Tries closed chunks and worlds again. Call it about once a second. It is no input while all is well.
    pub fn retry_closed_land(&mut self) {
        if closed_chunk_count(self.universe()) > 0 || !closed_worlds(self.universe()).is_empty() {
            self.apply(&Input::Retry);
        }
    }

    /// Returns where the last word of a console line starts, and what it could become.
    pub fn complete(&mut self, line: &str) -> (usize, Vec<String>) {
        self.complete_for(None, line)
    }

    /// It is a turn only if a plugin has to be asked.
    fn complete_for(&mut self, player: Option<EntityId>, line: &str) -> (usize, Vec<String>) {
        let completion = commands::complete(&self.runtime, Sender { player, ..Sender::CONSOLE }, line);
        if !completion.needs_plugins() {
            return (completion.start, completion.words());
        }
        let outcome = self.apply(&Input::Complete { player, line: line.to_owned() });
        (completion.start, serde_json::from_value(outcome.unwrap_or_default().data).unwrap_or_default())
    }

    /// Hands plugins what has come of their requests to web servers.
    fn receive_responses(&mut self) {
        let responses = self.outside.http().map(|http| http.take_responses()).unwrap_or_default();
        if !responses.is_empty() {
            self.timed(TickStage::Events, |server| server.apply(&Input::Responses(responses)));
        }
    }

    /// Looks at `plugins/` again, and adds, swaps and holds plugins to match.
    pub fn rescan_plugins(&mut self) {
        self.timed(TickStage::Commands, |server| server.apply(&Input::PluginsChanged));
    }

    /// Returns the worlds, entities and players.
    pub fn universe(&self) -> &Universe {
        self.runtime.universe()
    }

    /// Lets a benchmark set up its scene, or a reader load chunks. A change made through it is missing from a recording.
    pub fn universe_mut(&mut self) -> &mut Universe {
        self.runtime.universe_mut()
    }

    /// Returns how often `server.yml` wants [`autosave`](Self::autosave) called.
    pub fn autosave_period(&self) -> Duration {
        Duration::from_secs(self.settings.autosave_seconds)
    }

    /// Returns the simulation with its plugins.
    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    pub(crate) fn land_ahead(&mut self) -> (&mut LandAhead, &Universe) {
        (&mut self.land_ahead, self.runtime.universe())
    }

    pub(crate) fn outside(&self) -> &Outside {
        &self.outside
    }

    pub(crate) fn plugin_files(&self) -> &PluginFiles {
        &self.plugin_files
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.profile
    }

    pub(crate) fn saver(&self) -> Option<&Saver> {
        self.saver.as_ref()
    }

    pub(crate) fn backups(&self) -> Option<&Backups> {
        self.backups.as_ref()
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.pace.is_frozen
    }

    /// Returns a flag that any thread, or a signal handler, may set to make the server stop.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.pace.stop_flag()
    }

    /// Says whether a command, a signal or another thread has asked the server to stop.
    pub fn is_stopping(&self) -> bool {
        self.pace.is_stopping()
    }

    /// Starts a save in the background, and reports on earlier ones.
    pub fn autosave(&mut self) {
        match (&mut self.saver, self.pace.saves_off_since) {
            (Some(saver), None) => saver.start_saving(&mut self.runtime),
            (_, Some(since)) if since.elapsed() >= TIME_BETWEEN_SAVE_REMINDERS => {
                self.pace.saves_off_since = Some(Instant::now());
                self.log(Level::Warn, "saving is still off, so a crash would lose the game since; type `save-on`");
            }
            _ => {}
        }
        self.flush();
    }

    /// Saves one last time. An error means that the save is older than the game was.
    pub fn stop(mut self) -> Result<()> {
        let saved = self.saver.as_mut().map_or(Ok(()), |saver| saver.save_now(&mut self.runtime));
        self.clients.take().into_iter().for_each(Clients::shut_down);
        self.exports.cancel(self.runtime.universe().tick(), &mut self.transcript);
        self.finish_backups(true);
        if self.saver.is_some() && saved.is_ok() {
            self.log(Level::Info, format!("Saved tick {}, and stopped", self.universe().tick()));
        }
        self.flush();
        saved
    }

    /// Applies a recorded input, and says a line's result. The ticks that a line asks for are inputs of their own.
    pub(crate) fn replay(&mut self, input: &Input) {
        if let (Some(outcome), Input::Line(line), 0) =
            (self.apply(input), input, std::mem::take(&mut self.pace.steps_wanted))
        {
            self.transcript.say_result(self.runtime.universe().tick(), line, outcome);
        }
    }

    /// Runs one turn. All that changes the simulation comes through here, and so gets recorded.
    fn apply(&mut self, input: &Input) -> Option<Outcome> {
        self.outside.recorder().inspect(|recorder| recorder.write(&Frame::Input(input.clone())));
        let mut outcome = None;
        match input {
            Input::Tick => {
                let TickTimes { plugins, simulation, events } = self.runtime.tick();
                self.profile.add(TickStage::PluginTicks, plugins);
                self.profile.add(TickStage::Simulation, simulation);
                self.profile.add(TickStage::Events, events);
            }
            Input::Line(line) => {
                self.runtime.begin_input();
                outcome = Some(commands::execute(&mut self.services(), Sender::CONSOLE, line));
            }
            Input::PluginsChanged => {
                self.runtime.begin_input();
                self.plugins().sync();
            }
            Input::Clients(inputs) => {
                self.runtime.begin_turn();
                clients::apply_inputs(&mut self.services(), inputs);
            }
            Input::Login { name, uuid, address } => {
                self.runtime.begin_turn();
                outcome = attempts::refusal_of_login(&mut self.runtime, name, Some(uuid), Some(address))
                    .map(Outcome::failure);
            }
            Input::Complete { player, line } => {
                self.runtime.begin_turn();
                let completion = commands::complete(&self.runtime, Sender { player: *player, ..Sender::CONSOLE }, line);
                outcome = Some(Outcome::default().with_data(json!(completion.with_plugins(&mut self.runtime).words())));
            }
            Input::Responses(responses) => {
                self.runtime.begin_turn();
                for (id, response) in responses.iter().cloned() {
                    exchanges::answer_http(&mut self.runtime, id, response.map(Into::into));
                }
            }
            Input::Retry => {
                self.runtime.begin_input();
                self.closed_chunks.retry(&mut self.runtime);
                if retry_closed_worlds(&mut self.runtime, &self.outside) {
                    self.plugins().sync();
                }
            }
        }
        if *input != Input::Tick {
            self.runtime.settle();
        }
        self.end_turn();
        outcome
    }

    fn end_turn(&mut self) {
        self.run_plugin_lines();
        self.closed_chunks.note(&mut self.runtime, &self.outside);
        self.outside.recorder().inspect(|recorder| recorder.write(&Frame::Hash(self.runtime.hash())));
        // A replay learns of a saved chunk only when the game reads it.
        if self.outside.disk().is_some() {
            self.land_ahead.follow(self.runtime.universe(), self.clients.is_some());
        }
        self.flush();
    }

    pub(crate) fn log(&mut self, level: Level, text: impl Into<String>) {
        self.runtime.log(level, text);
    }

    /// Says all that is waiting to be said.
    fn flush(&mut self) {
        self.closed_chunks.note(&mut self.runtime, &self.outside);
        log_template_warnings(&mut self.runtime);
        self.finish_backups(false);
        self.exports.finish(self.runtime.universe().tick(), &mut self.transcript);
        let mut notices = self.saver.as_mut().map(Saver::take_notices).unwrap_or_default();
        notices.extend(
            self.outside.recorder().and_then(|recorder| recorder.take_failure()).map(|text| (Level::Error, text)),
        );
        notices.into_iter().for_each(|(level, text)| self.log(level, text));
        self.heartbeat.set_problem(self.problem());
        for output in self.runtime.take_outputs() {
            let Some(output) = commands::answer_check(&self.runtime, output) else { continue };
            if let Some(clients) = &mut self.clients {
                clients.hear(&output);
            }
            self.transcript.say(output, self.runtime.universe());
        }
    }

    /// Returns why players should not count on the server now.
    fn problem(&self) -> Option<String> {
        let unsaved =
            self.saver.as_ref().and_then(Saver::failure).map(|cause| format!("cannot save {SAVE_FILE}: {cause}"));
        unsaved.or_else(|| Some(self.universe().worlds.get_open(self.universe().worlds.main()).err()?.to_string()))
    }

    fn step(&mut self) -> Outcome {
        let (started, wanted) = (Instant::now(), std::mem::take(&mut self.pace.steps_wanted));
        let mut ticks = 0;
        self.pace.brake.set_running_since(Some(started));
        while ticks < wanted && !self.is_stopping() && !self.pace.brake.is_pulled() {
            self.tick();
            ticks += 1;
        }
        self.pace.brake.set_running_since(None);
        let mut text = format!("Ran {}, to tick {}", counted(ticks as usize, "tick"), self.universe().tick());
        // A simulation's output stays the same from run to run.
        if self.pace.is_real_time {
            text += &format!(" ({:.3} ms each)", started.elapsed().as_secs_f64() * 1e3 / ticks.max(1) as f64);
        }
        Outcome::new(text).with_data(json!({ "ticks": ticks }))
    }

    fn finish_backups(&mut self, waits: bool) {
        if let Some(backups) = &mut self.backups {
            backups.finish(waits, &mut self.runtime, &mut self.transcript);
        }
    }

    fn timed<T>(&mut self, stage: TickStage, work: impl FnOnce(&mut Self) -> T) -> T {
        let stopwatch = self.profile.begin();
        let value = tracing::debug_span!(target: "ticks", "stage", name = stage.name()).in_scope(|| work(self));
        self.profile.end(stage, stopwatch);
        value
    }

    fn plugins(&mut self) -> PluginLoader<'_> {
        self.plugin_files.loader(&mut self.runtime, &self.outside)
    }

    fn services(&mut self) -> Services<'_> {
        Services {
            runtime: &mut self.runtime,
            outside: &self.outside,
            plugin_files: &mut self.plugin_files,
            saver: self.saver.as_mut(),
            backups: self.backups.as_mut(),
            exports: &mut self.exports,
            clients: self.clients.as_ref(),
            pace: &mut self.pace,
            profile: &self.profile,
        }
    }

    fn run_plugin_lines(&mut self) {
        for _ in 0..MOST_PLUGIN_LINES {
            let Some(QueuedLine { author: owner, player, line }) = self.runtime.next_console_line() else { break };
            if player.is_some() {
                clients::run_for_player(&mut self.services(), Sender { player, ..Sender::PLUGIN }, &line);
                continue;
            }
            let outcome = commands::execute(&mut self.services(), Sender::PLUGIN, &line);
            let (level, plugin) =
                (if outcome.ok { Level::Debug } else { Level::Warn }, self.runtime.owner_name(Some(owner)));
            let text = match commands::without_secrets(&self.runtime, &line) {
                // The answer may quote the secret.
                attempts::Typed { masked, owner: Some(_), .. } => format!("ran `{masked}`"),
                _ => format!("ran `{line}`: {}", markup::to_plain(&outcome.text)),
            };
            self.runtime.emit(Output::Log { level, plugin, text });
            self.runtime.settle();
        }
    }
}
