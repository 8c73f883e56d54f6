//! Movement under gravity, with Minecraft's constants.

mod collision;
mod crowd;
mod current;
mod sight;

use glam::{DVec2, DVec3};
use mortar_data::{BlockPos, Effect, EntityKind, GameMode, MAX_XZ};

use crate::{Body, Details, MAX_SPEED, Traits, blocks::Blocks};

pub use self::sight::{first_block, fuel_to_see, line_of_sight};
pub use self::{
    collision::{Aabb, Collider},
    crowd::Crowd,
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
#[inline]
pub fn step(body: &mut Body, push: DVec2, details: &Details, blocks: &Blocks, collider: &mut Collider) -> f32 {
    body.velocity += DVec3::new(push.x, 0.0, push.y);
    let mode = details.player.as_ref().map(|player| player.game_mode);
    let falls = body.traits.contains(Traits::GRAVITY) && !mode.is_some_and(GameMode::is_protected);
    if !falls && body.velocity == DVec3::ZERO {
        return 0.0;
    }

    let wanted = body.velocity.clamp(DVec3::splat(-MAX_SPEED), DVec3::splat(MAX_SPEED));
    let shape = Aabb::of(body);
    let strolls = mode.is_none() && wanted.y < 0.0 && shape.has_clear_floor(blocks, wanted);
    let moved = match mode {
        _ if strolls => wanted.with_y(0.0),
        Some(GameMode::Spectator) => wanted,
        _ => collider.slide(blocks, shape, wanted, body.on_ground),
    };
    body.position = (body.position + moved).clamp(DVec3::splat((-MAX_XZ).into()), DVec3::splat(MAX_XZ.into()));
    body.on_ground = wanted.y < 0.0 && moved.y > wanted.y;
    body.velocity = DVec3::select(moved.cmpeq(wanted), wanted, DVec3::ZERO);

    let in_fluid = !strolls && blocks.get(BlockPos::containing(body.position)).is_fluid();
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
    let slowed = body.velocity * DVec3::new(drag, vertical_drag, drag);
    body.velocity = DVec3::select(slowed.abs().cmplt(DVec3::splat(LEAST_SPEED)), DVec3::ZERO, slowed);
    fallen
}

/// An item rises until it is at the surface, and rests there.
fn buoyancy(position: DVec3, blocks: &Blocks) -> f64 {
    let is_deep = blocks.get(BlockPos::containing(position + DVec3::Y * (1.0 - FLOATING_HEIGHT))).is_fluid();
    if is_deep { GRAVITY_IN_FLUID } else { 0.0 }
}
