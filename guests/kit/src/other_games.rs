//! Telling whether a player is busy with another plugin's game.

use mortar_sdk::prelude::*;

/// The plugin, other than `P`, whose world a player is in. Moving them out would end their game there.
pub fn other_game_of<P: Plugin>(player: EntityId) -> Option<String> {
    worlds::info(entities::info(player).ok()?.in_world).ok()?.owner.filter(|owner| owner != P::NAME)
}
