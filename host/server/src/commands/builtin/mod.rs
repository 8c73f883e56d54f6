//! The host's own commands, by topic. Where Minecraft has the command, the syntax is Minecraft's.

mod access;
mod blocks_and_time;
mod control;
mod entities;
mod export;
mod help;
mod map;
mod players;
mod plugins;
mod simulated;
mod stand_in_acts;
mod stand_ins;
mod targets;
mod timings;
mod worlds;

use std::sync::{Arc, LazyLock};

use super::syntax::Syntax;

/// A heading in `help`, with its commands.
type Topic = (&'static str, Vec<Arc<Syntax>>);

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let topics = [
        (
            "Server",
            [help::commands(), control::commands(), timings::commands(), simulated::commands()]
                .into_iter()
                .flatten()
                .collect(),
        ),
        ("Plugins", plugins::commands()),
        (
            "Worlds",
            [worlds::commands(), export::commands(), blocks_and_time::commands(), map::commands()]
                .into_iter()
                .flatten()
                .collect(),
        ),
        ("Entities", entities::commands()),
        (
            "Players",
            [players::commands(), stand_ins::commands(), stand_in_acts::commands()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>(),
        ),
        ("Access", access::commands()),
    ];
    topics.into_iter().map(|(heading, commands)| (heading, commands.into_iter().map(Arc::new).collect())).collect()
});

/// Lists every command of the host's, in the order of `help`.
pub fn all() -> impl Iterator<Item = Arc<Syntax>> {
    TOPICS.iter().flat_map(|(_, commands)| commands).cloned()
}

/// Lists the first words that no plugin may take. They control the server, and who may use it.
pub fn reserved_words() -> Vec<String> {
    let access = access::commands().into_iter().map(|syntax| syntax.root().to_owned());
    ["as", "backup", "in", "plugin", "plugins", "save-all", "stop", "tick"]
        .map(str::to_owned)
        .into_iter()
        .chain(access)
        .collect()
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

/// Writes a number with at most two decimals, and no needless ones.
fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

fn coordinates(position: mortar_data::DVec3) -> String {
    position.to_array().map(short).join(" ")
}
