//! Where an ender pearl takes its thrower.

use mortar_data::{DVec3, EntityKind, Sound};
use mortar_world::{
    Body, Cue, Impact, Index, Location, Universe,
    physics::{Aabb, Collider},
};

use crate::{effects, spawning, travel};

/// The cause of a pearl's travel, and of the harm that it does.
pub(crate) const CAUSE: &str = "ender_pearl";
const DAMAGE: f64 = 5.0;
/// The pearl is taken this far back along its flight, so that it is outside what it hit.
const CLEARANCE: f64 = 0.01;

/// Asks the hooks whether a pearl's thrower may go to where it has landed.
pub(crate) fn land(universe: &mut Universe, impact: Impact, flight: DVec3) {
    let Some(player) = impact.shooter.and_then(|id| universe.entities.find(id)) else { return };
    let body = universe.entities.body(player);
    let point = impact.position - flight.normalize_or_zero() * CLEARANCE;
    if let Some(position) = room_around(universe, body, point).filter(|_| body.world == impact.world) {
        // Only a player travels, and not into a world that has closed.
        let _ = travel::request(universe, player, CAUSE, Location { position, ..body.location() });
    }
}

/// Hurts a player whom a pearl has just moved.
pub(crate) fn arrive(universe: &mut Universe, player: Index) {
    let Body { world, position, .. } = universe.entities.body(player);
    universe.events.cue(Cue::Sound { world, position, sound: Sound::ENTITY_PLAYER_TELEPORT, maker: None });
    effects::hurt(universe, player, DAMAGE, CAUSE);
}

/// Takes away the pearls that a player has in the air.
pub(crate) fn recall(universe: &mut Universe, player: Index) {
    let (entities, id) = (&universe.entities, universe.entities.id(player));
    let flying = entities.awake_with_details().filter(|&(index, details)| {
        let body = entities.body(index);
        details.projectile.is_some_and(|it| it.shooter == Some(id))
            && body.kind == EntityKind::ENDER_PEARL
            && body.owner.is_none()
    });
    let flying: Vec<Index> = flying.map(|(index, _)| index).collect();
    flying.into_iter().for_each(|pearl| spawning::remove_entity(universe, pearl));
}

/// Finds a place where a body touches no block and has `point` inside it, so that no wall is between the two.
fn room_around(universe: &Universe, body: Body, point: DVec3) -> Option<DVec3> {
    let (blocks, mut collider) = (universe.worlds.blocks(body.world).ok()?, Collider::default());
    let (half_width, height) = body.size();
    let above_floor = point.y - point.y.floor();
    let drops = [0.0, above_floor, above_floor + 1.0, height].into_iter().filter(|&drop| drop <= height);
    let shifts = [0.0, half_width, -half_width];
    let offsets = drops.flat_map(|y| shifts.into_iter().flat_map(move |x| shifts.map(|z| DVec3::new(x, y, z))));
    offsets
        .map(|offset| point - offset)
        .find(|&position| !collider.touches(blocks, Aabb::of(&Body { position, ..body })))
}
