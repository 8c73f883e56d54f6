//! The items that a player builds with. They are known by what they are, not where they are, so they can be moved.

use mortar_sdk::entities::Slot;
use mortar_sdk::prelude::*;

use super::games::Game;
use crate::rules::prices;
use crate::rules::session::Phase;
use crate::rules::towers::TowerKind;
use crate::text::{clipped, towers};

/// The last line of lore on each of the game's items.
const BRAND: &str = "&8EternalTD";
const MAX_TEXT_BYTES: usize = 256;
const MAX_LORE_LINES: usize = 32;
/// The sixth slot holds whichever of the others was last taken from the menu.
const COMMON_TOWERS: [TowerKind; 5] =
    [TowerKind::Basic, TowerKind::Barricade, TowerKind::Sugar, TowerKind::Spyglass, TowerKind::Ice];
const FIRST_SPARE_TOWER: TowerKind = TowerKind::Beam;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Tower(TowerKind),
    AllTowers,
    Start,
    NextWave,
    Quit,
}

/// Brings a builder's items up to date where they lie, and replaces any that is gone.
pub fn stock(game: Game) -> Result {
    if game.member.builds() { stock_with(game, None) } else { Ok(()) }
}

/// Makes sure that the player has this tower, and returns the slot that it is in.
pub fn take_tower(game: Game, kind: TowerKind) -> Result<Option<usize>> {
    stock_with(game, Some(kind).filter(|kind| !COMMON_TOWERS.contains(kind)))?;
    Ok(players::inventory(game.member.player)?
        .iter()
        .position(|slot| Tool::of(slot.as_ref()) == Some(Tool::Tower(kind))))
}

pub fn is_game_item(stack: &ItemStack) -> bool {
    stack.lore.last().is_some_and(|line| line == BRAND)
}

/// One tool may have been passed on. These two together, in the game's mode, are the hotbar of a game.
pub fn is_that_of_a_game(player: EntityId) -> Result<bool> {
    let slots = players::inventory(player)?;
    let has = |tool| slots.iter().any(|slot| Tool::of(slot.as_ref()) == Some(tool));
    Ok(has(Tool::Quit) && has(Tool::AllTowers) && players::info(player)?.game_mode == players::GameMode::Adventure)
}

/// A tower with its price and effect, and what a click on it will do.
pub fn tower_item(game: Game, kind: TowerKind, hint: &str) -> ItemStack {
    let settings = &game.venue.scenario.towers;
    let price = prices::tower(settings.cost(kind), game.board.towers.len());
    let mut lore = towers::lore(kind, settings);
    lore.push(format!("&e{hint}"));
    labelled(kind.profile().item, &format!("&a{} &6({price} gold)", kind.name()), lore)
}

/// Cuts the texts to what the host takes, since some come from files.
pub fn labelled(item: &str, name: &str, lore: impl IntoIterator<Item = impl AsRef<str>>) -> ItemStack {
    let fitted = |text: &str| clipped(text, MAX_TEXT_BYTES).to_owned();
    let lore = lore.into_iter().take(MAX_LORE_LINES).map(|line| fitted(line.as_ref())).collect();
    ItemStack { name: Some(fitted(name)), lore, ..ItemStack::of(item) }
}

impl Tool {
    pub fn of(stack: Option<&ItemStack>) -> Option<Self> {
        let item = stack.filter(|stack| is_game_item(stack))?.item_name();
        let mut all = TowerKind::ALL.map(Self::Tower).into_iter().chain([
            Self::AllTowers,
            Self::Start,
            Self::NextWave,
            Self::Quit,
        ]);
        all.find(|tool| tool.item() == item)
    }

    fn item(self) -> &'static str {
        match self {
            Self::Tower(kind) => kind.profile().item,
            Self::AllTowers => "chest",
            Self::Start => "bell",
            Self::NextWave => "clock",
            Self::Quit => "barrier",
        }
    }

    fn stack(self, game: Game) -> ItemStack {
        let mut stack = match self {
            Self::Tower(kind) => tower_item(game, kind, "Right-click a tile to build"),
            Self::AllTowers => labelled(self.item(), "&bAll towers", ["&eRight-click to take another tower"]),
            Self::Start => labelled(self.item(), "&aStart", ["&eRight-click to call the first wave"]),
            Self::NextWave => labelled(self.item(), "&aNext wave", ["&eRight-click between waves to skip the wait"]),
            Self::Quit => labelled(self.item(), "&cQuit", ["&eRight-click to leave the game"]),
        };
        stack.lore.push(BRAND.into());
        stack
    }

    fn spare_tower(self) -> Option<TowerKind> {
        if let Self::Tower(kind) = self { Some(kind).filter(|kind| !COMMON_TOWERS.contains(kind)) } else { None }
    }
}

fn stock_with(game: Game, new_spare: Option<TowerKind>) -> Result {
    let player = game.member.player;
    // Only the main hand's clicks are heard, so an item in the other one comes back to the hotbar.
    if entities::equipment(player, Slot::OffHand)?.is_some_and(|stack| is_game_item(&stack)) {
        entities::set_equipment(player, Slot::OffHand, None)?;
    }
    let mut slots = players::inventory(player)?;
    let spare = new_spare.or_else(|| slots.iter().find_map(|slot| Tool::of(slot.as_ref())?.spare_tower()));
    let spare = Tool::Tower(spare.unwrap_or(FIRST_SPARE_TOWER));
    let start = if game.session.phase == Phase::Starting { Tool::Start } else { Tool::NextWave };
    let mut missing: Vec<Option<Tool>> = COMMON_TOWERS.map(|kind| Some(Tool::Tower(kind))).into();
    missing.extend([Some(spare), Some(Tool::AllTowers), Some(start), Some(Tool::Quit)]);

    for slot in &mut slots {
        let Some(tool) = Tool::of(slot.as_ref()) else { continue };
        let tool = if tool.spare_tower().is_some() { spare } else { tool };
        *slot = missing.iter_mut().find(|wanted| **wanted == Some(tool)).and_then(Option::take).map(|t| t.stack(game));
    }
    for (home, tool) in missing.iter().enumerate().filter_map(|(home, tool)| Some((home, (*tool)?))) {
        if let Some(free) = [home].into_iter().chain(0..slots.len()).find(|&index| slots.get(index) == Some(&None)) {
            slots[free] = Some(tool.stack(game));
        }
    }
    Ok(players::set_inventory(player, &slots)?)
}
