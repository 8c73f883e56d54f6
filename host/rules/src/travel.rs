//! Players' teleports and arrivals that the hooks have a say in.

use mortar_data::Result;
use mortar_world::{
    Entities, EntityId, Index, Location, Request, Topic, Universe, Worlds, check_finite, check_position, check_range,
};

use crate::{pearls, spawning};

/// Refuses a place that nobody can be put at.
pub fn check_location(worlds: &Worlds, place: Location) -> Result<()> {
    worlds.get_open(place.world)?;
    check_position(place.position)?;
    check_finite("a yaw", place.yaw.into())?;
    check_range("a pitch", place.pitch.into(), -90.0, 90.0)
}

/// Asks the hooks whether a player may go somewhere.
pub fn request(universe: &mut Universe, player: Index, cause: &str, to: Location) -> Result<()> {
    universe.entities.player(player)?;
    check_location(&universe.worlds, to)?;
    let request = Request::Travel { player: universe.entities.id(player), cause: cause.to_owned(), to };
    universe.events.request(request, universe.involved(to.world, [None; 2]));
    Ok(())
}

/// Lets the hooks send a player elsewhere who has just joined or respawned.
pub(crate) fn offer_arrival(universe: &mut Universe, player: Index, cause: &str) {
    if universe.events.is_wanted(Topic::TravelHook) {
        // One who stands on closed land stays there.
        let _ = request(universe, player, cause, universe.entities.body(player).location());
    }
}

/// Finds the player of a request that has waited, unless their pearl is now in another world or they have died.
pub fn traveller(entities: &Entities, player: EntityId, cause: &str, to: Location) -> Option<Index> {
    let is_in_range = |&index: &Index| entities.body(index).world == to.world && entities.body(index).health > 0.0;
    entities.find(player).filter(|index| cause != pearls::CAUSE || is_in_range(index))
}

/// Takes a player where the hooks have let them go.
pub fn settle(universe: &mut Universe, player: Index, cause: &str, to: Location) -> Result<()> {
    go(universe, player, to)?;
    if cause == pearls::CAUSE {
        pearls::arrive(universe, player);
    }
    Ok(())
}

/// Puts an entity at a place, and turns it as that says.
pub fn go(universe: &mut Universe, index: Index, to: Location) -> Result<()> {
    check_location(&universe.worlds, to)?;
    universe.entities.set_look(index, to.yaw, to.pitch)?;
    spawning::teleport(universe, index, to.world, to.position)
}
