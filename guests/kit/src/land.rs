//! Copying blocks between worlds, and land that the server cannot read.

use mortar_sdk::{Error, prelude::*};

const AIR: BlockState = 0;

/// Says whether the server cannot read the land there just now. It may open again.
pub fn is_closed(world: WorldId, position: BlockPos) -> bool {
    matches!(blocks::get_block(world, position), Err(Error::Denied(_)))
}

/// Sets a box that holds only air so far. Its empty top layers are left unwritten, so they take no memory or disk.
pub fn paste(world: WorldId, low: BlockPos, high: BlockPos, states: &[BlockState]) -> Result<(), Error> {
    let layer = ((high.x - low.x + 1) * (high.z - low.z + 1)) as usize;
    let has_blocks = |states: &[BlockState]| states.iter().fold(AIR, |all, state| all | state) != AIR;
    let Some(top) = states.chunks(layer).rposition(has_blocks) else { return Ok(()) };
    blocks::set_blocks(world, low, BlockPos { y: low.y + top as i32, ..high }, &states[..(top + 1) * layer])
}
