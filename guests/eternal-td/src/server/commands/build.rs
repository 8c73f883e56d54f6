//! Placing, upgrading and selling towers.

use mortar_sdk::prelude::*;

use super::{next_tile, player_name};
use crate::files::quoted;
use crate::rules::grid::Tile;
use crate::rules::session::Phase;
use crate::rules::towers::TowerKind;
use crate::server::EternalTd;
use crate::server::games::Game;
use crate::server::moves::Trade;
use crate::text::{command, verbatim};

pub fn place(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (name, kind) = (player_name(td, call)?, tower_named(&call.arg::<String>()?)?);
    let tiles: Vec<Tile> = std::iter::from_fn(|| next_tile(call).transpose()).collect::<Result<_>>()?;
    let deal = td.place(&name, kind, &tiles)?;
    receipt(td.game(&name)?, &deal, "price")
}

pub fn upgrade(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let deal = td.upgrade(&name, Tile::new(call.arg()?, call.arg()?))?;
    receipt(td.game(&name)?, &deal, "price")
}

pub fn sell(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let name = player_name(td, call)?;
    let deal = td.sell(&name, Tile::new(call.arg()?, call.arg()?))?;
    receipt(td.game(&name)?, &deal, "refund")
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

/// `field` is what the JSON calls the gold that changed hands.
fn receipt(game: Game, deal: &Trade, field: &str) -> Result<Reply> {
    let next = match game.session.phase {
        Phase::Starting if game.member.at_console && !game.venue.scenario.is_tutorial => {
            format!("Check the route with {} and begin with {}", command("etd map"), command("etd start"))
        }
        _ => game.situation().next_step(),
    };
    let gold = game.session.gold;
    let text = format!("{} You have &6{gold} gold&r.\n{next}", deal.summary);
    Reply::text(text).with_data(json!({ field: deal.gold, "gold": gold }))
}
