//! Directions and distances.

use mortar_sdk::Vec3;

pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);

/// Without its height.
pub fn flat(vector: Vec3) -> Vec3 {
    Vec3 { y: 0.0, ..vector }
}

/// One block long, unless it has no length at all.
pub fn unit(vector: Vec3) -> Vec3 {
    let length = vector.length();
    if length < 1e-9 { Vec3::ZERO } else { vector * (1.0 / length) }
}

/// The way along the ground from one point to another.
pub fn heading(from: Vec3, to: Vec3) -> Vec3 {
    unit(flat(to - from))
}

pub fn ground_distance(from: Vec3, to: Vec3) -> f64 {
    flat(to - from).length()
}

pub fn dot(a: Vec3, b: Vec3) -> f64 {
    a.x * b.x + a.y * b.y + a.z * b.z
}

/// The way along the ground that a yaw faces.
pub fn facing(yaw: f32) -> Vec3 {
    let yaw = f64::from(yaw).to_radians();
    Vec3::new(-yaw.sin(), 0.0, yaw.cos())
}
