//! Players writing on signs.

use mortar_data::{BlockPos, GameMode, Result, WorldId};
use mortar_world::{Cue, Entities, Index, Universe, Worlds};

use crate::actions;

/// Lets a player write on the side of a sign that they see. Returns false for a waxed sign, and for any other block.
pub(crate) fn open(universe: &mut Universe, player: Index, position: BlockPos) -> bool {
    if !may_write(&universe.worlds, &universe.entities, player, position) {
        return false;
    }
    let body = universe.entities.body(player);
    let block = universe.worlds.block_at(body.world, position);
    let facing = ["south", "west", "north", "east"].iter().position(|&side| block.property("facing") == Some(side));
    let sixteenths = block.property("rotation").and_then(|it| it.parse().ok()).unwrap_or(4 * facing.unwrap_or(0));
    let ahead = actions::direction(sixteenths as f32 * 22.5, 0.0);
    // A wall sign's board is at the back of its block.
    let board = position.bottom_centre() - if facing.is_some() { ahead * 0.45 } else { ahead * 0.0 };
    let is_front = (body.position - board).dot(ahead) >= 0.0;
    universe.entities.edit_activity(player, |activity| activity.sign = Some((position, is_front)));
    universe.events.cue(Cue::OpenSign { player: universe.entities.id(player), position, is_front });
    true
}

/// Ends a player's editing. Returns whether they were at the front, if that sign was open and can still be written on.
pub fn close(universe: &mut Universe, player: Index, position: BlockPos) -> Option<bool> {
    let (open_at, is_front) = universe.entities.activity(player)?.sign?;
    universe.entities.edit_activity(player, |activity| activity.sign = None);
    (open_at == position && may_write(&universe.worlds, &universe.entities, player, position)).then_some(is_front)
}

/// Replaces the lines on the front or the back of a sign.
pub fn write(
    worlds: &mut Worlds,
    world: WorldId,
    (position, is_front): (BlockPos, bool),
    lines: [String; 4],
) -> Result<()> {
    let mut sign = worlds.sign(world, position)?.unwrap_or_default();
    (if is_front { &mut sign.front } else { &mut sign.back }).lines = lines;
    worlds.set_sign(world, position, sign)
}

fn may_write(worlds: &Worlds, entities: &Entities, player: Index, position: BlockPos) -> bool {
    let sign = worlds.sign(entities.body(player).world, position).ok().flatten();
    sign.is_some_and(|sign| !sign.is_waxed)
        && [GameMode::Survival, GameMode::Creative].into_iter().any(|mode| entities.is_in_mode(player, mode))
}
