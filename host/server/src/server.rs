use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::Result;
use mortar_runtime::{
    Output, Runtime, TickTimes,
    wit::{Level, Problem},
};
use mortar_save::{SAVE_FILE, Saver};
use mortar_world::Universe;
use serde_json::json;

use crate::{
    Line, Outcome,
    admin::Heartbeat,
    backups::Backups,
    brake::Brake,
    clients::Clients,
    closed_chunks::ClosedChunks,
    commands::Sender,
    line::counted,
    markup,
    outside::{Frame, Input, Outside},
    plugin_files::PluginFiles,
    profile::{Profile, Stage},
    settings::Settings,
};

pub const TICKS_PER_SECOND: u64 = 20;
pub const TICK: Duration = Duration::from_millis(1_000 / TICKS_PER_SECOND);
/// How many of plugins' console lines run in one turn. The rest wait.
const MOST_PLUGIN_LINES: usize = 64;

/// The game, with its plugins, its commands and its save.
pub struct Server {
    pub(crate) runtime: Runtime,
    pub(crate) outside: Outside,
    pub(crate) settings: Settings,
    /// `None` in a simulation or a replay.
    pub(crate) saver: Option<Saver>,
    pub(crate) backups: Option<Backups>,
    /// `None` until it listens.
    pub(crate) clients: Option<Clients>,
    pub(crate) plugin_files: PluginFiles,
    pub(crate) pace: Pace,
    pub(crate) profile: Profile,
    pub(crate) heartbeat: Heartbeat,
    pub(crate) closed_chunks: ClosedChunks,
    stop_wanted: Arc<AtomicBool>,
    /// The last one printed for each stand-in, since plugins repeat them to keep them on screen.
    action_bars: BTreeMap<String, String>,
    sink: Box<dyn FnMut(Line)>,
}

/// How ticks are driven. It is no part of the simulation: a recording holds the ticks that came of it.
#[derive(Default)]
pub(crate) struct Pace {
    pub is_real_time: bool,
    pub is_frozen: bool,
    /// Ticks that the line being run asked for.
    pub steps_wanted: u64,
    pub brake: Brake,
}

impl Server {
    pub(crate) fn new(runtime: Runtime, outside: Outside, settings: Settings, sink: Box<dyn FnMut(Line)>) -> Self {
        Self {
            runtime,
            outside,
            settings,
            saver: None,
            backups: None,
            clients: None,
            plugin_files: PluginFiles::default(),
            pace: Pace::default(),
            profile: Profile::default(),
            heartbeat: Heartbeat::default(),
            closed_chunks: ClosedChunks::default(),
            stop_wanted: Arc::default(),
            action_bars: BTreeMap::new(),
            sink,
        }
    }

    /// Runs a console line, with any ticks that it asks for, and says its result. Blanks and comments have none.
    pub fn console(&mut self, line: &str) -> Option<Outcome> {
        let started = self.run_line(line)?;
        let outcome = self.wait_for_backup_asked().unwrap_or(started);
        self.say_result(line, outcome.clone());
        Some(outcome)
    }

    /// As [`console`](Self::console), for a server whose ticks go on until the result is known.
    pub(crate) fn run_line_then(&mut self, line: &str, reply: impl FnOnce(&mut Self, Option<Outcome>) + 'static) {
        let outcome = self.run_line(line);
        match self.backups.as_mut().and_then(Backups::just_asked) {
            Some(backup) => backup.reply = Some(Box::new(|server, outcome| reply(server, Some(outcome)))),
            None => reply(self, outcome),
        }
    }

    pub(crate) fn say_result(&mut self, line: &str, outcome: Outcome) {
        let (tick, command) = (self.universe().tick(), trimmed(line).to_owned());
        (self.sink)(Line::Result { tick, command, outcome });
    }

