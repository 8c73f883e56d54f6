//! What the menus show. A menu's key says all that a click on it needs, so nothing is stored.

use mortar_sdk::menus::Menu;
use mortar_sdk::prelude::*;

use super::EternalTd;
use super::games::Game;
use super::hotbar::{labelled, tower_item};
use super::library::Library;
use crate::rules::board::Tower;
use crate::rules::grid::Tile;
use crate::rules::towers::TowerKind;
use crate::rules::tutorial;
use crate::text::{advice, command, towers, verbatim, waves};

pub const LEVELS_PER_PAGE: usize = 45;
pub const PREVIOUS_PAGE_SLOT: usize = 45;
pub const COMPANY_SLOT: usize = 49;
pub const NEXT_PAGE_SLOT: usize = 53;
const FIGURES_SLOT: usize = 0;
pub const UPGRADE_SLOT: usize = 4;
pub const SELL_SLOT: usize = 8;
pub const STAY_SLOT: usize = 2;
pub const QUIT_SLOT: usize = 6;

#[derive(Clone, Copy)]
pub enum Screen {
    Levels { page: usize },
    AllTowers,
    Tower(Tile),
    Quit,
}

pub fn show_levels(library: &Library, player: EntityId, page: usize) -> Result {
    let ids = library.playable_ids();
    if ids.is_empty() {
        fail!("No level can be played. The reasons are in {}", command("etd levels"));
    }
    let page = page.min((ids.len() - 1) / LEVELS_PER_PAGE);
    let mut buttons = Vec::new();
    for (slot, id) in ids.iter().skip(page * LEVELS_PER_PAGE).take(LEVELS_PER_PAGE).enumerate() {
        buttons.push((slot, level_button(library, id)?));
    }
    let turn = |name| labelled("arrow", name, [format!("&7This is page {}", page + 1)]);
    buttons.extend((page > 0).then(|| (PREVIOUS_PAGE_SLOT, turn("&ePrevious page"))));
    let company = match leases::is_held_by::<EternalTd>(&players::key(player)?) {
        true => labelled("writable_book", "&bInvite a friend", ["&eClick to choose who builds with you"]),
        false => labelled("ender_eye", "&bWatch a game", ["&eClick to see who is playing"]),
    };
    buttons.push((COMPANY_SLOT, company));
    buttons.extend((ids.len() > (page + 1) * LEVELS_PER_PAGE).then(|| (NEXT_PAGE_SLOT, turn("&eNext page"))));
    Screen::Levels { page }.open(player, "Choose a level", buttons)
}

pub fn show_all_towers(game: Game) -> Result {
    let buttons = TowerKind::ALL.map(|kind| tower_item(game, kind, "Click to put it on your hotbar"));
    Screen::AllTowers.open(game.member.player, "All towers", buttons.into_iter().enumerate())
}

pub fn show_tower(game: Game, tower: &Tower) -> Result {
    let (scenario, name) = (&game.venue.scenario, format!("{}, tier {}", tower.kind.name(), tower.tier));
    let figures = labelled(tower.kind.profile().item, &format!("&a{name}"), towers::figures(tower, &scenario.towers));
    let upgrade = match tower.upgrade_price() {
        Ok(price) => {
            let lore = [
                towers::upgrade_effect(tower.kind, &scenario.towers),
                format!("&7You have {} gold", game.session.gold),
            ];
            labelled("anvil", &format!("&aUpgrade &6({price} gold)"), lore)
        }
        Err(why) => {
            labelled("gray_dye", "&7No upgrade", [format!("&7{}", advice::refusal(why, &scenario.grid, false))])
        }
    };
    let refund = tower.refund(game.venue.clock.now());
    let terms = ["&7Pays back 75% of what it cost,", "&7or all of it within 5 s of building"];
    let sell = labelled("gold_ingot", &format!("&cSell &6({refund} gold)"), terms);
    let buttons = [(FIGURES_SLOT, figures), (UPGRADE_SLOT, upgrade), (SELL_SLOT, sell)];
    Screen::Tower(tower.tile).open(game.member.player, &name, buttons)
}

/// Quitting cannot be undone, and the item for it is one notch of the wheel from the Basic Tower.
pub fn show_quit(game: Game) -> Result {
    let stay = labelled("lime_concrete", "&aKeep playing", ["&7Closes this menu"]);
    let then = if game.is_last_builder() { "&7The last wave that began is your score" } else { "&7The others play on" };
    let quit = labelled("red_concrete", "&cQuit", [then]);
    Screen::Quit.open(game.member.player, "Quit this game?", [(STAY_SLOT, stay), (QUIT_SLOT, quit)])
}

impl Screen {
    pub fn from_key(key: &str) -> Option<Self> {
        match key.split(' ').collect::<Vec<_>>()[..] {
            ["levels", page] => Some(Self::Levels { page: page.parse().ok()? }),
            ["towers"] => Some(Self::AllTowers),
            ["tower", column, row] => Some(Self::Tower(Tile::new(column.parse().ok()?, row.parse().ok()?))),
            ["quit"] => Some(Self::Quit),
            _ => None,
        }
    }

    fn key(self) -> String {
        match self {
            Self::Levels { page } => format!("levels {page}"),
            Self::AllTowers => "towers".into(),
            Self::Tower(tile) => format!("tower {tile}"),
            Self::Quit => "quit".into(),
        }
    }

    /// `buttons` come with their slots, in rising order.
    fn open(self, player: EntityId, title: &str, buttons: impl IntoIterator<Item = (usize, ItemStack)>) -> Result {
        let mut items = Vec::new();
        for (slot, button) in buttons {
            items.resize(slot, None);
            items.push(Some(button));
        }
        Ok(menus::open(player, &Menu { key: self.key(), title: title.into(), items })?)
    }
}

fn level_button(library: &Library, id: &str) -> Result<ItemStack> {
    const MAX_DESCRIPTION_LINES: usize = 12;
    let (level, level_waves) = library.playable(id)?;
    let icon = match level.dimension.as_str() {
        _ if id == tutorial::LEVEL_ID => "book",
        "the_nether" => "netherrack",
        "the_end" => "end_stone",
        _ => "grass_block",
    };
    let mut lore: Vec<String> = level.description().take(MAX_DESCRIPTION_LINES).collect();
    if !level.description.iter().take(MAX_DESCRIPTION_LINES).any(|line| line.contains("$highscoreWave")) {
        lore.push(format!("&7Record: wave &e{} &7by &e{}", level.record.wave, verbatim(&level.record.player)));
    }
    lore.push(format!("&7{} by {} tiles, {}", level.grid.columns, level.grid.rows, waves::length(level_waves)));
    lore.push("&eClick to play".into());
    Ok(labelled(icon, &format!("&f{}", level.name), lore))
}
