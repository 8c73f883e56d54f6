//! Finding a way. Each step is tried with the mob's own box, so that slabs, fences and size all count as in physics.

use std::{cmp::Reverse, collections::BinaryHeap};

use mortar_data::{Block, BlockPos, BlockState, BlockTag, DVec3};
use mortar_world::{
    Blocks, Body, Traits,
    physics::{Aabb, Collider, SAFE_FALL_BLOCKS},
};
use rustc_hash::FxHashSet;

const JUMP_HEIGHT: f64 = 1.2;
/// How far ahead a straight way is checked.
pub(super) const MOST_STRAIGHT_STEPS: usize = 8;
/// These first steps, which are taken before the next look, are tried half way too, so that none skips a crack.
const MOST_CAREFUL_STEPS: usize = 3;
/// A search gives the way to the nearest place that it found by then.
const MOST_PLACES: usize = 600;
/// Above 1, a search is greedier and so shorter, for routes that are a little longer.
const GREED: f64 = 1.5;
/// A way keeps this far from what hurts, since a mob cuts corners a little.
const BERTH: f64 = 0.1;
/// One step that is tried costs this much, for a body of a zombie's size.
pub(super) const FUEL_PER_STEP: u64 = 600;
/// A larger body only heads straight for its target, since trying its steps would take too long.
pub(super) const MOST_BULK_TO_SEARCH: f64 = 8.0;
pub(super) const SAFE_DROP: f64 = SAFE_FALL_BLOCKS as f64;

/// Why a step cannot be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hindrance {
    Wall,
    /// A deep drop, or a block that hurts.
    Danger,
}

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
        for number in 0..MOST_STRAIGHT_STEPS {
            let way = if self.flies() { goal - position } else { (goal - position).with_y(0.0) };
            if way.length() < 1.0 {
                return (goal.y - position.y).abs() < 1.5;
            }
            let is_soon = number < MOST_CAREFUL_STEPS;
            if is_soon && self.try_step(position, way.normalize() / 2.0, SAFE_DROP) == Err(Hindrance::Danger) {
                return false;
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
        self.try_step(from, way, SAFE_DROP).ok()
    }

    /// As [`step`](Self::step), for a mob that will drop by `most_drop` blocks.
    pub fn try_step(&mut self, from: DVec3, way: DVec3, most_drop: f64) -> Result<DVec3, Hindrance> {
        let to = if self.flies() {
            self.slide(from, way).ok_or(Hindrance::Wall)?
        } else {
            self.stride(from, way, most_drop)?
        };
        // A mob that is in harm's way already has to get out through it.
        let is_harmful = self.touches_harm(to, way.with_y(0.0) / -2.0) && !self.touches_harm(from, DVec3::ZERO);
        if is_harmful { Err(Hindrance::Danger) } else { Ok(to) }
    }

    /// Where the mob would stand within two blocks above or below a place, if that is dry and safe.
    pub fn footing_near(&mut self, place: DVec3) -> Option<DVec3> {
        [2.0, 1.0, 0.0].into_iter().find_map(|lift| {
            let start = place + DVec3::Y * lift;
            if self.collider.touches(self.blocks, Aabb::of(&Body { position: start, ..self.body })) {
                return None;
            }
            let deepest = lift + 2.1;
            let drop = self.moved(start, DVec3::NEG_Y * deepest);
            let is_dry = !self.blocks.get(BlockPos::containing(start + drop)).is_fluid();
            (drop.y > -deepest && is_dry && !self.touches_harm(start + drop, DVec3::ZERO)).then_some(start + drop)
        })
    }

    fn stride(&mut self, from: DVec3, way: DVec3, most_drop: f64) -> Result<DVec3, Hindrance> {
        let over = self.slide(from, way).or_else(|| {
            let lift = self.moved(from, DVec3::Y * JUMP_HEIGHT);
            self.slide(from + lift, way)
        });
        let over = over.ok_or(Hindrance::Wall)?;
        let deepest = over.y - from.y + most_drop + 0.5;
        let drop = self.moved(over, DVec3::NEG_Y * deepest);
        if self.blocks.get(BlockPos::containing(over + drop)).is_water() {
            return Ok(over.with_y(from.y.max(over.y + drop.y)));
        }
        if drop.y > -deepest { Ok(over + drop) } else { Err(Hindrance::Danger) }
    }

    /// Whether the mob's feet, at a place or on a way from there, are in or on a block that hurts.
    fn touches_harm(&self, position: DVec3, way: DVec3) -> bool {
        let feet = Aabb::of(&Body { position, ..self.body }).lowest(0.5).grown(BERTH).swept(way);
        feet.blocks().any(|at| is_harmful(self.blocks.get(at), self.body.kind.is_fire_immune()))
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

/// How many times more blocks a body touches than a zombie does.
pub(super) fn bulk(body: &Body) -> f64 {
    let (half_width, height) = body.size();
    let width = 2.0 * half_width + 1.5;
    (width * width * (height + 2.0) / 18.0).max(1.0)
}

/// Whether there is ground under the very middle of a place, at most a step down. A box can rest on a mere edge.
pub(super) fn has_dry_ground(blocks: &Blocks, place: DVec3) -> bool {
    let column = [0.0, 0.1, 1.1].map(|depth| blocks.get(BlockPos::containing(place - DVec3::Y * depth)));
    let first = column.into_iter().find(|block| block.is_fluid() || !block.collision_boxes().is_empty());
    first.is_some_and(|block| !block.is_fluid())
}

fn is_harmful(block: BlockState, is_fire_immune: bool) -> bool {
    match block.block() {
        Block::LAVA | Block::CACTUS | Block::POWDER_SNOW | Block::SWEET_BERRY_BUSH | Block::WITHER_ROSE => true,
        Block::FIRE | Block::SOUL_FIRE | Block::MAGMA_BLOCK => !is_fire_immune,
        _ => !is_fire_immune && block.has_tag(BlockTag::CAMPFIRES) && block.property("lit") == Some("true"),
    }
}
