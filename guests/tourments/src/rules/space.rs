//! Directions and distances.

use mortar_sdk::Vec3;

/// The way along the ground from one point to another.
pub fn heading(from: Vec3, to: Vec3) -> Vec3 {
    (to - from).flat().unit()
}

pub fn ground_distance(from: Vec3, to: Vec3) -> f64 {
    (to - from).flat().length()
}
