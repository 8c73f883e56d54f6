//! Serving in real time: the loop, game clients and the admin thread.

use std::{
    net::SocketAddr,
    sync::mpsc,
    time::{Duration, Instant},
};

use anyhow::Result;
use mortar_network::Applicant;
use mortar_runtime::wit::Level;
use mortar_world::Topic;

use super::{Server, TICK};
use crate::{
    admin::{self, TickThread},
    brake::Brake,
    bundle::notice_of_old_plugins,
    clients::{ClientInput, Clients},
    commands::without_secrets,
    console::{Done, LogFile, Printer, Request},
    outside::Input,
    profile::TickStage,
    settings::Web,
    transcript::trimmed,
};

/// Ticks that are late by less than this are made up for. Beyond it, the game skips ahead instead of racing.
const MOST_LATENESS: Duration = Duration::from_secs(2);
/// Each join is a turn of the simulation. Once they have taken this long, the rest of a crowd waits for the next tick.
const TIME_FOR_JOINS: Duration = Duration::from_millis(15);
/// A completion that asks a plugin is a turn too.
const MOST_COMPLETIONS_PER_TICK: usize = 8;

impl Server {
    /// Starts taking clients, at the address in `server.yml` unless another is given. Returns the one that was bound.
    pub fn listen(&mut self, address: Option<SocketAddr>) -> Result<SocketAddr> {
        let clients = Clients::listen(&self.settings.network, address, &mut self.runtime, &self.outside)?;
        Ok(self.clients.insert(clients).address())
    }

    /// Lets clients in and out, and does what they have asked for. Call it before each tick, and as often while frozen.
    pub fn receive_from_clients(&mut self) {
        let Some(clients) = &mut self.clients else { return };
        let inputs = clients.receive(&mut self.runtime);
        // A command is a turn of its own, so that many players' commands cannot add up to one plugin's overrun.
        let is_command = |input: &ClientInput| matches!(input, ClientInput::Command(..));
        for turn in inputs.chunk_by(|a, b| !is_command(a) && !is_command(b)) {
            self.apply(&Input::Clients(turn.to_vec()));
            if self.pace.steps_wanted > 0 {
                self.step();
            }
        }
        for asked in self.clients.as_mut().map(|it| it.take_completions(MOST_COMPLETIONS_PER_TICK)).unwrap_or_default()
        {
            let (start, words) = self.complete_for(Some(asked.0), &asked.2);
            if let Some(clients) = &mut self.clients {
                clients.suggest(asked, start, &words);
            }
        }
        self.admit_clients();
    }

    /// Tells each client what has changed. Call it after each tick, and as often while time is frozen.
    pub fn send_to_clients(&mut self) {
        if let Some(clients) = &mut self.clients {
            clients.send(&mut self.runtime);
        }
    }

    /// Returns when to call [`stream_to_clients`](Self::stream_to_clients), if that is before `next_tick`.
    pub fn next_stream(&self, next_tick: Instant) -> Option<Instant> {
        self.clients.as_ref()?.next_stream().filter(|&due| due < next_tick)
    }

    /// Sends clients the chunks that have become ready between two ticks.
    pub fn stream_to_clients(&mut self) {
        if let Some(clients) = &mut self.clients {
            clients.stream(&mut self.runtime);
        }
    }

    /// Starts the web page and RCON. `web` takes the place of the address in `server.yml`.
    pub(crate) fn open_to_admins(&mut self, web: Option<Web>, requests: mpsc::SyncSender<Request>) -> Result<()> {
        self.settings.admin.web = web.unwrap_or(self.settings.admin.web);
        let tick_thread = TickThread::new(requests, self.heartbeat.clone(), self.brake());
        for notice in admin::serve(&self.settings.admin, tick_thread)? {
            self.log(Level::Info, notice);
        }
        Ok(())
    }

    /// Returns the handle with which another thread cuts a sprint short.
    pub(crate) fn brake(&self) -> Brake {
        self.pace.brake.clone()
    }

    /// Says that the server is ready, and what to type first.
    pub(crate) fn greet(&mut self) {
        let running = || self.runtime.plugins().map(|(_, plugin)| plugin).filter(|plugin| plugin.is_running());
        let names: Vec<&str> = running().map(|plugin| plugin.name()).collect();
        let roots =
            running().filter_map(|plugin| plugin.record.registrations.commands.keys().next()?.split(' ').next());
        let roots: Vec<String> = roots.map(|root| format!("`{root}`")).collect();

        let with = if names.is_empty() { "no plugins".to_owned() } else { names.join(", ") };
        let ready =
            format!("Mortar {} is ready at tick {}, with {with}", env!("CARGO_PKG_VERSION"), self.universe().tick());
        let first_step = match &roots[..] {
            [] => "Drop a .wasm file into plugins/. Type".to_owned(),
            [root] => format!("Type {root} to play,"),
            [others @ .., last] => format!("Type {} or {last} to play,", others.join(", ")),
        };
        let next = format!("{first_step} `help` for the commands, and `stop` to stop");
        if let Some(notice) = notice_of_old_plugins(&self.runtime) {
            self.log(Level::Warn, notice);
        }
        self.log(Level::Info, ready);
        self.log(Level::Info, next);
        self.flush();
    }