    fn run_line(&mut self, line: &str) -> Option<Outcome> {
        let command = trimmed(line);
        if command.is_empty() || command.starts_with('#') {
            return None;
        }
        let outcome = self.timed(Stage::Commands, |server| server.apply(&Input::Line(command.to_owned())))?;
        if self.pace.is_frozen || !self.pace.is_real_time {
            self.profile.skip(&self.runtime);
        }
        Some(if self.pace.steps_wanted > 0 { self.step() } else { outcome })
    }

    pub fn tick(&mut self) {
        let _span = tracing::debug_span!(target: "ticks", "tick", number = self.universe().tick() + 1).entered();
        self.timed(Stage::Output, |server| server.apply(&Input::Tick));
        self.record_tick();
        self.heartbeat.beat();
        let tick = self.universe().tick();
        if tick.is_multiple_of(TICKS_PER_SECOND) {
            let finished = self.saver.as_ref().map_or(0, Saver::finished_serial);
            self.runtime.universe_mut().worlds.unload_idle_chunks(finished);
            self.retry_closed_land();
        }
    }

    /// Looks at `plugins/` again, and adds, swaps and holds plugins to match.
    pub fn rescan_plugins(&mut self) {
        self.timed(Stage::Commands, |server| server.apply(&Input::PluginsChanged));
    }

    pub fn universe(&self) -> &Universe {
        self.runtime.universe()
    }

    /// Lets a benchmark set up its scene. A change made through it is missing from a recording.
    pub fn universe_mut(&mut self) -> &mut Universe {
        self.runtime.universe_mut()
    }

