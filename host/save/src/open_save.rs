//! A save that a server has open. It belongs to the thread that encodes and writes.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_data::{ChunkPos, WorldId};
use mortar_runtime::save::{Changes, Saved};

use crate::{
    Batch, Kept, NewSave, SAVE_FILE, SaveError, SaveLock, SaveReader, SaveWriter, ScratchCopy,
    encoder::Encoder,
    migration::migrate,
    rows::{self, CHUNK, SECTIONS, chunk_key, encode},
    saved_chunks::SavedChunks,
    version::Version,
};

/// So that writing a large save anew does not hold it all in memory.
const CHUNKS_PER_BATCH: usize = 256;

pub struct OpenSave {
    pub chunks: Arc<SavedChunks>,
    /// After the chunks, since only the last handle to close can delete the log.
    writer: SaveWriter,
    encoder: Encoder,
    folder: PathBuf,
    /// Last, so that it is let go once the save is closed.
    lock: SaveLock,
}

/// What became of a save that had to be written anew.
pub struct Rewritten {
    /// Where the files that had its name went.
    pub kept: Option<String>,
    /// Changed chunks that were neither in memory nor in any file at hand.
    pub chunks_missing: usize,
}

impl OpenSave {
    /// Makes the save if there is none, and then gives `None` for what it holds. The text tells of a migration.
    pub fn open(folder: &Path) -> Result<(Self, Option<Saved>, Option<String>), SaveError> {
        let path = folder.join(SAVE_FILE);
        let lock = SaveLock::take(folder, &path)?;
        if !path.try_exists()? {
            NewSave::beside(&path)?.finish(&path)?;
        }
        // All of it is read before anything may write, so that a damaged save stays exactly as it is.
        let reader = SaveReader::open(&path)?;
        reader.check()?;
        let version = Version::of(&reader)?;
        let (mut saved, mut migration) = (rows::read(&reader, version)?, None);
        if version == Version::CURRENT {
            drop(reader);
        } else {
            migration = Some(migrate(folder, reader, version)?);
            saved = rows::read(&SaveReader::open(&path)?, Version::CURRENT)?;
        }
        let writer = SaveWriter::open(&path)?;
        let (chunks, encoder) = (Arc::new(SavedChunks::new(writer.reader()?)?), Encoder::after(saved.as_ref()));
        Ok((Self { writer, chunks, encoder, folder: folder.to_owned(), lock }, saved, migration))
    }

    /// A batch that fails stays in the encoder, and the next changes are added to it.
    pub fn save(&mut self, changes: &Changes) -> Result<(), SaveError> {
        let batch = self.encoder.add(changes)?;
        if let Err(gone) = self.lock.check_folder() {
            // If the folder was renamed, the save went with it, and this keeps it up to date.
            self.writer.write_wherever(batch)?;
            self.chunks.note_written(batch);
            return Err(gone);
        }
        self.writer.write(batch)?;
        self.chunks.note_written(batch);
        self.encoder.clear();
        Ok(())
    }

    /// Makes a new save from changes that hold all that is in memory, and from what can be found of the other chunks.
    pub fn save_anew(
        &mut self,
        changes: &Changes,
        written: &[(WorldId, ChunkPos, u32)],
    ) -> Result<Rewritten, SaveError> {
        self.encoder.forget_what_is_saved();
        let (batch, path) = (self.encoder.add(changes)?, self.folder.join(SAVE_FILE));
        self.lock.renew()?;
        let mut new = NewSave::beside(&path)?;
        new.write(batch)?;

        let (mut sections, mut wanted) = (Batch::default(), Vec::new());
        for entry @ &(world, pos, _) in written {
            let key = chunk_key(world, pos);
            wanted.extend((!batch.has(CHUNK, &key)).then(|| key.clone()));
            sections.set(SECTIONS, key, Some(encode(entry)?));
        }
        new.write(&sections)?;
        wanted = copy_chunks(&wanted, &mut new, |key| self.chunks.row(key))?;
        for open in [ScratchCopy::of, ScratchCopy::without_log] {
            let found = (!wanted.is_empty()).then(|| open(&path).ok()).flatten();
            // Rows are copied as they are, so those of another format are of no use.
            if let Some(found) =
                found.filter(|found| !matches!(Version::of(&found.reader), Ok(it) if it != Version::CURRENT))
            {
                wanted = copy_chunks(&wanted, &mut new, |key| self.chunks.row_in(&found.reader, key))?;
            }
        }

        let kept = Kept::new(&self.folder, "found");
        kept.take_save()?;
        new.finish(&path)?;
        let writer = SaveWriter::open(&path)?;
        self.chunks.read_from(writer.reader()?);
        self.chunks.note_written(batch);
        self.writer = writer;
        self.encoder.clear();
        Ok(Rewritten { kept: kept.name().map(str::to_owned), chunks_missing: wanted.len() })
    }

    pub fn copy_to(&self, file: &Path) -> Result<(), SaveError> {
        self.writer.copy_to(file)
    }
}

/// Returns the keys that `find` had nothing for.
fn copy_chunks(
    keys: &[String],
    to: &mut NewSave,
    find: impl Fn(&str) -> Result<Vec<u8>, SaveError>,
) -> Result<Vec<String>, SaveError> {
    let mut missing = Vec::new();
    for keys in keys.chunks(CHUNKS_PER_BATCH) {
        let mut batch = Batch::default();
        for key in keys {
            match find(key) {
                Ok(row) => batch.set(CHUNK, key.clone(), Some(row)),
                Err(_) => missing.push(key.clone()),
            }
        }
        to.write(&batch)?;
    }
    Ok(missing)
}
