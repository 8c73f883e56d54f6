//! Reading and writing many entities at once.
//!
//! A plugin lists its horde in the order in which the host gave it, so a list of ids is mostly runs of slots that follow
//! each other. Only a run's first id is looked up. The rest are compared with the column of ids, and each run is then
//! read or written as a slice.

use std::ops::Range;

use glam::DVec3;
use mortar_data::{Result, WorldId};

use super::{
    Body, Entities, EntityId, Index,
    bodies::{Bodies, Form, Look, Vitals},
    grid::cell_of,
};
use crate::{OwnerId, check_finite, check_lengths, check_position, check_velocity};

/// A list of live entities, valid until one of them is removed. An entity may be in it twice.
#[derive(Clone, Default)]
pub struct Runs {
    slots: Vec<Range<u32>>,
    count: usize,
}

impl Runs {
    /// Counts the entities.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Counts the runs, each of which took a lookup.
    pub fn lookups(&self) -> usize {
        self.slots.len()
    }

    /// Lists the entities one at a time.
    pub fn indices(&self) -> impl Iterator<Item = Index> {
        self.slots.iter().cloned().flatten().map(Index)
    }

    pub(super) fn slots(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.slots.iter().map(|run| run.start as usize..run.end as usize)
    }
}

impl From<Index> for Runs {
    fn from(Index(slot): Index) -> Self {
        Self { slots: std::iter::once(slot..slot + 1).collect(), count: 1 }
    }
}

impl Entities {
    /// Finds live entities by their ids, with an error for the first that is stale.
    pub fn runs(&self, ids: &[u64]) -> Result<Runs> {
        let (mut slots, mut rest) = (Vec::new(), ids);
        while let Some(&first) = rest.first() {
            let Index(first) = self.index(EntityId(first))?;
            let length = length_of_run(rest, &self.ids[first as usize..]);
            slots.push(first..first + length as u32);
            rest = &rest[length..];
        }
        Ok(Runs { slots, count: ids.len() })
    }

    /// Finds the first of some entities that belongs to a plugin other than this one.
    pub fn first_foreign(&self, runs: &Runs, owner: OwnerId) -> Option<Index> {
        runs.slots().find_map(|slots| {
            let forms = &self.bodies.forms[slots.clone()];
            let is_foreign = |form: &Form| form.owner.unwrap_or(owner) != owner;
            // First without a branch for each, since there is mostly none.
            let has_any = forms.iter().fold(false, |any, form| any | is_foreign(form));
            let offset = has_any.then(|| forms.iter().position(is_foreign))??;
            Some(Index((slots.start + offset) as u32))
        })
    }

    /// Lists the ids of a world's awake entities.
    pub fn ids_in(&self, world: WorldId) -> Vec<u64> {
        let mut ids = Vec::with_capacity(self.count());
        for (id, form) in self.ids.iter().zip(&self.bodies.forms) {
            if id.slot().is_some() & (form.world == world) & !form.dormant {
                ids.push(id.0);
            }
        }
        ids
    }

    /// Reads one value from each of many bodies.
    #[inline]
    pub fn read_each<T>(&self, runs: &Runs, read: impl Fn(Body) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(runs.count);
        runs.slots().for_each(|slots| values.extend(self.bodies.iter(slots).map(&read)));
        values
    }

    /// Reads a vector from each of many bodies, as a list for each axis.
    #[inline]
    pub fn read_axes(&self, runs: &Runs, read: impl Fn(Body) -> DVec3) -> [Vec<f64>; 3] {
        /// This many vectors stay in the nearest cache while their three axes are read.
        const AT_ONCE: usize = 512;
        let [mut xs, mut ys, mut zs] = [(); 3].map(|()| Vec::with_capacity(runs.count));
        for slots in runs.slots() {
            for first in slots.clone().step_by(AT_ONCE) {
                let bodies = self.bodies.iter(first..slots.end.min(first + AT_ONCE));
                xs.extend(bodies.clone().map(|body| read(body).x));
                ys.extend(bodies.clone().map(|body| read(body).y));
                zs.extend(bodies.map(|body| read(body).z));
            }
        }
        [xs, ys, zs]
    }

