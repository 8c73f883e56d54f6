//! Playing with the mouse: right clicks in a game's world, and clicks in menus.

use mortar_sdk::prelude::*;

use super::commands::company;
use super::games::Game;
use super::hotbar::{self, Tool};
use super::moves::Trade;
use super::screens::{self, Screen};
use super::{EternalTd, masonry};
use crate::rules::grid::Tile;
use crate::rules::session::{CONSTRUCTION_TICKS, Phase};
use crate::rules::towers::TowerKind;
use crate::rules::tutorial;

const EYE_HEIGHT_BLOCKS: f64 = 1.62;
const MAX_AIM_BLOCKS: f64 = 64.0;
const AIM_STEP_BLOCKS: f64 = 0.25;
const HELD_CLICK_TICKS: u64 = 20;
const HOTBAR_SLOTS: usize = 9;

pub fn in_world(td: &mut EternalTd, click: Interaction) -> Result<Verdict> {
    if td.games.in_world(click.in_world).is_some() {
        if let Some(game) = td.games.of_player(click.player).filter(|game| game.venue.world == click.in_world) {
            let name = game.member.name.clone();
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
    let game = td.own_game(name)?;
    let held_tower = match Tool::of(click.held.as_ref()) {
        Some(Tool::AllTowers) => return screens::show_all_towers(game),
        Some(Tool::Start) => return td.call_first_wave(name),
        Some(Tool::NextWave) if is_still_the_bells_click(game) => return Ok(()),
        Some(Tool::NextWave) => return td.call_next_wave(name),
        Some(Tool::Quit) => return screens::show_quit(game),
        Some(Tool::Tower(kind)) => Some(kind),
        None => None,
    };
    let tile = clicked_tile(game, click.target);
    match (tile.and_then(|tile| game.board.tower_at(tile)), held_tower, tile) {
        (Some(tower), ..) => screens::show_tower(game, tower),
        (None, Some(kind), Some(tile)) => build(td, name, kind, tile),
        (None, Some(_), None) => fail!("Aim at a tile of the floor to build there."),
        (None, None, _) => Ok(display::action_bar(click.player, "Hold a tower from your hotbar to build")?),
    }
}

/// The clock takes the bell's place, and the game repeats a click for as long as the button is down.
fn is_still_the_bells_click(game: Game) -> bool {
    let Phase::Construction { until_tick } = game.session.phase else { return false };
    let is_early = game.venue.clock.now() + CONSTRUCTION_TICKS < until_tick + HELD_CLICK_TICKS;
    is_early && game.session.wave == 1 && !game.member.at_console
}

fn press(td: &mut EternalTd, player: EntityId, name: &str, screen: Screen, slot: usize) -> Result {
    match (screen, slot) {
        (Screen::Levels { page }, screens::PREVIOUS_PAGE_SLOT) => {
            screens::show_levels(&td.library, player, page.saturating_sub(1))
        }
        (Screen::Levels { page }, screens::NEXT_PAGE_SLOT) => screens::show_levels(&td.library, player, page + 1),
        (Screen::Levels { .. }, screens::COMPANY_SLOT) => {
            menus::close(player)?;
            let list = if td.games.is_playing(player) { company::guests(td, name)? } else { company::games(td) };
            display::notify(player, list);
            Ok(())
        }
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
    confirm(game.member.player, &deal)?;
    let was_asked_for =
        tutorial::orders(game.session.wave).any(|order| order.kind == kind && order.tiles().any(|it| it == tile));
    if game.situation().is_held() && !was_asked_for {
        display::notify(game.member.player, game.situation().next_step());
    }
    Ok(())
}

fn take_tower(td: &EternalTd, name: &str, kind: TowerKind) -> Result {
    let game = td.own_game(name)?;
    menus::close(game.member.player)?;
    let place = match hotbar::take_tower(game, kind)? {
        Some(slot) if slot < HOTBAR_SLOTS => format!("on your hotbar: press {}", slot + 1),
        Some(_) => "in your inventory".into(),
        None => fail!("Your inventory is full. Drop something first."),
    };
    display::notify(game.member.player, format_args!("The {} is {place}.", kind.name()));
    Ok(())
}

fn clicked_tile(game: Game, target: Clicked) -> Option<Tile> {
    let position = match target {
        Clicked::Block(block) => block.bottom_centre(),
        // A friend who walks by is not what was aimed at.
        Clicked::Entity(entity) if players::info(entity).is_err() => entities::info(entity).ok()?.position,
        Clicked::Entity(_) | Clicked::Air => aimed_at(game)?,
    };
    game.venue.tile_at(position)
}

/// An arm reaches a tile and a half, so a click on the air goes on to where the gaze meets a tower or the floor.
fn aimed_at(Game { venue, board, member, .. }: Game) -> Option<Vec3> {
    let player = entities::info(member.player).ok()?;
    let (yaw, pitch) = (f64::from(player.yaw).to_radians(), f64::from(player.pitch).to_radians());
    let gaze = Vec3::new(-yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos());
    let eyes = player.position + Vec3::new(0.0, EYE_HEIGHT_BLOCKS, 0.0);
    let to_floor = Some((venue.floor_y() - eyes.y) / gaze.y).filter(|it| (0.0..=MAX_AIM_BLOCKS).contains(it));
    let is_in_a_tower = |&point: &Vec3| {
        (0.0..masonry::HEIGHT_BLOCKS).contains(&(point.y - venue.floor_y()))
            && venue.tile_at(point).is_some_and(|tile| board.tower_at(tile).is_some())
            && blocks::get_block(venue.world, point.block()).is_ok_and(|block| block != blocks::AIR)
    };
    let steps = (to_floor.unwrap_or(MAX_AIM_BLOCKS) / AIM_STEP_BLOCKS) as u32;
    let mut points = (1..=steps).map(|step| eyes + gaze * (f64::from(step) * AIM_STEP_BLOCKS));
    points.find(is_in_a_tower).or(to_floor.map(|distance| eyes + gaze * distance))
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
