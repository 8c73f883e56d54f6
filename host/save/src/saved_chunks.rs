//! Reads saved chunks back, through a handle of its own.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use mortar_data::{ChunkPos, WorldId};
use mortar_world::blocks::{ChunkStorage, StoredChunk};

use crate::{
    Batch, SAVE_FILE, SaveError, SaveReader, WAYS_OUT_OF_DAMAGE,
    database::row_checksum,
    rows::{CHUNK, chunk_key, decode, missing},
    version::Version,
};

pub struct SavedChunks {
    reader: Mutex<SaveReader>,
    /// Of each chunk's row as it was last written. A file that was overwritten may hold an older one that looks sound.
    checksums: Mutex<BTreeMap<String, i64>>,
}

impl SavedChunks {
    pub fn new(reader: SaveReader) -> Result<Self, SaveError> {
        Ok(Self { checksums: Mutex::new(reader.checksums(CHUNK)?), reader: Mutex::new(reader) })
    }

    pub fn note_written(&self, batch: &Batch) {
        batch.update_checksums(CHUNK, &mut locked(&self.checksums));
    }

    pub fn read_from(&self, reader: SaveReader) {
        *locked(&self.reader) = reader;
    }

    pub fn row(&self, key: &str) -> Result<Vec<u8>, SaveError> {
        self.row_in(&locked(&self.reader), key)
    }

    /// A chunk's row from any save, if that has the one which was last written.
    pub fn row_in(&self, reader: &SaveReader, key: &str) -> Result<Vec<u8>, SaveError> {
        let is_latest = |row: &Vec<u8>| {
            locked(&self.checksums).get(key).is_none_or(|&checksum| checksum == row_checksum(CHUNK, key, row))
        };
        reader.row(CHUNK, key)?.filter(is_latest).ok_or_else(|| missing(&format!("the row chunk {key}")))
    }
}

impl ChunkStorage for SavedChunks {
    fn chunk(&self, world: WorldId, pos: ChunkPos) -> Result<StoredChunk, String> {
        self.row(&chunk_key(world, pos)).and_then(|row| decode(&row, Version::CURRENT)).map_err(|cause| match cause {
            SaveError::Damaged(_) => format!(
                "{SAVE_FILE}: {cause}. If the save was overwritten, put the old file back while the server runs. {}",
                WAYS_OUT_OF_DAMAGE
            ),
            _ => format!("{SAVE_FILE}: {cause}"),
        })
    }
}

/// A panic on another thread must not take the tick down with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
