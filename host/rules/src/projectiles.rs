//! The flight of arrows and of what is thrown, and what they do where they land.

use mortar_data::{Attribute, DVec3, EntityKind, EquipmentSlot, GameMode, ItemStack, Sound};
use mortar_world::{
    Body, Cue, Damage, Entities, Event, FUEL_PER_HIT, FUEL_PER_NEIGHBOUR, Impact, Index, MAX_SPEED, Projectile, Target,
    Traits, Universe, check_position,
    physics::{Aabb, Collider},
};

use crate::{combat, enchantments::weapons, mobs, movement::VOID_Y, pearls, potions, spawning};

const DRAG: f64 = 0.99;
/// How much wider than its box an entity is to a projectile.
const HIT_MARGIN: f64 = 0.3;
/// The index holds feet, so look this much further for the bodies above them.
const BODY_REACH: f64 = 6.0;
const SNOWBALL_DAMAGE_TO_BLAZE: f64 = 3.0;

/// Gives a projectile the item that it is. A splash or lingering potion bursts with that item's effects, in place of a
/// hit, and an arrow gives them to its target. [`ItemStack::potion`] makes an item with any effects.
pub(crate) fn carry(entities: &mut Entities, projectile: Index, item: ItemStack) {
    entities.edit_details(projectile, |details| details.set_equipment(EquipmentSlot::MainHand, Some(item)));
}

pub(crate) fn fly(universe: &mut Universe, index: Index, projectile: Projectile, collider: &mut Collider) {
    let body = universe.entities.body(index);
    let end = body.position + body.velocity;
    if universe.clock.tick > projectile.expires_at_tick || end.y < VOID_Y || check_position(end).is_err() {
        return spawning::remove_entity(universe, index);
    }
    if body.kind == EntityKind::EVOKER_FANGS && body.velocity == DVec3::ZERO {
        return mobs::work_fangs(universe, index, projectile);
    }
    let Some((share, obstacle)) = first_obstacle(universe, index, projectile, collider) else {
        let velocity = body.velocity * DRAG - DVec3::Y * projectile.gravity;
        let velocity = velocity.clamp(DVec3::splat(-MAX_SPEED), DVec3::splat(MAX_SPEED));
        return universe.entities.edit_body(index, |body| (body.position, body.velocity) = (end, velocity));
    };

    let (id, shooter) = (universe.entities.id(index), projectile.shooter);
    let position = body.position + body.velocity * share;
    let impact = Impact { projectile: id, shooter, world: body.world, position, obstacle };
    universe.events.report(Event::Hit(impact), universe.involved(body.world, [Some(id), obstacle.entity()]));
    let held = universe.entities.details(index).equipment(EquipmentSlot::MainHand).cloned();
    let weapon = held.clone().filter(|held| body.kind == EntityKind::ARROW && !held.components.is_empty());
    let push = weapons::punch(weapon.as_ref(), body.velocity);
    universe.entities.remove(index);
    universe.upkeep.spend(&body, FUEL_PER_HIT);
    if body.kind == EntityKind::ARROW && !body.traits.contains(Traits::SILENT) {
        universe.events.cue(Cue::Sound { world: body.world, position, sound: Sound::ENTITY_ARROW_HIT, maker: None });
    }
    let is_player = |id| universe.entities.find(id).is_some_and(|index| universe.entities.body(index).is_player());
    let is_players_own = body.owner.is_none() && shooter.is_some_and(is_player);
    if let Some(potion) = held.filter(|_| matches!(body.kind, EntityKind::LINGERING_POTION | EntityKind::SPLASH_POTION))
    {
        potions::splash(universe, &body, impact, &potion);
    } else if is_players_own && body.kind != EntityKind::ARROW {
        land_throw(universe, &body, impact);
    } else if let Target::Entity(target) = obstacle {
        let cause = if body.kind == EntityKind::ARROW { "arrow" } else { "thrown" };
        // The target was just found, and the amount was checked at the launch.
        let _ = combat::request_damage(
            universe,
            Damage { is_players_own, weapon, push, ..Damage::new(target, projectile.damage, cause, shooter) },
        );
    }
    mobs::burst_shot(universe, &body, impact);
}

/// Lands a player's pearl, snowball or egg. As in the game, it shoves a mob and does nothing to a player.
fn land_throw(universe: &mut Universe, thrown: &Body, impact: Impact) {
    if thrown.kind == EntityKind::ENDER_PEARL {
        pearls::land(universe, impact, thrown.velocity);
    }
    let target = impact.obstacle.entity().and_then(|id| universe.entities.find(id));
    let Some(target) = target.filter(|&target| !universe.entities.body(target).is_player()) else { return };
    let melts = thrown.kind == EntityKind::SNOWBALL && universe.entities.body(target).kind == EntityKind::BLAZE;
    let amount = if melts { SNOWBALL_DAMAGE_TO_BLAZE } else { 0.0 };
    let share = 1.0 - universe.entities.details(target).attribute(Attribute::KnockbackResistance);
    let push = Some((thrown.velocity.with_y(0.0).normalize_or_zero() + DVec3::Y) * combat::KNOCKBACK * share);
    let hit = Damage::new(universe.entities.id(target), amount, "thrown", impact.shooter);
    // The target was just found, and the amount is ours.
    let _ = combat::request_damage(universe, Damage { is_players_own: true, push, ..hit });
}

/// What this tick's flight meets first, and after what share of it.
fn first_obstacle(
    universe: &mut Universe,
    index: Index,
    projectile: Projectile,
    collider: &mut Collider,
) -> Option<(f64, Target)> {
    let flying = universe.entities.body(index);
    let (start, motion) = (flying.position, flying.velocity);
    let boxes = collider.gather(universe.worlds.blocks(flying.world).ok()?, Aabb::point(start).swept(motion));
    let blocks = boxes.iter().filter_map(|&(pos, shape)| Some((shape.entered_at(start, motion)?, Target::Block(pos))));

    let (near, work) = universe.entities.nearby(flying.world, start + motion / 2.0, motion.length() / 2.0 + BODY_REACH);
    universe.upkeep.spend(&flying, work as u64 * FUEL_PER_NEIGHBOUR);
    let entities = near.into_iter().filter_map(|other| {
        let (id, body) = (universe.entities.id(other), universe.entities.body(other));
        let is_spectator = body.is_player() && universe.entities.is_in_mode(other, GameMode::Spectator);
        let is_solid = other != index && body.kind.is_living() && body.health > 0.0 && !is_spectator;
        let shape = (is_solid && Some(id) != projectile.shooter).then(|| Aabb::of(&body).grown(HIT_MARGIN))?;
        Some((shape.entered_at(start, motion)?, Target::Entity(id)))
    });
    blocks.chain(entities).min_by(|a, b| a.0.total_cmp(&b.0))
}
