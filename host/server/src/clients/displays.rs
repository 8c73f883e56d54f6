//! Boss bars and the sidebar.

use std::{collections::BTreeMap, sync::Arc};

use mortar_protocol::{Uuid, clientbound::BarColour};
use mortar_runtime::{
    Runtime,
    wit::{self, BossBar, Sidebar},
};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::session::Session;

/// More than fit on a screen.
const MOST_BARS: usize = 16;

#[derive(Default)]
pub struct ShownDisplays {
    bars: BTreeMap<u128, Arc<BossBar>>,
    sidebar: Option<Arc<Sidebar>>,
}

impl Session {
    pub fn update_displays(&mut self, runtime: &Runtime) {
        let running = || runtime.plugins().filter(|(_, plugin)| plugin.is_running());
        let bars =
            running().flat_map(|(owner, plugin)| plugin.record.bars.iter().map(move |(key, bar)| (owner, key, bar)));
        let bars = bars.filter(|(_, _, bar)| bar.viewers.contains(&self.player.0)).take(MOST_BARS);
        let bars =
            bars.map(|(owner, key, bar)| (xxh3_128_with_seed(key.as_bytes(), owner.0.into()), bar.clone())).collect();
        self.update_bars(bars);
        // There is room for one, and the first plugin by name has it.
        self.update_sidebar(running().find_map(|(_, plugin)| plugin.record.sidebars.get(&self.player)).cloned());
    }

    fn update_bars(&mut self, bars: BTreeMap<u128, Arc<BossBar>>) {
        let before = std::mem::replace(&mut self.displays.bars, bars);
        before
            .keys()
            .filter(|id| !self.displays.bars.contains_key(id))
            .for_each(|&id| self.out.remove_boss_bar(Uuid(id)));
        for (&id, bar) in &self.displays.bars {
            let Some(old) = before.get(&id) else {
                self.out.add_boss_bar(Uuid(id), &bar.title, bar.progress, colour_of(bar.colour));
                continue;
            };
            if old.progress != bar.progress {
                self.out.boss_bar_progress(Uuid(id), bar.progress);
            }
            if old.title != bar.title {
                self.out.boss_bar_title(Uuid(id), &bar.title);
            }
            if old.colour != bar.colour {
                self.out.boss_bar_colour(Uuid(id), colour_of(bar.colour));
            }
        }
    }

    fn update_sidebar(&mut self, sidebar: Option<Arc<Sidebar>>) {
        let before = std::mem::replace(&mut self.displays.sidebar, sidebar.clone());
        let Some(sidebar) = sidebar else {
            return before.into_iter().for_each(|_| self.out.remove_sidebar());
        };
        match &before {
            None => self.out.add_sidebar(&sidebar.title),
            Some(old) if old.title != sidebar.title => self.out.sidebar_title(&sidebar.title),
            Some(_) => {}
        }
        let old_lines = before.as_ref().map_or(&[][..], |old| &old.lines);
        for line in
            (0..old_lines.len().max(sidebar.lines.len())).filter(|&line| old_lines.get(line) != sidebar.lines.get(line))
        {
            self.out.sidebar_line(line, sidebar.lines.get(line).map(String::as_str));
        }
    }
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
