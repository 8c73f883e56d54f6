//! How long a zombie has stayed on one spot, packed into a number for a column.

use mortar_sdk::Vec3;

/// The spot is kept in quarters of a block, in this many bits for each axis.
const AXIS_BITS: u32 = 12;
const AXIS_MASK: u64 = (1 << AXIS_BITS) - 1;
/// How many quarters a zombie may move along x, y and z and still be on its spot. A jump gets it nowhere.
const SLACK: [u64; 3] = [3, 6, 3];
const MOST_CHECKS: u64 = 255;

#[derive(Clone, Copy)]
pub struct Headway(u64);

impl Headway {
    pub fn from_number(number: f64) -> Self {
        Self(number as u64)
    }

    pub fn to_number(self) -> f64 {
        self.0 as f64
    }

    /// How many checks in a row have found the zombie on its spot.
    pub fn idle_checks(self) -> u64 {
        self.0 >> (3 * AXIS_BITS)
    }

    /// The record after a check that finds the zombie at `feet`.
    #[inline]
    pub fn checked(self, feet: Vec3) -> Self {
        let quarters = [feet.x, feet.y, feet.z].map(|along| (along * 4.0) as i64 as u64 & AXIS_MASK);
        let is_near = |axis: usize| {
            let gap = quarters[axis].wrapping_sub(self.0 >> (axis as u32 * AXIS_BITS));
            gap.wrapping_add(SLACK[axis]) & AXIS_MASK <= 2 * SLACK[axis]
        };
        if is_near(0) && is_near(1) && is_near(2) {
            Self(self.0 + (u64::from(self.idle_checks() < MOST_CHECKS) << (3 * AXIS_BITS)))
        } else {
            Self(quarters[0] | quarters[1] << AXIS_BITS | quarters[2] << (2 * AXIS_BITS))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jumping_and_shuffling_are_no_headway_and_a_step_is() {
        let places = [(-0.3, 64.0), (0.2, 65.2), (-0.6, 64.0), (0.9, 64.0)];
        let mut headway = Headway::from_number(0.0);
        let counts = places.map(|(x, y)| {
            headway = Headway::from_number(headway.checked(Vec3::new(x, y, -3_000.5)).to_number());
            headway.idle_checks()
        });
        assert_eq!(counts, [0, 1, 2, 0]);
    }
}
