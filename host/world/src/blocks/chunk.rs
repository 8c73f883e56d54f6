use std::sync::Arc;

use mortar_data::{BlockPos, BlockState, MAX_Y, MIN_Y};
pub const SECTION_VOLUME: usize = 16 * 16 * 16;
pub const SECTION_COUNT: usize = (MAX_Y + 1 - MIN_Y) as usize / 16;

/// A 16 x 16 column of the world's full height. A clone shares its sections until one is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chunk {
    /// Bottom first.
    pub sections: [Section; SECTION_COUNT],
}

impl Chunk {
    /// Only the low four bits of x and z count. Above and below the world is air.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> BlockState {
        match self.sections.get(section_index(pos.y)) {
            Some(Section::Uniform(state)) => *state,
            Some(Section::Mixed(states)) => states[index_in_section(pos)],
            None => BlockState::AIR,
        }
    }

    /// The blocks at one height in four columns, which is quicker than asking for each.
    #[inline]
    pub(crate) fn corners(&self, y: i32, [x0, x1]: [i32; 2], [z0, z1]: [i32; 2]) -> [BlockState; 4] {
        match self.sections.get(section_index(y)) {
            Some(Section::Uniform(state)) => [*state; 4],
            Some(Section::Mixed(states)) => {
                let at = |x, z| states[index_in_section(BlockPos::new(x, y, z))];
                [at(x0, z0), at(x1, z0), at(x0, z1), at(x1, z1)]
            }
            None => [BlockState::AIR; 4],
        }
    }

    /// Returns what was there. Above and below the world nothing changes.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: BlockState) -> BlockState {
        let old = self.get(pos);
        if old != state
            && let Some(section) = self.sections.get_mut(section_index(pos.y))
        {
            if let Section::Uniform(filler) = *section {
                *section = Section::Mixed(Arc::new([filler; SECTION_VOLUME]));
            }
            if let Section::Mixed(states) = section {
                Arc::make_mut(states)[index_in_section(pos)] = state;
            }
        }
        old
    }

    /// The y of the highest block of a column that is not air.
    pub fn top(&self, x: i32, z: i32) -> Option<i32> {
        self.top_below(x, z, MAX_Y)
    }

    /// The same, of the blocks up to `most_y`.
    pub fn top_below(&self, x: i32, z: i32, most_y: i32) -> Option<i32> {
        let bottoms = (0..SECTION_COUNT as i32).map(|index| MIN_Y + 16 * index);
        (self.sections.iter().zip(bottoms).rev())
            .filter(|(section, _)| !matches!(section, Section::Uniform(state) if state.is_air()))
            .flat_map(|(_, bottom)| (bottom..=most_y.min(bottom + 15)).rev())
            .find(|&y| !self.get(BlockPos::new(x, y, z)).is_air())
    }

    pub fn non_air_count(&self) -> u64 {
        let count = |section: &Section| match section {
            Section::Uniform(state) => usize::from(!state.is_air()) * SECTION_VOLUME,
            Section::Mixed(states) => states.iter().filter(|state| !state.is_air()).count(),
        };
        self.sections.iter().map(count).sum::<usize>() as u64
    }
}

#[inline]
fn section_index(y: i32) -> usize {
    (y.wrapping_sub(MIN_Y) as u32 >> 4) as usize
}

#[inline]
fn index_in_section(pos: BlockPos) -> usize {
    ((pos.y & 15) << 8 | (pos.z & 15) << 4 | (pos.x & 15)) as usize
}

/// A 16 x 16 x 16 cube of blocks.
#[derive(Clone, Debug, PartialEq)]
pub enum Section {
    Uniform(BlockState),
    /// x fastest, then z, then y, as in Minecraft's files and packets.
    Mixed(Arc<[BlockState; SECTION_VOLUME]>),
}

impl Section {
    /// The smallest form that holds these blocks.
    pub fn from_states(states: [BlockState; SECTION_VOLUME]) -> Self {
        if states.iter().all(|&state| state == states[0]) {
            Self::Uniform(states[0])
        } else {
            Self::Mixed(Arc::new(states))
        }
    }
}

impl Default for Section {
    fn default() -> Self {
        Self::Uniform(BlockState::AIR)
    }
}
