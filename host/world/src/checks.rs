//! Checks of the numbers that plugins and clients give, with errors that name the bound.

use mortar_data::{DVec3, Error, MAX_XZ, Result};

/// The greatest speed along each axis, in blocks a tick. It bounds the blocks that one move can touch.
pub const MAX_SPEED: f64 = 10.0;

/// The greatest health, and the greatest damage of a projectile.
pub const MAX_HEALTH: f64 = 1e15;

/// Refuses a position that is not finite or lies beyond the world's edge.
#[inline]
pub fn check_position(position: DVec3) -> Result<()> {
    if position.abs().cmple(DVec3::splat(MAX_XZ.into())).all() {
        return Ok(());
    }
    let DVec3 { x, y, z } = position;
    Err(Error::Invalid(format!("a position is finite and within ±{MAX_XZ}; {x:?} {y:?} {z:?} is not")))
}

/// Refuses a velocity above [`MAX_SPEED`].
#[inline]
pub fn check_velocity(velocity: DVec3) -> Result<()> {
    if velocity.abs().cmple(DVec3::splat(MAX_SPEED)).all() {
        return Ok(());
    }
    let DVec3 { x, y, z } = velocity;
    Err(Error::Invalid(format!("a velocity is at most {MAX_SPEED} along each axis; {x:?} {y:?} {z:?} is not")))
}

/// Refuses infinity and NaN. `what` names the value in the error.
#[inline]
pub fn check_finite(what: &str, value: f64) -> Result<()> {
    if value.is_finite() { Ok(()) } else { Err(Error::Invalid(format!("{what} must be finite, not {value}"))) }
}

/// Refuses a value outside of `min..=max`. `what` names the value in the error.
pub fn check_range(what: &str, value: f64, min: f64, max: f64) -> Result<()> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    let range = if max == f64::MAX { format!("finite and {min} or more") } else { format!("from {min} to {max}") };
    Err(Error::Invalid(format!("{what} must be {range}, not {value:?}")))
}

/// Refuses two lists that should go together and differ in length.
pub fn check_lengths(expected: usize, given: usize) -> Result<()> {
    if expected == given {
        return Ok(());
    }
    Err(Error::Invalid(format!("the lists differ in length: {expected} and {given}")))
}