    /// Runs ticks in real time, and `requests` between them, until the server is asked to stop.
    pub(crate) fn serve(&mut self, requests: &mpsc::Receiver<Request>, printer: &Printer, log: &LogFile) {
        self.pace.is_real_time = true;
        let autosave_period = self.autosave_period();
        let (mut next_tick, mut next_save) = (Instant::now() + TICK, Instant::now());
        let mut next_second = Instant::now();
        while !self.is_stopping() {
            let next_stream = self.next_stream(next_tick);
            // One request between any two ticks, even late ones, so that an overloaded server can still be told to stop.
            if let Ok(request) =
                requests.recv_timeout(next_stream.unwrap_or(next_tick).saturating_duration_since(Instant::now()))
            {
                let started = Instant::now();
                self.handle(request, printer, log);
                // Time spent in `tick sprint` is not owed to the game.
                if started.elapsed() > MOST_LATENESS / 2 {
                    next_tick = Instant::now();
                }
            }
            let now = Instant::now();
            if now >= next_tick && !self.is_stopping() {
                if now - next_tick > MOST_LATENESS {
                    self.log(
                        Level::Warn,
                        format!("the server is {:.1?} behind, and skips ahead; `profile` shows why", now - next_tick),
                    );
                    next_tick = now;
                }
                self.timed(TickStage::ClientInput, Self::receive_from_clients);
                if self.pace.is_frozen {
                    self.receive_responses();
                    self.profile.skip(&self.runtime);
                    self.flush()
                } else {
                    self.tick()
                }
                self.timed(TickStage::ClientOutput, Self::send_to_clients);
                next_tick += TICK;
            } else if next_stream.is_some_and(|due| now >= due) {
                self.timed(TickStage::ClientOutput, Self::stream_to_clients);
            }
            if now >= next_save {
                self.timed(TickStage::Saving, Self::autosave);
                next_save = now + autosave_period;
            }
            if now >= next_second {
                self.timed(TickStage::Saving, Self::back_up_if_due);
                // Ticks do this themselves.
                if self.pace.is_frozen {
                    self.retry_closed_land();
                }
                next_second = now + Duration::from_secs(1);
            }
        }
    }

    /// Returns a console line without its secret arguments, unless it is blank or a comment.
    pub(crate) fn shown_in_log(&self, line: &str) -> Option<String> {
        let line = trimmed(line);
        (!line.is_empty() && !line.starts_with('#')).then(|| without_secrets(&self.runtime, line).masked)
    }

    fn handle(&mut self, request: Request, printer: &Printer, log: &LogFile) {
        match request {
            Request::Line { line, done } => {
                if let Some(shown) = self.shown_in_log(&line) {
                    log.note(self.universe().tick(), Level::Info, format!("the console typed {shown}"));
                }
                let printer = printer.clone();
                self.run_line_then(&line.clone(), move |transcript, tick, outcome| {
                    outcome.into_iter().for_each(|outcome| transcript.say_result(tick, &line, outcome));
                    match done {
                        Done::Answered(done) => drop(done),
                        Done::Printed(done) => printer.release_when_printed(done),
                    }
                });
            }
            // The editor may have stopped waiting.
            Request::Complete { line, answer } => drop(answer.send(self.complete(&line))),
            Request::PluginsChanged => self.rescan_plugins(),
            Request::Job(job) => self.timed(TickStage::Commands, job),
        }
    }

    fn admit_clients(&mut self) {
        let started = Instant::now();
        while started.elapsed() < TIME_FOR_JOINS {
            let Some(clients) = &mut self.clients else { return };
            let has_land = |name: &str| self.land_ahead.ask_for_arrival(self.runtime.universe(), name);
            let Some(applicant) = clients.next_applicant(has_land) else { return };
            let refusal = clients.refusal(&applicant, self.runtime.universe());
            if let Some(reason) = refusal.or_else(|| self.refusal_by_plugins(&applicant)) {
                Clients::refuse(applicant, &reason, &mut self.runtime);
                continue;
            }
            let inputs =
                self.clients.iter().flat_map(|clients| clients.welcome(&applicant, &mut self.runtime)).collect();
            self.apply(&Input::Clients(inputs));
            if let Some(clients) = &mut self.clients {
                clients.admit(applicant, self.runtime.universe());
            }
        }
    }

    fn refusal_by_plugins(&mut self, applicant: &Applicant) -> Option<String> {
        if !self.universe().events.is_wanted(Topic::LoginHook) {
            return None;
        }
        let (name, uuid) = (applicant.profile.name.clone(), applicant.profile.uuid.to_string());
        let outcome = self.apply(&Input::Login { name, uuid, address: applicant.address.to_string() })?;
        (!outcome.ok).then_some(outcome.text)
    }

    fn back_up_if_due(&mut self) {
        if let (Some(backups), Some(saver), None) = (&mut self.backups, &mut self.saver, self.pace.saves_off_since) {
            backups.start_if_due(saver, &mut self.runtime, &self.plugin_files);
        }
    }
}
