//! What a splash potion does to those around it, and a tipped arrow to its target.

use mortar_data::{Effect, GameMode, GameRule, Item, ItemStack, PotionEffect};
use mortar_world::{
    Body, Cue, Damage, FUEL_PER_HIT, FUEL_PER_NEIGHBOUR, Impact, Index, Traits, Universe, physics::Aabb,
};

use crate::{combat, effects};

const CAUSE: &str = "indirect_magic";
const SPLASH_BLOCKS: f64 = 4.0;
/// A splash reaches only this far up and down.
const SPLASH_HEIGHT: f64 = 2.0;
/// The index holds feet, so look this much further for the bodies above them.
const BODY_REACH: f64 = 2.0;
/// A splash in a horde reaches the nearest alone.
const MOST_SPLASHED: usize = 128;
/// An effect that would last no longer than this is not given.
const LEAST_TICKS: u32 = 20;

/// Bursts a potion. Its strength falls from the whole, at a direct hit, to nothing four blocks away.
pub(crate) fn splash(universe: &mut Universe, bottle: &Body, impact: Impact, potion: &ItemStack) {
    let Impact { world, position, .. } = impact;
    universe.events.cue(Cue::Splashed { world, position, colour: potion.potion_colour() });
    let (near, work) = universe.entities.nearby(world, position, SPLASH_BLOCKS + BODY_REACH);
    universe.upkeep.spend(bottle, work as u64 * FUEL_PER_NEIGHBOUR);
    let entities = &universe.entities;
    let strength_at = |target: Index| {
        let (body, shape) = (entities.body(target), Aabb::of(&entities.body(target)));
        let is_touched = body.kind.is_living()
            && body.health > 0.0
            && !body.traits.contains(Traits::INVULNERABLE)
            && !entities.is_in_mode(target, GameMode::Spectator);
        let is_direct = impact.obstacle.entity() == Some(entities.id(target));
        let way = position.clamp(shape.min, shape.max) - position;
        let strength = if is_direct { 1.0 } else { 1.0 - way.length() / SPLASH_BLOCKS };
        (is_touched && strength > 0.0 && way.y.abs() <= SPLASH_HEIGHT).then_some((target, strength))
    };
    let splashed: Vec<(Index, f64)> = near.into_iter().filter_map(strength_at).take(MOST_SPLASHED).collect();
    let contents = potion.potion_effects();
    for (target, strength) in splashed {
        universe.upkeep.spend(bottle, FUEL_PER_HIT);
        drench(universe, bottle, impact, (target, strength), &contents);
    }
}

/// Gives the effects that a splash or an arrow carries, once its hit has landed.
pub(crate) fn after_hit(universe: &mut Universe, hit: &Damage, target: Index) {
    let carrier = hit.weapon.as_ref().filter(|_| hit.cause == CAUSE || hit.cause == "arrow");
    for effect in carrier.map(ItemStack::potion_effects).unwrap_or_default() {
        effects::give_effect(universe, target, effect);
    }
}

/// What does only good acts at once. A potion that does any harm is a hit, and all its lasting effects go with that.
fn drench(
    universe: &mut Universe,
    bottle: &Body,
    impact: Impact,
    (target, strength): (Index, f64),
    contents: &[PotionEffect],
) {
    let kind = universe.entities.body(target).kind;
    let (mut amount, mut lasting) = (0.0, Vec::new());
    for &given in contents {
        let Some(effect) = effects::felt_by(kind, given.effect) else { continue };
        let points = (strength * effects::instant_points(effect, given.amplifier)).round();
        match effect {
            Effect::INSTANT_HEALTH => effects::heal(&mut universe.entities, target, points),
            Effect::INSTANT_DAMAGE => amount += points,
            _ => lasting.extend(Some(given.scaled(strength)).filter(|it| it.ticks > LEAST_TICKS)),
        }
    }
    if amount == 0.0 && lasting.iter().all(|it| it.effect.is_beneficial()) {
        return lasting.into_iter().for_each(|effect| effects::give_effect(universe, target, effect));
    }
    let thrower = impact.shooter.and_then(|id| universe.entities.find(id)).map(|it| universe.entities.body(it));
    // Or a player could get round the rule by leaving while their potion is in the air.
    let may_be_pvp = thrower.is_none() && bottle.owner.is_none() && universe.entities.body(target).is_player();
    if may_be_pvp && !universe.worlds.allows(impact.world, GameRule::Pvp) {
        return;
    }
    let is_players_own = bottle.owner.is_none() && thrower.is_some_and(|body| body.is_player());
    let weapon = ItemStack::potion(Item::SPLASH_POTION, &lasting).ok();
    let hit = Damage::new(universe.entities.id(target), amount, CAUSE, impact.shooter);
    // The target was just found, and the amount is ours.
    let _ = combat::request_damage(universe, Damage { is_players_own, weapon, ..hit });
}
