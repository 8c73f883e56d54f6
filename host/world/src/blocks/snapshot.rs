//! A world's blocks as they were at one moment, for another thread to read while the game goes on.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use mortar_data::{Chunk, ChunkPos, WorldId};

use super::{ChunkStorage, Terrain, origin::Origin};

/// A world's blocks as they were at one moment. Reading it is no part of the game, and closes no land.
pub struct Snapshot {
    pub(super) world: WorldId,
    pub(super) terrain: Arc<dyn Terrain>,
    pub(super) storage: Option<Arc<dyn ChunkStorage>>,
    pub(super) changes: Arc<Mutex<Changes>>,
}

/// The chunks that differed from the terrain.
pub(super) struct Changes {
    /// A chunk is `None` while the save still has it as it was.
    chunks: BTreeMap<ChunkPos, Option<Arc<Chunk>>>,
    /// The world was reset or deleted, so the save no longer has them.
    is_world_gone: bool,
}

impl Snapshot {
    /// Lists the chunks that had been changed, in order.
    pub fn changed_positions(&self) -> Vec<ChunkPos> {
        locked(&self.changes).chunks.keys().copied().collect()
    }

    /// Lists the chunks that the terrain may have. Endless terrain lists none.
    pub fn terrain_positions(&self) -> Vec<ChunkPos> {
        self.terrain.chunk_positions()
    }

    /// Reads a chunk, which is `None` where there has only ever been air. An error names the file and the cause.
    pub fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        let changed = locked(&self.changes).chunks.get(&pos).cloned();
        match changed {
            None => self.terrain.read_ahead(pos),
            Some(None) => self.saved_chunk(pos).map(Some),
            Some(held) => Ok(held),
        }
    }

    fn saved_chunk(&self, pos: ChunkPos) -> Result<Arc<Chunk>, String> {
        let origin = Origin { world: self.world, pos, terrain: self.terrain.clone(), storage: self.storage.clone() };
        let parts = origin.read_ahead();
        // The game may have changed and saved it meanwhile. It has then handed over the old one first.
        let changes = locked(&self.changes);
        match changes.chunks.get(&pos) {
            Some(Some(held)) => Ok(held.clone()),
            _ if changes.is_world_gone => Err("the world was reset or deleted meanwhile".to_owned()),
            _ => Ok(parts?.assemble(pos)),
        }
    }
}

/// The snapshots of one world that may still be read.
#[derive(Default)]
pub(super) struct Snapshots(Vec<Weak<Mutex<Changes>>>);

impl Snapshots {
    pub fn add(&mut self, chunks: BTreeMap<ChunkPos, Option<Arc<Chunk>>>) -> Arc<Mutex<Changes>> {
        let changes = Arc::new(Mutex::new(Changes { chunks, is_world_gone: false }));
        self.0.retain(|other| other.strong_count() > 0);
        self.0.push(Arc::downgrade(&changes));
        changes
    }

    /// Hands a chunk that is about to change to the snapshots that count on the save for it.
    #[inline]
    pub fn before_write(&self, pos: ChunkPos, chunk: &Arc<Chunk>) {
        for changes in self.0.iter().filter_map(Weak::upgrade) {
            if let Some(held @ None) = locked(&changes).chunks.get_mut(&pos) {
                *held = Some(chunk.clone());
            }
        }
    }
}

impl Drop for Snapshots {
    fn drop(&mut self) {
        self.0.iter().filter_map(Weak::upgrade).for_each(|changes| locked(&changes).is_world_gone = true);
    }
}

/// A panic on the reader's thread must not take the tick down with it.
fn locked(changes: &Mutex<Changes>) -> MutexGuard<'_, Changes> {
    changes.lock().unwrap_or_else(PoisonError::into_inner)
}
