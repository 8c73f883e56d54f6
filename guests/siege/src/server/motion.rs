//! Zombies' velocities and headings, as the host has them.

use mortar_sdk::{columns::Vectors, prelude::*};

use super::{
    Turn,
    roster::{BATCH, Roster},
};
use crate::rules::steering::{Level, levels, yaws_of};

/// The host's limit along each axis.
const FASTEST: f64 = 10.0;
/// In a horde larger than this, a quarter turn their heads each tick.
const MOST_TURNING_AT_ONCE: usize = 2_048;

pub fn velocity_of(roster: &Roster, zombie: usize) -> Result<Vec3> {
    Ok(columns::velocities(&[roster.ids[zombie]])?.iter().next().unwrap_or(Vec3::ZERO))
}

pub fn set_velocity(roster: &Roster, zombie: usize, level: Level, rise: f64) -> Result {
    set_velocities(&[roster.ids[zombie]], [Vec3::new(level.x, rise, level.z)].into_iter().collect())
}

pub fn set_velocities(ids: &[EntityId], mut velocities: Vectors) -> Result {
    if columns::set_velocities(ids, &velocities).is_err() {
        // Blasts can add up to more than a plugin may hand back.
        let Vectors { xs, ys, zs } = &mut velocities;
        [xs, ys, zs].into_iter().flatten().for_each(|axis| *axis = axis.clamp(-FASTEST, FASTEST));
        columns::set_velocities(ids, &velocities)?;
    }
    Ok(())
}

/// Has the zombies that move look where they are going.
pub fn turn_heads(turn: Turn, roster: &Roster) -> Result {
    let count = roster.ids.len();
    let quarter = |number: u64| count * number as usize / 4;
    let turning =
        if count > MOST_TURNING_AT_ONCE { quarter(turn.now % 4)..quarter(turn.now % 4 + 1) } else { 0..count };
    for ids in roster.ids[turning].chunks(BATCH) {
        let velocities = columns::velocities(ids)?;
        let moves = || levels(&velocities.xs, &velocities.zs).map(|velocity| velocity != Level::ZERO);
        if moves().all(|moves| moves) {
            columns::set_yaws(ids, &yaws_of(&velocities))?;
        } else {
            let moving = ids.iter().zip(yaws_of(&velocities)).zip(moves()).filter(|&(_, moves)| moves);
            let (ids, yaws): (Vec<EntityId>, Vec<f32>) = moving.map(|((&id, yaw), _)| (id, yaw)).unzip();
            columns::set_yaws(&ids, &yaws)?;
        }
    }
    Ok(())
}
