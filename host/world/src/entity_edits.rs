//! Changes to entities, each checked first and undone with its transaction.

use std::sync::Arc;

use glam::DVec3;
use mortar_data::{EntityKind, Error, ItemStack, MAX_XZ, Result, Slot, WorldId, check_name};

use crate::{
    Body, EntityId, Event, OwnerId, Projectile, Universe,
    entities::{Column, Details, Entity, Index},
};

/// Bounds the blocks that one entity's move can touch.
pub(crate) const MAX_SPEED: f64 = 10.0;
const MAX_HEALTH: f64 = 1e15;
const MAX_COLUMNS_PER_OWNER: usize = 32;

impl Universe {
    /// Inside a transaction, the entities belong to its author.
    pub fn spawn_all(&mut self, world: WorldId, kind: EntityKind, positions: &[DVec3]) -> Result<Vec<EntityId>> {
        self.check_spawn(world, kind, positions)?;
        let owner = self.author();
        let spawn = |&position| self.add(Entity { body: Body::new(kind, world, position, owner), details: None }, None);
        Ok(positions.iter().map(spawn).collect())
    }

    pub fn spawn(&mut self, world: WorldId, kind: EntityKind, position: DVec3) -> Result<EntityId> {
        self.check_spawn(world, kind, &[position])?;
        Ok(self.add(Entity { body: Body::new(kind, world, position, self.author()), details: None }, None))
    }

    pub fn launch(
        &mut self,
        world: WorldId,
        kind: EntityKind,
        (position, velocity): (DVec3, DVec3),
        projectile: Projectile,
    ) -> Result<EntityId> {
        self.check_spawn(world, kind, &[position])?;
        check_velocity(velocity)?;
        check_range("damage", projectile.damage, 0.0, MAX_HEALTH)?;
        check_range("gravity", projectile.gravity, -MAX_SPEED, MAX_SPEED)?;
        let body = Body { velocity, ..Body::new(kind, world, position, self.author()) };
        let mut details = Details::default();
        details.projectile = Some(projectile);
        Ok(self.add(Entity { body, details: Some(Arc::new(details)) }, projectile.shooter))
    }

    /// Takes entities away without a death.
    pub fn remove_all(&mut self, ids: &[EntityId]) -> Result<()> {
        let present = || ids.iter().filter_map(|&id| self.entities.find(id));
        if present().any(|index| self.entities.body(index).is_player()) {
            return Err(Error::Invalid("a player cannot be removed".to_owned()));
        }
        for &id in ids {
            // Looked up afresh, since an id may be listed twice.
            if let Some(index) = self.entities.find(id) {
                self.remove_entity(index);
            }
        }
        Ok(())
    }

    pub fn teleport(&mut self, index: Index, to: WorldId, position: DVec3) -> Result<()> {
        self.open_world(to)?;
        check_position(position)?;
        let before = *self.entities.body(index);
        self.set_vehicle(index, None)?;
        if before.is_player() && before.world != to {
            self.interrupt(index);
            self.await_loading(index);
        }
        let after = Body { world: to, position, velocity: DVec3::ZERO, fall_distance: 0.0, on_ground: false, ..before };
        self.edit_body(index, |body| *body = after);
        if before.is_player() && before.world != to {
            let player = self.entities.id(index);
            self.report(Event::ChangedWorld { player, from: before.world, to }, self.involved(to, [None; 2]));
        }
        Ok(())
    }

    pub fn set_positions(&mut self, indices: Vec<Index>, positions: &[DVec3]) -> Result<()> {
        positions.iter().try_for_each(|&position| check_position(position))?;
        self.set_column(indices, positions, |body| &mut body.position)
    }

    pub fn set_velocities(&mut self, indices: Vec<Index>, velocities: &[DVec3]) -> Result<()> {
        velocities.iter().try_for_each(|&velocity| check_velocity(velocity))?;
        self.set_column(indices, velocities, |body| &mut body.velocity)
    }

    pub fn set_yaws(&mut self, indices: Vec<Index>, yaws: &[f32]) -> Result<()> {
        yaws.iter().try_for_each(|&yaw| check_finite("a yaw", yaw.into()))?;
        self.set_column(indices, yaws, |body| &mut body.yaw)
    }

    pub fn set_look(&mut self, index: Index, yaw: f32, pitch: f32) -> Result<()> {
        check_finite("a yaw", yaw.into())?;
        check_range("a pitch", pitch.into(), -90.0, 90.0)?;
        self.edit_body(index, |body| (body.yaw, body.pitch) = (yaw, pitch));
        Ok(())
    }

