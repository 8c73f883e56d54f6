//! A bar on standard error for work that turns out to be long. Without a terminal there is none.

use std::{
    io::{self, IsTerminal as _},
    sync::mpsc,
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is shorter than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW_PERIOD: Duration = Duration::from_millis(100);
const LOOKS: &str = "{spinner} {wide_msg} {bar:24} {pos}/{len} {elapsed}";

/// A progress bar on standard error. Dropping it takes the bar away.
pub struct Progress {
    bar: ProgressBar,
    _keeps_drawing: mpsc::Sender<()>,
}

impl Progress {
    /// Starts a bar of this many steps. It shows only on a terminal, and only once the work has lasted a moment.
    pub fn start(steps: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template(LOOKS).unwrap_or_else(|_| ProgressStyle::default_bar()));
        let ((keeps_drawing, ended), drawn) = (mpsc::channel(), bar.clone());
        let draw = move || {
            let goes_on = |time| ended.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                drawn.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(REDRAW_PERIOD) {
                    drawn.tick();
                }
            }
        };
        if io::stderr().is_terminal() {
            // Without the thread there is only no bar.
            let _ = thread::Builder::new().name("progress".into()).spawn(draw);
        }
        Self { bar, _keeps_drawing: keeps_drawing }
    }

    /// Sets the words beside the bar.
    pub fn say(&self, doing: &str) {
        self.bar.set_message(doing.replace(char::is_control, " "));
    }

    /// Counts one step as done.
    pub fn advance(&self) {
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
