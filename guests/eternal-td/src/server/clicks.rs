//! Playing with the mouse: right clicks in a game's world, and clicks in menus.

use mortar_sdk::prelude::*;

use super::EternalTd;
use super::hotbar::{self, Tool};
use super::moves::Trade;
use super::screens::{self, Screen};
use super::venue::Venue;
use crate::rules::grid::Tile;
use crate::rules::towers::TowerKind;
use crate::rules::tutorial;

const EYE_HEIGHT_BLOCKS: f64 = 1.62;
const MAX_AIM_BLOCKS: f64 = 64.0;
const HOTBAR_SLOTS: usize = 9;

pub fn in_world(td: &mut EternalTd, click: Interaction) -> Result<Verdict> {
    if let Some((name, venue)) = td.games.in_world(click.in_world) {
        if venue.player == click.player {
            let name = name.to_owned();
            explain_failure(click.player, use_item(td, &name, &click));
        }
        // Visitors too: the chests of a copied world would hand out copies.
        return Ok(Verdict::Deny);
    }
    // One that was passed on while the plugin was disabled.
    if click.held.as_ref().is_some_and(hotbar::is_game_item) {
        td.games.settle_up(click.player)?;
        return Ok(Verdict::Deny);
    }
    td.workshop.clicked(&click)
}

pub fn in_menu(td: &mut EternalTd, click: MenuClick) -> Result {
    if let (Some(screen), Ok(player)) = (Screen::from_key(&click.key), players::info(click.player)) {
        explain_failure(click.player, press(td, click.player, &player.name, screen, click.slot.into()));
    }
    Ok(())
}

fn use_item(td: &mut EternalTd, name: &str, click: &Interaction) -> Result {
    let game = td.game(name)?;
    let held_tower = match Tool::of(click.held.as_ref()) {
        Some(Tool::AllTowers) => return screens::show_all_towers(game),
        Some(Tool::Start) => return td.call_first_wave(name),
        Some(Tool::Quit) => return screens::show_quit(click.player),
        Some(Tool::Tower(kind)) => Some(kind),
        None => None,
    };
    let tile = clicked_tile(game.venue, click.target);
    match (tile.and_then(|tile| game.board.tower_at(tile)), held_tower, tile) {
        (Some(tower), ..) => screens::show_tower(game, tower),
        (None, Some(kind), Some(tile)) => build(td, name, kind, tile),
        (None, Some(_), None) => fail!("Aim at a tile of the floor to build there."),
        (None, None, _) => Ok(display::action_bar(click.player, "Hold a tower from your hotbar to build")?),
    }
}

fn press(td: &mut EternalTd, player: EntityId, name: &str, screen: Screen, slot: usize) -> Result {
    match (screen, slot) {
        (Screen::Levels { page }, screens::PREVIOUS_PAGE_SLOT) => {
            screens::show_levels(&td.library, player, page.saturating_sub(1))
        }
        (Screen::Levels { page }, screens::NEXT_PAGE_SLOT) => screens::show_levels(&td.library, player, page + 1),
        (Screen::Levels { page }, _) => {
            menus::close(player)?;
            let id = td.library.playable_ids().get(page * screens::LEVELS_PER_PAGE + slot).map(|&id| id.to_owned());
            let Some(id) = id else { fail!("That level is gone.") };
            td.join(player, &id).map(|welcome| display::notify(player, welcome))
        }
        (Screen::AllTowers, _) => TowerKind::ALL.get(slot).map_or(Ok(()), |&kind| take_tower(td, name, kind)),
        (Screen::Tower(tile), screens::UPGRADE_SLOT) => {
            let deal = td.upgrade(name, tile)?;
            confirm(player, &deal)?;
            let game = td.game(name)?;
            game.board.tower_at(tile).map_or(Ok(()), |tower| screens::show_tower(game, tower))
        }
        (Screen::Tower(tile), screens::SELL_SLOT) => {
            menus::close(player)?;
            confirm(player, &td.sell(name, tile)?)
        }
        (Screen::Quit, screens::QUIT_SLOT) => td.quit(name),
        (Screen::Quit, screens::STAY_SLOT) => Ok(menus::close(player)?),
        _ => Ok(()),
    }
}

fn build(td: &mut EternalTd, name: &str, kind: TowerKind, tile: Tile) -> Result {
    let deal = td.place(name, kind, &[tile])?;
    let game = td.game(name)?;
    confirm(game.venue.player, &deal)?;
    let was_asked_for =
        tutorial::orders(game.session.wave).any(|order| order.kind == kind && order.tiles().any(|it| it == tile));
    if game.situation().is_held() && !was_asked_for {
        display::notify(game.venue.player, game.situation().next_step());
    }
    Ok(())
}

fn take_tower(td: &EternalTd, name: &str, kind: TowerKind) -> Result {
    let game = td.game(name)?;
    menus::close(game.venue.player)?;
    let place = match hotbar::take_tower(game, kind)? {
        Some(slot) if slot < HOTBAR_SLOTS => format!("on your hotbar: press {}", slot + 1),
        Some(_) => "in your inventory".into(),
        None => fail!("Your inventory is full. Drop something first."),
    };
    display::notify(game.venue.player, format_args!("The {} is {place}.", kind.name()));
    Ok(())
}

fn clicked_tile(venue: &Venue, target: Clicked) -> Option<Tile> {
    let position = match target {
        Clicked::Block(block) => block.bottom_centre(),
        Clicked::Entity(entity) => entities::info(entity).ok()?.position,
        Clicked::Air => aimed_floor(venue)?,
    };
    venue.tile_at(position)
}

/// An arm reaches a tile and a half, so a click on the air goes on to where the player's gaze meets the floor.
fn aimed_floor(venue: &Venue) -> Option<Vec3> {
    let player = entities::info(venue.player).ok()?;
    let (yaw, pitch) = (f64::from(player.yaw).to_radians(), f64::from(player.pitch).to_radians());
    let gaze = Vec3::new(-yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos());
    let eyes = player.position + Vec3::new(0.0, EYE_HEIGHT_BLOCKS, 0.0);
    let distance = (venue.on_tile(Tile::new(0, 0)).y - eyes.y) / gaze.y;
    (0.0..=MAX_AIM_BLOCKS).contains(&distance).then(|| eyes + gaze * distance)
}

/// Above the hotbar, since a maze takes dozens of clicks and would fill the chat.
fn confirm(player: EntityId, deal: &Trade) -> Result {
    Ok(display::action_bar(player, &deal.summary)?)
}

/// A click fails as a command does: with a reason for the player, and no fault.
fn explain_failure(player: EntityId, outcome: Result) {
    if let Err(why) = outcome {
        // This fails only for a player who has left, or in a flood of clicks.
        let _ = display::tell(player, &format!("&c{why}")).and_then(|()| display::chime(player, "entity.villager.no"));
    }
}