    /// Health is capped at each entity's maximum, and 0 kills. The dead stay dead.
    pub fn set_healths(&mut self, indices: Vec<Index>, healths: &[f64]) -> Result<()> {
        check_lengths(indices.len(), healths.len())?;
        healths.iter().try_for_each(|&health| check_finite("health", health))?;
        let (mut dying, mut capped) = (Vec::new(), Vec::with_capacity(healths.len()));
        for (&index, &health) in indices.iter().zip(healths) {
            let body = self.entities.body(index);
            let takes_effect = health > 0.0 && body.health > 0.0;
            capped.push(if takes_effect { health.min(body.max_health) } else { body.health });
            dying.extend((health <= 0.0).then(|| self.entities.id(index)));
        }
        self.set_column(indices, &capped, |body| &mut body.health)?;
        dying.into_iter().for_each(|id| self.kill(id, "generic", None));
        Ok(())
    }

    /// Keeps the entity's share of its health.
    pub fn set_max_health(&mut self, index: Index, max_health: f64) -> Result<()> {
        check_range("maximum health", max_health, 1e-6, MAX_HEALTH)?;
        self.edit_body(index, |body| {
            (body.health, body.max_health) = (body.health / body.max_health * max_health, max_health)
        });
        Ok(())
    }

    pub fn set_scale(&mut self, index: Index, scale: f32) -> Result<()> {
        check_range("a scale", scale.into(), 0.0625, 16.0)?;
        self.edit_body(index, |body| body.scale = scale);
        Ok(())
    }

    pub fn set_traits(&mut self, index: Index, traits: crate::Traits) {
        self.edit_body(index, |body| body.traits = traits);
    }

    pub fn set_name(&mut self, index: Index, name: Option<String>) -> Result<()> {
        name.iter().try_for_each(|name| check_name(name))?;
        if self.entities.body(index).is_player() {
            return Err(Error::Invalid("a player cannot be renamed".to_owned()));
        }
        self.edit_details(index, |details| details.name = name);
        Ok(())
    }

    pub fn set_equipment(&mut self, index: Index, slot: Slot, item: Option<ItemStack>) -> Result<()> {
        item.iter().try_for_each(ItemStack::check)?;
        self.edit_details(index, |details| details.set_equipment(slot, item));
        Ok(())
    }

    pub fn set_numbers(&mut self, owner: OwnerId, name: &str, indices: Vec<Index>, values: &[f64]) -> Result<()> {
        check_lengths(indices.len(), values.len())?;
        values.iter().try_for_each(|&value| check_finite("a column's value", value))?;
        let column = match self.entities.column(owner, name) {
            Some(column) => column,
            None => self.add_column(owner, name)?,
        };
        let before: Vec<f64> = indices.iter().map(|&index| self.entities.number(column, index)).collect();
        indices.iter().zip(values).for_each(|(&index, &value)| self.entities.set_number(column, index, value));
        self.on_undo(move |universe| {
            indices
                .into_iter()
                .zip(before)
                .for_each(|(index, value)| universe.entities.set_number(column, index, value));
        });
        Ok(())
    }

    /// Sets all of a plugin's numbers to 0, on players and others' entities too.
    pub fn clear_columns(&mut self, owner: OwnerId) {
        let indices: Vec<Index> = self.entities.all().map(|(index, _)| index).collect();
        for column in 0..self.entities.columns.len() {
            if self.entities.columns[column].owner == owner {
                indices.iter().for_each(|&index| self.entities.set_number(column, index, 0.0));
            }
        }
    }

    /// Takes a plugin's entities out of the game, or brings them back.
    pub fn set_dormant(&mut self, owner: OwnerId, dormant: bool) {
        for index in self.owned_by(owner) {
            self.edit_body(index, |body| body.dormant = dormant);
        }
    }

    pub fn owned_by(&self, owner: OwnerId) -> Vec<Index> {
        self.entities.all().filter(|(_, body)| body.owner == Some(owner)).map(|(index, _)| index).collect()
    }

    pub(crate) fn remove_entity(&mut self, index: Index) {
        let entity = self.entities.id(index);
        self.report(Event::Removed { entity }, self.involved(self.entities.body(index).world, [Some(entity), None]));
        self.discard(index);
    }

