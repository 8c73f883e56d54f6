//! Steers a batch of zombies across open ground.
//!
//! The host checks every result of arithmetic for NaN, which makes floats slow one at a time. So all arithmetic is done
//! here, on several zombies in each instruction. In between, the caller looks at the land, and needs only a few bits.

use mortar_sdk::{Vec3, columns::Vectors};

use super::{
    cell::{Cell, Side, Steps},
    genes::{Flag, Genes},
    steering::{GoalFinder, Level, has_grip, levels},
};

const QUEUING_SHARE_OF_SPEED: f64 = 0.05;
/// On a diagonal, each axis gets at least this share of the other, so that shoulders come clear of corners.
const LEAST_SLANT: f64 = 0.3;
/// A zombie this near to its goal's column may be climbing to it.
const CLIMBING_BLOCKS: f64 = 2.0;

/// One zombie's level [`Steps`], with marks above them. It is as wide as a float, so that the two share instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course(u64);

#[derive(Clone, Copy)]
enum Mark {
    Steered = 1 << 8,
    Unaware = 1 << 9,
    Near = 1 << 10,
    Stopped = 1 << 11,
    Queuing = 1 << 12,
}

impl Course {
    /// The zombie keeps its velocity.
    pub const UNSTEERED: Self = Self(0);

    #[inline]
    pub fn along(steps: Steps, queues: bool) -> Self {
        Self(steps.0.into()).with(Mark::Steered as u64, true).with(Mark::Queuing as u64, queues)
    }

    #[inline]
    pub fn is_steered(self) -> bool {
        self.has(Mark::Steered as u64)
    }

    #[inline]
    pub fn steps(self) -> Steps {
        Steps(self.0 as u8)
    }

    /// Says whether the goal is beyond the zombie's senses.
    #[inline]
    pub fn is_unaware(self) -> bool {
        self.has(Mark::Unaware as u64)
    }

    /// Says whether blocks may be holding the zombie. A climber counts, or it would miss the top of its jump.
    #[inline]
    pub fn may_be_held(self, queues: bool) -> bool {
        // A mask, since in a crowd the processor would often guess a branch wrong.
        self.has(Self(Mark::Near as u64).with(Mark::Stopped as u64, !queues).0)
    }

    #[inline(always)]
    fn with(self, bits: u64, is_set: bool) -> Self {
        Self(self.0 | if is_set { bits } else { 0 })
    }

    #[inline(always)]
    fn has(self, bits: u64) -> bool {
        self.0 & bits != 0
    }

    /// Returns -1, 0 or 1 along each axis, as [`Steps::level`] does.
    #[inline(always)]
    fn step(self) -> Level {
        let along = |back: Side| match (self.has(bit_of(back)), self.has(bit_of(back.opposite()))) {
            (true, _) => -1.0,
            (_, true) => 1.0,
            _ => 0.0,
        };
        Level { x: along(Side::WEST), z: along(Side::NORTH) }
    }
}

#[inline(always)]
const fn bit_of(side: Side) -> u64 {
    Steps::to(side).0 as u64
}

/// The zombies of a batch, as columns.
pub struct Batch<'a> {
    feet: &'a Vectors,
    genes: &'a [Genes],
    nav_speed: f64,
    to_goal_xs: Vec<f64>,
    to_goal_zs: Vec<f64>,
}

impl<'a> Batch<'a> {
    #[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
    pub fn new(feet: &'a Vectors, cells: &[Cell], genes: &'a [Genes], nav_speed: f64, goals: &mut GoalFinder) -> Self {
        let (mut to_goal_xs, mut to_goal_zs) = (feet.xs.clone(), feet.zs.clone());
        let rows = to_goal_xs.iter_mut().zip(&mut to_goal_zs);
        let aim = |(x, z): (&mut f64, &mut f64), goal: Vec3| (*x, *z) = (goal.x - *x, goal.z - *z);
        if let Some(goal) = goals.only() {
            for row in rows {
                aim(row, goal);
            }
        } else {
            rows.zip(cells).for_each(|(row, &cell)| aim(row, goals.roughly_nearest(cell)));
        }
        Self { feet, genes, nav_speed, to_goal_xs, to_goal_zs }
    }

    /// Returns the courses that lead straight to the goals. A zombie with no grip or a lit fuse is not steered.
    #[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
    pub fn straight_courses(&self, velocities: &Vectors, senses_blocks: f64) -> Vec<Course> {
        let mut courses = vec![Course::UNSTEERED; self.genes.len()];
        let rows = levels(&self.to_goal_xs, &self.to_goal_zs).zip(levels(&velocities.xs, &velocities.zs));
        for ((course, (to_goal, velocity)), genes) in courses.iter_mut().zip(rows).zip(self.genes) {
            let speed = genes.speed() * self.nav_speed;
            let forward = if to_goal.x.abs() >= to_goal.z.abs() { velocity.x } else { velocity.z };
            let is_within = |blocks: f64| to_goal.length_squared() <= blocks * blocks;
            *course = Course::UNSTEERED
                .with(bit_of(Side::WEST), to_goal.x < -0.5)
                .with(bit_of(Side::EAST), to_goal.x > 0.5)
                .with(bit_of(Side::NORTH), to_goal.z < -0.5)
                .with(bit_of(Side::SOUTH), to_goal.z > 0.5)
                .with(Mark::Steered as u64, has_grip(velocity, speed) & !genes.is(Flag::Armed))
                .with(Mark::Unaware as u64, !is_within(senses_blocks) & !genes.is(Flag::Tireless))
                .with(Mark::Near as u64, is_within(CLIMBING_BLOCKS))
                .with(Mark::Stopped as u64, forward == 0.0);
        }
        courses
    }