    /// Returns how often `server.yml` wants [`autosave`](Self::autosave) called.
    pub fn autosave_period(&self) -> Duration {
        Duration::from_secs(self.settings.autosave_seconds)
    }

    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// Set it from any thread, or a signal handler, to make the server stop.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop_wanted.clone()
    }

    pub fn is_stopping(&self) -> bool {
        self.stop_wanted.load(Ordering::Relaxed)
    }

    /// Starts a save in the background, and reports on earlier ones.
    pub fn autosave(&mut self) {
        if let Some(saver) = &mut self.saver {
            saver.start_saving(&mut self.runtime);
        }
        self.flush();
    }

    /// Saves one last time. An error means that the save is older than the game was.
    pub fn stop(mut self) -> Result<()> {
        let saved = self.saver.as_mut().map_or(Ok(()), |saver| saver.save_now(&mut self.runtime));
        self.stop_listening();
        self.finish_backups(true);
        self.flush();
        saved
    }

    /// The one way in: all that changes the simulation comes through here, and so gets recorded.
    pub(crate) fn apply(&mut self, input: &Input) -> Option<Outcome> {
        self.outside.recorder().inspect(|recorder| recorder.write(&Frame::Input(input.clone())));
        let mut outcome = None;
        match input {
            Input::Tick => {
                let TickTimes { plugins, simulation, events } = self.runtime.tick();
                self.profile.add(Stage::PluginTicks, plugins);
                self.profile.add(Stage::Simulation, simulation);
                self.profile.add(Stage::Events, events);
            }
            Input::Line(line) => {
                self.runtime.begin_input();
                outcome = Some(self.execute(Sender::CONSOLE, line));
            }
            Input::PluginsChanged => {
                self.runtime.begin_input();
                self.sync_plugins();
            }
            Input::Clients(inputs) => {
                self.runtime.begin_turn();
                self.apply_client_inputs(inputs);
            }
            Input::Retry => {
                self.runtime.begin_input();
                self.retry_closed_chunks();
                self.retry_closed_worlds();
            }
        }
        if *input != Input::Tick {
            self.runtime.settle();
        }
        self.end_turn();
        outcome
    }

    pub(crate) fn end_turn(&mut self) {
        self.run_plugin_lines();
        self.note_closed_chunks();
        self.outside.recorder().inspect(|recorder| recorder.write(&Frame::Hash(self.runtime.hash())));
        self.flush();
    }

    pub(crate) fn log(&mut self, level: Level, text: impl Into<String>) {
        self.runtime.emit(Output::Log { level, plugin: None, text: text.into() });
    }

    pub(crate) fn report(&mut self, file: &str, message: impl Into<String>, is_error: bool) {
        let problem = Problem { file: file.to_owned(), line: None, message: message.into(), is_error };
        self.runtime.emit(Output::Problem { plugin: None, problem });
    }

    /// Says all that is waiting to be said.
    pub(crate) fn flush(&mut self) {
        self.note_closed_chunks();
        self.note_template_warnings();
        self.finish_backups(false);
        let mut notices = self.saver.as_mut().map(Saver::take_notices).unwrap_or_default();
        notices.extend(
            self.outside.recorder().and_then(|recorder| recorder.take_failure()).map(|text| (Level::Error, text)),
        );
        notices.into_iter().for_each(|(level, text)| self.log(level, text));
        self.heartbeat.set_trouble(self.trouble());
        for output in self.runtime.take_outputs() {
            if let Some(clients) = &mut self.clients {
                clients.hear(&output);
            }
            if let Some(line) = self.line_for(output) {
                (self.sink)(line);
            }
        }
    }

    /// Why players should not count on the server now.
    fn trouble(&self) -> Option<String> {
        let unsaved =
            self.saver.as_ref().and_then(Saver::failure).map(|cause| format!("cannot save {SAVE_FILE}: {cause}"));
        unsaved.or_else(|| Some(self.universe().worlds.get_open(self.universe().worlds.main()).err()?.to_string()))
    }

    pub(crate) fn step(&mut self) -> Outcome {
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

    fn run_plugin_lines(&mut self) {
        for _ in 0..MOST_PLUGIN_LINES {
            let Some((owner, line)) = self.runtime.next_console_line() else { break };
            let outcome = self.execute(Sender::PLUGIN, &line);
            let (level, plugin) =
                (if outcome.ok { Level::Debug } else { Level::Warn }, self.runtime.owner_name(Some(owner)));
            self.runtime.emit(Output::Log {
                level,
                plugin,
                text: format!("ran `{line}`: {}", markup::to_plain(&outcome.text)),
            });
            self.runtime.settle();
        }
    }

    fn line_for(&mut self, output: Output) -> Option<Line> {
        let tick = self.universe().tick();
        let message = |to: String, kind: &'static str, text: String| Line::Message { tick, to, kind, text };
        let universe = self.universe();
        let has_client = |name: &str| {
            universe
                .players
                .find(name)
                .is_some_and(|index| universe.entities.player(index).is_ok_and(|player| !player.is_stand_in()))
        };
        Some(match output {
            Output::Chat { to, .. } | Output::Title { to, .. } | Output::ActionBar { to, .. } if has_client(&to) => {
                return None;
            }
            Output::SendToServer { to, server } => Line::Log {
                tick,
                level: Level::Info,
                plugin: None,
                text: format!("{to} is sent to the server {server}"),
            },
            Output::Log { level: Level::Debug, .. } if !self.settings.debug_log => return None,
            Output::Log { level, plugin, text } => Line::Log { tick, level, plugin, text },
            Output::Problem { plugin, problem } => Line::Problem { tick, plugin, problem },
            Output::Published { name, json } => Line::Event { tick, name, json },
            Output::Broadcast { text } => message("@a".to_owned(), "chat", text),
            Output::Chat { to, text } => message(to, "chat", text),
            Output::Title { to, title } if title.subtitle.is_empty() => message(to, "title", title.text),
            Output::Title { to, title } => message(to, "title", format!("{}&r: {}", title.text, title.subtitle)),
            Output::ActionBar { to, text } if self.action_bars.get(&to) == Some(&text) => return None,
            Output::ActionBar { to, text } => {
                self.action_bars.insert(to.clone(), text.clone());
                message(to, "action-bar", text)
            }
            // The console has no ears, and `map` for eyes.
            Output::Sound { .. } | Output::StopSound { .. } | Output::Particles { .. } | Output::Crack { .. } => {
                return None;
            }
        })
    }
}

fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
