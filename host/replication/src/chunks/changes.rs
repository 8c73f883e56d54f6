//! The difference between a chunk as clients have it and as it is now.

use std::sync::Arc;

use mortar_data::{
    BlockEntityKind, BlockPos, BlockState, Chunk, ChunkPos, KeptTags, LightFilter, Sign, block_in, light_emission,
};
use mortar_protocol::{Bytes, Compression, Frames, clientbound};

/// Beyond this many changed blocks, the whole chunk is sent again, at the pace of streaming.
const MOST_BLOCK_UPDATES: usize = 1_024;
const MOST_BLOCK_ENTITY_UPDATES: usize = 64;

pub struct Changes {
    /// The packets that bring a client up to date, or `None` if it needs the whole chunk again.
    pub updates: Option<Bytes>,
    pub affects_light: bool,
}

impl Changes {
    pub fn between(pos: ChunkPos, before: &Chunk, after: &Chunk, compression: Compression) -> Self {
        let blocks: Vec<_> = changed_blocks(pos, before, after).take(MOST_BLOCK_UPDATES + 1).collect();
        let mut redrawn = before.block_entities.differences(&after.block_entities, pos);
        redrawn.retain(|&at| looks_at(before, at) != looks_at(after, at));
        // A client makes a blank block entity for a new block, even where the server kept the old one.
        redrawn.extend(blocks.iter().map(|&(at, _)| at).filter(|&at| looks_at(after, at) != (None, None)));
        if blocks.len() > MOST_BLOCK_UPDATES
            || redrawn.len() > MOST_BLOCK_ENTITY_UPDATES
            || before.biomes != after.biomes
        {
            return Self { updates: None, affects_light: true };
        }
        let light_of = |state| (LightFilter::of(state), light_emission(state));
        let affects_light = blocks.iter().any(|&(at, state)| light_of(before.get(at)) != light_of(state));
        let mut frames = Frames::new(compression);
        clientbound::block_updates(&mut frames, blocks);
        for (at, kind) in redrawn.into_iter().filter_map(|at| Some((at, BlockEntityKind::of(after.get(at))?))) {
            clientbound::block_entity(&mut frames, at, kind, after.block_entities.get(at).map(Arc::as_ref));
        }
        Self { updates: Some(frames.take()), affects_light }
    }

    pub fn is_empty(&self) -> bool {
        self.updates.as_ref().is_some_and(Bytes::is_empty)
    }
}

/// The parts of a block entity that a client may draw.
fn looks_at(chunk: &Chunk, pos: BlockPos) -> (Option<&Sign>, Option<&KeptTags>) {
    chunk.block_entities.get(pos).map_or((None, None), |entity| (entity.sign.as_deref(), entity.kept.as_ref()))
}

fn changed_blocks<'a>(
    pos: ChunkPos,
    before: &'a Chunk,
    after: &'a Chunk,
) -> impl Iterator<Item = (BlockPos, BlockState)> + 'a {
    let sections = before.sections.iter().zip(&after.sections).enumerate();
    sections.filter(|(_, (before, after))| !before.is_shared_with(after)).flat_map(move |(section, (before, after))| {
        let (before, after) = (before.states(), after.states());
        let changed = (0..after.len()).filter(|&index| before[index] != after[index]);
        changed.map(|index| (block_in(pos, section, index), after[index])).collect::<Vec<_>>()
    })
}
