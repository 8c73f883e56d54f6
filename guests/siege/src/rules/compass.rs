//! Directions in words.

use std::f64::consts::TAU;

const POINTS: [&str; 8] = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// Names the nearest point of the compass to an angle in radians, from +x towards +z.
pub fn point(bearing: f64) -> &'static str {
    POINTS[((bearing / TAU * 8.0).round() as i64).rem_euclid(8) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_is_towards_minus_z_and_east_towards_plus_x() {
        let ways = [(0.0, -1.0), (1.0, -0.1), (-1.0, 1.0), (0.1, 1.0)];
        assert_eq!(ways.map(|(x, z)| point(libm::atan2(z, x))), ["north", "east", "south-west", "south"]);
    }
}
