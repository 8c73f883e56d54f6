use glam::DVec3;

use crate::{
    BlockBox, BlockPos, Body,
    blocks::{Blocks, MAX_Y, MIN_Y},
    registry::BlockState,
};

/// How high a walking entity climbs without a jump.
const STEP_HEIGHT: f64 = 0.6;
/// Boxes that overlap by less than this only touch.
const EPSILON: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    min: DVec3,
    max: DVec3,
}

impl Aabb {
    pub fn of(body: &Body) -> Self {
        let (half_width, height) = body.size();
        let corner = DVec3::new(half_width, 0.0, half_width);
        Self { min: body.position - corner, max: body.position + corner.with_y(height) }
    }

    pub fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn grown(self, margin: f64) -> Self {
        self.padded(DVec3::splat(margin))
    }

    pub fn padded(self, margins: DVec3) -> Self {
        Self { min: self.min - margins, max: self.max + margins }
    }

    pub fn lowest(self, height: f64) -> Self {
        Self { max: self.max.with_y(self.min.y + height), ..self }
    }

    /// A thin layer under it.
    pub fn sole(self) -> Self {
        self.lowest(0.0).swept(DVec3::NEG_Y * 0.01)
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.min + EPSILON).cmplt(other.max).all() && (self.max - EPSILON).cmpgt(other.min).all()
    }

    pub fn overlaps_block(self, pos: BlockPos, block: BlockState) -> bool {
        Self::of_block(pos, block).any(|shape| self.overlaps(shape))
    }

    /// The places that it reaches into.
    pub fn blocks(self) -> impl Iterator<Item = BlockPos> {
        BlockBox::between(BlockPos::containing(self.min), BlockPos::containing(self.max))
            .into_iter()
            .flat_map(BlockBox::positions)
    }

    #[inline]
    pub fn of_block(pos: BlockPos, block: BlockState) -> impl Iterator<Item = Self> {
        block.collision_boxes().iter().map(move |&[x0, y0, z0, x1, y1, z1]| {
            let [min, max] = [[x0, y0, z0], [x1, y1, z1]].map(|at| pos.corner() + DVec3::from(at.map(f64::from)));
            Self { min, max }
        })
    }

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

    fn moved(self, motion: DVec3) -> Self {
        Self { min: self.min + motion, max: self.max + motion }
    }
}

/// Finds the block boxes in a body's way. It is kept from one body to the next for its buffer.
#[derive(Default)]
pub(crate) struct Collider {
    obstacles: Vec<(BlockPos, Aabb)>,
}

impl Collider {
    /// How far a box gets towards `wanted`, sliding along what it meets.
    pub fn slide(&mut self, blocks: &mut Blocks, body: Aabb, wanted: DVec3, on_ground: bool) -> DVec3 {
        self.gather(blocks, body.swept(wanted));
        let moved = self.clipped(body, wanted);
        if !on_ground || wanted.y > 0.0 || (moved.x == wanted.x && moved.z == wanted.z) {
            return moved;
        }
        let upwards = wanted.with_y(STEP_HEIGHT);
        self.gather(blocks, body.swept(upwards));
        let over = self.clipped(body, upwards);
        let stepped = over + self.clipped(body.moved(over), DVec3::NEG_Y * over.y);
        let progress = |motion: DVec3| motion.with_y(0.0).length_squared();
        if progress(stepped) > progress(moved) + EPSILON { stepped } else { moved }
    }

    pub fn touches(&mut self, blocks: &mut Blocks, area: Aabb) -> bool {
        self.gather(blocks, area).iter().any(|(_, obstacle)| obstacle.overlaps(area))
    }

    pub fn gather(&mut self, blocks: &mut Blocks, area: Aabb) -> &[(BlockPos, Aabb)] {
        self.obstacles.clear();
        // Fences and walls reach half a block into the one above.
        let (min, max) = (BlockPos::containing(area.min - DVec3::Y * 0.5), BlockPos::containing(area.max));
        for (x, z) in (min.z..=max.z).flat_map(|z| (min.x..=max.x).map(move |x| (x, z))) {
            let chunk = blocks.chunk(BlockPos::new(x, 0, z).chunk());
            for pos in (min.y.max(MIN_Y)..=max.y.min(MAX_Y)).map(|y| BlockPos::new(x, y, z)) {
                self.obstacles.extend(Aabb::of_block(pos, chunk.get(pos)).map(|shape| (pos, shape)));
            }
        }
        &self.obstacles
    }

    /// One axis at a time: y, then the longer of x and z.
    fn clipped(&self, mut body: Aabb, wanted: DVec3) -> DVec3 {
        let mut moved = DVec3::ZERO;
        for axis in if wanted.x.abs() < wanted.z.abs() { [1, 2, 0] } else { [1, 0, 2] } {
            if wanted[axis] != 0.0 {
                let distance = self
                    .obstacles
                    .iter()
                    .fold(wanted[axis], |distance, (_, obstacle)| distance_until(body, *obstacle, axis, distance));
                moved[axis] = distance;
                body = body.moved(DVec3::AXES[axis] * distance);
            }
        }
        moved
    }
}

/// `distance` along an axis, cut short where the body would enter the obstacle. One that it is already in lets it out.
fn distance_until(body: Aabb, obstacle: Aabb, axis: usize, distance: f64) -> f64 {
    let overlaps =
        |axis: usize| body.min[axis] < obstacle.max[axis] - EPSILON && body.max[axis] > obstacle.min[axis] + EPSILON;
    if !overlaps((axis + 1) % 3) || !overlaps((axis + 2) % 3) {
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
