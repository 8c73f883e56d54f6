//! What happens to players and entities when their world goes, or gets other land.

use mortar_data::{Error, Result, WorldId};
use mortar_world::{Body, Event, Index, Template, Universe};

use crate::{footing, players, spawning, windows};

/// Removes a world with its entities. Its players go to the main world.
pub fn remove_world(universe: &mut Universe, id: WorldId) -> Result<()> {
    if id == universe.worlds.main() {
        return Err(Error::Denied("the main world cannot be removed".to_owned()));
    }
    universe.worlds.get(id)?;
    if universe.players.online().any(|player| universe.entities.body(player).world == id) {
        universe.worlds.get_open(universe.worlds.main())?;
    }
    players::evacuate(universe, id);
    remove_where(universe, |body| body.world == id);
    report(universe, id, false);
    universe.worlds.remove(id);
    universe.block_updates.clear(id);
    Ok(())
}

/// Tells plugins that a world has just been made, or is about to be removed.
pub fn report(universe: &mut Universe, world: WorldId, exists: bool) {
    if let Ok(name) = universe.worlds.get(world).map(|world| world.info.name.clone()) {
        universe.events.report(Event::WorldChanged { world, name, exists }, universe.involved(world, [None; 2]));
    }
}

/// Opens a closed world on a template, with its changes.
pub fn reopen_world(universe: &mut Universe, id: WorldId, template: Template) -> Result<()> {
    if universe.worlds.reopen(id, template)? { gather_at_spawn(universe, id) } else { Ok(()) }
}

/// Starts a world afresh on a template. Its changed blocks, its chests and what lies about in it are deleted.
pub fn reset_world(universe: &mut Universe, id: WorldId, template: Template) -> Result<()> {
    universe.worlds.reset(id, template)?;
    universe.block_updates.clear(id);
    gather_at_spawn(universe, id)?;
    remove_where(universe, |body| body.world == id && body.owner.is_none() && !body.is_player());
    Ok(())
}

/// Where its players stood may now be rock, or nothing.
fn gather_at_spawn(universe: &mut Universe, id: WorldId) -> Result<()> {
    let spawn = footing::arrival_in(&universe.worlds, id)?;
    universe.players.move_offline(id, spawn);
    let inside: Vec<_> =
        universe.players.online().filter(|&player| universe.entities.body(player).world == id).collect();
    inside.iter().for_each(|&player| windows::close_window(universe, player));
    inside.into_iter().try_for_each(|player| spawning::teleport(universe, player, id, spawn))
}

fn remove_where(universe: &mut Universe, goes: impl Fn(&Body) -> bool) {
    let going: Vec<Index> = universe.entities.all().filter(|(_, body)| goes(body)).map(|(index, _)| index).collect();
    going.into_iter().for_each(|index| spawning::remove_entity(universe, index));
}
