//! Which entities a client gets when more are in its view than it may have.

use mortar_data::{ChunkPos, DVec3};
use mortar_world::{Body, Grid};

use super::Cell;
use crate::session::View;

/// An entity that the client has counts as this much nearer, so that those at the edge do not come and go.
const HEAD_START: f64 = 0.9;

/// The slots of the entities that clients could be sent, by chunk.
#[derive(Default)]
pub struct SpatialIndex(Grid);

/// The entities that one client has been given.
pub struct Selection {
    /// The slots are in ascending order.
    pub slots: Vec<usize>,
    /// The farthest entity was this far away.
    pub reach: f64,
}

impl Selection {
    pub fn contains(&self, slot: usize) -> bool {
        self.slots.binary_search(&slot).is_ok()
    }
}

impl SpatialIndex {
    /// Takes a slot out of one cell and puts it in another. Either may be none.
    pub fn shift(&mut self, slot: usize, from: Option<Cell>, to: Option<Cell>) {
        from.into_iter().for_each(|(world, pos)| self.0.remove(slot, (world, pos.x, pos.z)));
        to.into_iter().for_each(|(world, pos)| self.0.insert(slot, (world, pos.x, pos.z)));
    }

    /// Counts the entities in a view.
    pub fn count_in(&self, view: View) -> usize {
        self.cells_in(view).map(|(_, slots)| slots.len()).sum()
    }

    /// Players first, then the nearest to `eye`, among those that the client sees. It looks outwards, and stops at the
    /// first chunk that is too far to matter.
    pub fn nearest(
        &self,
        (view, eye): (View, DVec3),
        most: usize,
        players: impl Iterator<Item = usize>,
        visible: impl Fn(usize) -> Option<Body>,
        is_known: impl Fn(usize) -> bool,
    ) -> Selection {
        let rank = |slot: usize, is_player: bool| {
            let body = visible(slot).filter(|body| body.is_player() == is_player)?;
            let weight = if is_known(slot) { HEAD_START * HEAD_START } else { 1.0 };
            Some(rank_of(is_player, body.position.distance_squared(eye) * weight, slot))
        };
        let best_rank_in = |pos: ChunkPos| {
            let corner = DVec3::new(f64::from(pos.x) * 16.0, eye.y, f64::from(pos.z) * 16.0);
            rank_of(false, eye.clamp(corner, corner + 16.0).distance_squared(eye) * HEAD_START * HEAD_START, 0)
        };
        let mut cells: Vec<_> = self.cells_in(view).map(|(pos, slots)| (best_rank_in(pos), slots)).collect();
        cells.sort_unstable_by_key(|&(best_rank, _)| best_rank);

        let mut ranks: Vec<u64> = players.filter_map(|slot| rank(slot, true)).collect();
        let (mut cells, mut first_left_out) = (cells.into_iter(), u64::MAX);
        loop {
            if ranks.len() > most {
                first_left_out = *ranks.select_nth_unstable(most).1;
                ranks.truncate(most);
            }
            let Some((_, slots)) = cells.next().filter(|&(best_rank, _)| best_rank < first_left_out) else { break };
            let candidates = slots.iter().filter_map(|&slot| rank(slot as usize, false));
            ranks.extend(candidates.filter(|&rank| rank < first_left_out));
        }
        let farthest = ranks.iter().max().map_or(0.0, |rank| f32::from_bits((rank << 1 >> 33) as u32).sqrt());
        let mut slots: Vec<usize> = ranks.into_iter().map(|rank| rank as u32 as usize).collect();
        slots.sort_unstable();
        Selection { slots, reach: farthest.into() }
    }

    fn cells_in(&self, view: View) -> impl Iterator<Item = (ChunkPos, &[u32])> {
        let cells = self.0.cells().map(|((world, x, z), slots)| ((world, ChunkPos::new(x, z)), slots));
        cells.filter(move |&(cell, _)| view.contains(cell)).map(|((_, pos), slots)| (pos, slots))
    }
}

/// The bits of a float that is not negative are in the order of its values.
#[inline]
fn rank_of(is_player: bool, distance_squared: f64, slot: usize) -> u64 {
    u64::from(!is_player) << 63 | u64::from((distance_squared as f32).to_bits()) << 32 | slot as u64
}

#[cfg(test)]
mod tests {
    use mortar_data::{BlockPos, EntityKind, WorldId, mix};

    use super::*;

    #[test]
    fn looking_outwards_finds_what_ranking_everything_finds() {
        let (world, eye) = (WorldId(1), DVec3::new(3.0, 64.0, -20.0));
        let along = |slot: u64, axis: u64| (mix(slot * 3 + axis) % 16_000) as f64 / 100.0 - 80.0;
        let body = |slot: u64| {
            let kind = if slot < 3 { EntityKind::PLAYER } else { EntityKind::ZOMBIE };
            Body::new(kind, world, DVec3::new(along(slot, 0), 64.0 + along(slot, 1) / 8.0, along(slot, 2)), None)
        };
        let (bodies, mut index): (Vec<Body>, _) = ((0..3_000).map(body).collect(), SpatialIndex::default());
        for (slot, body) in bodies.iter().enumerate() {
            index.shift(slot, None, Some((world, BlockPos::containing(body.position).chunk())));
        }
        let (view, is_known) = (View { world, centre: ChunkPos::new(0, -2), radius: 10 }, |slot| slot % 2 == 0);
        let felt = |slot: usize| bodies[slot].position.distance(eye) * if is_known(slot) { HEAD_START } else { 1.0 };
        let mut ranked: Vec<usize> = (0..bodies.len()).collect();
        ranked.sort_by(|&a, &b| (a >= 3).cmp(&(b >= 3)).then(felt(a).total_cmp(&felt(b))));
        for most in [2, 3, 50, 1_000] {
            let mut expected = ranked[..most].to_vec();
            expected.sort_unstable();
            assert_eq!(index.nearest((view, eye), most, 0..3, |slot| Some(bodies[slot]), is_known).slots, expected);
        }
    }
}
