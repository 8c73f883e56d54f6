//! Moves body after body, by the short cuts that reliefs allow.

use glam::{DVec3, Vec2};
use mortar_data::{BlockPos, WorldId};

use super::{
    Collider, GRAVITY, GROUND_DRAG, VERTICAL_DRAG,
    relief::{ReliefReader, Reliefs},
    rested, step_by, within_world,
};
use crate::{Blocks, Body, Details, FRACTION_BITS, Traits, Worlds, fixed};

/// What one thread keeps from one body to the next.
pub struct Mover<'a> {
    worlds: &'a Worlds,
    last_world: Option<(WorldId, &'a Blocks)>,
    reliefs: ReliefReader<'a>,
    collider: Collider,
}

impl<'a> Mover<'a> {
    /// Makes a mover. No block may have changed since the reliefs' tick began.
    pub fn new(worlds: &'a Worlds, reliefs: &'a Reliefs) -> Self {
        Self { worlds, last_world: None, reliefs: reliefs.reader(), collider: Collider::default() }
    }

    /// Adds a push along x and z to a body's velocity, and then does exactly what [`step`](super::step) does.
    #[inline(always)]
    pub fn step(&mut self, body: &mut Body, push: Vec2, details: Option<&Details>) -> f32 {
        body.velocity.x += f64::from(push.x);
        body.velocity.z += f64::from(push.y);
        let is_ordinary = details.is_none_or(|details| details.player.is_none() && details.effects.is_empty());
        if is_ordinary && body.traits.contains(Traits::GRAVITY) && self.has_clear_floor(body) {
            return stroll(body);
        }
        // A copy, so that the body of a stroller can stay in registers.
        let mut copy = *body;
        let fallen = self.step_among_blocks(&mut copy, details.unwrap_or(Details::NONE));
        *body = copy;
        fallen
    }

    /// Whether a small body presses on whole blocks, with nothing to touch or swim in all along its move. Most of a horde
    /// does. In doubt, it says no.
    #[inline(always)]
    fn has_clear_floor(&mut self, body: &Body) -> bool {
        /// This makes up for the rounding of three terms.
        const MARGIN: i64 = 2;
        const BLOCK: i64 = 1 << FRACTION_BITS;
        let (Body { position, velocity, .. }, (half_width, height)) = (*body, body.size());
        let span = |middle: f64, speed: f64| {
            let (start, end, reach) = (fixed(middle), fixed(middle + speed), fixed(half_width) + MARGIN);
            ((start.min(end) - reach) >> FRACTION_BITS, (start.max(end) + reach) >> FRACTION_BITS)
        };
        let ((x0, x1), (z0, z1)) = (span(position.x, velocity.x), span(position.z, velocity.z));
        let (feet, head) = (fixed(position.y) / BLOCK, (fixed(position.y + height) + MARGIN) >> FRACTION_BITS);
        let is_small = ((x1 - x0) as u64 <= 1) & ((z1 - z0) as u64 <= 1) & (half_width > 0.005);
        let [min, max] =
            [(x0, feet - 1, z0), (x1, head, z1)].map(|(x, y, z)| BlockPos::new(x as i32, y as i32, z as i32));
        is_small & (velocity.y < 0.0) & (feet as f64 == position.y)
            && self.reliefs.is_clear_floor(body.world, min, max) == Some(true)
    }

    #[inline(never)]
    fn step_among_blocks(&mut self, body: &mut Body, details: &Details) -> f32 {
        let world = body.world;
        if self.last_world.is_none_or(|(last, _)| last != world) {
            self.last_world = self.worlds.blocks(world).ok().map(|blocks| (world, blocks));
        }
        let Self { last_world: Some((_, blocks)), reliefs, collider, .. } = self else { return 0.0 };
        step_by(body, details, blocks, |shape, wanted, on_ground| {
            collider.slide_among(shape, wanted, on_ground, |collider, area| {
                if collider.gather_cubes(reliefs, world, area).is_none() {
                    collider.gather(blocks, area);
                }
            })
        })
    }
}

/// What a step comes to on a clear floor.
#[inline(always)]
fn stroll(body: &mut Body) -> f32 {
    let DVec3 { x, z, .. } = body.velocity;
    body.position = within_world(body.position + DVec3::new(x, 0.0, z));
    body.velocity = rested(DVec3::new(x * GROUND_DRAG, -GRAVITY * VERTICAL_DRAG, z * GROUND_DRAG));
    body.on_ground = true;
    std::mem::take(&mut body.fall_distance)
}
