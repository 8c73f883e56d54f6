//! From a wish to a velocity. All of this runs for each zombie in each tick.

use mortar_sdk::{Vec3, columns::Vectors};

use super::{cell::Cell, crowd::Crowd};

pub const JUMP_BLOCKS_PER_TICK: f64 = 0.42;
/// What each level of Jump Boost adds to that.
pub const JUMP_BOOST_BLOCKS_PER_TICK: f64 = 0.1;
/// With this many in the column ahead, a zombie queues. It keeps a horde from piling up on one spot.
const FULL_COLUMN: u32 = 3;
/// Faster than its own speed by this factor, a zombie has been thrown.
const THROWN: f64 = 1.5;

/// A level vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    pub x: f64,
    pub z: f64,
}

impl Level {
    pub const ZERO: Self = Self { x: 0.0, z: 0.0 };

    pub fn of(vector: Vec3) -> Self {
        Self { x: vector.x, z: vector.z }
    }

    #[inline]
    pub fn between(from: Vec3, to: Vec3) -> Self {
        Self { x: to.x - from.x, z: to.z - from.z }
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.x * self.x + self.z * self.z
    }

    /// The velocity that covers this way at `speed`, without passing its end.
    #[inline]
    pub fn at_speed(self, speed: f64) -> Self {
        let length = self.length_squared().sqrt();
        let share = if length > speed { speed / length } else { 1.0 };
        Self { x: self.x * share, z: self.z * share }
    }

    /// Returns the yaw in degrees, to within one. A true arctangent would cost as much as the rest of a zombie's turn.
    #[inline]
    pub fn yaw(self) -> f32 {
        let (across, along) = (self.x.abs() as f32, self.z.abs() as f32);
        let slant = (across - along) / (across + along + f32::MIN_POSITIVE);
        let from_axis = 45.0 + slant * (56.25 - 11.25 * slant * slant);
        (if self.z < 0.0 { 180.0 - from_axis } else { from_axis }).copysign(-self.x as f32)
    }
}

/// Pairs a column along x with one along z.
#[inline(always)]
pub fn levels(xs: &[f64], zs: &[f64]) -> impl Iterator<Item = Level> {
    xs.iter().zip(zs).map(|(&x, &z)| Level { x, z })
}

/// Says whether the column that these steps lead to is full.
#[inline]
pub fn must_queue(crowd: &Crowd, cell: Cell, (x, z): (i32, i32)) -> bool {
    crowd.count_in_column(cell.x + x, cell.z + z) >= FULL_COLUMN
}

/// A zombie that is knocked back, or that leaps, has no grip until it has slowed down.
#[inline]
pub fn has_grip(velocity: Level, speed: f64) -> bool {
    velocity.length_squared() <= THROWN * THROWN * speed * speed
}

/// Returns the yaw of each velocity, several in each instruction.
#[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
pub fn yaws_of(velocities: &Vectors) -> Vec<f32> {
    let mut yaws = vec![0.0; velocities.xs.len()];
    for (yaw, velocity) in yaws.iter_mut().zip(levels(&velocities.xs, &velocities.zs)) {
        *yaw = velocity.yaw();
    }
    yaws
}

/// Finds the nearest goal, once for each patch of ground.
pub struct GoalFinder<'a> {
    goals: &'a [Vec3],
    /// A patch, and its goal.
    known: Vec<Option<((i32, i32), Vec3)>>,
    searches_left: usize,
}

impl<'a> GoalFinder<'a> {
    const PATCH_BITS: i32 = 3;
    const PATCHES: i32 = 32;
    /// Goals looked at, in all searches together. After that, a patch makes do with an earlier answer.
    const MOST_COMPARISONS: usize = 65_536;

    pub fn new(goals: &'a [Vec3]) -> Self {
        Self {
            goals,
            known: vec![None; if goals.len() > 1 { Self::PATCHES.pow(2) as usize } else { 0 }],
            searches_left: Self::MOST_COMPARISONS / goals.len().max(1),
        }
    }

    pub fn nearest(&mut self, feet: Vec3) -> Vec3 {
        self.search(feet).unwrap_or_else(|| self.roughly_nearest(Cell::of_feet(feet)))
    }

    fn search(&mut self, point: Vec3) -> Option<Vec3> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        Some(nearest(self.goals, point))
    }

    /// Returns the goal, if there is just one.
    #[inline(always)]
    pub fn only(&self) -> Option<Vec3> {
        if let [only] = self.goals { Some(*only) } else { None }
    }

    #[inline(always)]
    pub fn roughly_nearest(&mut self, cell: Cell) -> Vec3 {
        self.only().unwrap_or_else(|| self.nearest_to_patch(cell))
    }

    fn nearest_to_patch(&mut self, cell: Cell) -> Vec3 {
        let Some(&first) = self.goals.first() else { return cell.feet() };
        let patch = (cell.x >> Self::PATCH_BITS, cell.z >> Self::PATCH_BITS);
        let (column, row) = (patch.0 & (Self::PATCHES - 1), patch.1 & (Self::PATCHES - 1));
        let slot = (row * Self::PATCHES + column) as usize;
        let known = self.known[slot].filter(|&(known, _)| known == patch);
        if let Some((_, goal)) = known {
            return goal;
        }
        let earlier = self.known[slot].map_or(first, |(_, goal)| goal);
        let goal = self.search(cell.feet()).unwrap_or(earlier);
        self.known[slot] = Some((patch, goal));
        goal
    }
}

pub fn nearest(goals: &[Vec3], point: Vec3) -> Vec3 {
    let distance_squared = |way: Vec3| way.x * way.x + way.y * way.y + way.z * way.z;
    goals.iter().copied().min_by_key(|&goal| distance_squared(goal - point).to_bits()).unwrap_or(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_yaw_is_within_a_degree() {
        for degrees in (-179..180).map(f64::from) {
            let way = Level { x: -degrees.to_radians().sin(), z: degrees.to_radians().cos() };
            assert!((f64::from(way.yaw()) - degrees).abs() < 1.0, "{degrees} gave {}", way.yaw());
        }
        assert!(Level::ZERO.yaw().is_finite());
    }

    #[test]
    fn each_patch_has_its_own_nearest_goal() {
        let goals = [Vec3::ZERO, Vec3::new(512.0, 0.0, 0.0)];
        let mut bearings = GoalFinder::new(&goals);
        assert_eq!([3, 515, 4].map(|x| bearings.roughly_nearest(Cell::new(x, 0, 0))), [goals[0], goals[1], goals[0]]);
    }
}
