//! The order in which the systems run in a tick.

use mortar_world::Universe;

use crate::{blocks, drops, effects, hazards, mobs, mounts, movement, players, sightings, stand_ins};

/// One tick of everything that moves by itself.
pub fn simulate(universe: &mut Universe) {
    universe.upkeep.begin_tick();
    stand_ins::steer_stand_ins(universe);
    mobs::run_mobs(universe);
    blocks::updates::run_due(universe);
    movement::move_entities(universe);
    blocks::tnt::set_off_due(universe);
    mounts::carry_riders(&mut universe.entities);
    hazards::apply_hazards(universe);
    drops::tick_drops(universe);
    effects::apply_effects(universe);
    players::tick_players(universe);
    sightings::report_moves(universe);
}
