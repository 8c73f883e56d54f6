//! A mob's blow, with Minecraft's reach and pace.

use mortar_data::{DVec3, EquipmentSlot, Hand, Result};
use mortar_world::{
    Cue, Damage, Index, Universe, check_range,
    physics::{self, Aabb},
};

use crate::{combat, enchantments::weapons};

/// How far to each side of its box a mob reaches.
const REACH: f64 = 0.828;
const TICKS_BETWEEN_BLOWS_DEALT: u64 = 20;
const TICKS_BETWEEN_BLOWS_TAKEN: u64 = 10;

/// What came of a mob's try to strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    OutOfReach,
    TooSoon,
    Struck,
}

/// Asks for a mob's blow, if the target is within reach and both have recovered from the last one.
pub fn melee(universe: &mut Universe, attacker: Index, target: Index, amount: f64) -> Result<Blow> {
    check_range("damage", amount, 0.0, f64::MAX)?;
    let (from, to) = (universe.entities.body(attacker), universe.entities.body(target));
    let (attacker_id, target_id) = (universe.entities.id(attacker), universe.entities.id(target));
    // A rider reaches down as far as its mount's feet.
    let seat_height = universe.entities.vehicle(attacker).map_or(0.0, |mount| universe.entities.body(mount).size().1);
    let reach = Aabb::of(&from).padded(DVec3::new(REACH, 0.0, REACH)).swept(DVec3::NEG_Y * seat_height);
    let can_hit = attacker != target
        && from.world == to.world
        && reach.overlaps(Aabb::of(&to))
        && combat::can_be_hurt(&universe.entities, universe.clock, target_id)
        && (physics::line_of_sight(&universe.worlds, from.world, from.eyes(), to.eyes()) == Ok(true)
            || physics::line_of_sight(&universe.worlds, from.world, from.middle(), to.middle()) == Ok(true));
    if !can_hit {
        return Ok(Blow::OutOfReach);
    }
    let tick = universe.clock.tick;
    if tick < universe.entities.details(attacker).recovery.deals_at_tick
        || tick < universe.entities.details(target).recovery.takes_at_tick
    {
        return Ok(Blow::TooSoon);
    }
    universe
        .entities
        .edit_details(attacker, |details| details.recovery.deals_at_tick = tick + TICKS_BETWEEN_BLOWS_DEALT);
    universe.entities.edit_details(target, |details| details.recovery.takes_at_tick = tick + TICKS_BETWEEN_BLOWS_TAKEN);
    universe.events.cue(Cue::Swing(attacker_id, Hand::Main));
    let weapon = weapons::if_enchanted(universe.entities.details(attacker).equipment(EquipmentSlot::MainHand));
    combat::request_damage(
        universe,
        Damage { weapon, ..Damage::new(target_id, amount, "mob_attack", Some(attacker_id)) },
    )?;
    Ok(Blow::Struck)
}
