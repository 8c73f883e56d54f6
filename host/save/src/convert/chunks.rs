use std::sync::Arc;

use mortar_data::{
    Biome, Biomes, BlockEntities, BlockEntity, BlockPos, BlockState, Chunk, ChunkPos, DyeColour, KeptTags,
    SECTION_VOLUME, Section, Sign, SignText,
};
use mortar_world::blocks::{Inherits, StoredChunk};

use super::{Persist, containers::exactly, persist_enum, persist_name, persist_struct};
use crate::schema::v2;

persist_name!(Biome);
persist_enum!(Inherits => Inherits { Nothing, Details, BlocksAndDetails });
persist_struct!(BlockEntity => BlockEntity { items, sign, kept });
persist_struct!(Sign => Sign { front, back, is_waxed });
persist_struct!(SignText => SignText { lines, colour, is_glowing });
persist_struct!(KeptTags => KeptTags { data_version, document });

impl Persist for DyeColour {
    type Stored = v2::Name;

    fn store(&self) -> Self::Stored {
        self.name().into()
    }

    fn load(name: Self::Stored, _: i32) -> Result<Self, String> {
        Self::parse(&name).map_err(|unknown| unknown.to_string())
    }
}

impl Persist for StoredChunk {
    type Stored = v2::Chunk;

    fn store(&self) -> Self::Stored {
        let Chunk { sections, biomes, block_entities } = &*self.chunk;
        let block_entities = block_entities.iter(ChunkPos::default());
        v2::Chunk {
            sections: sections.iter().map(Section::store).collect(),
            biomes: biomes.as_ref().map(|biomes| biomes.runs().store()).unwrap_or_default(),
            block_entities: block_entities.map(|(pos, entity)| (pos.store(), entity.store())).collect(),
            inherits: self.inherits.store(),
        }
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        let runs = Some(Vec::load(stored.biomes, data_version)?).filter(|runs| !runs.is_empty());
        let biomes = runs.map(|runs| Biomes::from_runs(runs).ok_or("it has the wrong number of biomes")).transpose()?;
        let mut block_entities = BlockEntities::default();
        for (pos, entity) in Vec::<(BlockPos, Arc<BlockEntity>)>::load(stored.block_entities, data_version)? {
            block_entities.set(pos, Some(entity));
        }
        let sections = exactly(Vec::load(stored.sections, data_version)?, "sections")?;
        let chunk = Arc::new(Chunk { sections, biomes: biomes.map(Arc::new), block_entities });
        Ok(Self { chunk, inherits: Persist::load(stored.inherits, data_version)? })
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
            _ => self.states().chunk_by(|a, b| a == b).for_each(|run| push(run[0], run.len())),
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
