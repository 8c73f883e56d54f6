//! Mobs that walk in straight lines, each in its own direction, and bounce off the sides of a square.

use std::f64::consts::TAU;

/// The mobs stand at this height, on top of a flat world.
const GROUND_Y: f64 = 64.0;
/// A relative move counts this many units to a block. The herd keeps to whole units, so that a client's sum of moves
/// must be exact.
pub const UNITS_PER_BLOCK: f64 = 4096.0;
const HALF_SIDE_UNITS: i32 = 64 * UNITS_PER_BLOCK as i32;
const BLOCKS_PER_TICK: f64 = 0.2;
/// The multiples of these, less their whole parts, spread x, z and heading evenly and independently.
const SPREADS: [f64; 3] = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];

/// An x and a z, in units.
pub type Spot = [i32; 2];

/// The mobs of the scene, which walk the same way on every server.
pub struct Herd(Vec<Walker>);

struct Walker {
    spot: Spot,
    step: [i32; 2],
}

impl Herd {
    /// Spreads this many mobs evenly over the ground.
    pub fn new(mobs: u32) -> Self {
        Self((1..=mobs).map(Walker::new).collect())
    }

    /// Lists where the mobs are now.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = [f64; 3]> {
        let in_blocks = |walker: &Walker| walker.spot.map(|units| f64::from(units) / UNITS_PER_BLOCK);
        self.0.iter().map(in_blocks).map(|[x, z]| [x, GROUND_Y, z])
    }

    pub(super) fn advance(&mut self) {
        for Walker { spot, step } in &mut self.0 {
            for (units, step) in spot.iter_mut().zip(step) {
                if (*units + *step).abs() >= HALF_SIDE_UNITS {
                    *step = -*step;
                }
                *units += *step;
            }
        }
    }

    /// Says whether the mobs are at these spots. They may come in any order, since each server numbers its mobs in its
    /// own way.
    pub(super) fn is_at(&self, spots: impl Iterator<Item = Spot>) -> bool {
        sorted(spots) == sorted(self.0.iter().map(|walker| walker.spot))
    }
}

impl Walker {
    fn new(number: u32) -> Self {
        let [x, z, turns] = SPREADS.map(|spread| (f64::from(number) * spread).fract());
        let (sin, cos) = (turns * TAU).sin_cos();
        Self {
            spot: [x, z].map(|share| ((share * 2.0 - 1.0) * f64::from(HALF_SIDE_UNITS - 1)) as i32),
            step: [cos, sin].map(|share| (share * BLOCKS_PER_TICK * UNITS_PER_BLOCK) as i32),
        }
    }
}

fn sorted(spots: impl Iterator<Item = Spot>) -> Vec<Spot> {
    let mut spots: Vec<Spot> = spots.collect();
    spots.sort_unstable();
    spots
}
