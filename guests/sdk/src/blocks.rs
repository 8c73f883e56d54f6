//! Reading and changing blocks.

pub use crate::bindings::mortar::plugin::blocks::*;

/// This is the one block whose number is the same in every version of the game.
pub const AIR: BlockState = 0;

/// Says whether entities collide with any part of a block.
pub fn is_solid(block: BlockState) -> bool {
    block != AIR && info(block).is_ok_and(|info| info.solid)
}

/// Says whether the server cannot read the land there just now. It may open again.
pub fn is_closed(world: WorldId, position: BlockPos) -> bool {
    matches!(get_block(world, position), Err(Error::Denied(_)))
}

/// Does as [`set_blocks`] does, for a box from `low` to `high` that holds only air so far. Its empty top layers are
/// left unwritten, so they take no memory or disk.
pub fn paste(world: WorldId, low: BlockPos, high: BlockPos, states: &[BlockState]) -> Result<(), Error> {
    let layer = (low.x.abs_diff(high.x) as usize + 1).saturating_mul(low.z.abs_diff(high.z) as usize + 1);
    let has_blocks = |states: &[BlockState]| states.iter().fold(AIR, |all, state| all | state) != AIR;
    let Some(top) = states.chunks(layer).rposition(has_blocks) else { return Ok(()) };
    let filled = &states[..states.len().min((top + 1) * layer)];
    set_blocks(world, low, BlockPos { y: low.y + top as i32, ..high }, filled)
}
