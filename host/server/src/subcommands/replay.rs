use std::path::Path;

use anyhow::{Context as _, Result, bail};

use super::say;
use crate::{
    Line, Server,
    console::Style,
    outside::{Frame, Input, Outside, Playback, RecordingReader},
    server::InitialState,
    shared_compiler,
};

/// Runs a recording again, and returns whether every hash matched.
pub fn replay(file: &Path, verbose: bool) -> Result<bool> {
    replay_frames(file, verbose).with_context(|| format!("cannot replay {}", file.display()))
}

fn replay_frames(file: &Path, verbose: bool) -> Result<bool> {
    let mut tape = Tape { reader: RecordingReader::open(file)?, playback: Playback::default() };
    let (Some(Frame::Start { mortar_version, seed, saved }), Some(mut expected)) = (tape.next()?, tape.next_hash()?)
    else {
        bail!("it ends before the game has started");
    };
    let style = Style::for_stdout(false);
    let print = move |line: Line| {
        if verbose {
            style.print(&line);
        }
    };
    let initial = InitialState { seed, saved: saved.map(|saved| *saved), storage: None, is_lenient: false };
    let mut server =
        Server::boot(Outside::replay(tape.playback.clone(), shared_compiler()?), initial, Box::new(print))?;

    let (first_tick, mut last_input) = (server.universe().tick(), None);
    while server.runtime().hash() == expected {
        tape.playback.forget_unused_answers();
        let (Some(Frame::Input(input)), Some(hash)) = (tape.next()?, tape.next_hash()?) else {
            let (tick, ending) =
                (server.universe().tick(), if tape.reader.is_cut_short { ", where the file is cut short" } else { "" });
            say(&format!(
                "Replayed {} ticks, to tick {tick}{ending}. Every hash matches; the last is {expected:016x}",
                tick - first_tick
            ));
            return Ok(true);
        };
        if let (Input::Line(line), true) = (&input, verbose) {
            say(&format!("> {line}"));
        }
        let closed = tape.playback.take_closed_chunks();
        closed.into_iter().for_each(|chunk| server.universe_mut().worlds.close_chunk(chunk));
        server.replay(&input);
        (expected, last_input) = (hash, Some(input));
    }

    let moment = match last_input {
        None => "at the start".to_owned(),
        Some(Input::Line(line)) => format!("after `{line}`"),
        Some(Input::PluginsChanged) => "after a change in plugins/".to_owned(),
        Some(Input::Clients(_)) => "after what players did".to_owned(),
        Some(_) => "at its end".to_owned(),
    };
    say(&format!(
        "Tick {} differs, {moment}: the hash is {:016x}, and {expected:016x} was recorded (by Mortar {mortar_version})",
        server.universe().tick(),
        server.runtime().hash(),
    ));
    Ok(false)
}

/// Reads the frames that drive a replay, and hands the others to its outside.
struct Tape {
    reader: RecordingReader,
    playback: Playback,
}

impl Tape {
    fn next(&mut self) -> Result<Option<Frame>> {
        while let Some(frame) = self.reader.next_frame()? {
            if let Some(frame) = self.playback.absorb(frame) {
                return Ok(Some(frame));
            }
        }
        Ok(None)
    }

    fn next_hash(&mut self) -> Result<Option<u64>> {
        match self.next()? {
            Some(Frame::Hash(hash)) => Ok(Some(hash)),
            Some(_) => bail!("it is damaged: an input has no hash"),
            None => Ok(None),
        }
    }
}