    /// Moves many entities within their worlds.
    pub fn set_positions(&mut self, runs: Runs, positions: impl ExactSizeIterator<Item = DVec3>) -> Result<()> {
        let positions = checked(&runs, positions, check_position)?;
        self.exchange(runs, positions, |store, slots, positions| {
            let mut shifts = Vec::new();
            let rows = store.bodies.positions[slots.clone()].iter_mut().zip(&store.bodies.forms[slots.clone()]);
            for ((slot, (held, form)), position) in slots.zip(rows).zip(positions) {
                std::mem::swap(held, position);
                let (from, to) = (cell_of(form.world, *position), cell_of(form.world, *held));
                if from != to {
                    shifts.push((slot, from, to));
                }
            }
            // In a loop of their own, the processor can wait for several cells at once.
            shifts.into_iter().for_each(|(slot, from, to)| store.grid.shift(slot, from, to));
        });
        Ok(())
    }

    /// Sets the velocities of many entities.
    pub fn set_velocities(&mut self, runs: Runs, velocities: impl ExactSizeIterator<Item = DVec3>) -> Result<()> {
        let velocities = checked(&runs, velocities, check_velocity)?;
        self.exchange(runs, velocities, |store, slots, velocities| {
            store.bodies.velocities[slots].swap_with_slice(velocities);
        });
        Ok(())
    }

    /// Turns many entities.
    pub fn set_yaws(&mut self, runs: Runs, yaws: Vec<f32>) -> Result<()> {
        let yaws = checked(&runs, yaws.into_iter(), |yaw| check_finite("a yaw", yaw.into()))?;
        self.exchange_field(runs, yaws, |bodies| &mut bodies.looks, |Look { yaw, .. }| yaw);
        Ok(())
    }

    /// Sets the health of many entities, without a death or an event. The caller has checked the values.
    pub fn set_healths(&mut self, runs: Runs, healths: Vec<f64>) -> Result<()> {
        check_lengths(runs.count, healths.len())?;
        self.exchange_field(runs, healths, |bodies| &mut bodies.vitals, |Vitals { health, .. }| health);
        Ok(())
    }

    fn exchange_field<Part, T: Send + Sync + 'static>(
        &mut self,
        runs: Runs,
        values: Vec<T>,
        column: impl Fn(&mut Bodies) -> &mut Vec<Part> + Send + Sync + 'static,
        field: impl Fn(&mut Part) -> &mut T + Send + Sync + 'static,
    ) {
        self.exchange(runs, values, move |store, slots, values| {
            let parts = column(&mut store.bodies)[slots].iter_mut();
            parts.zip(values).for_each(|(part, value)| std::mem::swap(field(part), value));
        });
    }

    /// Swaps each run with its share of `values`. The same swaps in reverse undo that, even for an entity that is
    /// listed twice.
    fn exchange<T: Send + Sync + 'static>(
        &mut self,
        runs: Runs,
        mut values: Vec<T>,
        swap: impl Fn(&mut Self, Range<usize>, &mut [T]) + Send + Sync + 'static,
    ) {
        let mut done = 0;
        for slots in runs.slots() {
            swap(self, slots.clone(), &mut values[done..][..slots.len()]);
            done += slots.len();
            self.unsaved.touch_all(slots);
        }
        self.undo.push(move |store| {
            for slots in runs.slots().rev() {
                done -= slots.len();
                swap(store, slots.clone(), &mut values[done..][..slots.len()]);
            }
        });
    }
}

/// Counts how many ids, from the first on, are those of the entities in these slots.
#[inline]
fn length_of_run(given: &[u64], held: &[EntityId]) -> usize {
    const AT_ONCE: usize = 16;
    let is_same = |(&given, &held): (&u64, &EntityId)| (given == held.0) & held.slot().is_some();
    let is_all_same = |(given, held): &(&[u64; AT_ONCE], &[EntityId; AT_ONCE])| {
        is_same((&given[1], &held[1])) && given.iter().zip(*held).fold(true, |all, pair| all & is_same(pair))
    };
    let long = AT_ONCE * given.as_chunks().0.iter().zip(held.as_chunks().0).take_while(is_all_same).count();
    long + given[long..].iter().zip(&held[long..]).take_while(|&pair| is_same(pair)).count()
}

fn checked<T: Copy>(
    runs: &Runs,
    values: impl ExactSizeIterator<Item = T>,
    check: impl Fn(T) -> Result<()>,
) -> Result<Vec<T>> {
    check_lengths(runs.count, values.len())?;
    let values: Vec<T> = values.collect();
    values.iter().try_for_each(|&value| check(value))?;
    Ok(values)
}
