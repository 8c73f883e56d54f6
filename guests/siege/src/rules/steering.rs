//! From a wish to a velocity. All of this runs for each zombie in each tick.

use mortar_sdk::{Vec3, columns::Vectors};

use super::{
    cell::Cell,
    crowd::Crowd,
    genes::{Flag, Genes},
};

pub const JUMP_BLOCKS_PER_TICK: f64 = 0.42;
/// What each level of Jump Boost adds to that.
pub const JUMP_BOOST_BLOCKS_PER_TICK: f64 = 0.1;
/// With this many in the column ahead, a zombie queues. It keeps a horde from piling up on one spot.
pub const FULL_COLUMN: u32 = 3;
const QUEUING_SHARE_OF_SPEED: f64 = 0.05;
/// On a diagonal, each axis gets at least this share of the other, so that shoulders come clear of corners.
const LEAST_SLANT: f64 = 0.3;
/// Faster than its own speed by this factor, a zombie has been thrown.
const THROWN: f64 = 1.5;

/// No way is longer than this pace, so it leaves a velocity as it is.
pub const UNSTEERED: f64 = f64::INFINITY;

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

    /// Says whether it is at most this long. Most are far longer, which takes no arithmetic to see.
    #[inline]
    pub fn is_within(self, length: f64) -> bool {
        self.x.abs() <= length && self.z.abs() <= length && self.length_squared() <= length * length
    }

    /// The velocity that covers this way at `speed`, without passing its end.
    #[inline]
    pub fn at_speed(self, speed: f64) -> Self {
        let length = self.length_squared().sqrt();
        let share = if length > speed { speed / length } else { 1.0 };
        Self { x: self.x * share, z: self.z * share }
    }

    /// The steps along x and z that lead this way, each -1, 0 or 1.
    #[inline]
    pub fn steps(self) -> (i32, i32) {
        let step = |along: f64| i32::from(along > 0.5) - i32::from(along < -0.5);
        (step(self.x), step(self.z))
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

/// The way across open ground that takes the steps `x` and `z`. Every slant between the two costs the field the same,
/// so it leans towards the goal.
#[inline(always)]
pub fn way_across(feet: Vec3, cell: Cell, (x, z): (i32, i32), to_goal: Level) -> Level {
    if x == 0 || z == 0 {
        return Level::between(feet, cell.offset(x, 0, z).feet());
    }
    let (x, z) = (f64::from(x), f64::from(z));
    // A change of sign is cheaper than a product.
    let signed = |along: f64, step: f64| f64::from_bits(along.to_bits() ^ (step.to_bits() & (-0.0f64).to_bits()));
    let (along_x, along_z) = (signed(to_goal.x, x), signed(to_goal.z, z));
    if along_x < 1.0 || along_z < 1.0 {
        return Level { x, z };
    }
    let at_least = |along: f64, other: f64| if along < other * LEAST_SLANT { other * LEAST_SLANT } else { along };
    Level { x: at_least(along_x, along_z).copysign(x), z: at_least(along_z, along_x).copysign(z) }
}

#[inline]
pub fn speed_in_crowd(crowd: &Crowd, cell: Cell, (x, z): (i32, i32), speed: f64) -> f64 {
    if crowd.count_in_column(cell.x + x, cell.z + z) < FULL_COLUMN { speed } else { speed * QUEUING_SHARE_OF_SPEED }
}

/// A zombie that is knocked back, or that leaps, has no grip until it has slowed down.
#[inline]
pub fn has_grip(velocity: Level, speed: f64) -> bool {
    velocity.length_squared() <= THROWN * THROWN * speed * speed
}

// The next three work on several zombies in each instruction. The host checks every result of arithmetic for NaN, which
// makes one at a time slow.

/// Returns each zombie's speed, or [`UNSTEERED`] for one that has no grip or a lit fuse.
#[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
pub fn speeds_with_grip(genes: &[Genes], velocities: &Vectors, nav_speed: f64) -> Vec<f64> {
    let mut speeds = vec![0.0; velocities.xs.len()];
    for (((steered, genes), &x), &z) in speeds.iter_mut().zip(genes).zip(&velocities.xs).zip(&velocities.zs) {
        let speed = genes.speed() * nav_speed;
        *steered = if has_grip(Level { x, z }, speed) & !genes.is(Flag::Armed) { speed } else { UNSTEERED };
    }
    speeds
}

/// Turns level ways into the velocities that cover them at these paces.
#[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
pub fn slow_to_paces(ways: &mut Vectors, paces: &[f64]) {
    for ((x, z), &pace) in ways.xs.iter_mut().zip(&mut ways.zs).zip(paces) {
        Level { x: *x, z: *z } = Level { x: *x, z: *z }.at_speed(pace);
    }
}

/// Returns the yaw of each velocity.
#[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
pub fn yaws_of(velocities: &Vectors) -> Vec<f32> {
    let mut yaws = vec![0.0; velocities.xs.len()];
    for ((yaw, &x), &z) in yaws.iter_mut().zip(&velocities.xs).zip(&velocities.zs) {
        *yaw = Level { x, z }.yaw();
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

    #[inline(always)]
    pub fn roughly_nearest(&mut self, cell: Cell) -> Vec3 {
        if let [only] = self.goals { *only } else { self.nearest_to_patch(cell) }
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
    fn a_diagonal_leans_towards_the_goal_but_keeps_to_the_fields_steps() {
        let (cell, steps) = (Cell::new(0, 0, 0), (1, -1));
        assert_eq!(way_across(cell.feet(), cell, steps, Level { x: 10.0, z: -5.0 }), Level { x: 10.0, z: -5.0 });
        assert_eq!(way_across(cell.feet(), cell, steps, Level { x: 10.0, z: 5.0 }), Level { x: 1.0, z: -1.0 });
    }

    #[test]
    fn each_patch_has_its_own_nearest_goal() {
        let goals = [Vec3::ZERO, Vec3::new(512.0, 0.0, 0.0)];
        let mut bearings = GoalFinder::new(&goals);
        assert_eq!([3, 515, 4].map(|x| bearings.roughly_nearest(Cell::new(x, 0, 0))), [goals[0], goals[1], goals[0]]);
    }
}
