//! What plugins and commands show to players, in the plain terms that replication takes.

use std::collections::BTreeMap;

use mortar_protocol::clientbound::{BarColour, Particles};
use mortar_replication::{BossBar, NameTag, Notice, Sidebar};
use mortar_runtime::{Output, Runtime, wit};
use mortar_world::EntityId;
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// Returns what players see of an output, if it is meant for players.
pub fn notice_of(output: &Output) -> Option<Notice> {
    Some(match *output {
        Output::Log { .. }
        | Output::Problem { .. }
        | Output::LineToCheck { .. }
        | Output::Published { .. }
        | Output::Kick { .. } => return None,
        Output::Broadcast { ref text } => Notice::Broadcast { text: text.clone() },
        Output::Chat { ref to, ref text } => Notice::Chat { to: to.clone(), text: text.clone() },
        Output::ActionBar { ref to, ref text } => Notice::ActionBar { to: to.clone(), text: text.clone() },
        Output::Title { ref to, ref title } => {
            let wit::Title { text, subtitle, stay_ticks } = title.clone();
            Notice::Title { to: to.clone(), text, subtitle, stay_ticks }
        }
        Output::TitleStep { ref to, ref step } => Notice::TitleStep { to: to.clone(), step: step.clone() },
        Output::SendToServer { ref to, ref server } => Notice::SendToServer { to: to.clone(), server: server.clone() },
        Output::Sound { world, position, ref only_to, sound, volume, pitch } => {
            Notice::Sound { world, position, only_to: only_to.clone(), sound, volume, pitch }
        }
        Output::StopSound { ref to, sound } => Notice::StopSound { to: to.clone(), sound },
        Output::Particles { world, position, spread, kind, speed, count, colours, size, ref only_to } => {
            let particles = Particles { kind, position, spread, speed, count, colours, size };
            Notice::Particles { world, particles, only_to: only_to.clone() }
        }
        Output::Blocks { ref to, world, ref blocks } => {
            Notice::Blocks { to: to.clone(), world, blocks: blocks.clone() }
        }
        Output::Frost { ref to, ticks } => Notice::Frost { to: to.clone(), ticks },
        Output::Furnace { ref to, fuel_left, progress } => Notice::Furnace { to: to.clone(), fuel_left, progress },
        Output::Crack { world, position, stage } => Notice::Crack { world, position, stage },
    })
}

/// Lists the boss bars that running plugins show to a player.
pub fn boss_bars(runtime: &Runtime, player: EntityId) -> impl Iterator<Item = BossBar<'_>> {
    let running = runtime.plugins().filter(|(_, plugin)| plugin.is_running());
    let bars = running.flat_map(|(owner, plugin)| plugin.record.bars.iter().map(move |(key, bar)| (owner, key, bar)));
    bars.filter(move |(_, _, bar)| bar.viewers.contains(&player.0)).map(|(owner, key, bar)| BossBar {
        id: xxh3_128_with_seed(key.as_bytes(), owner.0.into()),
        title: &bar.title,
        progress: bar.progress,
        colour: colour_of(bar.colour),
    })
}

/// Returns a player's sidebar. There is room for one, and the first plugin by name has it.
pub fn sidebar(runtime: &Runtime, player: EntityId) -> Option<Sidebar<'_>> {
    let mut running = runtime.plugins().filter(|(_, plugin)| plugin.is_running());
    let sidebar = running.find_map(|(_, plugin)| plugin.record.sidebars.get(&player))?;
    Some(Sidebar { title: &sidebar.title, lines: &sidebar.lines })
}

/// Returns the header and the footer of a player's list. The first plugin by name has them.
pub fn list_text(runtime: &Runtime, player: EntityId) -> (&str, &str) {
    let mut running = runtime.plugins().filter(|(_, plugin)| plugin.is_running());
    let text = running.find_map(|(_, plugin)| plugin.record.tab_lists.get(&player));
    text.map_or(("", ""), |text| (&text.header, &text.footer))
}

/// Lists the players who have a name tag. The first plugin by name decides each.
pub fn name_tags(runtime: &Runtime) -> Vec<(EntityId, NameTag<String>)> {
    let mut tags = BTreeMap::new();
    for (_, plugin) in runtime.plugins().filter(|(_, plugin)| plugin.is_running()) {
        for (&player, tag) in &plugin.record.name_tags {
            tags.entry(player).or_insert_with(|| {
                let wit::NameTag { prefix, suffix, colour, hidden, list_name, order } = (**tag).clone();
                NameTag { prefix, suffix, colour, is_hidden: hidden, list_name, order }
            });
        }
    }
    tags.into_iter().collect()
}

fn colour_of(colour: wit::BarColour) -> BarColour {
    match colour {
        wit::BarColour::Pink => BarColour::Pink,
        wit::BarColour::Blue => BarColour::Blue,
        wit::BarColour::Red => BarColour::Red,
        wit::BarColour::Green => BarColour::Green,
        wit::BarColour::Yellow => BarColour::Yellow,
        wit::BarColour::Purple => BarColour::Purple,
        wit::BarColour::White => BarColour::White,
    }
}
