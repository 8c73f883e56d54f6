//! Smooth noise, and the curves that shape it.
//!
//! All of it is adding, multiplying, dividing and rounding, which give the same numbers on every machine.

use fastnoise_lite::{FastNoiseLite, FractalType};

use crate::chance::{Chance, Purpose};

/// Simplex noise, from -1 to 1.
pub struct Noise {
    source: FastNoiseLite,
    /// Simplex noise is 0 at its origin, which would put a river and a coast at the middle of every world.
    shift: (f64, f64),
}

impl Noise {
    /// Makes noise whose crests are about `size` blocks apart. Each further octave adds detail of half the size.
    pub fn new(seed: u64, purpose: Purpose, size: f32, octaves: i32) -> Self {
        let mut chance = Chance::at(seed, purpose, 0, 0);
        // The library adds 1 to its seed for each octave, which must not overflow.
        let mut source = FastNoiseLite::with_seed(chance.bits() as i32 >> 1);
        source.set_frequency(Some(1.0 / size));
        if octaves > 1 {
            source.set_fractal_type(Some(FractalType::FBm));
            source.set_fractal_octaves(Some(octaves));
        }
        let mut shift = || f64::from(chance.fraction() * size * 16.0);
        Self { source, shift: (shift(), shift()) }
    }

    /// Gives the value at a place on the map.
    pub fn at(&self, x: impl Into<f64>, z: impl Into<f64>) -> f32 {
        self.source.get_noise_2d(x.into() + self.shift.0, z.into() + self.shift.1)
    }

    /// Gives the value at a place in space.
    pub fn in_space(&self, x: i32, y: f32, z: i32) -> f32 {
        self.source.get_noise_3d(f64::from(x) + self.shift.0, y.into(), f64::from(z) + self.shift.1)
    }
}

/// Goes from `from` to `to` as `share` goes from 0 to 1.
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 to 1 as `value` goes from `start` to `end`.
pub fn ramp(value: f32, start: f32, end: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Follows straight lines through points that are in order, and stays level beyond the first and the last.
pub fn curve(value: f32, points: &[(f32, f32)]) -> f32 {
    match points.iter().position(|point| value < point.0) {
        Some(0) => points[0].1,
        Some(next) => {
            let (from, to) = (points[next - 1], points[next]);
            lerp(from.1, to.1, (value - from.0) / (to.0 - from.0))
        }
        None => points[points.len() - 1].1,
    }
}
