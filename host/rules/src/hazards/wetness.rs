//! Where there is water or rain.

use mortar_data::{Biome, Block, BlockPos, BlockState, DVec3, Dimension, Face, Weather};
use mortar_world::{Blocks, Body, World};

use crate::footing::is_sea_plant;

/// It is too dry or too cold for rain in these.
#[rustfmt::skip]
const WITHOUT_RAIN: [Biome; 17] = [
    Biome::BADLANDS, Biome::DESERT, Biome::ERODED_BADLANDS, Biome::FROZEN_OCEAN, Biome::FROZEN_PEAKS, Biome::FROZEN_RIVER,
    Biome::GROVE, Biome::ICE_SPIKES, Biome::JAGGED_PEAKS, Biome::SAVANNA, Biome::SAVANNA_PLATEAU, Biome::SNOWY_BEACH,
    Biome::SNOWY_PLAINS, Biome::SNOWY_SLOPES, Biome::SNOWY_TAIGA, Biome::WINDSWEPT_SAVANNA, Biome::WOODED_BADLANDS,
];

/// Whether water or rain puts out a body's fire.
pub(crate) fn is_doused(world: &World, body: &Body) -> bool {
    let (blocks, feet) = (&world.blocks, BlockPos::containing(body.position));
    let is_rained_on = world.info.weather != Weather::Clear
        && world.info.dimension == Dimension::Overworld
        && !WITHOUT_RAIN.contains(&blocks.chunk(feet.chunk()).biome(feet, Dimension::Overworld))
        && blocks.top(feet.x, feet.z).is_none_or(|top| f64::from(top) < body.position.y + body.size().1);
    is_rained_on || holds_water(blocks.get(feet))
}

/// Whether a point is under the surface of water.
pub(super) fn is_in_water(blocks: &Blocks, point: DVec3) -> bool {
    let pos = BlockPos::containing(point);
    holds_water(blocks.get(pos)) && point.y < surface_of(blocks, pos)
}

/// Returns the y up to which the fluid in a block reaches. A source is eight ninths full, and each level one less.
pub(super) fn surface_of(blocks: &Blocks, pos: BlockPos) -> f64 {
    let (block, above) = (blocks.get(pos), blocks.get(Face::Up.neighbour(pos)));
    let is_covered = if block.block() == Block::LAVA { above.block() == Block::LAVA } else { holds_water(above) };
    let level = block.property("level").filter(|_| block.is_fluid()).and_then(|level| level.parse::<u8>().ok());
    let ninths = if is_covered { 9 } else { 8 - level.filter(|&level| level < 8).unwrap_or(0) };
    f64::from(pos.y) + f64::from(ninths) / 9.0
}

fn holds_water(block: BlockState) -> bool {
    !block.is_air()
        && ((block.is_wet() && block.block() != Block::LAVA)
            || is_sea_plant(block)
            || block.block() == Block::BUBBLE_COLUMN)
}
