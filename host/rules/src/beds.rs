//! Lying in a bed and getting up. Who may sleep, and what comes of it, is for a plugin to say.

use mortar_data::{BlockPos, BlockTag, DVec3, Error, Face, Result, WorldId};
use mortar_world::{Index, Universe, Worlds, check_position};

use crate::{footing, placing::other_half, spawning};

const MATTRESS_HEIGHT: f64 = 0.5625;
/// A client settles a little on its bed by itself. A sleeper who is further off than this has been moved.
const MOST_DRIFT: f64 = 0.5;

/// Lays a player in a free bed of their world, given by either half.
pub fn lie_down(universe: &mut Universe, player: Index, bed: BlockPos) -> Result<()> {
    universe.entities.player(player)?;
    let (body, entities) = (universe.entities.body(player), &universe.entities);
    if body.health <= 0.0 {
        return Err(Error::Invalid(format!("{} has yet to respawn", entities.player_name(player))));
    }
    check_position(bed.corner())?;
    let [head, _] = halves(&universe.worlds, body.world, bed)
        .ok_or_else(|| Error::NotFound(format!("there is no whole bed at {bed}")))?;
    let lies_there = |&other: &Index| entities.body(other).world == body.world && bed_of(universe, other) == Some(head);
    match universe.players.online().find(lies_there) {
        Some(sleeper) if sleeper == player => return Ok(()),
        Some(other) => return Err(Error::Invalid(format!("{} lies in the bed at {bed}", entities.player_name(other)))),
        None => {}
    }
    spawning::teleport(universe, player, body.world, place_on(head))?;
    set_occupied(&mut universe.worlds, body.world, head, true);
    universe.entities.edit_player(player, |player| {
        player.task = None;
        (player.activity.bed, player.activity.using, player.activity.is_gliding) = (Some(head), None, false);
    })
}

/// Returns the head of the bed that a player lies in.
pub fn bed_of(universe: &Universe, player: Index) -> Option<BlockPos> {
    universe.entities.activity(player)?.bed
}

/// Gets a sleeper up, and stands them beside their bed. Anyone else is left alone.
pub fn get_up(universe: &mut Universe, player: Index) {
    let Some(head) = bed_of(universe, player) else { return };
    let (worlds, world) = (&universe.worlds, universe.entities.body(player).world);
    let parts = halves(worlds, world, head).unwrap_or([head; 2]);
    let sides = [Face::North, Face::South, Face::West, Face::East];
    let beside = parts.into_iter().flat_map(|part| sides.map(|side| side.neighbour(part).bottom_centre()));
    let place = beside.chain([place_on(head)]).find_map(|place| footing::footing_at(worlds, world, place));
    let place = place.or_else(|| footing::safe_footing(worlds, world, place_on(head)));
    vacate(universe, player);
    // In a world that has closed, they stand where they lay.
    let _ = place.map(|place| spawning::teleport(universe, player, world, place));
}

/// Ends a player's sleep without moving them.
pub(crate) fn vacate(universe: &mut Universe, player: Index) {
    if let Some(head) = bed_of(universe, player) {
        set_occupied(&mut universe.worlds, universe.entities.body(player).world, head, false);
        universe.entities.edit_activity(player, |activity| activity.bed = None);
    }
}

/// Wakes a sleeper who has been moved, or whose bed has gone.
pub(crate) fn check_bed(universe: &mut Universe, player: Index) {
    let (Some(head), body) = (bed_of(universe, player), universe.entities.body(player)) else { return };
    if body.position.distance(place_on(head)) > MOST_DRIFT {
        vacate(universe, player);
    } else if halves(&universe.worlds, body.world, head).is_none_or(|[now, _]| now != head) {
        get_up(universe, player);
    }
}

/// Returns the head and the foot of a whole bed.
fn halves(worlds: &Worlds, world: WorldId, position: BlockPos) -> Option<[BlockPos; 2]> {
    let block = Some(worlds.block_at(world, position)).filter(|block| block.has_tag(BlockTag::BEDS))?;
    let (other, _) = other_half(block, position)?;
    let half = worlds.block_at(world, other);
    let is_whole = half.block() == block.block() && other_half(half, other)?.0 == position;
    is_whole.then(|| if block.property("part") == Some("head") { [position, other] } else { [other, position] })
}

fn set_occupied(worlds: &mut Worlds, world: WorldId, head: BlockPos, is_occupied: bool) {
    for position in halves(worlds, world, head).unwrap_or([head; 2]) {
        let block = worlds.block_at(world, position);
        if block.has_tag(BlockTag::BEDS)
            && let Ok(block) = block.with_property("occupied", if is_occupied { "true" } else { "false" })
        {
            // The bed was just read there.
            let _ = worlds.set_block(world, position, block);
        }
    }
}

fn place_on(head: BlockPos) -> DVec3 {
    head.bottom_centre() + DVec3::Y * MATTRESS_HEIGHT
}
