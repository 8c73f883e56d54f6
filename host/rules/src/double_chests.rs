//! Two chests that make one. Each half keeps its own 27 slots, so joining and splitting move no item.

use mortar_data::{BlockPos, BlockState, Face, WorldId};
use mortar_world::{
    BlockChange, Blocks, Entities, Index, Involved, Universe, Worlds, is_chest, is_like_half, other_chest_half,
};

/// Makes a chest that is about to be placed a half, if a single one beside it faces the same way. For a player who
/// crouches, it joins only a chest whose side they clicked, and turns as that one does.
pub(crate) fn as_placed(
    universe: &Universe,
    player: Index,
    position: BlockPos,
    block: BlockState,
    clicked_face: Face,
) -> BlockState {
    if !is_chest(block) {
        return block;
    }
    let (worlds, world) = (&universe.worlds, universe.entities.body(player).world);
    let is_sneaking = universe.entities.activity(player).is_some_and(|activity| activity.is_sneaking);
    let clicked = clicked_face.opposite().neighbour(position);
    let facing = if is_sneaking { worlds.block_at(world, clicked) } else { block }.property("facing");
    let half = |side| block.with_property("facing", facing?).ok()?.with_property("type", side).ok();
    let joins = |&half: &BlockState| {
        single_beside(worlds, world, position, half).is_some_and(|other| !is_sneaking || other == clicked)
    };
    ["left", "right"].into_iter().filter_map(half).find(joins).unwrap_or(block)
}

/// Returns the chest that a player's placing would join onto.
pub fn joined_by(worlds: &Worlds, entities: &Entities, change: &BlockChange, involved: &Involved) -> Option<BlockPos> {
    entities.find(change.actor?).filter(|&actor| involved.author.is_none() && entities.body(actor).is_player())?;
    single_beside(worlds, change.world, change.position, change.block)
}

/// Returns a half of a double chest as a chest of its own, and any other block as it is.
pub fn single(block: BlockState) -> BlockState {
    if is_chest(block) { block.with_property("type", "single").unwrap_or(block) } else { block }
}

/// Joins the half that a player has just placed to the chest beside it. If that has gone, the half becomes single.
pub(crate) fn join(worlds: &mut Worlds, world: WorldId, position: BlockPos) {
    let block = worlds.block_at(world, position);
    let Some((other, half)) = other_chest_half(block, position) else { return };
    let joined = half.property("type").filter(|_| single_beside(worlds, world, position, block).is_some());
    // Both blocks have just been read, so their land is open.
    let _ = match joined.and_then(|side| worlds.block_at(world, other).with_property("type", side).ok()) {
        Some(half) => worlds.set_block(world, other, half),
        None => worlds.set_block(world, position, single(block)),
    };
}

/// Returns a half as a chest of its own, if its other half belongs on one of the changed sides and has gone.
pub(crate) fn parted(blocks: &Blocks, position: BlockPos, block: BlockState, changed_sides: &[Face]) -> BlockState {
    let has_gone = |(other, half): (BlockPos, BlockState)| {
        changed_sides.iter().any(|side| side.neighbour(position) == other)
            && !blocks.is_closed(other.chunk())
            && !is_like_half(blocks.get(other), half)
    };
    if other_chest_half(block, position).is_some_and(has_gone) { single(block) } else { block }
}

fn single_beside(worlds: &Worlds, world: WorldId, position: BlockPos, half: BlockState) -> Option<BlockPos> {
    let (other, _) = other_chest_half(half, position)?;
    is_like_half(worlds.block_at(world, other), single(half)).then_some(other)
}
