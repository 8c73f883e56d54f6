//! An NPC's round. Where it is follows from the time alone, so a walking NPC stores nothing.

use mortar_sdk::{BlockPos, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patrol {
    pub stops: Vec<BlockPos>,
    pub blocks_per_tick: f64,
    /// The mob waits this long at each stop, and at its post.
    pub pause_ticks: u64,
}

impl Patrol {
    pub fn moved(&self, place: impl Fn(BlockPos) -> BlockPos) -> Self {
        Self { stops: self.stops.iter().map(|&stop| place(stop)).collect(), ..*self }
    }

    /// Its feet so many ticks after it came to `post`, and while it walks, the way that it goes.
    pub fn after(&self, ticks: u64, post: BlockPos) -> (Vec3, Option<Vec3>) {
        let places = || self.stops.iter().copied();
        let legs = || [post].into_iter().chain(places()).zip(places().chain([post])).filter(|(from, to)| from != to);
        let walk_ticks = |(from, to): (BlockPos, BlockPos)| {
            (from.bottom_centre().distance(to.bottom_centre()) / self.blocks_per_tick).ceil() as u64
        };
        let round_ticks: u64 = legs().map(|leg| self.pause_ticks + walk_ticks(leg)).sum();
        let mut ticks = ticks % round_ticks.max(1);
        for leg in legs() {
            let (from, to, length) = (leg.0.bottom_centre(), leg.1.bottom_centre(), walk_ticks(leg));
            match ticks.checked_sub(self.pause_ticks) {
                None => return (from, None),
                Some(walked) if walked < length => {
                    return (from + (to - from) * (walked as f64 / length as f64), Some(to - from));
                }
                Some(walked) => ticks = walked - length,
            }
        }
        (post.bottom_centre(), None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POST: BlockPos = BlockPos::new(0, 0, 0);

    #[test]
    fn it_pauses_at_each_end_and_starts_again() {
        let patrol = Patrol { stops: vec![BlockPos::new(4, 0, 0)], blocks_per_tick: 0.5, pause_ticks: 2 };
        let xs = [0, 2, 6, 10, 12, 16, 20, 26].map(|ticks| patrol.after(ticks, POST).0.x);
        assert_eq!(xs, [0.5, 0.5, 2.5, 4.5, 4.5, 2.5, 0.5, 2.5]);
    }

    #[test]
    fn a_round_of_no_length_stays_at_the_post() {
        let patrol = Patrol { stops: vec![POST], blocks_per_tick: 0.5, pause_ticks: 0 };
        assert_eq!(patrol.after(7, POST), (POST.bottom_centre(), None));
    }
}
