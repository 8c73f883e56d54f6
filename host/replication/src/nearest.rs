//! Which entities a client gets when more are in its view than it may have.

use mortar_data::DVec3;
use rustc_hash::FxHashMap;

use crate::{entities::Cell, session::View};

/// An entity that the client has counts as this much nearer, so that those at the edge do not come and go.
const HEAD_START: f64 = 0.9;

/// Where the entities are in one send. It is empty while the whole server has no more than a client may have.
#[derive(Default)]
pub struct SpatialIndex {
    by_cell: FxHashMap<Cell, Vec<IndexedEntity>>,
}

/// One entity in a spatial index.
#[derive(Clone, Copy)]
pub struct IndexedEntity {
    pub slot: usize,
    pub position: DVec3,
    pub is_player: bool,
    /// This is true if not everyone near the entity sees it.
    pub is_selective: bool,
}

/// The entities that one client has been given.
pub struct Selection {
    /// The slots are in ascending order.
    pub slots: Vec<usize>,
    /// The farthest entity was this far away.
    pub reach: f64,
}

impl SpatialIndex {
    /// Counts an entity in its cell.
    #[inline]
    pub fn add(&mut self, cell: Cell, entity: IndexedEntity) {
        self.by_cell.entry(cell).or_default().push(entity);
    }

    /// Counts the entities in a view.
    pub fn count_in(&self, view: View) -> usize {
        self.cells_in(view).map(Vec::len).sum()
    }

    /// Players first, then the nearest to `eye`, among those that the client may see.
    pub fn nearest(
        &self,
        (view, eye): (View, DVec3),
        most: usize,
        may_see: impl Fn(usize) -> bool,
        is_known: impl Fn(usize) -> bool,
    ) -> Selection {
        let rank = |entity: &IndexedEntity| {
            let weight = if is_known(entity.slot) { HEAD_START * HEAD_START } else { 1.0 };
            // The bits of a float that is not negative are in the order of its values.
            let distance_squared = ((entity.position.distance_squared(eye) * weight) as f32).to_bits();
            u64::from(!entity.is_player) << 63 | u64::from(distance_squared) << 32 | entity.slot as u64
        };
        let visible = self.cells_in(view).flatten().filter(|entity| !entity.is_selective || may_see(entity.slot));
        let mut ranks: Vec<u64> = visible.map(rank).collect();
        if ranks.len() > most {
            ranks.select_nth_unstable(most);
            ranks.truncate(most);
        }
        let farthest = ranks.iter().max().map_or(0.0, |rank| f32::from_bits((rank << 1 >> 33) as u32).sqrt());
        let mut slots: Vec<usize> = ranks.into_iter().map(|rank| rank as u32 as usize).collect();
        slots.sort_unstable();
        Selection { slots, reach: farthest.into() }
    }

    fn cells_in(&self, view: View) -> impl Iterator<Item = &Vec<IndexedEntity>> {
        self.by_cell.iter().filter(move |&(&cell, _)| view.contains(cell)).map(|(_, entities)| entities)
    }
}
