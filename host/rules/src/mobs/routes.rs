//! Finding a way. Each step is tried with the mob's own box, so that slabs, fences and size all count as in physics.

use std::{cmp::Reverse, collections::BinaryHeap};

use mortar_data::{BlockPos, DVec3};
use mortar_world::{
    Blocks, Body, Traits,
    physics::{Aabb, Collider, SAFE_FALL_BLOCKS},
};
use rustc_hash::FxHashSet;

const JUMP_HEIGHT: f64 = 1.2;
/// How far ahead a straight way is checked.
pub(super) const MOST_STRAIGHT_STEPS: usize = 8;
/// A search gives the way to the nearest place that it found by then.
const MOST_PLACES: usize = 600;
/// Above 1, a search is greedier and so shorter, for routes that are a little longer.
const GREED: f64 = 1.5;

pub(super) struct Pathfinder<'a> {
    pub body: Body,
    pub blocks: &'a Blocks,
    pub collider: &'a mut Collider,
}

struct Place {
    position: DVec3,
    came_from: usize,
    steps: u32,
}

impl Pathfinder<'_> {
    /// Whether heading straight for the goal gets there, as far as is checked.
    pub fn is_straight(&mut self, goal: DVec3) -> bool {
        let mut position = self.body.position;
        for _ in 0..MOST_STRAIGHT_STEPS {
            let way = if self.flies() { goal - position } else { (goal - position).with_y(0.0) };
            if way.length() < 1.0 {
                return (goal.y - position.y).abs() < 1.5;
            }
            match self.step(position, way.normalize()) {
                Some(next) => position = next,
                None => return false,
            }
        }
        true
    }

    /// A route with its next place last, and how many places were tried.
    pub fn search(&mut self, goal: DVec3) -> (Vec<DVec3>, usize) {
        let start = self.body.position;
        let mut places = vec![Place { position: start, came_from: 0, steps: 0 }];
        let mut seen = FxHashSet::from_iter([BlockPos::containing(start)]);
        let mut open = BinaryHeap::from([Reverse((0u64, 0))]);
        let (mut nearest, mut tried) = (0, 0);
        let directions = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::Y, DVec3::NEG_Y];
        while let Some(Reverse((_, number))) = open.pop().filter(|_| tried < MOST_PLACES) {
            tried += 1;
            let Place { position, steps, .. } = places[number];
            if position.distance(goal) < places[nearest].position.distance(goal) {
                nearest = number;
            }
            if position.distance(goal) < 1.0 {
                break;
            }
            let centre = BlockPos::containing(position).bottom_centre().with_y(position.y);
            for &direction in &directions[..if self.flies() { 6 } else { 4 }] {
                let Some(next) = self.step(position, centre + direction - position) else { continue };
                if seen.insert(BlockPos::containing(next)) {
                    let estimate = f64::from(steps + 1) + GREED * next.distance(goal);
                    open.push(Reverse(((estimate * 64.0) as u64, places.len())));
                    places.push(Place { position: next, came_from: number, steps: steps + 1 });
                }
            }
        }
        let numbers = std::iter::successors(Some(nearest), |&number| Some(places[number].came_from));
        (numbers.take_while(|&number| number != 0).map(|number| places[number].position).collect(), tried)
    }

    /// Where a move of about a block ends, with a jump or a safe drop if it needs one.
    pub fn step(&mut self, from: DVec3, way: DVec3) -> Option<DVec3> {
        if self.flies() {
            return self.slide(from, way);
        }
        let over = self.slide(from, way).or_else(|| {
            let lift = self.moved(from, DVec3::Y * JUMP_HEIGHT);
            self.slide(from + lift, way)
        })?;
        let deepest = over.y - from.y + f64::from(SAFE_FALL_BLOCKS) + 0.5;
        let drop = self.moved(over, DVec3::NEG_Y * deepest);
        let below = self.blocks.get(BlockPos::containing(over + drop));
        match (below.is_water(), below.is_fluid()) {
            (true, _) => Some(over.with_y(from.y.max(over.y + drop.y))),
            (false, is_lava) => (!is_lava && drop.y > -deepest).then_some(over + drop),
        }
    }

    fn flies(&self) -> bool {
        !self.body.traits.contains(Traits::GRAVITY)
    }

    fn slide(&mut self, from: DVec3, way: DVec3) -> Option<DVec3> {
        (self.moved(from, way) == way).then_some(from + way)
    }

    fn moved(&mut self, position: DVec3, wanted: DVec3) -> DVec3 {
        self.collider.slide(self.blocks, Aabb::of(&Body { position, ..self.body }), wanted, false)
    }
}
