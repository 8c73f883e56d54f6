//! What each kind's hits do besides their damage.

use mortar_data::{Attribute, DVec3, Difficulty, Effect, EntityKind, EntityTag, EquipmentSlot};
use mortar_world::{Entities, Index, Traits, Universe};

use super::{Chance, dice, natures};
use crate::{effects, enchantments::weapons};

const TICKS_PER_SECOND: u32 = 20;
const BLAZE_FIRE_SECONDS: f64 = 5.0;

/// Gives the target of a hit that has landed what the attacker's kind gives.
pub(super) fn afflict(universe: &mut Universe, attacker: Index, target: Index, cause: &str) {
    let (body, details) = (*universe.entities.body(attacker), universe.entities.details(attacker));
    let level = match universe.worlds.get(body.world).map(|world| world.info.difficulty) {
        Ok(Difficulty::Peaceful | Difficulty::Easy) => 0,
        Ok(Difficulty::Hard) => 2,
        _ => 1,
    };
    let (is_burning, is_unarmed) =
        (details.burns_until_tick.is_some(), details.equipment(EquipmentSlot::MainHand).is_none());
    let effect = match (body.kind, cause) {
        (EntityKind::BEE, "mob_attack") => Some((Effect::POISON, 0, [0, 10, 18][level])),
        (EntityKind::CAVE_SPIDER, "mob_attack") => Some((Effect::POISON, 0, [0, 7, 15][level])),
        (EntityKind::ELDER_GUARDIAN, "mob_attack") => Some((Effect::MINING_FATIGUE, 2, 300)),
        (EntityKind::HUSK, "mob_attack") if is_unarmed => Some((Effect::HUNGER, 0, [7, 14, 21][level])),
        (EntityKind::WARDEN, "mob_attack" | "sonic_boom") => Some((Effect::DARKNESS, 0, 13)),
        (EntityKind::WITHER_SKELETON, "mob_attack") => Some((Effect::WITHER, 0, 10)),
        (EntityKind::BOGGED, "arrow") => Some((Effect::POISON, 0, 5)),
        (EntityKind::PARCHED, "arrow") => Some((Effect::WEAKNESS, 0, 30)),
        (EntityKind::STRAY, "arrow") => Some((Effect::SLOWNESS, 0, 30)),
        (EntityKind::SHULKER, "thrown") => Some((Effect::LEVITATION, 0, 10)),
        (EntityKind::WITCH, "thrown") => {
            witchs_potion(&universe.entities, attacker, target).map(|(effect, seconds)| (effect, 0, seconds))
        }
        (EntityKind::WITHER, "thrown") => Some((Effect::WITHER, 1, [0, 10, 40][level])),
        _ => None,
    };
    if let Some((effect, amplifier, seconds)) = effect.filter(|&(.., seconds)| seconds > 0) {
        give(universe, target, effect, amplifier, seconds * TICKS_PER_SECOND);
    }

    let (away, up) = match (body.kind, cause) {
        (EntityKind::IRON_GOLEM, "mob_attack") => (0.0, 0.4),
        (EntityKind::HOGLIN | EntityKind::ZOGLIN, "mob_attack") => (0.45, 0.25),
        (EntityKind::RAVAGER, "mob_attack") => (0.75, 0.2),
        (EntityKind::BREEZE, "thrown") => (0.6, 0.7),
        (EntityKind::SNOW_GOLEM, "thrown") => (0.4, 0.3),
        _ => (0.0, 0.0),
    };
    toss(&mut universe.entities, target, body.position, away, up);

    let fierceness = level as f64 + 1.0;
    if (body.kind, cause) == (EntityKind::BLAZE, "thrown")
        || (body.kind, cause) == (EntityKind::WITHER_SKELETON, "arrow")
    {
        weapons::ignite(universe, target, BLAZE_FIRE_SECONDS);
    } else if natures::is_zombie(body.kind)
        && cause == "mob_attack"
        && is_burning
        && is_unarmed
        && dice(universe, attacker, Chance::Affliction).between(0.0, 1.0) < 0.3 * fierceness
    {
        weapons::ignite(universe, target, 2.0 * fierceness);
    }
}

/// The effect that a witch would throw at a target now, and for how many seconds. Without one she throws Harming.
pub(super) fn witchs_potion(entities: &Entities, witch: Index, target: Index) -> Option<(Effect, u32)> {
    let (mark, lacks) = (entities.body(target), |effect| entities.details(target).effect_level(effect) == 0.0);
    let distance = entities.body(witch).position.distance(mark.position);
    if distance >= 8.0 && lacks(Effect::SLOWNESS) {
        Some((Effect::SLOWNESS, 90))
    } else if mark.health >= 8.0 && lacks(Effect::POISON) && !is_immune(mark.kind, Effect::POISON) {
        Some((Effect::POISON, 45))
    } else if distance <= 3.0 && lacks(Effect::WEAKNESS) {
        Some((Effect::WEAKNESS, 90))
    } else {
        None
    }
}

/// Gives an effect, unless the target has a stronger or a longer one.
fn give(universe: &mut Universe, target: Index, effect: Effect, amplifier: u8, ticks: u32) {
    let new = (amplifier, universe.clock.tick + u64::from(ticks));
    let mut active = universe.entities.details(target).effects.iter();
    if !active.any(|old| old.effect == effect && (old.amplifier, old.ends_at_tick) >= new)
        && !is_immune(universe.entities.body(target).kind, effect)
    {
        effects::set_effect(universe, target, effect, amplifier, ticks);
    }
}

fn is_immune(kind: EntityKind, effect: Effect) -> bool {
    match effect {
        Effect::POISON => kind.has_tag(EntityTag::IGNORES_POISON_AND_REGEN) || natures::is_spider(kind),
        Effect::WITHER => matches!(kind, EntityKind::WITHER | EntityKind::WITHER_SKELETON),
        _ => false,
    }
}

fn toss(entities: &mut Entities, target: Index, from: DVec3, away: f64, up: f64) {
    let body = entities.body(target);
    let share = 1.0 - entities.details(target).attribute(Attribute::KnockbackResistance);
    let push = ((body.position - from).with_y(0.0).normalize_or_zero() * away).with_y(up) * share;
    if push != DVec3::ZERO && body.traits.contains(Traits::PHYSICS) {
        entities.edit_body(target, |body| body.velocity += push);
    }
}
