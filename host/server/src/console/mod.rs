//! The threads around the tick in `mortar run`: one reads lines, one prints, one writes the log, and one watches `plugins/`.

mod editor;
mod log_file;
mod pipe;
mod printer;
mod watcher;

use std::{
    io::{self, BufRead, Read as _},
    sync::mpsc,
};

pub use editor::{Editor, TerminalGuard};
pub use log_file::LogFile;
pub use pipe::forward_lines;
pub use printer::{Printer, Style};
pub use watcher::Watcher;

/// What other threads ask of the tick's.
pub enum Request {
    Line {
        line: String,
        done: Done,
    },
    Complete {
        line: String,
        answer: mpsc::Sender<(usize, Vec<String>)>,
    },
    PluginsChanged,
    /// The web page or RCON wants this run between two ticks.
    Job(Box<dyn FnOnce(&mut crate::Server) + Send>),
}

/// What the sender of a line waits for. The channel is dropped at that moment.
pub enum Done {
    Answered(mpsc::Sender<()>),
    Printed(mpsc::Sender<()>),
}

/// Reads the lines of a script or a pipe. Each is decoded as a config file is.
pub fn lines_of(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    /// This is more than a command may have, so that the command says that it is too long.
    const MOST_BYTES_KEPT: u64 = 64 << 10;
    let pieces = std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let read = (&mut input).take(MOST_BYTES_KEPT).read_until(b'\n', &mut bytes).and_then(|length| {
            if length as u64 == MOST_BYTES_KEPT && !bytes.ends_with(b"\n") { input.skip_until(b'\n') } else { Ok(0) }
        });
        match read {
            Ok(_) if bytes.is_empty() => None,
            Ok(_) => Some(Ok(mortar_config::decode(&bytes))),
            Err(error) => Some(Err(error)),
        }
    });
    // Lines that end in a carriage return alone come as one piece.
    pieces.flat_map(|piece| match piece {
        Ok(text) => text.lines().map(|line| Ok(line.to_owned())).collect(),
        Err(error) => vec![Err(error)],
    })
}
