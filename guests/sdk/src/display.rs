//! What players see and hear.

use std::fmt::Display;

pub use crate::bindings::mortar::plugin::display::*;

/// Sends a player each line of a text. Unlike [`tell`], it passes over one who has left, and so never fails.
pub fn notify(player: EntityId, text: impl Display) {
    text.to_string().split('\n').for_each(|line| _ = tell(player, line));
}

/// Plays a sound to a player, at the usual volume and pitch.
pub fn chime(player: EntityId, sound: &str) -> Result<(), Error> {
    play_sound_to(player, sound, 1.0, 1.0)
}

/// Shows `count` particles, scattered this far along each axis and drifting apart. With no spread, they stay put.
pub fn puff(world: WorldId, kind: &str, position: Vec3, count: u32, spread: Vec3) -> Result<(), Error> {
    let speed = if spread == Vec3::ZERO { 0.0 } else { 0.02 };
    show_particles(world, &Particles { kind: kind.to_owned(), position, spread, speed, count })
}
