//! Movement under gravity, with Minecraft's constants.

mod collision;
mod crowd;
mod current;
mod mover;
mod relief;
mod sight;

use glam::DVec3;
use mortar_data::{BlockPos, Effect, EntityKind, GameMode, MAX_XZ};

use crate::{Body, Details, MAX_SPEED, Traits, blocks::Blocks};

pub use self::sight::{first_block, fuel_to_see, line_of_sight};
pub use self::{
    collision::{Aabb, Collider},
    crowd::{Jostlers, pushes},
    mover::Mover,
    relief::Reliefs,
};

const GRAVITY: f64 = 0.08;
const SLOW_FALLING_GRAVITY: f64 = 0.01;
const GRAVITY_IN_FLUID: f64 = 0.005;
const VERTICAL_DRAG: f64 = 0.98;
const AIR_DRAG: f64 = 0.91;
const GROUND_DRAG: f64 = 0.546;
const FLUID_DRAG: f64 = 0.8;
/// An item floats at this height in the top block of a fluid.
const FLOATING_HEIGHT: f64 = 0.7;
/// Slower than this is standing still.
const LEAST_SPEED: f64 = 0.003;
/// The height from which a fall does no harm.
pub const SAFE_FALL_BLOCKS: f32 = 3.0;

/// Moves a body on by one tick, and returns how far it fell if it has just landed.
pub fn step(body: &mut Body, details: &Details, blocks: &Blocks, collider: &mut Collider) -> f32 {
    step_by(body, details, blocks, |shape, wanted, on_ground| collider.slide(blocks, shape, wanted, on_ground))
}

/// `slide` does what [`Collider::slide`] does.
#[inline]
fn step_by(body: &mut Body, details: &Details, blocks: &Blocks, slide: impl FnOnce(Aabb, DVec3, bool) -> DVec3) -> f32 {
    let mode = details.player.as_ref().map(|player| player.game_mode);
    let falls = body.traits.contains(Traits::GRAVITY) && !mode.is_some_and(GameMode::is_protected);
    if !falls && body.velocity == DVec3::ZERO {
        return 0.0;
    }

    let wanted = body.velocity.clamp(DVec3::splat(-MAX_SPEED), DVec3::splat(MAX_SPEED));
    let moved = match mode {
        Some(GameMode::Spectator) => wanted,
        _ => slide(Aabb::of(body), wanted, body.on_ground),
    };
    body.position = within_world(body.position + moved);
    body.on_ground = wanted.y < 0.0 && moved.y > wanted.y;
    body.velocity = DVec3::select(moved.cmpeq(wanted), wanted, DVec3::ZERO);

    let in_fluid = blocks.get(BlockPos::containing(body.position)).is_fluid();
    if in_fluid && falls {
        body.velocity += current::push_at(blocks, BlockPos::containing(body.position));
    }
    let levitation = details.effect_level(Effect::LEVITATION);
    let glides = details.effect_level(Effect::SLOW_FALLING) > 0.0;
    let falls_freely = falls && !in_fluid && !glides && levitation == 0.0;
    body.fall_distance = if falls_freely { body.fall_distance - moved.y.min(0.0) as f32 } else { 0.0 };
    let fallen = if body.on_ground { std::mem::take(&mut body.fall_distance) } else { 0.0 };

    let (drag, vertical_drag) = match (in_fluid, body.on_ground, falls) {
        (true, ..) => (FLUID_DRAG, FLUID_DRAG),
        (false, true, _) => (GROUND_DRAG, VERTICAL_DRAG),
        (false, false, true) => (AIR_DRAG, VERTICAL_DRAG),
        (false, false, false) => (AIR_DRAG, AIR_DRAG),
    };
    if levitation > 0.0 {
        body.velocity.y += (0.05 * levitation - body.velocity.y) * 0.2;
    } else if falls && in_fluid && body.kind == EntityKind::ITEM {
        body.velocity.y += buoyancy(body.position, blocks);
    } else if falls && in_fluid {
        body.velocity.y -= GRAVITY_IN_FLUID;
    } else if falls {
        body.velocity.y -= if glides && body.velocity.y <= 0.0 { SLOW_FALLING_GRAVITY } else { GRAVITY };
    }
    body.velocity = rested(body.velocity * DVec3::new(drag, vertical_drag, drag));
    fallen
}

#[inline(always)]
fn within_world(position: DVec3) -> DVec3 {
    position.clamp(DVec3::splat((-MAX_XZ).into()), DVec3::splat(MAX_XZ.into()))
}

#[inline(always)]
fn rested(velocity: DVec3) -> DVec3 {
    velocity.map(|speed| if speed.abs() < LEAST_SPEED { 0.0 } else { speed })
}

/// An item rises until it is at the surface, and rests there.
fn buoyancy(position: DVec3, blocks: &Blocks) -> f64 {
    let is_deep = blocks.get(BlockPos::containing(position + DVec3::Y * (1.0 - FLOATING_HEIGHT))).is_fluid();
    if is_deep { GRAVITY_IN_FLUID } else { 0.0 }
}
