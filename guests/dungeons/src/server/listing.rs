//! The game as the lobby shows it, and the menu of its dungeons.

use game_kit::lobby::{self, Listed, Listing};
use game_kit::ui;
use mortar_sdk::prelude::*;

use super::commands::party;
use super::{Dungeons, clock};
use crate::rules::dungeon::{Dungeon, Ground};

pub const MENU: &str = "dungeons";
/// The last row is for the party.
const MOST_IN_MENU: usize = 45;
const MOST_FRIENDS: usize = 30;

impl Listed for Dungeons {
    fn listing(&self) -> Option<Listing> {
        let open = self.open_dungeons();
        let (for_one, _) = open.iter().find(|(_, dungeon)| dungeon.min_players <= 1).or(open.first())?;
        Some(Listing {
            name: "Dungeons".into(),
            command: format!("dungeon enter {for_one}"),
            description: "Clear the rooms and loot them, alone or with friends".into(),
            icon: Some("skeleton_skull".into()),
            figure: Some("wither_skeleton".into()),
            records: open.iter().filter_map(|(id, dungeon)| self.record_of(id, &dungeon.name)).collect(),
        })
    }

    fn offer(&mut self, player: EntityId) -> Result {
        let open = self.open_dungeons();
        let button = |(id, dungeon): &(&String, &Dungeon)| {
            let Dungeon { name, description, min_players, max_players, .. } = dungeon;
            let lore = [format!("&7{description}"), format!("&7For {min_players} to {max_players} players")];
            let lore = lore.into_iter().chain(self.record_of(id, "Record")).chain(["&eClick to enter".into()]);
            ui::button("chiseled_stone_bricks", name, lore)
        };
        let invite = ui::button("player_head", "&bInvite a friend", ["&7Those who accept go in with you"]);
        let buttons = open.iter().map(button).enumerate().chain([(invitation_slot(open.len()), invite)]);
        ui::open_menu(player, MENU, "Choose a dungeon", buttons)
    }

    fn let_out(&mut self, player: EntityId) -> Result {
        self.welcome_back(player)?;
        self.play_with(player, |play| play.leave(player))
    }
}

impl Dungeons {
    /// The fixed ones come first, since a newcomer is better off in those.
    fn open_dungeons(&self) -> Vec<(&String, &Dungeon)> {
        let mut open: Vec<_> = self.library.all().filter_map(|(id, dungeon)| Some((id, dungeon.ok()?))).collect();
        open.sort_by_key(|(_, dungeon)| matches!(dungeon.ground, Ground::Generated(_)));
        open.truncate(MOST_IN_MENU);
        open
    }

    fn record_of(&self, id: &str, title: &str) -> Option<String> {
        let (ticks, party) = (self.library.records.get(id)?.best_ticks?, self.library.record_holders.get(id));
        Some(lobby::record(title, &clock(ticks), party.map(String::as_str)))
    }
}

pub fn choose(plugin: &mut Dungeons, click: &MenuClick) -> Result {
    let (player, open, slot) = (click.player, plugin.open_dungeons(), usize::from(click.slot));
    let (dungeon, invites) = (open.get(slot).map(|(id, _)| id.to_string()), slot == invitation_slot(open.len()));
    if menus::close(player).is_err() {
        return Ok(());
    }
    if let Some(dungeon) = dungeon {
        let run = party::begin(plugin, player, &dungeon, None);
        ui::tell_outcome(player, run.map(|id| party::greeting(plugin, id)));
    } else if invites {
        display::notify(player, friends_of(plugin, player));
    }
    Ok(())
}

/// It is the last slot of the row after the dungeons'.
fn invitation_slot(dungeons: usize) -> usize {
    dungeons.next_multiple_of(9) + 8
}

fn friends_of(plugin: &Dungeons, player: EntityId) -> String {
    let others = players::online().into_iter().filter(|&other| other != player && plugin.runs.of(other).is_none());
    let names = others.filter_map(|other| players::info(other).ok()).map(|info| info.name).take(MOST_FRIENDS);
    let links: Vec<String> = names.map(|name| ui::link(&name, &format!("dungeon invite {name}"))).collect();
    match links.is_empty() {
        true => "Nobody else is free to come along just now.".to_owned(),
        false => format!("Click whom to invite, and then choose a dungeon: {}", links.join(" ")),
    }
}
