//! What it costs to show a moving horde to many clients. `benches/valence-twin` plays the same scene.

use anyhow::Result;
use mortar_data::{DVec3, EntityKind};
use mortar_rules::spawning;
use mortar_world::Traits;
use serde_json::Value;

use crate::{
    Request,
    loopback::{self, Listener},
    twins::{
        Dialect, Herd, VIEW_DISTANCE,
        fanout::{CLIENTS, DEFAULT_MOBS, DEFAULT_TICKS, play},
    },
};

const MOB: EntityKind = EntityKind::ZOMBIE;
/// This is the most that `entities-per-client` may be, and more than `--mobs` allows.
const EVERY_ENTITY: usize = 1 << 20;

/// Plays the scene on a real server, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let herd = Herd::new(args.mobs.unwrap_or(DEFAULT_MOBS));
    let (mut listener, mobs) = start(&herd)?;
    let move_mobs = |listener: &mut Listener, herd: &Herd| place(listener, &mobs, herd.positions().map(DVec3::from));
    let figures = play(&mut listener, move_mobs, dialect(), herd, args.ticks.unwrap_or(DEFAULT_TICKS))?;
    listener.server.stop()?;
    Ok(figures)
}

/// Returns a server with the herd on it, and the mobs' ids.
fn start(herd: &Herd) -> Result<(Listener, Vec<u64>)> {
    let settings = format!(
        "compression-threshold: -1\nmax-players: {CLIENTS}\nview-distance: {VIEW_DISTANCE}\n\
         entities-per-client: {EVERY_ENTITY}\n"
    );
    let mut listener = Listener::start(tempfile::tempdir()?, &settings)?;
    let (universe, places) = (listener.server.universe_mut(), herd.positions().map(DVec3::from).collect::<Vec<_>>());
    let mobs = spawning::spawn_all(universe, universe.worlds.main(), MOB, &places)?;
    for &mob in &mobs {
        // No physics, since Valence has none.
        universe.entities.set_traits(universe.entities.index(mob)?, Traits::empty());
    }
    Ok((listener, mobs.into_iter().map(|mob| mob.0).collect()))
}

/// Moves the mobs as the host does for a plugin's `set-positions`.
fn place(listener: &mut Listener, mobs: &[u64], places: impl ExactSizeIterator<Item = DVec3>) -> Result<()> {
    let entities = &mut listener.server.universe_mut().entities;
    Ok(entities.set_positions(entities.runs(mobs)?, places)?)
}

fn dialect() -> Dialect {
    Dialect { followed_kind: Some(MOB.id().into()), ..loopback::dialect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_misplaces_mobs_gets_no_figures() {
        let herd = Herd::new(3);
        let (mut listener, mobs) = start(&herd).unwrap();
        let displace = |listener: &mut Listener, herd: &Herd| {
            let places = herd.positions().zip([DVec3::X, DVec3::ZERO, DVec3::ZERO]);
            place(listener, &mobs, places.map(|(place, error)| DVec3::from(place) + error))
        };
        let failure = play(&mut listener, displace, dialect(), herd, 1).unwrap_err();
        assert_eq!(failure.to_string(), "a client has mobs in the wrong places");
    }
}
