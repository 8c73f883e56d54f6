use std::{
    hash::{BuildHasher as _, RandomState},
    io::{self, IsTerminal as _, Write as _},
    net::SocketAddr,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use mortar_runtime::wit::Level;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Game;
use crate::{
    Mode, Options, Server,
    console::{Done, Editor, Printer, Request, Style, TerminalGuard, Watcher, forward_lines},
    profile::Stage,
    server::TICK,
    settings::Web,
    shared_compiler,
};

/// Ticks that are late by less than this are made up for. Beyond it, the game skips ahead instead of racing.
const MOST_LATENESS: Duration = Duration::from_secs(2);
const MOST_REQUESTS_WAITING: usize = 256;

/// Serves in real time until told to stop. `listen` and `web` take the place of the addresses in `server.yml`.
pub fn run(game: &Game, listen: Option<SocketAddr>, web: Option<Web>) -> Result<bool> {
    let (requests, request_queue) = mpsc::sync_channel(MOST_REQUESTS_WAITING);
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal() && !game.json;
    let _terminal = is_interactive.then(TerminalGuard::new);
    let mut editor =
        is_interactive.then(|| Editor::new(game.dir.join("saves/console-history"), requests.clone())).transpose()?;
    let style = Style::for_stdout(game.json);
    let printer = match editor.as_mut().and_then(|editor| editor.writer().ok()) {
        Some(writer) => Printer::start(style, writer)?,
        None => Printer::start(style, |text| drop(io::stdout().write_all(text.as_bytes())))?,
    };

    let served = start(game, listen, web, &printer, &requests).and_then(|mut server| {
        printer.clone().finish();
        let (stop, brake) = (server.stop_flag(), server.pace.brake.clone());
        thread::Builder::new().name("console".into()).spawn(move || match editor {
            Some(editor) => editor.read_lines(&stop, &brake),
            None => forward_lines(&requests, &brake),
        })?;
        serve(&mut server, &request_queue, &printer);
        server.stop()
    });
    printer.finish();
    served.map(|()| true)
}

fn start(
    game: &Game,
    listen: Option<SocketAddr>,
    web: Option<Web>,
    printer: &Printer,
    requests: &mpsc::SyncSender<Request>,
) -> Result<Server> {
    // Unhandled, a limit on file size would kill the server, where a failed write is reported and survived.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let seed = game.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let options = Options { folder: game.dir.clone(), mode: Mode::Run, seed, record: game.record.clone() };
    let (watcher, sink) = (Watcher::new(&game.dir), printer.clone());
    let mut server = Server::start(&options, shared_compiler()?, move |line| sink.print(line))?;
    server.pace.is_real_time = true;
    server.listen(listen)?;
    server.open_to_admins(web, requests.clone())?;
    watcher.start(server.outside.programs().clone(), server.runtime.policy().clone(), requests.clone())?;

    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, server.stop_flag())?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, server.stop_flag())?;
    }

    if game.seed.is_some_and(|seed| seed != server.runtime.seed()) {
        server.log(Level::Warn, "--seed is for a new game; this one keeps the seed in its save");
    }
    greet(&mut server);
    Ok(server)
}

fn greet(server: &mut Server) {
    let running = || server.runtime.plugins().map(|(_, plugin)| plugin).filter(|plugin| plugin.is_running());
    let names: Vec<&str> = running().map(|plugin| plugin.name()).collect();
    let roots = running().filter_map(|plugin| plugin.record.registrations.commands.keys().next()?.split(' ').next());
    let roots: Vec<String> = roots.map(|root| format!("`{root}`")).collect();

    let with = if names.is_empty() { "no plugins".to_owned() } else { names.join(", ") };
    let ready =
        format!("Mortar {} is ready at tick {}, with {with}", env!("CARGO_PKG_VERSION"), server.universe().tick());
    let first_step = match &roots[..] {
        [] => "Drop a .wasm file into plugins/. Type".to_owned(),
        [root] => format!("Type {root} to play,"),
        [others @ .., last] => format!("Type {} or {last} to play,", others.join(", ")),
    };
    let next = format!("{first_step} `help` for the commands, and `stop` to stop");
    if let Some(notice) = server.notice_of_old_plugins() {
        server.log(Level::Warn, notice);
    }
    server.log(Level::Info, ready);
    server.log(Level::Info, next);
    server.flush();
}

fn serve(server: &mut Server, requests: &mpsc::Receiver<Request>, printer: &Printer) {
    let autosave_period = server.autosave_period();
    let (mut next_tick, mut next_save) = (Instant::now() + TICK, Instant::now());
    let mut next_second = Instant::now();
    while !server.is_stopping() {
        // One request between any two ticks, even late ones, so that an overloaded server can still be told to stop.
        if let Ok(request) = requests.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
            let started = Instant::now();
            handle(server, request, printer);
            // Time spent in `tick sprint` is not owed to the game.
            if started.elapsed() > MOST_LATENESS / 2 {
                next_tick = Instant::now();
            }
        }
        let now = Instant::now();
        if now >= next_tick && !server.is_stopping() {
            if now - next_tick > MOST_LATENESS {
                server.log(
                    Level::Warn,
                    format!("the server is {:.1?} behind, and skips ahead; `profile` shows why", now - next_tick),
                );
                next_tick = now;
            }
            server.timed(Stage::ClientInput, Server::receive_from_clients);
            if server.pace.is_frozen {
                server.profile.skip(&server.runtime);
                server.flush()
            } else {
                server.tick()
            }
            server.timed(Stage::ClientOutput, Server::send_to_clients);
            next_tick += TICK;
        }
        if now >= next_save {
            server.timed(Stage::Saving, Server::autosave);
            next_save = now + autosave_period;
        }
        if now >= next_second {
            server.timed(Stage::Saving, Server::back_up_if_due);
            // Ticks do this themselves.
            if server.pace.is_frozen {
                server.retry_closed_land();
            }
            next_second = now + Duration::from_secs(1);
        }
    }
}

fn handle(server: &mut Server, request: Request, printer: &Printer) {
    match request {
        Request::Line { line, done } => {
            let printer = printer.clone();
            server.run_line_then(&line.clone(), move |server, outcome| {
                outcome.into_iter().for_each(|outcome| server.say_result(&line, outcome));
                match done {
                    Done::Answered(done) => drop(done),
                    Done::Printed(done) => printer.release_when_printed(done),
                }
            });
        }
        // The editor may have stopped waiting.
        Request::Complete { line, answer } => drop(answer.send(server.complete(&line))),
        Request::PluginsChanged => server.rescan_plugins(),
        Request::Job(job) => server.timed(Stage::Commands, job),
    }
}
