//! Telling plugins how players have moved and changed. Comparing with the last look catches every cause at once.

use std::collections::BTreeMap;

use mortar_data::{BlockPos, BlockTag, WorldId};
use mortar_world::{Event, Movement, PlayerChange, Topic, Universe};

/// Reports each player's changes of posture, held slot and game mode since the last call.
pub fn report_changes(universe: &mut Universe) {
    let before = std::mem::take(&mut universe.sightings.states);
    if !universe.events.is_wanted(Topic::PlayerChanges) {
        return;
    }
    for index in universe.players.online().collect::<Vec<_>>() {
        let Ok(state) = universe.entities.player(index) else { continue };
        let now = [
            PlayerChange::Sneaking(state.activity.is_sneaking),
            PlayerChange::Sprinting(state.activity.is_sprinting),
            PlayerChange::Flying(state.activity.is_flying),
            PlayerChange::HeldSlot(state.held_slot as u8),
            PlayerChange::GameMode(state.game_mode),
        ];
        let (player, world) = (universe.entities.id(index), universe.entities.body(index).world);
        for (change, _) in now.into_iter().zip(*before.get(&player).unwrap_or(&now)).filter(|(now, then)| now != then) {
            universe.events.report(Event::Changed { player, change }, universe.involved(world, [None; 2]));
        }
        universe.sightings.states.insert(player, now);
    }
}

/// Notes where players are whose moves nobody has followed yet, so that their first move counts too.
pub fn note_newcomers(universe: &mut Universe) {
    if follows_moves(universe) {
        for index in universe.players.online() {
            let place = universe.entities.body(index).location();
            universe.sightings.places.entry(universe.entities.id(index)).or_insert(place);
        }
    }
}

/// Reports this tick's moves, in one batch for each world, and the pressure plates that they end on.
pub(crate) fn report_moves(universe: &mut Universe) {
    let before = std::mem::take(&mut universe.sightings.places);
    if !follows_moves(universe) {
        return;
    }
    let mut batches = BTreeMap::<WorldId, Vec<Movement>>::new();
    for index in universe.players.online().collect::<Vec<_>>() {
        let (player, to) = (universe.entities.id(index), universe.entities.body(index).location());
        universe.sightings.places.insert(player, to);
        let Some(&from) = before.get(&player).filter(|from| (from.world, from.position) != (to.world, to.position))
        else {
            continue;
        };
        batches.entry(to.world).or_default().push(Movement { player, from, to });
        let (world, plate) = (to.world, BlockPos::containing(to.position));
        if (from.world, BlockPos::containing(from.position)) != (world, plate)
            && universe.worlds.block_at(world, plate).has_tag(BlockTag::PRESSURE_PLATES)
            && !universe.entities.is_in_mode(index, mortar_data::GameMode::Spectator)
        {
            universe.events.report(Event::Stepped { player, world, plate }, universe.involved(world, [None; 2]));
        }
    }
    for (world, moves) in batches {
        universe.events.report(Event::Moved(moves), universe.involved(world, [None; 2]));
    }
}

fn follows_moves(universe: &Universe) -> bool {
    universe.events.is_wanted(Topic::Moves) || universe.events.is_wanted(Topic::Steps)
}
