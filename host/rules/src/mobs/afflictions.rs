//! What each kind's hits do besides their damage.

use mortar_data::{Attribute, DVec3, Difficulty, Effect, EntityKind, EquipmentSlot, Item, ItemStack, PotionEffect};
use mortar_world::{Entities, Index, Traits, Universe};

use super::{Chance, dice, natures};
use crate::{effects, enchantments::weapons};

const TICKS_PER_SECOND: u32 = 20;
const BLAZE_FIRE_SECONDS: f64 = 5.0;

/// Gives the target of a hit that has landed what the attacker's kind gives.
pub(super) fn afflict(universe: &mut Universe, attacker: Index, target: Index, cause: &str) {
    let (body, details) = (universe.entities.body(attacker), universe.entities.details(attacker));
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
        (EntityKind::WITHER, "thrown") => Some((Effect::WITHER, 1, [0, 10, 40][level])),
        _ => None,
    };
    if let Some((effect, amplifier, seconds)) = effect.filter(|&(.., seconds)| seconds > 0) {
        effects::give_effect(universe, target, PotionEffect { effect, amplifier, ticks: seconds * TICKS_PER_SECOND });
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

/// The potion that a witch would throw at a target now. Without one she throws Harming, which is a shot like any other.
pub(super) fn witchs_potion(entities: &Entities, witch: Index, target: Index) -> Option<ItemStack> {
    let (mark, details) = (entities.body(target), entities.details(target));
    let would_feel = |effect| details.effect_level(effect) == 0.0 && effects::felt_by(mark.kind, effect).is_some();
    let distance = entities.body(witch).position.distance(mark.position);
    let choices = [
        (distance >= 8.0, Effect::SLOWNESS, 90),
        (mark.health >= 8.0, Effect::POISON, 45),
        (distance <= 3.0, Effect::WEAKNESS, 90),
    ];
    let (_, effect, seconds) = choices.into_iter().find(|&(suits, effect, _)| suits && would_feel(effect))?;
    ItemStack::potion(Item::SPLASH_POTION, &[PotionEffect { effect, amplifier: 0, ticks: seconds * TICKS_PER_SECOND }])
        .ok()
}

fn toss(entities: &mut Entities, target: Index, from: DVec3, away: f64, up: f64) {
    let body = entities.body(target);
    let share = 1.0 - entities.details(target).attribute(Attribute::KnockbackResistance);
    let push = ((body.position - from).with_y(0.0).normalize_or_zero() * away).with_y(up) * share;
    if push != DVec3::ZERO && body.traits.contains(Traits::PHYSICS) {
        entities.edit_body(target, |body| body.velocity += push);
    }
}
