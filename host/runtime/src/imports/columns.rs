use mortar_data::{DVec3, EntityKind, Result, WorldId};
use mortar_rules::spawning;
use mortar_world::{EntityId, Runs, check_lengths};

use super::{FUEL_PER_LOOKUP, FUEL_PER_SPAWN, FUEL_PER_VALUE};
use crate::{
    bindings::mortar::plugin::columns::{Host, Vectors},
    context::{Answer, Context},
};

/// An id that does not follow the one before it in the host's order costs this much more.
const FUEL_PER_RUN: usize = 10;
/// This is for keeping the spatial index up to date.
const FUEL_PER_PLACING: usize = 15;

impl Host for Context {
    fn spawn(&mut self, world: u32, kind: String, positions: Vectors) -> Answer<Vec<u64>> {
        self.writing(FUEL_PER_LOOKUP + kind.len() + positions.values() * FUEL_PER_VALUE, |this| {
            let (kind, positions) = (EntityKind::parse(&kind)?, positions.zipped()?.collect::<Vec<_>>());
            this.check_entity_room(positions.len())?;
            this.meter.add_debt(positions.len() * FUEL_PER_SPAWN);
            Ok(spawning::spawn_all(this.universe(), WorldId(world), kind, &positions)?
                .into_iter()
                .map(|id| id.0)
                .collect())
        })
    }

    fn remove(&mut self, ids: Vec<u64>) -> Answer<()> {
        self.writing(ids.len() * FUEL_PER_RUN, |this| {
            let entities = &this.core.universe.entities;
            let present: Vec<EntityId> =
                ids.into_iter().map(EntityId).filter(|&id| entities.find(id).is_some()).collect();
            present.iter().try_for_each(|id| this.own_entity(id.0).map(drop))?;
            this.meter.add_debt(present.len() * FUEL_PER_SPAWN);
            spawning::remove_all(this.universe(), &present)
        })
    }

    fn exist(&mut self, ids: Vec<u64>) -> wasmtime::Result<Vec<bool>> {
        self.begin_read(ids.len() * (2 * FUEL_PER_VALUE + FUEL_PER_RUN))?;
        let entities = &self.core.universe.entities;
        Ok(ids.into_iter().map(|id| entities.find(EntityId(id)).is_some()).collect())
    }

    fn positions(&mut self, ids: Vec<u64>) -> Answer<Vectors> {
        read(self, &ids, 3, |this, runs| this.core.universe.entities.read_axes(runs, |body| body.position).into())
    }

    fn set_positions(&mut self, ids: Vec<u64>, positions: Vectors) -> Answer<()> {
        write(self, &ids, positions.values(), |this, runs| {
            this.meter.add_debt(runs.count() * FUEL_PER_PLACING);
            this.universe().entities.set_positions(runs, positions.zipped()?)
        })
    }

    fn velocities(&mut self, ids: Vec<u64>) -> Answer<Vectors> {
        read(self, &ids, 3, |this, runs| this.core.universe.entities.read_axes(runs, |body| body.velocity).into())
    }

    fn set_velocities(&mut self, ids: Vec<u64>, velocities: Vectors) -> Answer<()> {
        write(self, &ids, velocities.values(), |this, runs| {
            this.universe().entities.set_velocities(runs, velocities.zipped()?)
        })
    }

    fn set_yaws(&mut self, ids: Vec<u64>, yaws: Vec<f32>) -> Answer<()> {
        write(self, &ids, yaws.len(), |this, runs| this.universe().entities.set_yaws(runs, yaws))
    }

    fn on_ground(&mut self, ids: Vec<u64>) -> Answer<Vec<bool>> {
        read(self, &ids, 1, |this, runs| this.core.universe.entities.read_each(runs, |body| body.on_ground))
    }

    fn healths(&mut self, ids: Vec<u64>) -> Answer<Vec<f64>> {
        read(self, &ids, 1, |this, runs| this.core.universe.entities.read_each(runs, |body| body.health))
    }

    fn set_healths(&mut self, ids: Vec<u64>, healths: Vec<f64>) -> Answer<()> {
        write(self, &ids, healths.len(), |this, runs| {
            this.meter.add_debt(healths.iter().filter(|&&health| health <= 0.0).count() * FUEL_PER_SPAWN);
            spawning::set_healths(this.universe(), runs, &healths)
        })
    }

    fn numbers(&mut self, column: String, ids: Vec<u64>) -> Answer<Vec<f64>> {
        self.begin_read(column.len())?;
        read(self, &ids, 1, |this, runs| this.core.universe.entities.numbers(this.me, &column, runs))
    }

    fn set_numbers(&mut self, column: String, ids: Vec<u64>, values: Vec<f64>) -> Answer<()> {
        self.writing(column.len() + (ids.len() + values.len()) * FUEL_PER_VALUE, |this| {
            let runs = runs_of(this, &ids)?;
            this.core.universe.entities.set_numbers(this.me, &column, runs, &values)
        })
    }
}

fn read<T>(
    context: &mut Context,
    ids: &[u64],
    values_each: usize,
    read: impl FnOnce(&Context, &Runs) -> T,
) -> Answer<T> {
    context.reading(ids.len() * (1 + values_each) * FUEL_PER_VALUE, |this| {
        let runs = runs_of(this, ids)?;
        Ok(read(this, &runs))
    })
}

fn write(
    context: &mut Context,
    ids: &[u64],
    values: usize,
    write: impl FnOnce(&mut Context, Runs) -> Result<()>,
) -> Answer<()> {
    context.writing((ids.len() * 2 + values) * FUEL_PER_VALUE, |this| {
        let (runs, entities) = (runs_of(this, ids)?, &this.core.universe.entities);
        if let Some(foreign) = entities.first_foreign(&runs, this.me) {
            this.own_entity(entities.id(foreign).0)?;
        }
        write(this, runs)
    })
}

fn runs_of(context: &mut Context, ids: &[u64]) -> Result<Runs> {
    let runs = context.core.universe.entities.runs(ids);
    context.meter.add_debt(runs.as_ref().map_or(ids.len(), Runs::lookups) * FUEL_PER_RUN);
    runs
}

impl From<[Vec<f64>; 3]> for Vectors {
    fn from([xs, ys, zs]: [Vec<f64>; 3]) -> Self {
        Self { xs, ys, zs }
    }
}

impl Vectors {
    pub(super) fn values(&self) -> usize {
        self.xs.len() + self.ys.len() + self.zs.len()
    }

    pub(super) fn zipped(&self) -> Result<impl ExactSizeIterator<Item = DVec3>> {
        check_lengths(self.xs.len(), self.ys.len())?;
        check_lengths(self.xs.len(), self.zs.len())?;
        Ok(self.xs.iter().zip(&self.ys).zip(&self.zs).map(|((&x, &y), &z)| DVec3::new(x, y, z)))
    }
}
