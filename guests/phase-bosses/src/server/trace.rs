//! `em trace`: who is told of the scripts that start, and of why others do not.

use mortar_sdk::prelude::*;

use crate::engine::Identity;
use crate::rules::text::{verbatim, without_colours};

/// No entity has this id.
const CONSOLE: EntityId = 0;
/// The host lets a plugin log little more than a line a tick.
const MOST_LINES_PER_TICK: u32 = 30;

pub struct Tracers {
    /// Each has a word in lower case, which the names of the files that they follow hold.
    words: DurableMap<EntityId, String>,
    /// A tick, and how many lines it has had.
    lines: (u64, u32),
}

impl Tracers {
    pub fn open() -> Result<Self> {
        Ok(Self { words: DurableMap::open_whole("tracers")?, lines: (0, 0) })
    }

    pub fn is_tracing(&self, sender: Option<EntityId>) -> bool {
        self.words.contains_key(&sender.unwrap_or(CONSOLE))
    }

    /// A `word` of `None` ends the sender's trace.
    pub fn set(&mut self, sender: Option<EntityId>, word: Option<String>) {
        let absent = self.words.keys().copied().filter(|&id| id != CONSOLE && !entities::exists(id));
        for id in absent.chain([sender.unwrap_or(CONSOLE)]).collect::<Vec<_>>() {
            self.words.remove(&id);
        }
        word.into_iter().for_each(|word| _ = self.words.insert(sender.unwrap_or(CONSOLE), word));
    }

    pub fn follow(&self, file: &str) -> bool {
        !self.words.is_empty() && self.followers(file).next().is_some()
    }

    pub fn show(&mut self, now: u64, who: &Identity, line: &str) {
        self.lines = (now, if self.lines.0 == now { self.lines.1 + 1 } else { 1 });
        let line = match self.lines.1.checked_sub(MOST_LINES_PER_TICK) {
            None => format!("&7[{now}] &e{}.yml&7 (boss {})&r, {}", verbatim(&who.file), who.boss, verbatim(line)),
            Some(0) => format!("&7[{now}] the rest of this tick is left out; `em trace FILE` narrows it down"),
            Some(_) => return,
        };
        for tracer in self.followers(&who.file) {
            if tracer == CONSOLE { log::info(without_colours(&line)) } else { display::notify(tracer, &line) }
        }
    }

    fn followers(&self, file: &str) -> impl Iterator<Item = EntityId> {
        let name = format!("{}.yml", file.to_lowercase());
        let is_here = |id| id == CONSOLE || entities::exists(id);
        self.words.iter().filter(move |&(&id, word)| name.contains(word) && is_here(id)).map(|(&id, _)| id)
    }
}
