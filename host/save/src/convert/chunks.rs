use mortar_data::BlockState;
use mortar_world::{
    Chunk,
    blocks::{SECTION_VOLUME, Section},
};

use super::{Persist, containers::exactly};
use crate::schema::v2;

impl Persist for Chunk {
    type Stored = v2::Chunk;

    fn store(&self) -> Self::Stored {
        let Self { sections } = self;
        v2::Chunk { sections: sections.iter().map(Section::store).collect() }
    }

    fn load(v2::Chunk { sections }: Self::Stored, data_version: i32) -> Result<Self, String> {
        Ok(Self { sections: exactly(Vec::load(sections, data_version)?, "sections")? })
    }
}

impl Persist for Section {
    type Stored = v2::Section;

    fn store(&self) -> Self::Stored {
        let (mut palette, mut runs) = (Vec::new(), Vec::new());
        let mut push = |state: BlockState, length: usize| {
            let index = palette.iter().position(|&known| known == state).unwrap_or_else(|| {
                palette.push(state);
                palette.len() - 1
            });
            runs.push((index as u16, length as u16));
        };
        match self {
            Self::Uniform(state) => push(*state, SECTION_VOLUME),
            Self::Mixed(states) => states.chunk_by(|a, b| a == b).for_each(|run| push(run[0], run.len())),
        }
        v2::Section { palette: palette.store(), runs }
    }

    fn load(v2::Section { palette, runs }: Self::Stored, data_version: i32) -> Result<Self, String> {
        let palette = Vec::<BlockState>::load(palette, data_version)?;
        let mut states = [BlockState::AIR; SECTION_VOLUME];
        let mut filled = 0;
        for (index, length) in runs {
            let run = states.get_mut(filled..filled + usize::from(length));
            let (state, run) = palette.get(usize::from(index)).zip(run).ok_or("a run of blocks is out of range")?;
            run.fill(*state);
            filled += run.len();
        }
        if filled < SECTION_VOLUME {
            return Err("a section has too few blocks".to_owned());
        }
        Ok(Self::from_states(states))
    }
}
