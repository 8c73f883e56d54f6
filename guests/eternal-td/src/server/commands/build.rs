//! Placing, upgrading and selling towers.

use mortar_sdk::prelude::*;

use super::next_tile;
use crate::files::quoted;
use crate::rules::board::Refusal;
use crate::rules::grid::Tile;
use crate::rules::session::Phase;
use crate::rules::towers::TowerKind;
use crate::server::games::Game;
use crate::server::venue::Venue;
use crate::server::{EternalTd, announce, bodies};
use crate::text::{advice, command, towers, verbatim};

pub fn place(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let kind = tower_named(&call.arg::<String>()?)?;
    let tiles: Vec<Tile> = std::iter::from_fn(|| next_tile(call).transpose()).collect::<Result<_>>()?;
    let price = td.change_game(call, |venue, board, session| {
        let placed = board.place(&venue.scenario, session, kind, &tiles, worlds::current_tick());
        let price = placed.map_err(|why| Failure::new(format!("Nothing was built. {}", refused(why, venue))))?;
        bodies::restore_towers(venue, board)?;
        announce::sound(venue, "block.wood.place")?;
        Ok(price)
    })?;
    let game = td.game_of(call)?;
    let mut text = format!("Built {} for {price} gold.", towers::several(kind, tiles.len()));
    let is_support = !matches!(kind, TowerKind::Basic | TowerKind::Barricade);
    let helps = |tile: &Tile| game.board.towers.iter().any(|tower| tower.gun.is_some() && tower.tile.touches(*tile));
    if let Some(tile) = tiles.iter().find(|tile| is_support && !helps(tile)) {
        text += &format!(" &eThe one at {tile} does nothing until a Basic Tower stands next to it.&r");
    }
    receipt(game, &text, json!({ "price": price, "gold": game.session.gold }))
}

pub fn upgrade(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let tile = Tile::new(call.arg()?, call.arg()?);
    let price = td.change_game(call, |venue, board, session| {
        let price = board.upgrade(&venue.scenario, session, tile).map_err(|why| refused(why, venue))?;
        board.tower_at(tile).map_or(Ok(()), bodies::dress_tower)?;
        announce::sound(venue, "block.anvil.use")?;
        Ok(price)
    })?;
    let game = td.game_of(call)?;
    let tower = game.board.tower_at(tile).map(towers::particulars).unwrap_or_default();
    receipt(game, &format!("Upgraded for {price} gold: {tower}."), json!({ "price": price, "gold": game.session.gold }))
}

pub fn sell(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let tile = Tile::new(call.arg()?, call.arg()?);
    let (tower, refund) = td.change_game(call, |venue, board, session| {
        let sold =
            board.sell(&venue.scenario, session, tile, worlds::current_tick()).map_err(|why| refused(why, venue))?;
        columns::remove(sold.0.body.as_slice())?;
        announce::sound(venue, "entity.item.pickup")?;
        Ok(sold)
    })?;
    let game = td.game_of(call)?;
    let text = format!("Sold the {} at {tile} for {refund} gold.", tower.kind.name());
    receipt(game, &text, json!({ "refund": refund, "gold": game.session.gold }))
}

fn tower_named(typed: &str) -> Result<TowerKind> {
    TowerKind::parse(typed).ok_or_else(|| {
        let words = TowerKind::ALL.map(|kind| kind.profile().word);
        let hint = match config::nearest(typed, words) {
            Some(word) => format!("Did you mean `{word}`?"),
            None => format!("Choose from: {}.", words.join(", ")),
        };
        Failure::new(format!("There is no tower {}. {hint} See {}", verbatim(quoted(typed)), command("etd towers")))
    })
}

fn refused(refusal: Refusal, venue: &Venue) -> Failure {
    Failure::new(advice::refusal(refusal, &venue.scenario.grid))
}

fn receipt(game: Game, text: &str, data: impl serde::Serialize) -> Result<Reply> {
    let next = match game.session.phase {
        Phase::Starting if !game.venue.scenario.is_tutorial => {
            format!("Check the route with {} and begin with {}", command("etd map"), command("etd start"))
        }
        _ => game.situation().next_step(),
    };
    Reply::text(format!("{text} You have &6{} gold&r.\n{next}", game.session.gold)).with_data(data)
}
