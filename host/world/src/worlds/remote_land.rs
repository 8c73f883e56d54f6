//! The land of generated worlds that nobody is near.

use mortar_data::{BlockPos, ChunkPos, WorldId};

use crate::Universe;

const NEAR_CHUNKS: i32 = 8;

/// Says whether a chunk is in a generated world, and more than eight chunks from its spawn and from every player.
///
/// Such land is seldom in memory and is slow to make, so bodies stand still there and plugins pay more to use it.
pub fn is_remote(universe: &Universe, id: WorldId, pos: ChunkPos) -> bool {
    let Some(world) = universe.worlds.by_id.get(&id).filter(|world| world.info.source.generation().is_some()) else {
        return false;
    };
    let players = universe.players.online().map(|player| universe.entities.body(player));
    let mut centres = players.filter(|body| body.world == id).map(|body| body.position).chain([world.info.spawn]);
    let is_near = |centre: ChunkPos| (centre.x - pos.x).abs().max((centre.z - pos.z).abs()) <= NEAR_CHUNKS;
    !centres.any(|centre| is_near(BlockPos::containing(centre).chunk()))
}
