//! Numbers, places and angles, as Minecraft's commands write them.

use anyhow::{Result, anyhow, ensure};
use mortar_data::DVec3;
use mortar_rules::actions::{direction, yaw_towards};
use mortar_world::{Location, check_position};

/// Reads three coordinates. `~` starts from the origin, `^` counts to its left, up and ahead, and a whole x or z means
/// the middle of that block.
pub(super) fn position(origin: Location, words: &[&str]) -> Result<DVec3> {
    let local = words.iter().filter(|word| word.starts_with('^')).count();
    ensure!(local == 0 || local == words.len(), "`^` goes before all three coordinates, or before none");
    let (ahead, up) = (direction(origin.yaw, origin.pitch), direction(origin.yaw, origin.pitch - 90.0));
    let mut position = origin.position;
    for (axis, (name, word)) in ["X", "Y", "Z"].into_iter().zip(words).enumerate() {
        match word.strip_prefix('^') {
            Some("") => {}
            Some(steps) => position += [up.cross(ahead), up, ahead][axis] * number(name, steps)?,
            None if axis != 1 && word.parse::<i64>().is_ok() => position[axis] = number(name, word)? + 0.5,
            None => position[axis] = relative(name, word, position[axis])?,
        }
    }
    check_position(position)?;
    Ok(position)
}

/// Turns a location to a yaw and a pitch in degrees, where `~` is its own.
pub(super) fn turned(location: Location, yaw: &str, pitch: &str) -> Result<Location> {
    let yaw = (relative("YAW", yaw, location.yaw.into())? + 180.0).rem_euclid(360.0) - 180.0;
    let pitch = relative("PITCH", pitch, location.pitch.into())?.clamp(-90.0, 90.0);
    Ok(Location { yaw: yaw as f32, pitch: pitch as f32, ..location })
}

/// Turns a location so that it looks along `way`.
pub(super) fn facing(location: Location, way: DVec3) -> Location {
    let pitch = libm::atan2(-way.y, way.with_y(0.0).length());
    Location { yaw: yaw_towards(way), pitch: pitch.to_degrees() as f32, ..location }
}

pub(super) fn number(name: &str, word: &str) -> Result<f64> {
    word.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| anyhow!("{name} must be a number, not `{word:.40}`"))
}

fn relative(name: &str, word: &str, own: f64) -> Result<f64> {
    match word.strip_prefix('~') {
        Some("") => Ok(own),
        Some(offset) => Ok(own + number(name, offset)?),
        None => number(name, word),
    }
}
