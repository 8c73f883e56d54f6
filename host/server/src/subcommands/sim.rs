use std::io::{self, IsTerminal as _};

use anyhow::{Context as _, Result};

use super::Game;
use crate::{
    Mode, Options, Server,
    console::{Style, lines_of},
    shared_compiler,
};

/// Runs the console lines on standard input in a fresh world, and returns whether all of them succeeded.
pub fn sim(game: &Game, keep_going: bool) -> Result<bool> {
    let options = Options {
        folder: game.dir.clone(),
        mode: Mode::Sim,
        seed: game.seed.unwrap_or(0),
        record: game.record.clone(),
    };
    let style = Style::for_stdout(game.json);
    let mut server = Server::start(&options, shared_compiler()?, move |line| style.print(&line))?;
    if io::stdin().is_terminal() {
        eprintln!("Type console lines. Time moves only with `tick step`, and Ctrl-D ends.");
    }

    let mut all_succeeded = true;
    for (number, line) in (1..).zip(lines_of(io::stdin().lock())) {
        let failed = server.console(&line.context("cannot read standard input")?).is_some_and(|outcome| !outcome.ok);
        all_succeeded &= !failed;
        if failed && !keep_going {
            eprintln!("mortar: stopped at line {number}, which failed; --keep-going would run the rest");
            break;
        }
        if server.is_stopping() {
            break;
        }
    }
    server.stop()?;
    Ok(all_succeeded)
}
