//! What a run's members see of it at the side of the screen.

use std::collections::BTreeSet;

use game_kit::ui;
use mortar_sdk::prelude::*;

use super::Play;
use crate::rules::progress::{Member, Progress, RunState};
use crate::server::tolerate;

/// A sidebar has 15 lines.
const MOST_NAMES: usize = 8;

/// All that a sidebar shows, to tell whether it has changed.
#[derive(PartialEq)]
pub struct Figures {
    stage: RunState,
    enemies: usize,
    rooms_found: usize,
    members: Vec<Option<EntityId>>,
}

impl Figures {
    pub fn of(run: &Progress) -> Self {
        let found: BTreeSet<_> = run.members.iter().flat_map(|member| &member.visited_rooms).collect();
        let members = run.members.iter().map(Member::entity).collect();
        Self { stage: run.stage, enemies: run.mobs_alive(), rooms_found: found.len(), members }
    }
}

impl Play<'_> {
    pub fn update_sidebars(&self, before: &Figures) {
        let now = Figures::of(self.run);
        if now == *before || !self.run.is_built() {
            return;
        }
        let viewers: Vec<EntityId> = now.members.iter().flatten().copied().filter(|&it| ui::has_client(it)).collect();
        if viewers.is_empty() {
            return;
        }
        let advice = match now.stage {
            RunState::Completed { .. } => "&6Completed! Take your loot",
            _ if now.enemies > 0 => "&cDefeat the enemies",
            _ => "&aExplore, and open the chests",
        };
        let mut lines = vec![
            advice.to_owned(),
            format!("Rooms found: &e{}&r of {}", now.rooms_found, self.venue.plan.rooms.len()),
            format!("Enemies: &e{}", now.enemies),
            "Party:".to_owned(),
        ];
        lines.extend(self.run.members.iter().take(MOST_NAMES).map(|member| match member.entity() {
            Some(_) => format!(" &b{}", member.name),
            None => format!(" &7{} (away)", member.name),
        }));
        lines.push("&7/dungeon leave takes you out".to_owned());
        let sidebar = display::Sidebar { title: ui::label(&self.dungeon.name), lines };
        for viewer in viewers {
            tolerate("cannot show a sidebar", display::set_sidebar(viewer, Some(&sidebar)));
        }
    }
}
