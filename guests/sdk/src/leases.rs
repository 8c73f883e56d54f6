//! Borrowing a player for a game. The host keeps what is theirs, and gives it back whatever becomes of the plugin.
//!
//! [`Setup::lease`](crate::Setup::lease) tells when a player who dropped out is back, and when the host ends a lease.

pub use crate::bindings::mortar::plugin::leases::*;
use crate::{Plugin, Result, entities, players, plugin::in_another_game, worlds};

/// Says whether the plugin `P` has borrowed the player with this key.
pub fn is_held_by<P: Plugin>(key: &str) -> bool {
    holder(key).is_some_and(|holder| holder == P::NAME)
}

/// Returns the plugin, other than `P`, that has borrowed a player or whose world they are in.
pub fn other_game_of<P: Plugin>(player: EntityId) -> Option<String> {
    let world_owner = || worlds::info(entities::info(player).ok()?.in_world).ok()?.owner;
    let is_other = |plugin: &String| plugin != P::NAME;
    holder(&players::key(player).ok()?).filter(is_other).or_else(|| world_owner().filter(is_other))
}

/// Fails, in words for the player, if they are in [another game](other_game_of).
pub fn refuse_if_busy<P: Plugin>(player: EntityId) -> Result {
    other_game_of::<P>(player).map_or(Ok(()), |plugin| in_another_game(&plugin))
}
