//! Where the block in a player's hand goes, and how it fits in there: merged, held by a wall, or waterlogged.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Face};
use mortar_world::{BlockHit, Blocks};

use super::{fluids, shapes::with, support::is_supported};
use crate::placing::oriented;

/// Returns the place and the state of a block that a player with this yaw puts against another.
pub(crate) fn fit(blocks: &Blocks, held: BlockState, hit: BlockHit, yaw: f32) -> (BlockPos, BlockState) {
    let clicked = blocks.get(hit.position);
    let takes_its_place = if clicked.block() == held.block() {
        is_open_towards(clicked, hit) && grown(clicked).is_some()
    } else {
        clicked.has_tag(BlockTag::REPLACEABLE) && !is_grown(clicked)
    };
    let position = if takes_its_place { hit.position } else { hit.face.neighbour(hit.position) };
    let there = blocks.get(position);
    if let Some(merged) = grown(there).filter(|_| there.block() == held.block()) {
        return (position, merged);
    }
    let against = |face: Face| {
        let block = oriented(held, BlockHit { face, ..hit }, yaw);
        if face == Face::Down && block.has_tag(BlockTag::LANTERNS) { with(block, "hanging", "true") } else { block }
    };
    // A torch that cannot hang where it was aimed takes the floor or another wall.
    let faces = [hit.face, Face::Up, Face::North, Face::South, Face::West, Face::East, Face::Down];
    let block = faces.into_iter().map(against).find(|&block| is_supported(blocks, position, block));
    let block = block.unwrap_or_else(|| against(hit.face));
    (position, fluids::waterlogged(block).filter(|_| there == Block::WATER.default_state()).unwrap_or(block))
}

/// Says whether a player can put a block at a place for one item: it has room or merges, and it is supported.
pub(crate) fn fits(blocks: &Blocks, position: BlockPos, block: BlockState) -> bool {
    let there = blocks.get(position);
    let has_room = if is_grown(block) { grown(there) == Some(block) } else { there.has_tag(BlockTag::REPLACEABLE) };
    has_room && is_supported(blocks, position, block)
}

/// Returns how many items have gone into a block.
pub(crate) fn pieces_in(block: BlockState) -> u8 {
    match counter_of(block) {
        Some(name) => block.property(name).and_then(|count| count.parse().ok()).unwrap_or(1),
        None => 1 + u8::from(block.property("type") == Some("double")),
    }
}

fn is_grown(block: BlockState) -> bool {
    pieces_in(block) > 1
}

/// Returns what a slab, a layer of snow or a candle becomes with one more of its kind.
fn grown(block: BlockState) -> Option<BlockState> {
    if block.has_tag(BlockTag::SLABS) {
        return (!is_grown(block)).then(|| with(with(block, "type", "double"), "waterlogged", "false"));
    }
    block.with_property(counter_of(block)?, &(pieces_in(block) + 1).to_string()).ok()
}

fn counter_of(block: BlockState) -> Option<&'static str> {
    match block.block() {
        Block::SNOW => Some("layers"),
        _ => block.has_tag(BlockTag::CANDLES).then_some("candles"),
    }
}

/// Says whether a click is on the side of a block where it grows. A slab grows only into its empty half.
fn is_open_towards(block: BlockState, hit: BlockHit) -> bool {
    let is_from_above = hit.face == Face::Up || (hit.face != Face::Down && hit.is_upper_half);
    !block.has_tag(BlockTag::SLABS) || is_from_above == (block.property("type") == Some("bottom"))
}
