//! Moving entities. A tick sends thousands of these, so none allocates beyond the growth of its buffer.

use mortar_data::DVec3;

use crate::{Frames, Put, packet_ids::play_clientbound as id};

const STEPS_PER_BLOCK: f64 = 4096.0;
const SMALLEST_SPEED: f64 = 3.051_944_088_384_301e-5;
const LARGEST_SPEED: f64 = ((1u64 << 34) - 1) as f64;

/// A position in the 4096ths of a block that relative moves count in. Moves taken between these never drift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WirePosition([i64; 3]);

impl WirePosition {
    #[inline]
    pub fn new(position: DVec3) -> Self {
        Self(position.to_array().map(|axis| round_half_up(axis * STEPS_PER_BLOCK)))
    }

    /// Returns the position that a client has.
    pub fn in_blocks(self) -> DVec3 {
        DVec3::from(self.0.map(|steps| steps as f64 / STEPS_PER_BLOCK))
    }

    /// `None` at eight blocks or more, which takes [`sync_entity`].
    #[inline]
    pub fn step_to(self, next: Self) -> Option<[i16; 3]> {
        let axis = |index: usize| i16::try_from(next.0[index].wrapping_sub(self.0[index])).ok();
        Some([axis(0)?, axis(1)?, axis(2)?])
    }
}

/// In 256ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(pub u8);

impl Angle {
    #[inline]
    pub fn from_degrees(degrees: f32) -> Self {
        Self(round_half_up(f64::from(degrees) * (256.0 / 360.0)) as u8)
    }
}

#[inline]
pub fn move_entity(frames: &mut Frames, entity: i32, step: [i16; 3], on_ground: bool) {
    let [[x0, x1], [y0, y1], [z0, z1]] = step.map(i16::to_be_bytes);
    frames.entity_packet(id::REL_ENTITY_MOVE, entity, [x0, x1, y0, y1, z0, z1, on_ground.into()]);
}

#[inline]
pub fn move_and_turn_entity(
    frames: &mut Frames,
    entity: i32,
    step: [i16; 3],
    yaw: Angle,
    pitch: Angle,
    on_ground: bool,
) {
    let [[x0, x1], [y0, y1], [z0, z1]] = step.map(i16::to_be_bytes);
    frames.entity_packet(id::ENTITY_MOVE_LOOK, entity, [x0, x1, y0, y1, z0, z1, yaw.0, pitch.0, on_ground.into()]);
}

#[inline]
pub fn turn_entity(frames: &mut Frames, entity: i32, yaw: Angle, pitch: Angle, on_ground: bool) {
    frames.entity_packet(id::ENTITY_LOOK, entity, [yaw.0, pitch.0, on_ground.into()]);
}

/// A mob's head does not follow its yaw without this.
#[inline]
pub fn turn_head(frames: &mut Frames, entity: i32, yaw: Angle) {
    frames.entity_packet(id::ENTITY_HEAD_ROTATION, entity, [yaw.0]);
}

/// An absolute move, from which later relative moves count.
pub fn sync_entity(frames: &mut Frames, entity: i32, position: DVec3, yaw: f32, pitch: f32, on_ground: bool) {
    frames.packet(id::SYNC_ENTITY_POSITION, |out| {
        out.var_int(entity).point(position).point(DVec3::ZERO).f32(yaw).f32(pitch).bool(on_ground)
    });
}

/// In blocks per tick. Sent to a player about themself, it is knockback.
pub fn entity_velocity(frames: &mut Frames, entity: i32, velocity: DVec3) {
    frames.packet(id::ENTITY_VELOCITY, |out| put_velocity(out.var_int(entity), velocity));
}

/// Three 15-bit fractions of a whole-number scale.
pub(super) fn put_velocity(out: &mut Vec<u8>, velocity: DVec3) -> &mut Vec<u8> {
    let axes = velocity.to_array().map(|v| if v.is_nan() { 0.0 } else { v.clamp(-LARGEST_SPEED, LARGEST_SPEED) });
    let largest = axes.into_iter().map(f64::abs).fold(0.0, f64::max);
    if largest < SMALLEST_SPEED {
        return out.u8(0);
    }
    let scale = largest.ceil() as i64;
    let [x, y, z] = axes.map(|axis| round_half_up((axis / scale as f64 + 1.0) * 16383.0));
    let has_large_scale = scale > 3;
    let packed = z << 33 | y << 18 | x << 3 | i64::from(has_large_scale) << 2 | scale & 3;
    out.u8(packed as u8).u8((packed >> 8) as u8).i32((packed >> 16) as i32);
    if has_large_scale { out.var_int((scale >> 2) as i32) } else { out }
}

/// As Java rounds, and without `floor`, which is a library call on plain x86-64.
#[inline]
fn round_half_up(value: f64) -> i64 {
    /// A sum with this has no bits left for a fraction. That is exact up to 2^51, far beyond any position or speed.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let raised = value + 0.5;
    let sum = raised + ROUNDER;
    (sum.to_bits().wrapping_sub(ROUNDER.to_bits()) as i64).wrapping_sub(i64::from(sum - ROUNDER > raised))
}
