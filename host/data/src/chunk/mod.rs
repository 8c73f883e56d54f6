//! A chunk as a plain value: blocks, biomes and block entities, and the light that follows from them.

mod biomes;
mod block_entity;
mod kept;
mod light;
mod memory;
mod palette;
mod section;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use biomes::{Biomes, CHUNK_CELLS, SECTION_CELLS, SectionBiomes};
pub use block_entity::{BlockEntities, BlockEntity, DyeColour, KeptTags, Sign, SignText};
pub use light::{ChunkLight, LIGHT_SECTIONS, Light, LightSection, MAX_LIGHT};
pub use memory::ChunkMemory;
pub use palette::index_states;
pub use section::{SECTION_VOLUME, Section};

use crate::{Biome, BlockBox, BlockPos, BlockState, ChunkPos, Dimension, MAX_Y, MIN_Y};

/// The number of sections in a chunk.
pub const SECTION_COUNT: usize = (MAX_Y + 1 - MIN_Y) as usize / 16;
/// From this many blocks of a section on, it is quicker to unpack and repack it than to write each block.
const LEAST_BLOCKS_REPACKED: usize = 1_024;

/// A 16 x 16 column of the world's full height. A clone shares each part until that part is written.
///
/// A chunk does not know where it is, so only the low four bits of a position's x and z count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chunk {
    /// The blocks, bottom first.
    pub sections: [Section; SECTION_COUNT],
    /// The biomes, if a map gave any. Without them, all of the chunk has the usual biome of its world's dimension.
    pub biomes: Option<Arc<Biomes>>,
    /// What the blocks hold. Writing a block does not touch these; the world's store keeps the two in step.
    pub block_entities: BlockEntities,
}

impl Chunk {
    /// Makes a chunk of blocks alone.
    pub fn of_sections(sections: [Section; SECTION_COUNT]) -> Self {
        Self { sections, ..Self::default() }
    }

    /// Returns a block. Above and below the world is air.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> BlockState {
        self.sections.get(section_index(pos.y)).map_or(BlockState::AIR, |section| section.get(index_in_section(pos)))
    }

    /// Returns the blocks at one height in four columns, which is quicker than asking for each.
    #[inline]
    pub fn corners(&self, y: i32, [x0, x1]: [i32; 2], [z0, z1]: [i32; 2]) -> [BlockState; 4] {
        let at = |x, z| index_in_section(BlockPos::new(x, y, z));
        match self.sections.get(section_index(y)) {
            Some(Section::Uniform(state)) => [*state; 4],
            Some(section) => section.get_each([at(x0, z0), at(x1, z0), at(x0, z1), at(x1, z1)]),
            None => [BlockState::AIR; 4],
        }
    }

    /// Sets a block, and returns what was there. Above and below the world nothing changes.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: BlockState) -> BlockState {
        let section = self.sections.get_mut(section_index(pos.y));
        section.map_or(BlockState::AIR, |section| section.set(index_in_section(pos), state))
    }

    /// Sets each block of a box that lies in this chunk, in the order of [`BlockBox::positions`].
    /// `on_change` is given the position, the old state and the new one of each block that changes.
    pub fn set_box(
        &mut self,
        part: BlockBox,
        mut state_at: impl FnMut(BlockPos) -> BlockState,
        mut on_change: impl FnMut(BlockPos, BlockState, BlockState),
    ) {
        let (min, max) = (part.min(), part.max());
        for index in section_index(min.y)..section_index(max.y) + 1 {
            let Some(section) = self.sections.get_mut(index) else { return };
            let bottom = MIN_Y + 16 * index as i32;
            let ys = min.y.max(bottom)..max.y.min(bottom + 15) + 1;
            let volume = ys.len() * ((max.z - min.z + 1) * (max.x - min.x + 1)) as usize;
            let mut unpacked = (volume >= LEAST_BLOCKS_REPACKED).then(|| Box::new(section.states()));
            let mut is_changed = false;
            for y in ys {
                for z in min.z..max.z + 1 {
                    for pos in (min.x..max.x + 1).map(|x| BlockPos::new(x, y, z)) {
                        let new = state_at(pos);
                        let old = match &mut unpacked {
                            Some(states) => std::mem::replace(&mut states[index_in_section(pos)], new),
                            None => section.set(index_in_section(pos), new),
                        };
                        if old != new {
                            is_changed = true;
                            on_change(pos, old, new);
                        }
                    }
                }
            }
            if let Some(states) = unpacked.filter(|_| is_changed) {
                *section = Section::from_states(*states);
            }
        }
    }

    /// Returns the biome at a block, in a world of the given dimension.
    pub fn biome(&self, pos: BlockPos, dimension: Dimension) -> Biome {
        self.biomes.as_ref().map_or(Biome::usual_in(dimension), |biomes| biomes.get(pos))
    }

    /// Returns the y of the highest block of a column that is not air.
    pub fn top(&self, x: i32, z: i32) -> Option<i32> {
        self.top_below(x, z, MAX_Y)
    }

    /// Returns the y of the highest block of a column that is not air and not above `most_y`.
    pub fn top_below(&self, x: i32, z: i32, most_y: i32) -> Option<i32> {
        let bottoms = (0..SECTION_COUNT as i32).map(|index| MIN_Y + 16 * index);
        (self.sections.iter().zip(bottoms).rev())
            .filter(|(section, _)| !matches!(section, Section::Uniform(state) if state.is_air()))
            .flat_map(|(_, bottom)| (bottom..=most_y.min(bottom + 15)).rev())
            .find(|&y| !self.get(BlockPos::new(x, y, z)).is_air())
    }

    /// Counts the blocks that are not air.
    pub fn non_air_count(&self) -> u64 {
        self.sections.iter().map(Section::non_air_count).sum::<usize>() as u64
    }
}

/// Returns the position of the block at an index of a section of a chunk.
#[inline]
pub fn block_in(chunk: ChunkPos, section: usize, index: usize) -> BlockPos {
    let (section, index) = (section as i32, index as i32);
    BlockPos::new(chunk.x * 16 + index % 16, MIN_Y + section * 16 + index / 256, chunk.z * 16 + index / 16 % 16)
}

#[inline]
fn section_index(y: i32) -> usize {
    (y.wrapping_sub(MIN_Y) as u32 >> 4) as usize
}

#[inline]
fn index_in_section(pos: BlockPos) -> usize {
    ((pos.y & 15) << 8 | (pos.z & 15) << 4 | (pos.x & 15)) as usize
}
