use mortar_data::{DVec3, EntityKind, Result, WorldId};
use mortar_rules::spawning;
use mortar_world::{Body, EntityId, Index, check_lengths};

use super::{FUEL_PER_LOOKUP, FUEL_PER_SPAWN};
use crate::{
    bindings::mortar::plugin::columns::{Host, Vectors},
    context::{Answer, Context},
};

/// Each number that crosses the boundary costs this much.
const FUEL_PER_VALUE: usize = 10;

impl Host for Context {
    fn spawn(&mut self, world: u32, kind: String, positions: Vectors) -> Answer<Vec<u64>> {
        self.writing(FUEL_PER_LOOKUP + kind.len() + positions.values() * FUEL_PER_VALUE, |this| {
            let (kind, positions) = (EntityKind::parse(&kind)?, positions.zipped()?);
            this.check_entity_room(positions.len())?;
            this.meter.add_debt(positions.len() * FUEL_PER_SPAWN);
            Ok(spawning::spawn_all(this.universe(), WorldId(world), kind, &positions)?
                .into_iter()
                .map(|id| id.0)
                .collect())
        })
    }

    fn remove(&mut self, ids: Vec<u64>) -> Answer<()> {
        self.writing(ids.len() * FUEL_PER_VALUE, |this| {
            let entities = &this.core.universe.entities;
            let present: Vec<EntityId> =
                ids.into_iter().map(EntityId).filter(|&id| entities.find(id).is_some()).collect();
            present.iter().try_for_each(|id| this.own_entity(id.0).map(drop))?;
            this.meter.add_debt(present.len() * FUEL_PER_SPAWN);
            spawning::remove_all(this.universe(), &present)
        })
    }

    fn exist(&mut self, ids: Vec<u64>) -> wasmtime::Result<Vec<bool>> {
        self.begin_read(ids.len() * 2 * FUEL_PER_VALUE)?;
        let entities = &self.core.universe.entities;
        Ok(ids.into_iter().map(|id| entities.find(EntityId(id)).is_some()).collect())
    }

    fn positions(&mut self, ids: Vec<u64>) -> Answer<Vectors> {
        read_vectors(self, &ids, |body| body.position)
    }

    fn set_positions(&mut self, ids: Vec<u64>, positions: Vectors) -> Answer<()> {
        write_column(self, &ids, positions.values(), |this, indices| {
            this.universe().entities.set_positions(indices, &positions.zipped()?)
        })
    }

    fn velocities(&mut self, ids: Vec<u64>) -> Answer<Vectors> {
        read_vectors(self, &ids, |body| body.velocity)
    }

    fn set_velocities(&mut self, ids: Vec<u64>, velocities: Vectors) -> Answer<()> {
        write_column(self, &ids, velocities.values(), |this, indices| {
            this.universe().entities.set_velocities(indices, &velocities.zipped()?)
        })
    }

    fn set_yaws(&mut self, ids: Vec<u64>, yaws: Vec<f32>) -> Answer<()> {
        write_column(self, &ids, yaws.len(), |this, indices| this.universe().entities.set_yaws(indices, &yaws))
    }

    fn on_ground(&mut self, ids: Vec<u64>) -> Answer<Vec<bool>> {
        read_column(self, &ids, |this, index| this.core.universe.entities.body(index).on_ground)
    }

    fn healths(&mut self, ids: Vec<u64>) -> Answer<Vec<f64>> {
        read_column(self, &ids, |this, index| this.core.universe.entities.body(index).health)
    }

    fn set_healths(&mut self, ids: Vec<u64>, healths: Vec<f64>) -> Answer<()> {
        write_column(self, &ids, healths.len(), |this, indices| {
            this.meter.add_debt(healths.iter().filter(|&&health| health <= 0.0).count() * FUEL_PER_SPAWN);
            spawning::set_healths(this.universe(), indices, &healths)
        })
    }

    fn numbers(&mut self, column: String, ids: Vec<u64>) -> Answer<Vec<f64>> {
        self.begin_read(column.len())?;
        let column = self.core.universe.entities.column(self.me, &column);
        read_column(self, &ids, |this, index| {
            column.map_or(0.0, |column| this.core.universe.entities.number(column, index))
        })
    }

    fn set_numbers(&mut self, column: String, ids: Vec<u64>, values: Vec<f64>) -> Answer<()> {
        self.writing(column.len() + (ids.len() + values.len()) * FUEL_PER_VALUE, |this| {
            let indices = collect(&ids, |id| this.entity(id))?;
            this.core.universe.entities.set_numbers(this.me, &column, indices, &values)
        })
    }
}

fn read_column<T>(context: &mut Context, ids: &[u64], read: impl Fn(&Context, Index) -> T) -> Answer<Vec<T>> {
    context.reading(ids.len() * 2 * FUEL_PER_VALUE, |this| collect(ids, |id| Ok(read(this, this.entity(id)?))))
}

fn read_vectors(context: &mut Context, ids: &[u64], read: impl Fn(&Body) -> DVec3) -> Answer<Vectors> {
    context.reading(ids.len() * 4 * FUEL_PER_VALUE, |this| {
        let [mut xs, mut ys, mut zs] = [(); 3].map(|()| Vec::with_capacity(ids.len()));
        for &id in ids {
            let vector = read(this.core.universe.entities.body(this.entity(id)?));
            xs.push(vector.x);
            ys.push(vector.y);
            zs.push(vector.z);
        }
        Ok(Vectors { xs, ys, zs })
    })
}

fn write_column(
    context: &mut Context,
    ids: &[u64],
    values: usize,
    write: impl FnOnce(&mut Context, Vec<Index>) -> Result<()>,
) -> Answer<()> {
    context.writing((ids.len() * 2 + values) * FUEL_PER_VALUE, |this| {
        let indices = collect(ids, |id| this.own_entity(id))?;
        write(this, indices)
    })
}

/// Maps ids into a vector of the right size. Collecting into a `Result` would not know the length, and so would grow
/// the vector many times.
#[inline]
fn collect<T>(ids: &[u64], each: impl Fn(u64) -> Result<T>) -> Result<Vec<T>> {
    let mut values = Vec::with_capacity(ids.len());
    for &id in ids {
        values.push(each(id)?);
    }
    Ok(values)
}

impl Vectors {
    pub(super) fn values(&self) -> usize {
        self.xs.len() + self.ys.len() + self.zs.len()
    }

    pub(super) fn zipped(&self) -> Result<Vec<DVec3>> {
        check_lengths(self.xs.len(), self.ys.len())?;
        check_lengths(self.xs.len(), self.zs.len())?;
        Ok(self.xs.iter().zip(&self.ys).zip(&self.zs).map(|((&x, &y), &z)| DVec3::new(x, y, z)).collect())
    }
}
