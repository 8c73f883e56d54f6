//! The blocks that chance picks near players, for plugins that make things grow.
//!
//! The game picks 3 blocks of each section in every tick. Here a chunk has its turn in one tick of 16, and then gives 48.

use std::collections::BTreeSet;

use mortar_data::{Block, BlockPos, BlockState, ChunkPos, Result, SECTION_VOLUME, WorldId, block_in, mix};
use mortar_world::Universe;

use super::{chance_at, updates::chunks_of_players};

const CHUNKS_AROUND_PLAYER: i32 = 4;
const TICKS_BETWEEN_TURNS: u64 = 16;
const PICKS_PER_TURN: usize = 48;

/// Lists the chunks near a world's players whose turn it is in this tick. It reads none of them.
pub fn chunks_in_turn(universe: &Universe, world: WorldId) -> BTreeSet<ChunkPos> {
    // In each square of 4 x 4 chunks, one has its turn.
    let turn = (universe.clock.tick % TICKS_BETWEEN_TURNS) as i32;
    let around = |centre: i32, remainder: i32| {
        (centre - CHUNKS_AROUND_PLAYER..=centre + CHUNKS_AROUND_PLAYER).filter(move |at| at & 3 == remainder)
    };
    let square = |centre: ChunkPos| {
        around(centre.x, turn % 4).flat_map(move |x| around(centre.z, turn / 4).map(move |z| ChunkPos::new(x, z)))
    };
    chunks_of_players(universe, world).into_iter().flat_map(square).collect()
}

/// Returns the blocks of some kinds that chance picks in a chunk whose turn it is. Closed land has none.
pub fn pick(
    universe: &Universe,
    world: WorldId,
    chunk: ChunkPos,
    kinds: &BTreeSet<Block>,
    seed: u64,
) -> Result<Vec<(BlockPos, BlockState)>> {
    let blocks = universe.worlds.blocks(world)?;
    let (is_wanted, mut picked) = (|block: BlockState| kinds.contains(&block.block()), Vec::new());
    let sections = blocks.chunk(chunk).sections.iter().enumerate().filter(|_| !blocks.is_closed(chunk));
    for (number, section) in sections.filter(|(_, section)| section.may_hold(is_wanted)) {
        let bits = chance_at(mix(seed ^ u64::from(world.0)) ^ universe.clock.tick, block_in(chunk, number, 0));
        // An odd stride comes to no block twice.
        let [first, stride] = [bits, bits >> 32 | 1].map(|bits| bits as usize % SECTION_VOLUME);
        let indices = (0..PICKS_PER_TURN).map(|pick| (first + pick * stride) % SECTION_VOLUME);
        let found = indices.map(|index| (block_in(chunk, number, index), section.get(index)));
        picked.extend(found.filter(|&(_, block)| is_wanted(block)));
    }
    Ok(picked)
}
