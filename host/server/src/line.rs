//! What the server says, and its two forms: text for people and JSON for scripts.

use mortar_runtime::wit::{Level, Problem};
use serde_json::{Value, json};
use time::UtcDateTime;

use crate::{commands::CONSOLE_PLAYER, markup};

/// One thing that the server says. Text is markup, except in logs and problems.
#[derive(Clone, Debug)]
pub enum Line {
    Result {
        tick: u64,
        command: String,
        outcome: Outcome,
    },
    /// A player without a client, or everyone, was sent some text. `to` is `@a` for a broadcast. `kind` is `chat`,
    /// `title` or `action-bar`.
    Message {
        tick: u64,
        to: String,
        kind: &'static str,
        text: String,
    },
    /// A plugin published an event. Its JSON is kept as text, which is far smaller than its parsed form while it waits
    /// to be printed.
    Event {
        tick: u64,
        name: String,
        json: std::sync::Arc<str>,
    },
    Log {
        tick: u64,
        level: Level,
        plugin: Option<String>,
        text: String,
    },
    Problem {
        tick: u64,
        plugin: Option<String>,
        problem: Problem,
    },
}

/// A command's answer.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub ok: bool,
    pub text: String,
    pub data: Value,
    /// This is shown in place of the text on a colour terminal. Only the host's own commands give one.
    pub(crate) picture: Option<String>,
}

impl Outcome {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { ok: true, text: text.into(), ..Self::default() }
    }

    pub(crate) fn failure(text: impl Into<String>) -> Self {
        Self { ok: false, ..Self::new(text) }
    }

    pub(crate) fn with_data(self, data: Value) -> Self {
        Self { data, ..self }
    }
}

impl Line {
    /// Returns the tick at which the line was said.
    pub fn tick(&self) -> u64 {
        let (Self::Result { tick, .. }
        | Self::Message { tick, .. }
        | Self::Event { tick, .. }
        | Self::Log { tick, .. }
        | Self::Problem { tick, .. }) = self;
        *tick
    }

    /// Returns the object that `--json` prints.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Result { tick, command, outcome } => {
                let data = if outcome.data.is_null() { json!({}) } else { outcome.data.clone() };
                let text = markup::to_plain(&outcome.text);
                json!({ "type": "result", "tick": tick, "command": command, "ok": outcome.ok, "text": text, "data": data })
            }
            Self::Message { tick, to, kind, text } => {
                json!({ "type": "message", "tick": tick, "to": to, "kind": kind, "text": markup::to_plain(text) })
            }
            Self::Event { tick, name, json } => {
                let data: Value = serde_json::from_str(json).unwrap_or_default();
                json!({ "type": "event", "tick": tick, "name": name, "data": data })
            }
            Self::Log { tick, level, plugin, text } => {
                json!({ "type": "log", "tick": tick, "level": level_name(*level), "plugin": plugin, "text": text })
            }
            Self::Problem { .. } => self.as_log().to_json(),
        }
    }

    /// Returns the line as a person reads it, or `None` if it is of use to scripts only.
    pub fn to_text(&self, colour: bool) -> Option<String> {
        let markup = match self {
            Self::Result { outcome: Outcome { picture: Some(picture), .. }, .. } if colour => {
                return Some(picture.clone());
            }
            Self::Result { outcome, .. } if outcome.ok => Some(outcome.text.clone()).filter(|text| !text.is_empty())?,
            Self::Result { outcome, .. } => format!("&cerror:&r {}", outcome.text),
            Self::Message { to, text, .. } if to == CONSOLE_PLAYER => text.clone(),
            Self::Message { to, text, .. } => {
                format!("&8[to {}]&r {}", if to == "@a" { "all" } else { to }, indented(text))
            }
            Self::Event { .. } => return None,
            Self::Log { level, plugin, text, .. } => {
                let colour = ["&8", "&7", "&e", "&c"][*level as usize];
                let source = plugin.as_ref().map_or(String::new(), |plugin| format!(" {plugin}"));
                format!("{colour}[{}{source}]&r {}", level_name(*level), indented(&markup::escape(text)))
            }
            Self::Problem { .. } => return self.as_log().to_text(colour),
        };
        Some(if colour { markup::to_ansi(&markup) } else { markup::to_plain(&markup) })
    }

    /// Says whether the log file has the line. It lacks results, which may quote a secret argument.
    pub(crate) fn is_for_the_log(&self) -> bool {
        matches!(self, Self::Log { .. } | Self::Problem { .. })
            || matches!(self, Self::Message { to, .. } if to == "@a")
    }

    /// Returns the line's source and its text, as the log file has them.
    pub(crate) fn to_log_text(&self) -> String {
        match self {
            Self::Message { text, .. } => format!("[chat] {}", markup::to_plain(text)),
            _ => self.to_text(false).unwrap_or_default(),
        }
    }

    fn as_log(&self) -> Self {
        let Self::Problem { tick, plugin, problem } = self else { return self.clone() };
        let level = if problem.is_error { Level::Error } else { Level::Warn };
        Self::Log {
            tick: *tick,
            level,
            plugin: plugin.clone(),
            text: format!("{} {}", place_of(problem), problem.message),
        }
    }
}

/// Writes a count with its noun, as "1 world" or "2 worlds".
pub(crate) fn counted(count: usize, thing: &str) -> String {
    match (count, thing.strip_suffix('y')) {
        (1, _) => format!("1 {thing}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {thing}s"),
    }
}

/// Writes a moment as in `2026-03-01T18:00:00.000Z`.
pub(crate) fn timestamp(time: UtcDateTime) -> String {
    let (hour, minute, second, millisecond) = time.as_hms_milli();
    format!("{}T{hour:02}:{minute:02}:{second:02}.{millisecond:03}Z", time.date())
}

pub(crate) fn megabytes(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}

/// Writes where a problem is, as `file:line:`.
pub(crate) fn place_of(problem: &Problem) -> String {
    problem.line.map_or_else(|| format!("{}:", problem.file), |line| format!("{}:{line}:", problem.file))
}

fn level_name(level: Level) -> &'static str {
    ["debug", "info", "warn", "error"][level as usize]
}

/// Indents each line after the first, so that a line break cannot forge a line from another source.
fn indented(text: &str) -> String {
    text.replace('\n', "\n  ")
}
