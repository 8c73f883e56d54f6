//! Turns what the game puts out into the lines that the console, a script or a test reads.

use std::collections::BTreeMap;

use mortar_data::TitleStep;
use mortar_runtime::{Output, wit::Level};
use mortar_world::Universe;

use crate::{Line, Outcome};

/// Where the server's lines go.
pub(crate) struct Transcript {
    sink: Box<dyn FnMut(Line)>,
    shows_debug: bool,
    /// The last action bar of each stand-in is kept, since plugins repeat them to keep them on screen.
    action_bars: BTreeMap<String, String>,
}

impl Transcript {
    /// Makes a transcript that hands each line to `sink`.
    pub fn new(sink: Box<dyn FnMut(Line)>, shows_debug: bool) -> Self {
        Self { sink, shows_debug, action_bars: BTreeMap::new() }
    }

    /// Says an output, unless it is meant only for a game client.
    pub fn say(&mut self, output: Output, universe: &Universe) {
        if let Some(line) = self.line_for(output, universe) {
            (self.sink)(line);
        }
    }

    /// Says the result of a console line.
    pub fn say_result(&mut self, tick: u64, line: &str, outcome: Outcome) {
        (self.sink)(Line::Result { tick, command: trimmed(line).to_owned(), outcome });
    }

    fn line_for(&mut self, output: Output, universe: &Universe) -> Option<Line> {
        let tick = universe.tick();
        let message = |to: String, kind: &'static str, text: String| Line::Message { tick, to, kind, text };
        let has_client = |name: &str| {
            universe
                .players
                .find(name)
                .is_some_and(|index| universe.entities.player(index).is_ok_and(|player| !player.is_stand_in()))
        };
        Some(match output {
            Output::Chat { to, .. }
            | Output::Title { to, .. }
            | Output::TitleStep { to, .. }
            | Output::ActionBar { to, .. }
                if has_client(&to) =>
            {
                return None;
            }
            Output::SendToServer { to, server } => Line::Log {
                tick,
                level: Level::Info,
                plugin: None,
                text: format!("{to} is sent to the server {server}"),
            },
            Output::Kick { name, reason, .. } => {
                let text = format!("{name} was kicked: {}", crate::markup::to_plain(&reason));
                Line::Log { tick, level: Level::Info, plugin: None, text }
            }
            Output::Log { level: Level::Debug, .. } if !self.shows_debug => return None,
            Output::Log { level, plugin, text } => Line::Log { tick, level, plugin, text },
            Output::Problem { plugin, problem } => Line::Problem { tick, plugin, problem },
            Output::Published { name, json } => Line::Event { tick, name, json },
            Output::Broadcast { text } => message("@a".to_owned(), "chat", text),
            Output::Chat { to, text } => message(to, "chat", text),
            Output::Title { to, title } if title.subtitle.is_empty() => message(to, "title", title.text),
            Output::Title { to, title } => message(to, "title", format!("{}&r: {}", title.text, title.subtitle)),
            Output::TitleStep { to, step: TitleStep::Title(text) | TitleStep::Subtitle(text) } => {
                message(to, "title", text)
            }
            Output::TitleStep { .. } | Output::LineToCheck { .. } => return None,
            Output::ActionBar { to, text } if self.action_bars.get(&to) == Some(&text) => return None,
            Output::ActionBar { to, text } => {
                self.action_bars.insert(to.clone(), text.clone());
                message(to, "action-bar", text)
            }
            // The console has no ears, and `map` for eyes.
            Output::Sound { .. }
            | Output::StopSound { .. }
            | Output::Particles { .. }
            | Output::Crack { .. }
            | Output::Frost { .. }
            | Output::Furnace { .. }
            | Output::Blocks { .. } => {
                return None;
            }
        })
    }
}

/// Returns a console line without its byte-order mark or the space around it.
pub fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
