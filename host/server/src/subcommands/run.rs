use std::{
    hash::{BuildHasher as _, RandomState},
    io::{self, IsTerminal as _, Write as _},
    net::SocketAddr,
    sync::mpsc,
    thread,
};

use anyhow::Result;
use mortar_runtime::wit::Level;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Game;
use crate::{
    Mode, Options, Server,
    console::{Editor, LogFile, Printer, Request, Style, TerminalGuard, Watcher, forward_lines},
    settings::Web,
    shared_compiler,
};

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

    let console = printer.clone();
    let log = LogFile::start(&game.dir, move |complaint| console.print(complaint))?;

    let served = start(game, listen, web, (&printer, &log), &requests).and_then(|mut server| {
        printer.clone().finish();
        let (stop, brake) = (server.stop_flag(), server.brake());
        thread::Builder::new().name("console".into()).spawn(move || match editor {
            Some(editor) => editor.read_lines(&stop, &brake),
            None => forward_lines(&requests, &brake),
        })?;
        server.serve(&request_queue, &printer, &log);
        let tick = server.universe().tick();
        server.stop().inspect_err(|cause| log.note(tick, Level::Error, format!("{cause:#}")))
    });
    log.finish();
    printer.finish();
    served.map(|()| true)
}

fn start(
    game: &Game,
    listen: Option<SocketAddr>,
    web: Option<Web>,
    (printer, log): (&Printer, &LogFile),
    requests: &mpsc::SyncSender<Request>,
) -> Result<Server> {
    // Unhandled, a limit on file size would kill the server, where a failed write is reported and survived.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let seed = game.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let options = Options { folder: game.dir.clone(), mode: Mode::Run, seed, record: game.record.clone() };
    let (watcher, printer, log) = (Watcher::new(&game.dir), printer.clone(), log.clone());
    let mut server = Server::start(&options, shared_compiler()?, move |line| {
        log.write(&line);
        printer.print(line);
    })?;
    server.listen(listen)?;
    server.open_to_admins(web, requests.clone())?;
    watcher.start(server.outside().programs().clone(), server.runtime().policy().clone(), requests.clone())?;

    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, server.stop_flag())?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, server.stop_flag())?;
    }

    if game.seed.is_some_and(|seed| seed != server.runtime().seed()) {
        server.log(Level::Warn, "--seed is for a new game; this one keeps the seed in its save");
    }
    mortar_heap::trim();
    server.greet();
    Ok(server)
}
