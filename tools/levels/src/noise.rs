//! Variety that depends only on position, so that changing one part of a scene leaves the rest as it was.
//!
//! It uses only arithmetic that rounds the same on every machine.

/// A number from 0 up to 1, unrelated to its neighbours'. Where there is no y, callers pass a salt in its place.
pub fn random(x: i32, y: i32, z: i32) -> f32 {
    let mix = |hash: u32, value: i32| {
        let hash = (hash ^ value as u32).wrapping_mul(0x9E37_79B1);
        (hash ^ (hash >> 15)).wrapping_mul(0x85EB_CA6B).rotate_left(13)
    };
    ([x, y, z, 0].into_iter().fold(0x2545_F491, mix) >> 8) as f32 / (1 << 24) as f32
}

/// One of `choices`; list one several times to favour it.
pub fn pick<T: Copy>(x: i32, y: i32, z: i32, choices: &[T]) -> T {
    choices[(random(x, y, z) * choices.len() as f32) as usize]
}

/// A number from 0 up to 1 that drifts over about `wavelength` blocks.
pub fn rolling(x: i32, salt: i32, z: i32, wavelength: i32) -> f32 {
    let blend = |from: f32, to: f32, at: i32| {
        let part = at.rem_euclid(wavelength) as f32 / wavelength as f32;
        from + (to - from) * part * part * (3.0 - 2.0 * part)
    };
    let (cell_x, cell_z) = (x.div_euclid(wavelength), z.div_euclid(wavelength));
    let along_x = |cell_z| blend(random(cell_x, salt, cell_z), random(cell_x + 1, salt, cell_z), x);
    blend(along_x(cell_z), along_x(cell_z + 1), z)
}