    /// Removes an entity without an event.
    pub(crate) fn discard(&mut self, index: Index) {
        let saved = self.entities.remove(index);
        self.on_undo(move |universe| universe.entities.put_back(index, saved));
    }

    pub(crate) fn edit_body(&mut self, index: Index, change: impl FnOnce(&mut Body)) {
        let before = *self.entities.body(index);
        self.entities.edit(index, change);
        self.on_undo(move |universe| universe.entities.edit(index, |body| *body = before));
    }

    pub(crate) fn edit_details<T>(&mut self, index: Index, change: impl FnOnce(&mut Details) -> T) -> T {
        if self.author().is_some() {
            let before = self.entities.details_mut(index).clone();
            self.on_undo(move |universe| *universe.entities.details_mut(index) = before);
        }
        change(Arc::make_mut(self.entities.details_mut(index).get_or_insert_default()))
    }

    fn check_spawn(&self, world: WorldId, kind: EntityKind, positions: &[DVec3]) -> Result<()> {
        self.open_world(world)?;
        if kind == EntityKind::PLAYER {
            return Err(Error::Invalid("a player cannot be spawned".to_owned()));
        }
        positions.iter().try_for_each(|&position| check_position(position))?;
        self.entities.check_room(positions.len())
    }

    fn add(&mut self, entity: Entity, parent: Option<EntityId>) -> EntityId {
        let world = entity.body.world;
        let index = self.entities.insert(entity);
        self.on_undo(move |universe| universe.entities.vacate(index));
        let entity = self.entities.id(index);
        self.report(Event::Spawned { entity, parent }, self.involved(world, [Some(entity), parent]));
        entity
    }

    fn add_column(&mut self, owner: OwnerId, name: &str) -> Result<usize> {
        check_name(name)?;
        if self.entities.columns.iter().filter(|column| column.owner == owner).count() >= MAX_COLUMNS_PER_OWNER {
            return Err(Error::OverLimit(format!("a plugin has at most {MAX_COLUMNS_PER_OWNER} columns")));
        }
        self.entities.columns.push(Column { owner, name: name.to_owned(), values: Vec::new() });
        self.on_undo(|universe| drop(universe.entities.columns.pop()));
        Ok(self.entities.columns.len() - 1)
    }

    /// Writes one field of many bodies, keeping only that field for the undo.
    fn set_column<T: Copy + Send + 'static>(
        &mut self,
        indices: Vec<Index>,
        values: &[T],
        field: impl Fn(&mut Body) -> &mut T + Send + 'static,
    ) -> Result<()> {
        check_lengths(indices.len(), values.len())?;
        let mut before = Vec::with_capacity(values.len());
        for (&index, &value) in indices.iter().zip(values) {
            self.entities.edit(index, |body| before.push(std::mem::replace(field(body), value)));
        }
        // Backwards, in case an entity is listed twice.
        self.on_undo(move |universe| {
            for (index, value) in indices.into_iter().zip(before).rev() {
                universe.entities.edit(index, |body| *field(body) = value);
            }
        });
        Ok(())
    }
}

#[inline]
pub fn check_position(position: DVec3) -> Result<()> {
    if position.abs().cmple(DVec3::splat(MAX_XZ.into())).all() {
        return Ok(());
    }
    Err(Error::Invalid(format!("a position is finite and within ±{MAX_XZ}; {position:?} is not")))
}

#[inline]
fn check_velocity(velocity: DVec3) -> Result<()> {
    if velocity.abs().cmple(DVec3::splat(MAX_SPEED)).all() {
        return Ok(());
    }
    Err(Error::Invalid(format!("a velocity is at most {MAX_SPEED} along each axis; {velocity:?} is not")))
}

#[inline]
fn check_finite(what: &str, value: f64) -> Result<()> {
    if value.is_finite() { Ok(()) } else { Err(Error::Invalid(format!("{what} must be finite, not {value}"))) }
}

pub fn check_range(what: &str, value: f64, min: f64, max: f64) -> Result<()> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    let range = if max == f64::MAX { format!("finite and {min} or more") } else { format!("from {min} to {max}") };
    Err(Error::Invalid(format!("{what} must be {range}, not {value:?}")))
}

pub fn check_lengths(expected: usize, given: usize) -> Result<()> {
    if expected == given {
        return Ok(());
    }
    Err(Error::Invalid(format!("the lists differ in length: {expected} and {given}")))
}
