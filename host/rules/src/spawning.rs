//! Changes to entities, each checked first and undone with its transaction.

use std::sync::Arc;

use mortar_data::{DVec3, EntityKind, Error, Result, WorldId};
use mortar_world::{
    Body, Details, Entities, Entity, EntityId, Event, Index, MAX_HEALTH, MAX_SPEED, Movement, Projectile, Request,
    Runs, Topic, Universe, Worlds, check_finite, check_lengths, check_position, check_range, check_velocity,
};

use crate::{actions, beds, combat};

/// Spawns an entity at each position. Inside a transaction, the entities belong to its author.
pub fn spawn_all(
    universe: &mut Universe,
    world: WorldId,
    kind: EntityKind,
    positions: &[DVec3],
) -> Result<Vec<EntityId>> {
    check_spawn(&universe.worlds, &universe.entities, world, kind, positions)?;
    let owner = universe.events.author();
    let spawn =
        |&position| add(universe, Entity { body: Body::new(kind, world, position, owner), details: None }, None);
    Ok(positions.iter().map(spawn).collect())
}

/// Spawns one entity. Inside a transaction, it belongs to the transaction's author.
pub fn spawn(universe: &mut Universe, world: WorldId, kind: EntityKind, position: DVec3) -> Result<EntityId> {
    check_spawn(&universe.worlds, &universe.entities, world, kind, &[position])?;
    Ok(add(universe, Entity { body: Body::new(kind, world, position, universe.events.author()), details: None }, None))
}

/// Spawns a projectile, with a position and a velocity.
pub fn launch(
    universe: &mut Universe,
    world: WorldId,
    kind: EntityKind,
    (position, velocity): (DVec3, DVec3),
    projectile: Projectile,
) -> Result<EntityId> {
    check_spawn(&universe.worlds, &universe.entities, world, kind, &[position])?;
    check_velocity(velocity)?;
    check_range("damage", projectile.damage, 0.0, MAX_HEALTH)?;
    check_range("gravity", projectile.gravity, -MAX_SPEED, MAX_SPEED)?;
    let body = Body { velocity, ..Body::new(kind, world, position, universe.events.author()) };
    let details = Details { projectile: Some(projectile), ..Details::default() };
    Ok(add(universe, Entity { body, details: Some(Arc::new(details)) }, projectile.shooter))
}

/// Asks the hooks whether entities that have just appeared may stay. Each of them is in `world`.
pub fn request_review(universe: &mut Universe, world: WorldId, entities: Vec<EntityId>, cause: &str) {
    if universe.events.is_wanted(Topic::SpawnHook) && !entities.is_empty() {
        let involved = universe.involved(world, [entities.first().copied(), None]);
        universe.events.request(Request::Spawns { entities, cause: cause.to_owned() }, involved);
    }
}

/// Takes entities away without a death.
pub fn remove_all(universe: &mut Universe, ids: &[EntityId]) -> Result<()> {
    let present = || ids.iter().filter_map(|&id| universe.entities.find(id));
    if present().any(|index| universe.entities.body(index).is_player()) {
        return Err(Error::Invalid("a player cannot be removed".to_owned()));
    }
    for &id in ids {
        // Looked up afresh, since an id may be listed twice.
        if let Some(index) = universe.entities.find(id) {
            remove_entity(universe, index);
        }
    }
    Ok(())
}

/// Moves an entity to a place in any open world, off its vehicle and at rest.
pub fn teleport(universe: &mut Universe, index: Index, to: WorldId, position: DVec3) -> Result<()> {
    universe.worlds.get_open(to)?;
    check_position(position)?;
    let before = universe.entities.body(index);
    universe.entities.set_vehicle(index, None)?;
    beds::vacate(universe, index);
    if before.is_player() && before.world != to {
        actions::interrupt(universe, index);
        actions::await_loading(&mut universe.entities, universe.clock, index);
    }
    let after = Body { world: to, position, velocity: DVec3::ZERO, fall_distance: 0.0, on_ground: false, ..before };
    universe.entities.edit_body(index, |body| *body = after);
    if before.is_player() && universe.events.is_wanted(Topic::Teleports) {
        let movement = Movement { player: universe.entities.id(index), from: before.location(), to: after.location() };
        universe.events.report(Event::Teleported(movement), universe.involved(to, [None; 2]));
    }
    if before.is_player() && before.world != to {
        let player = universe.entities.id(index);
        universe
            .events
            .report(Event::ChangedWorld { player, from: before.world, to }, universe.involved(to, [None; 2]));
    }
    Ok(())
}

/// Sets the health of many entities. Health is capped at each one's maximum, 0 kills, and the dead stay dead.
pub fn set_healths(universe: &mut Universe, runs: Runs, healths: &[f64]) -> Result<()> {
    check_lengths(runs.count(), healths.len())?;
    healths.iter().try_for_each(|&health| check_finite("health", health))?;
    let (mut dying, mut capped) = (Vec::new(), Vec::with_capacity(healths.len()));
    for (index, &health) in runs.indices().zip(healths) {
        let body = universe.entities.body(index);
        let takes_effect = health > 0.0 && body.health > 0.0;
        // A horde's details are not read unless they matter.
        let boost = if health > body.max_health { universe.entities.details(index).health_boost() } else { 0.0 };
        capped.push(if takes_effect { health.min(body.max_health + boost) } else { body.health });
        dying.extend((health <= 0.0).then(|| universe.entities.id(index)));
    }
    universe.entities.set_healths(runs, capped)?;
    dying.into_iter().for_each(|id| combat::kill(universe, id, "generic", None));
    Ok(())
}

pub(crate) fn remove_entity(universe: &mut Universe, index: Index) {
    let entity = universe.entities.id(index);
    universe.events.report(
        Event::Removed { entity },
        universe.involved(universe.entities.body(index).world, [Some(entity), None]),
    );
    universe.entities.remove(index);
}

fn check_spawn(
    worlds: &Worlds,
    entities: &Entities,
    world: WorldId,
    kind: EntityKind,
    positions: &[DVec3],
) -> Result<()> {
    worlds.get_open(world)?;
    if kind == EntityKind::PLAYER {
        return Err(Error::Invalid("a player cannot be spawned".to_owned()));
    }
    positions.iter().try_for_each(|&position| check_position(position))?;
    entities.check_room(positions.len())
}

fn add(universe: &mut Universe, entity: Entity, parent: Option<EntityId>) -> EntityId {
    let world = entity.body.world;
    let index = universe.entities.insert(entity);
    let entity = universe.entities.id(index);
    universe.events.report(Event::Spawned { entity, parent }, universe.involved(world, [Some(entity), parent]));
    entity
}
