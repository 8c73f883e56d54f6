//! The host's own commands, by topic. Where Minecraft has the command, the syntax is Minecraft's.

mod access;
mod belongings;
mod blocks_and_time;
mod control;
mod durations;
mod entities;
mod execute;
mod export;
mod help;
mod map;
mod permissions;
mod players;
mod plugins;
mod sanctions;
mod senses;
mod simulated;
mod speech;
mod stand_in_acts;
mod stand_in_windows;
mod stand_ins;
mod tags;
mod targets;
mod teleport;
mod timings;
mod world_rules;
mod worlds;

use std::sync::{Arc, LazyLock};

pub(super) use self::{
    belongings::ItemFilter, execute::follow_steps, permissions::known_permissions, senses::particle_in,
};
use super::syntax::Syntax;

/// A heading in `help`, with its commands.
type Topic = (&'static str, Vec<Arc<Syntax>>);

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let topics = [
        (
            "Server",
            vec![
                help::commands(),
                control::commands(),
                execute::commands(),
                timings::commands(),
                simulated::commands(),
            ],
        ),
        ("Plugins", vec![plugins::commands()]),
        (
            "Worlds",
            vec![
                worlds::commands(),
                export::commands(),
                blocks_and_time::commands(),
                world_rules::commands(),
                map::commands(),
            ],
        ),
        ("Entities", vec![entities::commands(), teleport::commands(), tags::commands()]),
        (
            "Players",
            vec![
                players::commands(),
                belongings::commands(),
                stand_ins::commands(),
                stand_in_acts::commands(),
                stand_in_windows::commands(),
            ],
        ),
        ("Messages", vec![speech::commands(), senses::commands()]),
        ("Access", vec![access::commands(), permissions::commands(), sanctions::commands()]),
    ];
    topics.map(|(heading, parts)| (heading, parts.into_iter().flatten().map(Arc::new).collect())).into()
});

/// Lists every command of the host's, in the order of `help`.
pub fn all() -> impl Iterator<Item = Arc<Syntax>> {
    TOPICS.iter().flat_map(|(_, commands)| commands).cloned()
}

/// Lists the first words that no plugin may take. They control the server, and who may use it. The list cannot grow,
/// since a plugin that was written for an earlier release may have any other word.
pub fn reserved_words() -> Vec<String> {
    let control = ["as", "backup", "in", "plugin", "plugins", "save-all", "stop", "tick"];
    let access = ["ban", "banlist", "deop", "kick", "op", "pardon", "permission", "whitelist"];
    control.into_iter().chain(access).map(str::to_owned).collect()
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
