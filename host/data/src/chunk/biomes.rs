//! A chunk's biomes: one for each cell of 4 x 4 x 4 blocks.

use std::sync::Arc;

use super::{SECTION_COUNT, section_index};
use crate::{Biome, BlockPos, MAX_Y, MIN_Y};

/// The number of biome cells in a section.
pub const SECTION_CELLS: usize = 4 * 4 * 4;
/// The number of biome cells in a chunk.
pub const CHUNK_CELLS: usize = SECTION_COUNT * SECTION_CELLS;

/// The biome of each cell of 4 x 4 x 4 blocks in a chunk. Cells run x fastest, then z, then y from the bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct Biomes {
    pub(super) sections: [SectionBiomes; SECTION_COUNT],
}

/// The biomes of one section.
#[derive(Clone, Debug, PartialEq)]
pub enum SectionBiomes {
    /// Every cell has the same biome.
    Uniform(Biome),
    /// The cells differ.
    Mixed(Arc<[Biome; SECTION_CELLS]>),
}

impl Biomes {
    /// Makes the smallest form that holds these cells.
    pub fn from_cells(cells: &[Biome; CHUNK_CELLS]) -> Self {
        let (by_section, _) = cells.as_chunks::<SECTION_CELLS>();
        let mut below = SectionBiomes::Uniform(cells[0]);
        let sections = std::array::from_fn(|section| {
            let cells = &by_section[section];
            if cells.iter().all(|&biome| biome == cells[0]) {
                below = SectionBiomes::Uniform(cells[0]);
            // On most land a column has one biome from bottom to top, so sections can share their cells.
            } else if !matches!(&below, SectionBiomes::Mixed(known) if **known == *cells) {
                below = SectionBiomes::Mixed(Arc::new(*cells));
            }
            below.clone()
        });
        Self { sections }
    }

    /// Does the reverse of [`runs`](Self::runs). Returns `None` unless the runs cover exactly a chunk.
    pub fn from_runs(runs: Vec<(Biome, u16)>) -> Option<Self> {
        let cells = runs.into_iter().flat_map(|(biome, length)| std::iter::repeat_n(biome, length.into()));
        let cells: Vec<Biome> = cells.take(CHUNK_CELLS + 1).collect();
        cells.as_slice().try_into().map(Self::from_cells).ok()
    }

    /// Returns the sections, bottom first.
    pub fn sections(&self) -> &[SectionBiomes; SECTION_COUNT] {
        &self.sections
    }

    /// Returns the biome at a block. Above and below the world it is that of the nearest cell.
    pub fn get(&self, pos: BlockPos) -> Biome {
        let y = pos.y.clamp(MIN_Y, MAX_Y);
        let cell = (y >> 2 & 3) << 4 | (pos.z >> 2 & 3) << 2 | (pos.x >> 2 & 3);
        self.sections[section_index(y)].get(cell as usize)
    }

    /// Lists every cell, as pairs of a biome and how many cells in a row have it.
    pub fn runs(&self) -> Vec<(Biome, u16)> {
        let cells: Vec<Biome> =
            self.sections.iter().flat_map(|section| (0..SECTION_CELLS).map(|cell| section.get(cell))).collect();
        cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u16)).collect()
    }
}

impl SectionBiomes {
    fn get(&self, cell: usize) -> Biome {
        match self {
            Self::Uniform(biome) => *biome,
            Self::Mixed(cells) => cells[cell],
        }
    }
}
