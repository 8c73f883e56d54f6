//! Status effects that act over time. Those that change a hit or a move are read where that happens.

use mortar_data::{Effect, EntityKind, EntityTag, PotionEffect};
use mortar_world::{Clock, Damage, Details, Entities, FUEL_PER_HIT, Index, StatusEffect, Traits, Universe};

use crate::{combat, hazards, using};

const FUEL_PER_EFFECT: u64 = 100;
const ABSORPTION_PER_LEVEL: f64 = 4.0;

/// Gives an entity a status effect, in place of any of that kind and whatever the entity is. A duration of 0 takes the
/// effect away.
pub fn set_effect(universe: &mut Universe, index: Index, effect: Effect, amplifier: u8, duration_ticks: u32) {
    if duration_ticks > 0 && effect == Effect::INSTANT_HEALTH {
        return heal(&mut universe.entities, index, instant_points(effect, amplifier));
    }
    if duration_ticks > 0 && effect == Effect::INSTANT_DAMAGE {
        return hurt(universe, index, instant_points(effect, amplifier), "magic");
    }
    let ends_at_tick = universe.clock.tick + u64::from(duration_ticks);
    universe.entities.edit_details(index, |details| {
        details.effects.retain(|active| active.effect != effect);
        details.effects.extend((duration_ticks > 0).then_some(StatusEffect { effect, amplifier, ends_at_tick }));
        if effect == Effect::ABSORPTION {
            details.absorption = full_absorption(details);
        }
    });
    trim_health(&mut universe.entities, index);
}

/// Gives an effect as an item or a mob does. The entity feels it as its kind does, and it takes the place only of a
/// weaker one, or of an equal one that ends sooner.
pub(crate) fn give_effect(universe: &mut Universe, index: Index, given: PotionEffect) {
    let Some(effect) = felt_by(universe.entities.body(index).kind, given.effect) else { return };
    let (details, ends_at_tick) = (universe.entities.details(index), universe.clock.tick + u64::from(given.ticks));
    let mut alike = details.effects.iter().filter(|active| active.effect == effect);
    if alike.all(|active| (active.amplifier, active.ends_at_tick) < (given.amplifier, ends_at_tick)) {
        set_effect(universe, index, effect, given.amplifier, given.ticks);
    } else if effect == Effect::ABSORPTION {
        let points = ABSORPTION_PER_LEVEL * (f64::from(given.amplifier) + 1.0);
        universe.entities.edit_details(index, |details| details.absorption = details.absorption.max(points));
    }
}

/// Returns what an effect is to a kind of entity, unless that is immune. Healing harms the undead, and harm heals them.
pub fn felt_by(kind: EntityKind, effect: Effect) -> Option<Effect> {
    let is_inverted = kind.has_tag(EntityTag::INVERTED_HEALING_AND_HARM);
    match effect {
        Effect::INSTANT_HEALTH if is_inverted => Some(Effect::INSTANT_DAMAGE),
        Effect::INSTANT_DAMAGE if is_inverted => Some(Effect::INSTANT_HEALTH),
        Effect::POISON | Effect::REGENERATION if kind.has_tag(EntityTag::IGNORES_POISON_AND_REGEN) => None,
        Effect::POISON if matches!(kind, EntityKind::CAVE_SPIDER | EntityKind::SPIDER) => None,
        Effect::WITHER if matches!(kind, EntityKind::WITHER | EntityKind::WITHER_SKELETON) => None,
        _ => Some(effect),
    }
}

/// Returns the health that Instant Health gives, or that Instant Damage takes.
pub(crate) fn instant_points(effect: Effect, amplifier: u8) -> f64 {
    f64::from(1u32 << amplifier.min(30)) * if effect == Effect::INSTANT_DAMAGE { 6.0 } else { 4.0 }
}

/// Takes away some of an entity's effects, and the health that they gave.
pub(crate) fn remove_effects(entities: &mut Entities, index: Index, goes: impl Fn(&StatusEffect) -> bool) {
    entities.edit_details(index, |details| {
        details.effects.retain(|active| !goes(active));
        details.absorption = details.absorption.min(full_absorption(details));
    });
    trim_health(entities, index);
}

/// Takes a hit from an entity's absorption, and returns what is left of it.
pub(crate) fn absorb(entities: &mut Entities, index: Index, amount: f64) -> f64 {
    let absorbed = entities.details(index).absorption.min(amount);
    if absorbed > 0.0 {
        entities.edit_details(index, |details| details.absorption -= absorbed);
    }
    amount - absorbed
}

fn full_absorption(details: &Details) -> f64 {
    ABSORPTION_PER_LEVEL * details.effect_level(Effect::ABSORPTION)
}

fn most_health(entities: &Entities, index: Index) -> f64 {
    entities.body(index).max_health + entities.details(index).health_boost()
}

fn trim_health(entities: &mut Entities, index: Index) {
    let most = most_health(entities, index);
    if entities.body(index).health > most {
        entities.edit_body(index, |body| body.health = most);
    }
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
        if !universe.upkeep.try_spend(&universe.entities.body(index), effects.len().max(1) as u64 * FUEL_PER_EFFECT) {
            continue;
        }
        let effects = effects.clone();
        burn(universe, index);
        effects.iter().for_each(|&effect| pulse(universe, index, effect));
        if effects.iter().any(|effect| effect.ends_at_tick <= tick) {
            remove_effects(&mut universe.entities, index, |effect| effect.ends_at_tick <= tick);
        }
    }
}

fn burn(universe: &mut Universe, index: Index) {
    let (body, details) = (universe.entities.body(index), universe.entities.details(index));
    let Some(until_tick) = details.burns_until_tick else { return };
    let can_burn =
        body.kind.is_living() && !body.kind.is_fire_immune() && details.effect_level(Effect::FIRE_RESISTANCE) == 0.0;
    // The flames that it stands in do their own harm.
    let is_exposed = body.traits.contains(Traits::PHYSICS);
    let Ok(world) = universe.worlds.get(body.world) else { return };
    if hazards::is_doused(world, &body) || universe.clock.tick > until_tick {
        set_burning(&mut universe.entities, universe.clock, index, 0);
    } else if can_burn
        && universe.clock.tick.is_multiple_of(20)
        && !(is_exposed && hazards::is_in_flames(&world.blocks, &body))
    {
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
    } else if effect == Effect::SATURATION {
        let level = amplifier.saturating_add(1);
        using::feed(universe, index, level, 2.0 * f32::from(level));
    }
}

pub(crate) fn heal(entities: &mut Entities, index: Index, amount: f64) {
    let (body, most) = (entities.body(index), most_health(entities, index));
    if body.health > 0.0 && body.health < most {
        entities.edit_body(index, |body| body.health = (body.health + amount).min(most));
    }
}

/// Asks for a hit that nobody is to blame for.
pub(crate) fn hurt(universe: &mut Universe, index: Index, amount: f64, cause: &str) {
    universe.upkeep.spend(&universe.entities.body(index), FUEL_PER_HIT);
    let hit = Damage::new(universe.entities.id(index), amount, cause, None);
    // The target is alive and the amount is ours, so this cannot be refused.
    let _ = combat::request_damage(universe, hit);
}
