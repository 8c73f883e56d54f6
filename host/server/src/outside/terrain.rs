//! Wrappers around where chunks come from: one that shares them between worlds, and two that record them.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex, Weak},
};

use mortar_data::{BlockPos, Chunk, ChunkPos, WorldId};
use mortar_world::{
    Terrain,
    blocks::{ChunkStorage, StoredChunk},
};
use serde::{Deserialize, Serialize};

use super::{Recorder, locked};

/// What a replay must know of a template before it reads any chunk.
#[derive(Serialize, Deserialize)]
pub struct TerrainFacts {
    pub path: String,
    pub fingerprint: u64,
    pub spawn: BlockPos,
    pub chunk_positions: Vec<ChunkPos>,
}

impl TerrainFacts {
    pub fn of(path: String, terrain: &dyn Terrain, is_recorded: bool) -> Self {
        let chunk_positions = if is_recorded { terrain.chunk_positions() } else { Vec::new() };
        Self { path, fingerprint: terrain.fingerprint(), spawn: terrain.spawn(), chunk_positions }
    }
}

/// The parts of `Terrain` that a wrapper hands on unchanged.
macro_rules! same_facts_as {
    ($inner:tt) => {
        fn chunk_positions(&self) -> Vec<ChunkPos> {
            self.$inner.chunk_positions()
        }

        fn fingerprint(&self) -> u64 {
            self.$inner.fingerprint()
        }

        fn spawn(&self) -> BlockPos {
            self.$inner.spawn()
        }
    };
}

/// Lets a template's instances use one copy of each chunk, for as long as any of them does.
pub struct SharedTerrain {
    terrain: Arc<dyn Terrain>,
    in_use: Mutex<BTreeMap<ChunkPos, Weak<Chunk>>>,
    warnings: Mutex<Vec<String>>,
    /// Where it is on this machine, and what messages call that place.
    names: (String, String),
}

impl SharedTerrain {
    pub fn new(template: mortar_formats::Template, place: &Path, shown: &str) -> Self {
        let names = (place.to_string_lossy().into_owned(), shown.to_owned());
        Self { terrain: template.terrain, in_use: Mutex::default(), warnings: Mutex::new(template.warnings), names }
    }

    fn shortened(&self, message: String) -> String {
        message.replace(&self.names.0, &self.names.1)
    }
}

impl Terrain for SharedTerrain {
    same_facts_as!(terrain);

    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        const PRUNE_EVERY: usize = 1_024;
        if let Some(chunk) = locked(&self.in_use).get(&pos).and_then(Weak::upgrade) {
            return Ok(Some(chunk));
        }
        // Without the lock, so that the tick does not wait for another thread's read.
        let chunk = self.terrain.chunk(pos).map_err(|cause| self.shortened(cause))?;
        let mut in_use = locked(&self.in_use);
        if let Some(chunk) = &chunk
            && in_use.insert(pos, Arc::downgrade(chunk)).is_none()
            && in_use.len().is_multiple_of(PRUNE_EVERY)
        {
            in_use.retain(|_, chunk| chunk.strong_count() > 0);
        }
        Ok(chunk)
    }

    fn take_warnings(&self) -> Vec<String> {
        locked(&self.warnings).drain(..).chain(self.terrain.take_warnings()).map(|text| self.shortened(text)).collect()
    }
}

/// Records each chunk when it is first read, so that a recording holds only as much of a world as the game touched.
pub struct RecordedTerrain(pub Arc<dyn Terrain>, pub Recorder);

impl Terrain for RecordedTerrain {
    same_facts_as!(0);

    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        let chunk = self.0.chunk(pos);
        self.1.template_chunk(self.0.fingerprint(), pos, chunk.clone());
        chunk
    }

    fn read_ahead(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        self.0.read_ahead(pos)
    }

    fn note_used(&self, pos: ChunkPos, chunk: Option<&Arc<Chunk>>) {
        self.1.template_chunk(self.0.fingerprint(), pos, Ok(chunk.cloned()));
    }

    fn take_warnings(&self) -> Vec<String> {
        self.0.take_warnings()
    }
}

/// A replay never lets go of a changed chunk, so it needs only the first read, and the first after the chunk was closed.
pub struct RecordedStorage(pub Arc<dyn ChunkStorage>, pub Recorder);

impl ChunkStorage for RecordedStorage {
    fn chunk(&self, world: WorldId, pos: ChunkPos) -> Result<StoredChunk, String> {
        let chunk = self.0.chunk(world, pos);
        self.1.saved_chunk(world, pos, chunk.clone());
        chunk
    }

    fn read_ahead(&self, world: WorldId, pos: ChunkPos) -> Result<StoredChunk, String> {
        self.0.read_ahead(world, pos)
    }

    fn note_used(&self, world: WorldId, pos: ChunkPos, chunk: &StoredChunk) {
        self.1.saved_chunk(world, pos, Ok(chunk.clone()));
    }
}
