//! Land that cannot be read: closing it, trying it again, and putting a world on a template that has come back.

use mortar_data::{ChunkPos, Result, WorldId};
use serde::{Deserialize, Serialize};

use crate::{Template, Worlds, blocks::Blocks};

/// A chunk whose read failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedChunk {
    pub world: WorldId,
    pub pos: ChunkPos,
    pub cause: String,
}

impl Worlds {
    /// Returns the chunks that were closed since the last call.
    pub fn take_closed_chunks(&mut self) -> Vec<ClosedChunk> {
        self.by_id.values_mut().for_each(|world| world.blocks.settle());
        let by_world = self.by_id.iter_mut().map(|(&id, world)| (id, world.blocks.closures.take_unreported()));
        by_world
            .flat_map(|(world, chunks)| chunks.into_iter().map(move |(pos, cause)| ClosedChunk { world, pos, cause }))
            .collect()
    }

    /// Closes a chunk in a replay, which has the chunk in memory where the game failed to read it again.
    pub fn close_chunk(&mut self, ClosedChunk { world, pos, cause }: ClosedChunk) {
        self.by_id.get_mut(&world).into_iter().for_each(|world| world.blocks.close(pos, cause.clone()));
    }

    /// Reads some closed chunks again. Returns how many opened.
    pub fn retry_closed_chunks(&mut self, id: WorldId) -> Result<usize> {
        Ok(self.blocks_mut(id)?.retry_closed())
    }

    /// Says why a world that was restored cannot be opened yet.
    pub fn keep_closed(&mut self, id: WorldId, cause: String) -> Result<()> {
        if let Some(known) = &mut self.blocks_mut(id)?.closures.whole {
            *known = cause;
        }
        Ok(())
    }

    /// Whether a template can go under a world with no question: it is the same map, or nothing was changed.
    pub fn fits(&self, id: WorldId, template: &Template) -> Result<bool> {
        let world = self.get(id)?;
        let has_changes = !world.blocks.written.is_empty();
        Ok(!has_changes || world.built_on.is_none_or(|fingerprint| fingerprint == template.terrain.fingerprint()))
    }

    /// Opens a closed world on a template, with its changes. Returns whether the template is another map than before.
    pub fn reopen(&mut self, id: WorldId, template: Template) -> Result<bool> {
        let fingerprint = template.terrain.fingerprint();
        let is_another_map = self.get(id)?.built_on.is_some_and(|known| known != fingerprint);
        self.blocks_mut(id)?.open_on(template.terrain.clone());
        self.edit(id, |info| info.source = template.source)?;
        self.by_id.entry(id).and_modify(|world| world.built_on = Some(fingerprint));
        if is_another_map {
            self.edit(id, |info| info.spawn = template.terrain.spawn().bottom_centre())?;
        }
        Ok(is_another_map)
    }

    /// Starts a world's land afresh on a template, with the blocks and the items in chests that the template has.
    pub fn reset(&mut self, id: WorldId, template: Template) -> Result<()> {
        *self.blocks_mut(id)? = Blocks::new(id, template.terrain.clone(), self.storage.clone());
        self.reset.insert(id);
        self.reopen(id, template).map(drop)
    }
}
