use mortar_data::{DVec3, EntityKind, EquipmentSlot, GameMode, Sound};
use mortar_world::{
    Cue, Damage, Event, FUEL_PER_HIT, FUEL_PER_NEIGHBOUR, Impact, Index, MAX_SPEED, Projectile, Target, Traits,
    Universe, check_position,
    physics::{Aabb, Collider},
};

use crate::{combat, enchantments::weapons, movement::VOID_Y, spawning};

const DRAG: f64 = 0.99;
/// How much wider than its box an entity is to a projectile.
const HIT_MARGIN: f64 = 0.3;
/// The index holds feet, so look this much further for the bodies above them.
const BODY_REACH: f64 = 6.0;

pub(crate) fn fly(universe: &mut Universe, index: Index, projectile: Projectile, collider: &mut Collider) {
    let body = *universe.entities.body(index);
    let end = body.position + body.velocity;
    if universe.clock.tick > projectile.expires_at_tick || end.y < VOID_Y || check_position(end).is_err() {
        return spawning::remove_entity(universe, index);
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
    let held = universe.entities.details(index).equipment(EquipmentSlot::MainHand);
    let weapon = weapons::if_enchanted(held.filter(|_| body.kind == EntityKind::ARROW));
    let push = weapons::punch(weapon.as_ref(), body.velocity);
    universe.entities.remove(index);
    universe.upkeep.spend(&body, FUEL_PER_HIT);
    if body.kind == EntityKind::ARROW && !body.traits.contains(Traits::SILENT) {
        universe.events.cue(Cue::Sound { world: body.world, position, sound: Sound::ENTITY_ARROW_HIT, maker: None });
    }
    if let Target::Entity(target) = obstacle {
        let cause = if body.kind == EntityKind::ARROW { "arrow" } else { "thrown" };
        let is_player = |id| universe.entities.find(id).is_some_and(|index| universe.entities.body(index).is_player());
        let is_players_own = body.owner.is_none() && shooter.is_some_and(is_player);
        // The target was just found, and the amount was checked at the launch.
        let _ = combat::request_damage(
            universe,
            Damage { is_players_own, weapon, push, ..Damage::new(target, projectile.damage, cause, shooter) },
        );
    }
}

/// What this tick's flight meets first, and after what share of it.
fn first_obstacle(
    universe: &mut Universe,
    index: Index,
    projectile: Projectile,
    collider: &mut Collider,
) -> Option<(f64, Target)> {
    let flying = *universe.entities.body(index);
    let (start, motion) = (flying.position, flying.velocity);
    let boxes = collider.gather(universe.worlds.blocks(flying.world).ok()?, Aabb::point(start).swept(motion));
    let blocks = boxes.iter().filter_map(|&(pos, shape)| Some((shape.entered_at(start, motion)?, Target::Block(pos))));

    let (near, work) = universe.entities.nearby(flying.world, start + motion / 2.0, motion.length() / 2.0 + BODY_REACH);
    universe.upkeep.spend(&flying, work as u64 * FUEL_PER_NEIGHBOUR);
    let entities = near.into_iter().filter_map(|other| {
        let (id, body) = (universe.entities.id(other), universe.entities.body(other));
        let is_spectator = universe.entities.player(other).is_ok_and(|player| player.game_mode == GameMode::Spectator);
        let is_solid = other != index && body.kind.is_living() && body.health > 0.0 && !is_spectator;
        let shape = (is_solid && Some(id) != projectile.shooter).then(|| Aabb::of(body).grown(HIT_MARGIN))?;
        Some((shape.entered_at(start, motion)?, Target::Entity(id)))
    });
    blocks.chain(entities).min_by(|a, b| a.0.total_cmp(&b.0))
}
