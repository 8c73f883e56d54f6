//! Status effects that act over time. Those that change a hit or a move are read where that happens.

use mortar_data::{BlockPos, Effect};
use mortar_world::{Clock, Damage, Details, Entities, FUEL_PER_HIT, Index, StatusEffect, Universe};

use crate::combat;

const FUEL_PER_EFFECT: u64 = 100;

/// Gives an entity a status effect, in place of any of that kind. A duration of 0 takes the effect away.
pub fn set_effect(universe: &mut Universe, index: Index, effect: Effect, amplifier: u8, duration_ticks: u32) {
    let strength = f64::from(1u32 << amplifier.min(30));
    if duration_ticks > 0 && effect == Effect::INSTANT_HEALTH {
        return heal(&mut universe.entities, index, 4.0 * strength);
    }
    if duration_ticks > 0 && effect == Effect::INSTANT_DAMAGE {
        return hurt(universe, index, 6.0 * strength, "magic");
    }
    let ends_at_tick = universe.clock.tick + u64::from(duration_ticks);
    universe.entities.edit_details(index, |details| {
        details.effects.retain(|active| active.effect != effect);
        details.effects.extend((duration_ticks > 0).then_some(StatusEffect { effect, amplifier, ends_at_tick }));
    });
}

/// Sets an entity on fire for some ticks. A duration of 0 puts the fire out.
pub fn set_burning(entities: &mut Entities, clock: Clock, index: Index, ticks: u32) {
    let until_tick = (ticks > 0).then_some(clock.tick + u64::from(ticks));
    entities.edit_details(index, |details| details.burns_until_tick = until_tick);
}

pub(crate) fn apply_effects(universe: &mut Universe) {
    let is_affected = |details: &Details| !details.effects.is_empty() || details.burns_until_tick.is_some();
    let affected = universe.entities.awake_with_details().filter(|(_, details)| is_affected(details));
    let affected: Vec<_> = affected.map(|(index, _)| index).collect();
    let tick = universe.clock.tick;
    for index in affected {
        let effects = &universe.entities.details(index).effects;
        if !universe.upkeep.try_spend(universe.entities.body(index), effects.len().max(1) as u64 * FUEL_PER_EFFECT) {
            continue;
        }
        let effects = effects.clone();
        burn(universe, index);
        effects.iter().for_each(|&effect| pulse(universe, index, effect));
        if effects.iter().any(|effect| effect.ends_at_tick <= tick) {
            universe
                .entities
                .edit_details(index, |details| details.effects.retain(|effect| effect.ends_at_tick > tick));
        }
    }
}

fn burn(universe: &mut Universe, index: Index) {
    let (body, details) = (*universe.entities.body(index), universe.entities.details(index));
    let Some(until_tick) = details.burns_until_tick else { return };
    let can_burn =
        body.kind.is_living() && !body.kind.is_fire_immune() && details.effect_level(Effect::FIRE_RESISTANCE) == 0.0;
    let is_wet = universe
        .worlds
        .blocks(body.world)
        .is_ok_and(|blocks| blocks.get(BlockPos::containing(body.position)).is_water());
    if is_wet || universe.clock.tick > until_tick {
        set_burning(&mut universe.entities, universe.clock, index, 0);
    } else if can_burn && universe.clock.tick.is_multiple_of(20) {
        // By the clock, so that lighting it again and again neither speeds nor stops the harm.
        hurt(universe, index, 1.0, "on_fire");
    }
}

fn pulse(universe: &mut Universe, index: Index, StatusEffect { effect, amplifier, ends_at_tick }: StatusEffect) {
    let remaining_ticks = (ends_at_tick + 1).saturating_sub(universe.clock.tick);
    let is_due = |base_period: u64| remaining_ticks.is_multiple_of((base_period >> amplifier.min(63)).max(1));
    if effect == Effect::REGENERATION && is_due(50) {
        heal(&mut universe.entities, index, 1.0);
    } else if effect == Effect::POISON && is_due(25) && universe.entities.body(index).health > 1.0 {
        hurt(universe, index, 1.0, "magic");
    } else if effect == Effect::WITHER && is_due(40) {
        hurt(universe, index, 1.0, "wither");
    }
}

pub(crate) fn heal(entities: &mut Entities, index: Index, amount: f64) {
    let body = entities.body(index);
    if body.health > 0.0 && body.health < body.max_health {
        entities.edit_body(index, |body| body.health = (body.health + amount).min(body.max_health));
    }
}

/// Asks for a hit that nobody is to blame for.
pub(crate) fn hurt(universe: &mut Universe, index: Index, amount: f64, cause: &str) {
    universe.upkeep.spend(universe.entities.body(index), FUEL_PER_HIT);
    let hit = Damage::new(universe.entities.id(index), amount, cause, None);
    // The target is alive and the amount is ours, so this cannot be refused.
    let _ = combat::request_damage(universe, hit);
}
