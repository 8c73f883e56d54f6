use std::ops::Range;

use glam::DVec3;
use mortar_data::{BlockBox, BlockPos, BlockState, Chunk, ChunkPos, MAX_Y, MIN_Y, WorldId};

use super::relief::ReliefReader;
use crate::{Body, blocks::Blocks};

/// How high a walking entity climbs without a jump.
const STEP_HEIGHT: f64 = 0.6;
/// Boxes that overlap by less than this only touch.
const EPSILON: f64 = 1e-7;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    /// The box that a body fills.
    #[inline]
    pub fn of(body: &Body) -> Self {
        let (half_width, height) = body.size();
        let corner = DVec3::new(half_width, 0.0, half_width);
        Self { min: body.position - corner, max: body.position + corner.with_y(height) }
    }

    /// A box of no size.
    pub fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    /// This box with a margin on every side.
    pub fn grown(self, margin: f64) -> Self {
        self.padded(DVec3::splat(margin))
    }

    /// This box with a margin of its own along each axis.
    pub fn padded(self, margins: DVec3) -> Self {
        Self { min: self.min - margins, max: self.max + margins }
    }

    /// The bottom of this box, up to a height.
    pub fn lowest(self, height: f64) -> Self {
        Self { max: self.max.with_y(self.min.y + height), ..self }
    }

    /// A thin layer under this box.
    pub fn sole(self) -> Self {
        self.lowest(0.0).swept(DVec3::NEG_Y * 0.01)
    }

    /// Whether two boxes do more than touch.
    pub fn overlaps(self, other: Self) -> bool {
        (self.min + EPSILON).cmplt(other.max).all() && (self.max - EPSILON).cmpgt(other.min).all()
    }

    /// Whether this box overlaps the collision shape of a block.
    pub fn overlaps_block(self, pos: BlockPos, block: BlockState) -> bool {
        Self::of_block(pos, block).any(|shape| self.overlaps(shape))
    }

    /// The blocks that this box reaches into.
    pub fn blocks(self) -> impl Iterator<Item = BlockPos> {
        BlockBox::between(BlockPos::containing(self.min), BlockPos::containing(self.max))
            .into_iter()
            .flat_map(BlockBox::positions)
    }

    /// The boxes of a block's collision shape, at its place.
    #[inline]
    pub fn of_block(pos: BlockPos, block: BlockState) -> impl Iterator<Item = Self> {
        block.collision_boxes().iter().map(move |&[x0, y0, z0, x1, y1, z1]| {
            let [min, max] = [[x0, y0, z0], [x1, y1, z1]].map(|at| pos.corner() + DVec3::from(at.map(f64::from)));
            Self { min, max }
        })
    }

    /// The space that this box passes through in a move.
    #[inline]
    pub fn swept(self, motion: DVec3) -> Self {
        Self { min: self.min + motion.min(DVec3::ZERO), max: self.max + motion.max(DVec3::ZERO) }
    }

    /// The share of `motion` after which a point from `start` is inside, if it gets there.
    pub fn entered_at(self, start: DVec3, motion: DVec3) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0f64, 1.0f64);
        for axis in 0..3 {
            if motion[axis] != 0.0 {
                let [a, b] = [self.min[axis], self.max[axis]].map(|face| (face - start[axis]) / motion[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if !(self.min[axis]..self.max[axis]).contains(&start[axis]) {
                return None;
            }
        }
        (enters <= leaves && leaves > 0.0).then_some(enters)
    }

    /// The lowest and the highest block whose shape may reach into this box.
    #[inline]
    fn corners_of_obstacles(self) -> (BlockPos, BlockPos) {
        // Fences and walls reach half a block into the one above.
        (BlockPos::containing(self.min - DVec3::Y * 0.5), BlockPos::containing(self.max))
    }

    fn moved(self, motion: DVec3) -> Self {
        Self { min: self.min + motion, max: self.max + motion }
    }
}

/// Finds the block boxes in a body's way. It is kept from one body to the next for its buffer.
#[derive(Default)]
pub struct Collider {
    obstacles: Vec<(BlockPos, Aabb)>,
    /// Whether any of them is less than a whole block.
    has_other_shapes: bool,
}

impl Collider {
    /// How far a box gets towards `wanted`, sliding along what it meets.
    pub fn slide(&mut self, blocks: &Blocks, body: Aabb, wanted: DVec3, on_ground: bool) -> DVec3 {
        self.slide_among(body, wanted, on_ground, |collider, area| _ = collider.gather(blocks, area))
    }

    /// `gather` finds the obstacles in an area, in any order.
    #[inline]
    pub(super) fn slide_among(
        &mut self,
        body: Aabb,
        wanted: DVec3,
        on_ground: bool,
        mut gather: impl FnMut(&mut Self, Aabb),
    ) -> DVec3 {
        gather(self, body.swept(wanted));
        let moved = self.clipped(body, wanted);
        // From the top of a whole block, another is too high to step on.
        let has_no_step = !self.has_other_shapes && moved.y == 0.0 && f64::from(body.min.y as i32) == body.min.y;
        if has_no_step || !on_ground || wanted.y > 0.0 || (moved.x == wanted.x && moved.z == wanted.z) {
            return moved;
        }
        let upwards = wanted.with_y(STEP_HEIGHT);
        gather(self, body.swept(upwards));
        let over = self.clipped(body, upwards);
        let stepped = over + self.clipped(body.moved(over), DVec3::NEG_Y * over.y);
        let progress = |motion: DVec3| motion.with_y(0.0).length_squared();
        if progress(stepped) > progress(moved) + EPSILON { stepped } else { moved }
    }

    /// Whether any block's shape overlaps an area.
    pub fn touches(&mut self, blocks: &Blocks, area: Aabb) -> bool {
        self.gather(blocks, area).iter().any(|(_, obstacle)| obstacle.overlaps(area))
    }

    /// The block boxes that may reach into an area, each with its block's place.
    pub fn gather(&mut self, blocks: &Blocks, area: Aabb) -> &[(BlockPos, Aabb)] {
        self.obstacles.clear();
        self.has_other_shapes = false;
        let (min, max) = area.corners_of_obstacles();
        let (first, last, ys) = (min.chunk(), max.chunk(), min.y.max(MIN_Y)..max.y.min(MAX_Y) + 1);
        let within = |chunk: i32, min: i32, max: i32| min.max(chunk * 16)..max.min(chunk * 16 + 15) + 1;
        for chunk_z in first.z..last.z + 1 {
            for chunk_x in first.x..last.x + 1 {
                let chunk = blocks.chunk(ChunkPos::new(chunk_x, chunk_z));
                self.gather_from(chunk, [within(chunk_x, min.x, max.x), ys.clone(), within(chunk_z, min.z, max.z)]);
            }
        }
        &self.obstacles
    }

    /// Finds what [`gather`](Self::gather) would, if the reliefs know the area and it has only whole blocks.
    #[inline]
    pub(super) fn gather_cubes(&mut self, reliefs: &mut ReliefReader, world: WorldId, area: Aabb) -> Option<()> {
        self.obstacles.clear();
        self.has_other_shapes = false;
        let (min, max) = area.corners_of_obstacles();
        for z in min.z..max.z + 1 {
            for x in min.x..max.x + 1 {
                let column = reliefs.column(world, BlockPos::new(x, min.y, z), max.y - min.y + 1);
                let mut cubes = column.filter(|column| column.others == 0)?.cubes;
                while cubes != 0 {
                    let pos = BlockPos::new(x, min.y + cubes.trailing_zeros() as i32, z);
                    self.obstacles.push((pos, Aabb { min: pos.corner(), max: pos.corner() + 1.0 }));
                    cubes &= cubes - 1;
                }
            }
        }
        Some(())
    }

    #[inline]
    fn gather_from(&mut self, chunk: &Chunk, [xs, ys, zs]: [Range<i32>; 3]) {
        for y in ys {
            for z in zs.clone() {
                for pos in xs.clone().map(|x| BlockPos::new(x, y, z)) {
                    match chunk.get(pos) {
                        BlockState::AIR => {}
                        block if block.is_full_cube() => {
                            self.obstacles.push((pos, Aabb { min: pos.corner(), max: pos.corner() + 1.0 }));
                        }
                        block => {
                            self.has_other_shapes |= !block.collision_boxes().is_empty();
                            self.obstacles.extend(Aabb::of_block(pos, block).map(|shape| (pos, shape)));
                        }
                    }
                }
            }
        }
    }

    /// One axis at a time: y, then the longer of x and z.
    fn clipped(&self, mut body: Aabb, wanted: DVec3) -> DVec3 {
        let y = self.advance::<1>(&mut body, wanted.y);
        if wanted.x.abs() < wanted.z.abs() {
            let z = self.advance::<2>(&mut body, wanted.z);
            DVec3::new(self.advance::<0>(&mut body, wanted.x), y, z)
        } else {
            let x = self.advance::<0>(&mut body, wanted.x);
            DVec3::new(x, y, self.advance::<2>(&mut body, wanted.z))
        }
    }

    /// Moves a box along one axis, and returns how far it got.
    #[inline]
    fn advance<const AXIS: usize>(&self, body: &mut Aabb, wanted: f64) -> f64 {
        if wanted == 0.0 {
            return 0.0;
        }
        let shorten = |distance, (_, obstacle): &(_, Aabb)| distance_until(*body, *obstacle, AXIS, distance);
        let distance = self.obstacles.iter().fold(wanted, shorten);
        (body.min[AXIS], body.max[AXIS]) = (body.min[AXIS] + distance, body.max[AXIS] + distance);
        distance
    }
}

/// `distance` along an axis, cut short where the body would enter the obstacle. One that it is already in lets it out.
#[inline]
fn distance_until(body: Aabb, obstacle: Aabb, axis: usize, distance: f64) -> f64 {
    // Without a branch for each test, since those would often be guessed wrong.
    let overlaps =
        |axis: usize| (body.min[axis] < obstacle.max[axis] - EPSILON) & (body.max[axis] > obstacle.min[axis] + EPSILON);
    if !(overlaps((axis + 1) % 3) & overlaps((axis + 2) % 3)) {
        return distance;
    }
    let (ahead, behind) = (obstacle.min[axis] - body.max[axis], obstacle.max[axis] - body.min[axis]);
    if distance > 0.0 && ahead > -EPSILON {
        distance.min(if ahead < EPSILON { 0.0 } else { ahead })
    } else if distance < 0.0 && behind < EPSILON {
        distance.max(if behind > -EPSILON { 0.0 } else { behind })
    } else {
        distance
    }
}
