//! What a mob does to its target.

use mortar_data::{DVec3, Difficulty, Effect, EntityKind, EquipmentSlot};
use mortar_world::{Cue, FUEL_PER_HIT, Habits, Index, Universe};

use super::{
    Round,
    kinds::{Attack, attack_of},
    senses::sees_within,
    shots, spells,
};
use crate::{
    combat,
    enchantments::weapons,
    explosions::{self, Explosion},
    melee::{self, Blow},
};

const CREEPER_POWER: f64 = 3.0;
const FUSE_TICKS: u64 = 30;
const FUSE_LIGHTS_WITHIN: f64 = 3.0;
const FUSE_GOES_OUT_BEYOND: f64 = 7.0;
/// After a blow, a phantom circles for this long, and a warden does not boom.
const PAUSE_TICKS: u64 = 100;

/// Attacks in the way of the mob's kind. Returns whether the mob is where it wants to be.
pub(super) fn attack_target(universe: &mut Universe, mob: Index, target: Index, round: &mut Round) -> bool {
    let (details, kind) = (universe.entities.details(mob), universe.entities.body(mob).kind);
    let Some(brain) = details.brain.as_deref() else { return false };
    let (damage, is_winding_up) = (brain.behaviour.damage, brain.strikes_at_tick.is_some());
    let is_circling = kind == EntityKind::PHANTOM
        && brain.behaviour.habits.contains(Habits::MOVES)
        && universe.clock.tick < brain.next_shot_tick;
    match attack_of(kind, details.equipment(EquipmentSlot::MainHand).map(|held| held.item)) {
        Attack::Blows => !is_circling && strike(universe, mob, target, damage),
        Attack::Shots(shot) => shots::keep_shooting(universe, mob, target, shot, damage),
        Attack::Blast => tick_fuse(universe, mob, target),
        Attack::Beam(ticks) => spells::beam(universe, mob, target, ticks, damage),
        Attack::Fangs => spells::raise_fangs(universe, mob, target, damage, round),
        Attack::Boom => {
            (!is_winding_up && strike(universe, mob, target, damage)) || spells::boom(universe, mob, target, damage)
        }
    }
}

/// Scales a hit on a player by the difficulty. A plugin's mob deals what the plugin said.
pub(super) fn for_difficulty(universe: &Universe, mob: Index, target: Index, damage: f64) -> f64 {
    let body = universe.entities.body(mob);
    let is_scaled = body.owner.is_none() && universe.entities.body(target).is_player();
    match universe.worlds.get(body.world).map(|world| world.info.difficulty) {
        Ok(Difficulty::Easy) if is_scaled => damage.min(damage / 2.0 + 1.0),
        Ok(Difficulty::Hard) if is_scaled => damage * 1.5,
        _ => damage,
    }
}

/// Deals a blow when it can. Returns whether the target is within reach.
fn strike(universe: &mut Universe, mob: Index, target: Index, damage: f64) -> bool {
    let (body, details) = (universe.entities.body(mob), universe.entities.details(mob));
    let bonus = 3.0 * details.effect_level(Effect::STRENGTH) - 4.0 * details.effect_level(Effect::WEAKNESS);
    let edge = weapons::bonus_damage(details.equipment(EquipmentSlot::MainHand), universe.entities.body(target).kind);
    let amount = for_difficulty(universe, mob, target, (damage + bonus).max(0.0) + edge);
    let blow = melee::melee(universe, mob, target, amount);
    if blow == Ok(Blow::Struck) {
        universe.upkeep.spend(&body, FUEL_PER_HIT);
        if matches!(body.kind, EntityKind::PHANTOM | EntityKind::WARDEN) {
            let end_tick = universe.clock.tick + PAUSE_TICKS;
            universe.entities.edit_brain(mob, |brain| brain.next_shot_tick = end_tick);
        }
    }
    blow != Ok(Blow::OutOfReach)
}

fn tick_fuse(universe: &mut Universe, mob: Index, target: Index) -> bool {
    let (creeper, mark, id) = (universe.entities.body(mob), universe.entities.body(target), universe.entities.id(mob));
    let Some((fuse, habits)) =
        universe.entities.brain(mob).map(|brain| (brain.strikes_at_tick, brain.behaviour.habits))
    else {
        return false;
    };
    let reach = if fuse.is_some() { FUSE_GOES_OUT_BEYOND } else { FUSE_LIGHTS_WITHIN };
    let (is_near, tick) =
        (sees_within(&universe.worlds, &mut universe.upkeep, &creeper, &mark, reach), universe.clock.tick);
    match (fuse, is_near) {
        (None, true) => {
            universe.entities.edit_brain(mob, |brain| brain.strikes_at_tick = Some(tick + FUSE_TICKS));
            universe.events.cue(Cue::Primed(id));
        }
        (Some(_), false) => universe.entities.edit_brain(mob, |brain| brain.strikes_at_tick = None),
        (Some(blast_tick), true) if tick >= blast_tick => {
            let explosion = Explosion {
                world: creeper.world,
                position: creeper.position + DVec3::Y * 0.1,
                power: CREEPER_POWER,
                source: Some(id),
                breaks_blocks: habits.contains(Habits::BREAKS_BLOCKS),
            };
            if let Ok(blast) = explosions::plan_blast(universe, explosion) {
                universe.upkeep.spend(&creeper, blast.fuel);
                explosions::set_off(universe, blast);
            }
            combat::kill(universe, id, "explosion", None);
        }
        _ => {}
    }
    is_near
}
