//! Where a chunk that is not in memory comes from: the save if it was ever written, and otherwise the terrain.

use std::sync::Arc;

use mortar_data::{Chunk, ChunkPos, WorldId};

use super::Terrain;

/// Where changed chunks wait once they are saved and out of memory.
pub trait ChunkStorage: Send + Sync {
    /// Reads a chunk for the game. An error names the file and the cause.
    fn chunk(&self, world: WorldId, pos: ChunkPos) -> Result<StoredChunk, String>;

    /// Reads a chunk that the game may never use. See [`Terrain::read_ahead`].
    fn read_ahead(&self, world: WorldId, pos: ChunkPos) -> Result<StoredChunk, String> {
        self.chunk(world, pos)
    }

    /// Hears that the game now uses what [`read_ahead`](Self::read_ahead) gave.
    fn note_used(&self, _world: WorldId, _pos: ChunkPos, _chunk: &StoredChunk) {}
}

/// A chunk as a save has it.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredChunk {
    /// What the save holds of it.
    pub chunk: Arc<Chunk>,
    /// What the save lacks, and the terrain gives.
    pub inherits: Inherits,
}

impl StoredChunk {
    /// Makes one that needs nothing of its terrain.
    pub fn whole(chunk: Arc<Chunk>) -> Self {
        Self { chunk, inherits: Inherits::Nothing }
    }
}

/// What a saved chunk takes from its terrain. Mortar 1.0.0 saved blocks and the items in chests, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inherits {
    /// The save has all of the chunk.
    Nothing,
    /// The terrain gives the biomes, and the block entities of the blocks that are still there. Saved items win.
    Details,
    /// The terrain gives the blocks too.
    BlocksAndDetails,
}

/// The sources of one chunk.
#[derive(Clone)]
pub(super) struct Origin {
    pub world: WorldId,
    pub pos: ChunkPos,
    pub terrain: Arc<dyn Terrain>,
    /// `None` for a chunk that was never written.
    pub storage: Option<Arc<dyn ChunkStorage>>,
}

/// What the sources gave. Each is `None` if it was not asked.
pub(super) struct Parts {
    saved: Option<StoredChunk>,
    of_terrain: Option<Option<Arc<Chunk>>>,
}

impl Origin {
    pub fn read(&self) -> Result<Arc<Chunk>, String> {
        let saved = self.storage.as_ref().map(|storage| storage.chunk(self.world, self.pos)).transpose()?;
        Ok(Parts::of(saved, || self.terrain.chunk(self.pos))?.assemble(self.pos))
    }

    pub fn read_ahead(&self) -> Result<Parts, String> {
        let saved = self.storage.as_ref().map(|storage| storage.read_ahead(self.world, self.pos)).transpose()?;
        Parts::of(saved, || self.terrain.read_ahead(self.pos))
    }

    /// Turns what was read ahead into a read of the game's.
    pub fn accept(&self, parts: &Parts) -> Arc<Chunk> {
        if let Some((storage, saved)) = self.storage.as_ref().zip(parts.saved.as_ref()) {
            storage.note_used(self.world, self.pos, saved);
        }
        parts.of_terrain.iter().for_each(|chunk| self.terrain.note_used(self.pos, chunk.as_ref()));
        parts.assemble(self.pos)
    }
}

impl Parts {
    fn of(
        saved: Option<StoredChunk>,
        read_terrain: impl FnOnce() -> Result<Option<Arc<Chunk>>, String>,
    ) -> Result<Self, String> {
        let needs_terrain = saved.as_ref().is_none_or(|saved| saved.inherits != Inherits::Nothing);
        Ok(Self { saved, of_terrain: needs_terrain.then(read_terrain).transpose()? })
    }

    pub fn assemble(&self, pos: ChunkPos) -> Arc<Chunk> {
        let original = || self.of_terrain.clone().flatten().unwrap_or_default();
        match &self.saved {
            None => original(),
            Some(StoredChunk { chunk, inherits: Inherits::Nothing }) => chunk.clone(),
            Some(saved) => Arc::new(completed(saved, &original(), pos)),
        }
    }
}

fn completed(saved: &StoredChunk, original: &Chunk, pos: ChunkPos) -> Chunk {
    let mut chunk = original.clone();
    if saved.inherits == Inherits::Details {
        chunk.sections = saved.chunk.sections.clone();
        for (at, entity) in original.block_entities.iter(pos) {
            // A chest that faces another way was put there by a player, and must not get the map's items.
            let (now, then) = (chunk.get(at), original.get(at));
            if now.block() != then.block() || (!entity.items.is_empty() && now != then) {
                chunk.block_entities.set(at, None);
            }
        }
    }
    for (at, entity) in saved.chunk.block_entities.iter(pos) {
        let mut merged = chunk.block_entities.get(at).cloned().unwrap_or_default();
        Arc::make_mut(&mut merged).items = entity.items.clone();
        chunk.block_entities.set(at, Some(merged));
    }
    chunk
}