    /// Sets the level velocities of the zombies that are steered.
    #[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
    #[inline(never)]
    pub fn follow(self, courses: &[Course], velocity_xs: &mut [f64], velocity_zs: &mut [f64]) {
        let Self { feet, genes, nav_speed, to_goal_xs: mut way_xs, to_goal_zs: mut way_zs } = self;
        // In two loops, the processor can work on more zombies at once.
        for ((x, z), (feet, course)) in way_xs.iter_mut().zip(&mut way_zs).zip(levels(&feet.xs, &feet.zs).zip(courses))
        {
            Level { x: *x, z: *z } = way_across(feet, course.step(), Level { x: *x, z: *z });
        }
        let rows = levels(&way_xs, &way_zs).zip(genes).zip(courses);
        for ((x, z), ((way, genes), course)) in velocity_xs.iter_mut().zip(velocity_zs).zip(rows) {
            let pace = genes.speed()
                * if course.has(Mark::Queuing as u64) { nav_speed * QUEUING_SHARE_OF_SPEED } else { nav_speed };
            let (given, steered) = (Level { x: *x, z: *z }, way.at_speed(pace));
            Level { x: *x, z: *z } = if course.is_steered() { steered } else { given };
        }
    }
}

/// The way across open ground that takes a step of -1, 0 or 1 along each axis. Every slant between two steps costs the
/// field the same, so it leans towards the goal.
#[inline(always)]
fn way_across(feet: Level, step: Level, to_goal: Level) -> Level {
    let to_middle = |feet: f64, step: f64| feet.floor() + step + 0.5 - feet;
    let straight = Level { x: to_middle(feet.x, step.x), z: to_middle(feet.z, step.z) };
    // A change of sign is cheaper than a product.
    let signed = |along: f64, step: f64| f64::from_bits(along.to_bits() ^ (step.to_bits() & (-0.0f64).to_bits()));
    let (along_x, along_z) = (signed(to_goal.x, step.x), signed(to_goal.z, step.z));
    let at_least = |along: f64, other: f64| if along < other * LEAST_SLANT { other * LEAST_SLANT } else { along };
    let leaning =
        Level { x: signed(at_least(along_x, along_z), step.x), z: signed(at_least(along_z, along_x), step.z) };
    let slanted = if (along_x < 1.0) | (along_z < 1.0) { step } else { leaning };
    if (step.x == 0.0) | (step.z == 0.0) { straight } else { slanted }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_leans_towards_the_goal_but_keeps_to_the_fields_steps() {
        let (feet, step) = (Level { x: 0.5, z: 0.5 }, Level { x: 1.0, z: -1.0 });
        assert_eq!(way_across(feet, step, Level { x: 10.0, z: -5.0 }), Level { x: 10.0, z: -5.0 });
        assert_eq!(way_across(feet, step, Level { x: 10.0, z: -1.0 }), Level { x: 10.0, z: -3.0 });
        assert_eq!(way_across(feet, step, Level { x: 10.0, z: 5.0 }), step);
    }

    #[test]
    fn a_course_takes_the_step_that_the_field_gives() {
        for steps in (0..64).map(Steps) {
            let (x, z) = steps.level();
            assert_eq!(Course::along(steps, true).step(), Level { x: x.into(), z: z.into() });
        }
    }

    #[test]
    fn of_three_zombies_one_walks_one_queues_and_one_that_is_thrown_flies_on() {
        let (place, goals) = (Vec3::new(-3.25, 0.0, 7.5), [Vec3::new(-43.25, 0.0, 7.5)]);
        let (feet, genes) = ([place; 3].into_iter().collect(), [Genes::BLANK.with_figures(0.25, 3.0, 0.0); 3]);
        let batch = Batch::new(&feet, &[Cell::of_feet(place); 3], &genes, 1.0, &mut GoalFinder::new(&goals));
        let mut velocities: Vectors = [-0.1, 0.0, 2.0].map(|x| Vec3::new(x, 0.0, 0.0)).into_iter().collect();
        let mut courses = batch.straight_courses(&velocities, 40.0);
        assert_eq!(
            [(0, false), (1, false), (1, true)].map(|(row, it)| courses[row].may_be_held(it)),
            [false, true, false]
        );
        assert!(!courses[0].is_unaware() && batch.straight_courses(&velocities, 39.0)[0].is_unaware());

        courses[1] = Course::along(courses[1].steps(), true);
        batch.follow(&courses, &mut velocities.xs, &mut velocities.zs);
        assert_eq!((velocities.xs, velocities.zs), (vec![-0.25, -0.25 * 0.05, 2.0], vec![0.0; 3]));
    }
}
