use std::{
    env,
    io::{self, IsTerminal as _, Write as _},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use mortar_runtime::wit::Level;
use time::UtcDateTime;

use crate::{Line, line::timestamp};

const MOST_LINES_WAITING: usize = 16_384;

/// How lines are printed.
#[derive(Clone, Copy)]
pub enum Style {
    Json,
    Plain,
    Colour,
}

impl Style {
    /// Chooses the style for standard output. It has colour only on a terminal, and not under `NO_COLOR`.
    pub fn for_stdout(json: bool) -> Self {
        let wants_colour =
            env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && env::var("TERM").as_deref() != Ok("dumb");
        match (json, io::stdout().is_terminal() && wants_colour) {
            (true, _) => Self::Json,
            (false, true) => Self::Colour,
            (false, false) => Self::Plain,
        }
    }

    /// Writes a line in this style, unless the style leaves it out.
    pub fn render(self, line: &Line) -> Option<String> {
        match self {
            Self::Json => Some(line.to_json().to_string()),
            Self::Plain => line.to_text(false),
            Self::Colour => line.to_text(true),
        }
    }

    /// Writes a line of a server that runs in real time. JSON has the time at which it was said.
    fn render_at(self, line: &Line, time: UtcDateTime) -> Option<String> {
        let Self::Json = self else { return self.render(line) };
        let mut object = line.to_json();
        object["time"] = timestamp(time).into();
        Some(object.to_string())
    }

    /// Prints at once. A closed pipe is no reason to panic.
    pub fn print(self, line: &Line) {
        if let Some(text) = self.render(line) {
            let _ = writeln!(io::stdout(), "{text}");
        }
    }
}

/// Prints on a thread of its own, so that a stalled terminal or pipe cannot stall the tick.
#[derive(Clone)]
pub struct Printer {
    queue: mpsc::SyncSender<Job>,
    dropped: Arc<AtomicU64>,
}

enum Job {
    Print(Box<Line>, UtcDateTime),
    /// This is dropped once all before it is printed.
    Release(#[expect(dead_code, reason = "dropping it is the signal")] mpsc::Sender<()>),
}

impl Printer {
    /// Starts the thread that hands each rendered line to `write`.
    pub fn start(style: Style, mut write: impl FnMut(String) + Send + 'static) -> io::Result<Self> {
        let (queue, jobs) = mpsc::sync_channel(MOST_LINES_WAITING);
        let dropped = Arc::new(AtomicU64::new(0));
        let printer = Self { queue, dropped: dropped.clone() };
        thread::Builder::new().name("printer".into()).spawn(move || {
            for job in jobs {
                let Job::Print(line, time) = job else { continue };
                let missed = dropped.swap(0, Ordering::Relaxed);
                let notice = (missed > 0).then(|| {
                    let text = format!("{missed} lines were dropped, since nothing was reading them");
                    Line::Log { tick: line.tick(), level: Level::Warn, plugin: None, text }
                });
                notice
                    .iter()
                    .chain([&*line])
                    .filter_map(|line| style.render_at(line, time))
                    .for_each(|text| write(text + "\n"));
            }
        })?;
        Ok(printer)
    }

    /// Queues a line. A result waits for room, since a script counts on one for each of its lines. Anything else is
    /// dropped instead.
    pub fn print(&self, line: Line) {
        let is_queued = match line {
            Line::Result { .. } => self.queue.send(Job::Print(Box::new(line), UtcDateTime::now())).is_ok(),
            _ => self.queue.try_send(Job::Print(Box::new(line), UtcDateTime::now())).is_ok(),
        };
        self.dropped.fetch_add(u64::from(!is_queued), Ordering::Relaxed);
    }

    /// Drops `signal` once all that is queued has been printed.
    pub fn release_when_printed(&self, signal: mpsc::Sender<()>) {
        // On a full queue it is dropped at once, which does no more harm than an early prompt.
        let _ = self.queue.try_send(Job::Release(signal));
    }

    /// Gives the last lines a moment to get out.
    pub fn finish(self) {
        let (signal, printed) = mpsc::channel();
        self.release_when_printed(signal);
        let _ = printed.recv_timeout(Duration::from_secs(5));
    }
}
