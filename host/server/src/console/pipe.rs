//! The console without a terminal: a pipe, a file, or a hosting panel.

use std::{io, sync::mpsc, thread};

use super::{Done, Request, lines_of};
use crate::brake::Brake;

const MOST_LINES_READ_AHEAD: usize = 256;

/// Sends the lines of standard input to the game. Each waits for the last one's result. The end of the input does not
/// stop the server, which may have none.
pub fn forward_lines(requests: &mpsc::SyncSender<Request>, brake: &Brake) {
    let (read_ahead, waiting) = mpsc::sync_channel(MOST_LINES_READ_AHEAD);
    thread::scope(|scope| {
        scope.spawn(move || {
            let lines = lines_of(io::stdin().lock()).map_while(Result::ok);
            lines.inspect(|line| brake.hear_if_late(line)).try_for_each(|line| read_ahead.send(line))
        });
        for line in waiting {
            let (done, answered) = mpsc::channel();
            if requests.send(Request::Line { line, done: Done::Answered(done) }).is_err() {
                return;
            }
            // It ends when the sender is dropped.
            let _ = answered.recv();
        }
    });
}
