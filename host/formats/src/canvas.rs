//! Collects the blocks, biomes and block entities of a schematic or structure into chunks.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc};

use mortar_data::{Biome, Biomes, BlockEntity, BlockPos, BlockState, Chunk, ChunkPos, MIN_Y, SECTION_VOLUME, Section};
use mortar_nbt::Compound;
use mortar_world::FixedTerrain;

use crate::{block_entities, extent::Extent, palette::BlockResolver, spawn::find_spawn};

const SECTIONS_BELOW_ZERO: usize = -MIN_Y as usize / 16;
pub(crate) const MAX_BLOCK_ENTITIES: usize = 1 << 20;

/// Starts as air.
pub(crate) struct Canvas {
    extent: Extent,
    /// y fastest, then z, then x.
    sections: Vec<Option<Box<[BlockState; SECTION_VOLUME]>>>,
    pub biomes: Option<BiomeGrid>,
    /// Each has the block that it was read for, which a later entry of a structure may replace.
    block_entities: Vec<(BlockPos, BlockState, BlockEntity)>,
}

/// Biomes in cells of 4 x 4 x 4 blocks from the origin on, x fastest, then z, then y.
pub(crate) struct BiomeGrid {
    /// In cells along x, y and z, none of them 0.
    pub size: [usize; 3],
    pub cells: Vec<Biome>,
}

impl BiomeGrid {
    /// Beyond the grid, each cell has the biome of the nearest one in it.
    fn of_chunk(&self, pos: ChunkPos) -> Biomes {
        let [width, height, length] = self.size;
        Biomes::from_cells(&std::array::from_fn(|cell| {
            let x = (pos.x as usize * 4 + cell % 4).min(width - 1);
            let z = (pos.z as usize * 4 + cell / 4 % 4).min(length - 1);
            let y = (cell / 16).saturating_sub(SECTIONS_BELOW_ZERO * 4).min(height - 1);
            self.cells[(y * length + z) * width + x]
        }))
    }
}

impl Canvas {
    pub fn new(extent: Extent) -> Self {
        Self {
            extent,
            sections: vec![None; extent.size_in_sections().iter().product()],
            biomes: None,
            block_entities: Vec::new(),
        }
    }

    /// Does nothing outside the extent.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: BlockState) {
        let Some((section, index)) = self.place_of(pos) else { return };
        let section = &mut self.sections[section];
        if section.is_some() || state != BlockState::AIR {
            let states = section.get_or_insert_with(|| Box::new([BlockState::AIR; SECTION_VOLUME]));
            states[index] = state;
        }
    }

    /// Reads what a block that is already set holds.
    pub fn read_block_entity(&mut self, pos: BlockPos, tags: Compound<'_>, file: BlockResolver<'_>) {
        if self.block_entities.len() == MAX_BLOCK_ENTITIES {
            return file.warnings.add_always("only the first 1,048,576 blocks with items, text or other data keep it");
        }
        let block = self.place_of(pos).and_then(|(section, index)| Some(self.sections[section].as_ref()?[index]));
        let block = block.unwrap_or_default();
        self.block_entities.extend(block_entities::read(tags, block, file).map(|entity| (pos, block, entity)));
    }

    /// The section and the index in it, or `None` outside the extent.
    #[inline]
    fn place_of(&self, pos: BlockPos) -> Option<(usize, usize)> {
        let [_, height, length] = self.extent.size_in_sections();
        let [x, y, z] = [pos.x, pos.y, pos.z].map(|axis| axis as usize);
        let place = || ((x / 16 * length + z / 16) * height + y / 16, (y % 16) << 8 | (z % 16) << 4 | (x % 16));
        self.extent.contains(pos).then(place)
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
        for (pos, block, entity) in self.block_entities {
            if let Some(chunk) = chunks.get_mut(&pos.chunk()).filter(|chunk| chunk.get(pos) == block) {
                Arc::make_mut(chunk).block_entities.set(pos, Some(Arc::new(entity)));
            }
        }

        let [width, _, length] = self.extent.size();
        let centre = BlockPos::new(width / 2, 0, length / 2);
        let chunk_at = |pos| Ok::<_, Infallible>(chunks.get(&pos).cloned());
        let Ok(spawn) = find_spawn(centre, chunks.keys().copied().collect(), chunk_at);
        if let Some(grid) = &self.biomes {
            let [width, _, length] = self.extent.size_in_sections().map(|side| side as i32);
            for pos in (0..width).flat_map(|x| (0..length).map(move |z| ChunkPos::new(x, z))) {
                Arc::make_mut(chunks.entry(pos).or_default()).biomes = Some(Arc::new(grid.of_chunk(pos)));
            }
        }
        FixedTerrain { chunks, fingerprint, spawn: spawn.unwrap_or(centre) }
    }
}
