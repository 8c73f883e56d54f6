//! The enchantments of weapons and bows.

use mortar_data::{DVec3, Effect, Enchantment, EntityKind, EntityTag, Item, ItemStack};
use mortar_world::{Clock, Damage, Details, Index, MAX_SPEED, Universe};

use super::{Dice, armor, level};
use crate::{combat, effects};

const TICKS_PER_SECOND: f64 = 20.0;
/// Each adds 2.5 a level against these.
const BANES: [(Enchantment, EntityTag); 3] = [
    (Enchantment::BANE_OF_ARTHROPODS, EntityTag::SENSITIVE_TO_BANE_OF_ARTHROPODS),
    (Enchantment::IMPALING, EntityTag::SENSITIVE_TO_IMPALING),
    (Enchantment::SMITE, EntityTag::SENSITIVE_TO_SMITE),
];
const BANE_SLOWNESS_AMPLIFIER: u8 = 3;
const FLAME_SECONDS: f64 = 5.0;

/// Returns the weapon for a hit or an arrow to carry. One without enchantments would make no difference.
pub(crate) fn if_enchanted(held: Option<&ItemStack>) -> Option<ItemStack> {
    held.filter(|held| held.components.is_enchanted()).cloned()
}

/// Returns what a weapon adds to a blow at full strength.
pub(crate) fn bonus_damage(weapon: Option<&ItemStack>, target: EntityKind) -> f64 {
    let banes = BANES.iter().filter(|&&(_, tag)| target.has_tag(tag));
    half_a_level_more(level(weapon, Enchantment::SHARPNESS))
        + banes.map(|&(enchantment, _)| 2.5 * level(weapon, enchantment)).sum::<f64>()
}

/// Returns how much less than usual armour stops of a hit, as a share of the hit.
pub(crate) fn breach(hit: &Damage) -> f64 {
    0.15 * level(hit.weapon.as_ref(), Enchantment::BREACH)
}

/// Returns what a bow adds to its arrow's damage, for each block a tick of the arrow's speed.
pub(crate) fn power(bow: Option<&ItemStack>) -> f64 {
    half_a_level_more(level(bow, Enchantment::POWER))
}

/// Whether a bow shoots this arrow without using it up.
pub(crate) fn spares(bow: Option<&ItemStack>, arrow: Item) -> bool {
    arrow == Item::ARROW && level(bow, Enchantment::INFINITY) > 0.0
}

/// Returns what an arrow carries: its bow, or itself with the bow's enchantments if it is tipped.
pub(crate) fn load_of(arrow: ItemStack, bow: Option<ItemStack>) -> Option<ItemStack> {
    if arrow.item != Item::TIPPED_ARROW {
        return bow;
    }
    let mut enchantments = bow.iter().flat_map(|bow| bow.components.enchantments());
    let tipped = ItemStack::potion(arrow.item, &arrow.potion_effects()).ok()?;
    let components =
        enchantments.try_fold(tipped.components, |it, (enchantment, level)| it.enchanted(enchantment, level));
    Some(ItemStack { item: arrow.item, count: 1, components: components.ok()? })
}

/// Has an arrow keep its bow until it lands, since the archer may hold something else by then.
pub(crate) fn enchant_arrow(arrow: &mut Details, bow: ItemStack, clock: Clock) {
    const BURNING_TICKS: u64 = 2_000;
    arrow.burns_until_tick = (level(Some(&bow), Enchantment::FLAME) > 0.0).then_some(clock.tick + BURNING_TICKS);
    arrow.set_equipment(mortar_data::EquipmentSlot::MainHand, Some(bow));
}

/// Returns what punch adds to the velocity of an arrow's target.
pub(crate) fn punch(bow: Option<&ItemStack>, flight: DVec3) -> Option<DVec3> {
    let strength = (0.6 * level(bow, Enchantment::PUNCH)).min(MAX_SPEED / 2.0);
    (strength > 0.0).then(|| (flight.with_y(0.0).normalize_or_zero() * strength).with_y(0.1))
}

/// Does what a weapon does to a target that has taken its hit and lives.
pub(crate) fn after_hit(universe: &mut Universe, hit: &Damage, target: Index) {
    let Some(weapon) = &hit.weapon else { return };
    let level = |enchantment| level(Some(weapon), enchantment);
    if hit.cause == "arrow" {
        return ignite(universe, target, FLAME_SECONDS * level(Enchantment::FLAME).min(1.0));
    }
    ignite(universe, target, 4.0 * level(Enchantment::FIRE_ASPECT));
    slow_arthropod(universe, target, level(Enchantment::BANE_OF_ARTHROPODS));
    let strength = (0.5 * level(Enchantment::KNOCKBACK)).min(MAX_SPEED / 2.0);
    if let Some(attacker) = hit.attacker.and_then(|id| universe.entities.find(id)).filter(|_| strength > 0.0) {
        let from = universe.entities.body(attacker).position;
        combat::knock_back(&mut universe.entities, target, from, strength);
    }
}

/// Sets a body on fire, unless it burns for longer already. Fire protection shortens the time.
pub(crate) fn ignite(universe: &mut Universe, target: Index, seconds: f64) {
    let details = universe.entities.details(target);
    let ticks = (seconds * TICKS_PER_SECOND * armor::share_of_burning(details)).round() as u32;
    if ticks > 0 && details.burns_until_tick < Some(universe.clock.tick + u64::from(ticks)) {
        effects::set_burning(&mut universe.entities, universe.clock, target, ticks);
    }
}

fn slow_arthropod(universe: &mut Universe, target: Index, level: f64) {
    let (entities, tick) = (&universe.entities, universe.clock.tick);
    if level == 0.0 || !entities.body(target).kind.has_tag(EntityTag::SENSITIVE_TO_BANE_OF_ARTHROPODS) {
        return;
    }
    let seconds = Dice::new(tick, entities.id(target), 0).between(1.5, 1.0 + 0.5 * level);
    let ticks = (seconds * TICKS_PER_SECOND).round() as u32;
    let is_slower_already = entities.details(target).effects.iter().any(|active| {
        active.effect == Effect::SLOWNESS
            && (active.amplifier, active.ends_at_tick) > (BANE_SLOWNESS_AMPLIFIER, tick + u64::from(ticks))
    });
    if !is_slower_already {
        effects::set_effect(universe, target, Effect::SLOWNESS, BANE_SLOWNESS_AMPLIFIER, ticks);
    }
}

/// Returns 1 for the first level and 0.5 for each further one.
fn half_a_level_more(level: f64) -> f64 {
    if level > 0.0 { 0.5 * level + 0.5 } else { 0.0 }
}
