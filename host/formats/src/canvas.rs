//! Collects the blocks of a schematic or structure into chunks.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc};

use mortar_data::{BlockPos, BlockState, ChunkPos, MIN_Y};
use mortar_world::{
    Chunk, FixedTerrain,
    blocks::{SECTION_VOLUME, Section},
};

use crate::{extent::Extent, spawn::find_spawn};

const SECTIONS_BELOW_ZERO: usize = -MIN_Y as usize / 16;

/// Starts as air.
pub(crate) struct Canvas {
    extent: Extent,
    /// y fastest, then z, then x.
    sections: Vec<Option<Box<[BlockState; SECTION_VOLUME]>>>,
}

impl Canvas {
    pub fn new(extent: Extent) -> Self {
        Self { extent, sections: vec![None; extent.size_in_sections().iter().product()] }
    }

    /// Does nothing outside the extent.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: BlockState) {
        if !self.extent.contains(pos) {
            return;
        }
        let [_, height, length] = self.extent.size_in_sections();
        let [x, y, z] = [pos.x, pos.y, pos.z].map(|axis| axis as usize);
        let section = &mut self.sections[(x / 16 * length + z / 16) * height + y / 16];
        if section.is_some() || state != BlockState::AIR {
            let states = section.get_or_insert_with(|| Box::new([BlockState::AIR; SECTION_VOLUME]));
            states[(y % 16) << 8 | (z % 16) << 4 | (x % 16)] = state;
        }
    }

    pub fn into_terrain(mut self, fingerprint: u64) -> FixedTerrain {
        let [_, height, length] = self.extent.size_in_sections();
        let mut chunks = BTreeMap::new();
        for (index, column) in self.sections.chunks_mut(height).enumerate() {
            if column.iter().all(Option::is_none) {
                continue;
            }
            let mut chunk = Chunk::default();
            for (section, states) in chunk.sections.iter_mut().skip(SECTIONS_BELOW_ZERO).zip(column) {
                *section = states.take().map(|states| Section::from_states(*states)).unwrap_or_default();
            }
            chunks.insert(ChunkPos::new((index / length) as i32, (index % length) as i32), Arc::new(chunk));
        }

        let [width, _, length] = self.extent.size();
        let centre = BlockPos::new(width / 2, 0, length / 2);
        let chunk_at = |pos| Ok::<_, Infallible>(chunks.get(&pos).cloned());
        let Ok(spawn) = find_spawn(centre, chunks.keys().copied().collect(), chunk_at);
        FixedTerrain { chunks, fingerprint, spawn: spawn.unwrap_or(centre) }
    }
}
