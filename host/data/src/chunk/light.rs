//! The light levels of a chunk, as plain values. `mortar-world` works them out.

use super::{SECTION_COUNT, SECTION_VOLUME, index_in_section};
use crate::{BlockPos, MIN_Y};

/// The brightest level of light.
pub const MAX_LIGHT: u8 = 15;
/// The number of sections that have light: a chunk's own, one below the world and one above.
pub const LIGHT_SECTIONS: usize = SECTION_COUNT + 2;

/// The light at one block, each kind from 0 to 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// How much of the sky's light gets here, whatever the time of day.
    pub sky: u8,
    /// How much light from torches, lava and the like gets here.
    pub block: u8,
}

/// The light of a chunk, in sections from the one below the world to the one above.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkLight {
    /// The light from the sky, as if the world had one.
    pub sky: [LightSection; LIGHT_SECTIONS],
    /// The light from blocks.
    pub block: [LightSection; LIGHT_SECTIONS],
}

impl ChunkLight {
    /// Returns the light at a block. Only the low four bits of x and z count.
    pub fn get(&self, pos: BlockPos) -> Light {
        let Ok(section) = usize::try_from((pos.y >> 4) - (MIN_Y >> 4) + 1) else { return Light { sky: 0, block: 0 } };
        let level = |sections: &[LightSection]| Some(sections.get(section)?.get(index_in_section(pos)));
        Light { sky: level(&self.sky).unwrap_or(MAX_LIGHT), block: level(&self.block).unwrap_or(0) }
    }
}

/// One kind of light in one section.
#[derive(Clone, Debug, PartialEq)]
pub enum LightSection {
    /// Every block has this level.
    Uniform(u8),
    /// Each byte has two levels, the first in its low bits, in the order of a section's blocks.
    Mixed(Box<[u8; SECTION_VOLUME / 2]>),
}

impl LightSection {
    /// Makes the smallest form that holds these levels.
    pub fn from_levels(levels: &[u8; SECTION_VOLUME]) -> Self {
        // A fold has no early exit, so it vectorises.
        if levels.iter().fold(0, |differences, level| differences | level ^ levels[0]) == 0 {
            return Self::Uniform(levels[0]);
        }
        Self::Mixed(Box::new(std::array::from_fn(|pair| levels[2 * pair] | levels[2 * pair + 1] << 4)))
    }

    fn get(&self, index: usize) -> u8 {
        match self {
            Self::Uniform(level) => *level,
            Self::Mixed(pairs) => pairs[index / 2] >> (index % 2 * 4) & MAX_LIGHT,
        }
    }
}

impl Default for LightSection {
    fn default() -> Self {
        Self::Uniform(0)
    }
}
