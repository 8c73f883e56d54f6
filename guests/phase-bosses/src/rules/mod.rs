//! The mechanic, as plain Rust. Times are in ticks and distances in blocks.

pub mod armour;
pub mod chain;
pub mod charms;
pub mod damage;
pub mod drops;
pub mod gradients;
pub mod music;
pub mod shields;
pub mod text;
pub mod threat;

use mortar_sdk::Vec3;
use mortar_sdk::random::Dice;

pub const TICKS_PER_MINUTE: f64 = 1_200.0;
pub const TICKS_PER_DAY: u64 = 24_000;
pub const MAX_LEVEL: i64 = 1_000_000;

/// The unit vector from one point to another. Two points at the same spot get east, so that a push stays finite.
pub fn direction(from: Vec3, to: Vec3) -> Vec3 {
    if from.distance(to) < 1e-6 { Vec3::new(1.0, 0.0, 0.0) } else { (to - from).unit() }
}

/// Does as [`direction`] does, along the ground.
pub fn heading(from: Vec3, to: Vec3) -> Vec3 {
    direction(from, Vec3 { y: from.y, ..to })
}

/// The direction along the ground at an angle, in radians from +x towards +z.
pub fn around(angle: f64) -> Vec3 {
    Vec3::new(angle.cos(), 0.0, angle.sin())
}

pub fn any_direction(dice: &mut Dice) -> Vec3 {
    let rise = dice.between(-1.0, 1.0);
    around(dice.fraction() * std::f64::consts::TAU) * (1.0 - rise * rise).sqrt() + up(rise)
}

pub const fn up(blocks: f64) -> Vec3 {
    Vec3::new(0.0, blocks, 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_has_length_one_even_between_equal_points() {
        assert_eq!(direction(Vec3::ZERO, Vec3::new(0.0, 0.0, -4.0)), Vec3::new(0.0, 0.0, -1.0));
        assert_eq!(direction(up(3.0), up(3.0)).length(), 1.0);
        assert_eq!(heading(up(3.0), up(9.0)).y, 0.0);
    }
}
