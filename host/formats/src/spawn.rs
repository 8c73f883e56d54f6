//! Chooses where players arrive.

use std::sync::Arc;

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Chunk, ChunkPos, MAX_Y, MIN_Y};

/// Bounds the search in a world that is all ocean or void.
const MAX_CHUNKS_SEARCHED: usize = 1024;
const NETHER_ROOF_Y: i32 = 127;

/// The place on the ground nearest to the column `centre`. Without any ground, the top of the nearest block.
pub(crate) fn find_spawn<E>(
    centre: BlockPos,
    mut candidates: Vec<ChunkPos>,
    mut chunk_at: impl FnMut(ChunkPos) -> Result<Option<Arc<Chunk>>, E>,
) -> Result<Option<BlockPos>, E> {
    candidates.sort_by_key(|&pos| squared_distance_to_chunk(centre, pos));
    let distance = |pos: &BlockPos| squared_distance(centre, pos.x, pos.z);
    let mut on_ground: Option<BlockPos> = None;
    let mut on_anything = None;
    for pos in candidates.into_iter().take(MAX_CHUNKS_SEARCHED) {
        if on_ground.is_some_and(|best| distance(&best) <= squared_distance_to_chunk(centre, pos)) {
            break;
        }
        let Some(chunk) = chunk_at(pos)? else { continue };
        for (x, z) in (0..256).map(|column| (pos.x * 16 + column % 16, pos.z * 16 + column / 16)) {
            let Some(top) = chunk.top(x, z).map(|y| BlockPos::new(x, y, z)) else { continue };
            on_ground = on_ground.into_iter().chain(feet_on_ground(&chunk, top)).min_by_key(distance);
            on_anything = on_anything.into_iter().chain([above(top)]).min_by_key(distance);
        }
    }
    Ok(on_ground.or(on_anything).map(|feet| BlockPos { y: feet.y.min(MAX_Y), ..feet }))
}

/// The lowest place from `feet` up with room for a player.
pub(crate) fn raise_out_of_blocks(chunk: &Chunk, feet: BlockPos) -> BlockPos {
    let is_clear = |pos| chunk.get(pos).standing_height().is_none();
    let mut places = (feet.y..=MAX_Y).map(|y| BlockPos { y, ..feet });
    places.find(|&feet| is_clear(feet) && is_clear(above(feet))).unwrap_or(BlockPos { y: MAX_Y, ..feet })
}

pub(crate) fn squared_distance_to_chunk(centre: BlockPos, chunk: ChunkPos) -> i64 {
    let nearest = |axis: i32, chunk_axis: i32| axis.clamp(chunk_axis * 16, chunk_axis * 16 + 15);
    squared_distance(centre, nearest(centre.x, chunk.x), nearest(centre.z, chunk.z))
}

/// Looks down a column from its `top` block, through tree tops, barriers and the Nether's roof.
fn feet_on_ground(chunk: &Chunk, top: BlockPos) -> Option<BlockPos> {
    let is_roof = chunk.get(BlockPos { y: NETHER_ROOF_Y, ..top }) == BlockState::BEDROCK && top.y <= NETHER_ROOF_Y + 1;
    let (start_y, mut headroom) = if is_roof { (NETHER_ROOF_Y, 0) } else { (top.y, 2) };
    for pos in (MIN_Y..=start_y).rev().map(|y| BlockPos { y, ..top }) {
        let state = chunk.get(pos);
        if state.is_wet() {
            return None;
        }
        if state.standing_height().is_none() {
            headroom += 1;
        } else if state.has_tag(BlockTag::LEAVES) || state.block() == Block::BARRIER {
            headroom = 0;
        } else if headroom >= 2 {
            return Some(above(pos));
        } else if is_roof {
            headroom = 0;
        } else {
            // Further down would be a cave.
            return None;
        }
    }
    None
}

fn above(pos: BlockPos) -> BlockPos {
    BlockPos { y: pos.y + 1, ..pos }
}

fn squared_distance(centre: BlockPos, x: i32, z: i32) -> i64 {
    (i64::from(x) - i64::from(centre.x)).pow(2) + (i64::from(z) - i64::from(centre.z)).pow(2)
}
