//! The tutorial's markers: each tile that waits for a tower shows that tower's item and name.

use mortar_sdk::entities::{Slot, Traits};
use mortar_sdk::prelude::*;

use super::games::Game;
use super::{EternalTd, bodies};
use crate::rules::tutorial;

/// Unlike a text display, it can be clicked.
const MARKER: &str = "minecraft:armor_stand";

pub fn refresh(game: Game) -> Result {
    let Game { venue, board, session, .. } = game;
    if !venue.scenario.is_tutorial {
        return Ok(());
    }
    let is_marker = |&id: &EntityId| {
        entities::info(id).is_ok_and(|it| {
            it.kind == MARKER && it.traits.contains(Traits::INVISIBLE) && it.owner.as_deref() == Some(EternalTd::NAME)
        })
    };
    columns::remove(&worlds::entities_in(venue.world)?.into_iter().filter(is_marker).collect::<Vec<_>>())?;

    for order in tutorial::orders(session.wave).filter(|_| game.situation().is_held()) {
        for tile in order.tiles().filter(|&tile| board.tower_at(tile).is_none()) {
            let traits = Traits::INVISIBLE | Traits::NAME_VISIBLE;
            let Some(marker) = bodies::spawn(venue, MARKER, venue.on_tile(tile), traits)? else { continue };
            entities::set_name(marker, Some(&format!("&e{} here", order.kind.name())))?;
            entities::set_equipment(marker, Slot::Head, Some(&ItemStack::of(order.kind.profile().item)))?;
        }
    }
    Ok(())
}
