//! The host's own commands, by topic. Where Minecraft has the command, the syntax is Minecraft's.

mod access;
mod blocks_and_time;
mod control;
mod entities;
mod help;
mod map;
mod players;
mod plugins;
mod stand_ins;
mod timings;
mod worlds;

use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use mortar_world::{EntityId, Index, Selector};

use super::syntax::Syntax;
use crate::Server;

/// A heading in `help`, with its commands.
type Topic = (&'static str, Vec<Arc<Syntax>>);

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let topics = [
        ("Server", [help::commands(), control::commands(), timings::commands()].into_iter().flatten().collect()),
        ("Plugins", plugins::commands()),
        ("Worlds", [worlds::commands(), blocks_and_time::commands(), map::commands()].into_iter().flatten().collect()),
        ("Entities", entities::commands()),
        ("Players", [players::commands(), stand_ins::commands()].into_iter().flatten().collect::<Vec<_>>()),
        ("Access", access::commands()),
    ];
    topics.into_iter().map(|(heading, commands)| (heading, commands.into_iter().map(Arc::new).collect())).collect()
});

pub fn all() -> impl Iterator<Item = Arc<Syntax>> {
    TOPICS.iter().flat_map(|(_, commands)| commands).cloned()
}

/// The first words that no plugin may take.
pub fn reserved_words() -> Vec<String> {
    all().filter(|syntax| !syntax.yields_to_plugins).map(|syntax| syntax.root().to_owned()).collect()
}

impl Server {
    /// At least one, or an error.
    fn targets(&self, selector: &Selector) -> Result<Vec<Index>> {
        let targets = self.universe().entities.select(selector);
        ensure!(!targets.is_empty(), "no entity was found");
        Ok(targets)
    }

    fn one_target(&self, selector: &Selector) -> Result<Index> {
        let targets = self.targets(selector)?;
        ensure!(targets.len() == 1, "that picks {} entities where one is needed; add limit=1", targets.len());
        Ok(targets[0])
    }

    fn id_of(&self, index: Index) -> EntityId {
        self.universe().entities.id(index)
    }

    /// "Alex", "zombie 7" or "3 entities".
    fn describe(&self, targets: &[Index]) -> String {
        let entities = &self.universe().entities;
        match *targets {
            [one] if entities.body(one).is_player() => self.universe().entities.player_name(one).to_owned(),
            [one] => format!("{} {}", entities.body(one).kind.name(), entities.id(one)),
            _ => format!("{} entities", targets.len()),
        }
    }
}

/// Lines up rows of markup under a heading row.
fn table(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    let width_of = |cell: &str| crate::markup::to_plain(cell).chars().count();
    let rows: Vec<Vec<String>> =
        [headings.iter().map(|heading| format!("&7{heading}")).collect()].into_iter().chain(rows).collect();
    let widest =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| width_of(cell)).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell}&r{}", " ".repeat(width - width_of(cell) + 2)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// At most two decimals, and no needless ones.
fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

fn coordinates(position: mortar_data::DVec3) -> String {
    position.to_array().map(short).join(" ")
}
