//! Checking what a generator gives, and turning it into a chunk.

use std::sync::Arc;

use mortar_data::{Biome, Biomes, BlockState, Chunk, SECTION_COUNT, SECTION_VOLUME, Section};

use super::generator::{RawChunk, RawPalette};

const MOST_BLOCKS: usize = 4_096;
const MOST_BIOMES: usize = 256;
/// A chunk has a biome for each column of 4 x 4 blocks.
const BIOME_COLUMNS: usize = 16;

/// What the numbers in a generator's chunks stand for.
pub(super) struct Palette {
    blocks: Vec<BlockState>,
    biomes: Vec<Biome>,
}

impl Palette {
    /// Looks up names that are as `data_version` of the game has them.
    pub fn new(RawPalette { blocks, biomes }: &RawPalette, data_version: i32) -> Result<Self, String> {
        if blocks.len() > MOST_BLOCKS || biomes.len() > MOST_BIOMES {
            return Err(format!("its palette has more than {MOST_BLOCKS} blocks or {MOST_BIOMES} biomes"));
        }
        let blocks = blocks.iter().map(|name| BlockState::parse_at(name, data_version)).collect::<Result<_, _>>();
        let biomes = biomes.iter().map(|name| Biome::parse_at(name, data_version)).collect::<Result<_, _>>();
        let unknown = |cause| format!("in its palette: {cause}");
        Ok(Self { blocks: blocks.map_err(unknown)?, biomes: biomes.map_err(unknown)? })
    }

    pub fn chunk(&self, RawChunk { sections, biomes }: &RawChunk) -> Result<Chunk, String> {
        if sections.len() > SECTION_COUNT {
            return Err(format!("it gave {} sections, and a chunk has {SECTION_COUNT}", sections.len()));
        }
        let mut chunk = Chunk { biomes: Some(Arc::new(self.biomes(biomes)?)), ..Chunk::default() };
        for (section, places) in chunk.sections.iter_mut().zip(sections) {
            *section = self.section(places)?;
        }
        Ok(chunk)
    }

    fn section(&self, places: &[u16]) -> Result<Section, String> {
        let highest = places.iter().copied().max().unwrap_or(0);
        let block = |place: u16| self.blocks.get(usize::from(place)).copied().unwrap_or_default();
        match <&[u16; SECTION_VOLUME]>::try_from(places) {
            Err(_) if places.len() != 1 => {
                Err(format!("it gave a section of {} blocks, and one has 1 or {SECTION_VOLUME}", places.len()))
            }
            _ if usize::from(highest) >= self.blocks.len() => {
                Err(format!("it gave block {highest}, and its palette has only {}", self.blocks.len()))
            }
            Ok(places) => Ok(Section::from_states(places.map(block))),
            Err(_) => Ok(Section::Uniform(block(highest))),
        }
    }

    fn biomes(&self, places: &[u8]) -> Result<Biomes, String> {
        if places.len() != BIOME_COLUMNS {
            return Err(format!("it gave {} biomes for a chunk, which has {BIOME_COLUMNS}", places.len()));
        }
        let biome = |&place: &u8| {
            let beyond = || format!("it gave biome {place}, and its palette has only {}", self.biomes.len());
            self.biomes.get(usize::from(place)).copied().ok_or_else(beyond)
        };
        let columns = places.iter().map(biome).collect::<Result<Vec<_>, _>>()?;
        Ok(Biomes::from_cells(&std::array::from_fn(|cell| columns[cell % BIOME_COLUMNS])))
    }
}
