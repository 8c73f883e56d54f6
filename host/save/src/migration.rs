//! Brings a save of an older format, or of an older version of the game, up to date.
//!
//! Under the save's name there is at every moment either the whole old game or the whole new one. So after a crash or
//! a full disk at any step, the next start begins again.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use crate::{
    Batch, Kept, NewSave, SAVE_FILE, SAVE_FORMAT_VERSION, SaveError, SaveReader, SaveWriter,
    old_chests::OldChests,
    rows::{CHUNK, KINDS, Row, SECTIONS, missing},
    version::Version,
};

/// So that a large save is never in memory whole.
const ROWS_PER_BATCH: usize = 256;

/// A migration that has begun. Hold the [`SaveLock`](crate::SaveLock) throughout.
pub struct Migration {
    path: PathBuf,
    from: Version,
    new: NewSave,
    kept: Kept,
    damaged_chunks: usize,
}

/// Migrates the save that `old` reads, and returns what to tell the admin.
pub fn migrate(folder: &Path, old: SaveReader, from: Version) -> Result<String, SaveError> {
    let migrate = || {
        let migration = Migration::write(folder, &old, from)?;
        migration.compare(&old)?;
        drop(old);
        migration.keep_old()?;
        migration.replace_old()
    };
    migrate().map_err(|cause| SaveError::Migration(Box::new(cause)))
}

impl Migration {
    /// Writes the new save beside the old one.
    pub fn write(folder: &Path, old: &SaveReader, from: Version) -> Result<Self, SaveError> {
        let path = folder.join(SAVE_FILE);
        let (mut new, mut damaged_chunks) = (NewSave::beside(&path)?, 0);
        let old = UpgradedRows::of(old, from)?;
        for kind in KINDS {
            for keys in old.keys(kind)?.chunks(ROWS_PER_BATCH) {
                let mut batch = Batch::default();
                for key in keys {
                    match old.row(kind, key)? {
                        Some(row) => batch.set(kind, key.clone(), Some(row.encode()?)),
                        None => damaged_chunks += 1,
                    }
                }
                new.write(&batch)?;
            }
        }
        Ok(Self { path, from, new, kept: Kept::new(folder, "migration"), damaged_chunks })
    }

    /// Reads both files again. Each row must give the simulation the same value from either.
    pub fn compare(&self, old: &SaveReader) -> Result<(), SaveError> {
        let new = self.new.reader()?;
        new.check()?;
        let old = UpgradedRows::of(old, self.from)?;
        for kind in KINDS {
            for key in old.keys(kind)? {
                let written = new.row(kind, &key)?.map(|row| Row::decode(kind, &row, Version::CURRENT)).transpose()?;
                if !are_the_same(old.row(kind, &key)?, written) {
                    return Err(SaveError::Differs(format!("{kind} {key:.200}")));
                }
            }
        }
        Ok(())
    }

    /// Copies the old save to `saves/kept/`, as one file. No reader of it may be open.
    pub fn keep_old(&self) -> Result<(), SaveError> {
        // The old log must also be gone before the new file has the name, or SQLite would apply it to that.
        SaveWriter::open(&self.path)?.close()?;
        Ok(self.kept.copy_durably(SAVE_FILE)?)
    }

    pub fn replace_old(self) -> Result<String, SaveError> {
        self.new.finish(&self.path)?;
        let change = match self.from.format {
            SAVE_FORMAT_VERSION => format!("to Minecraft {}", mortar_data::GAME_VERSION),
            format => format!("from format {format} to format {SAVE_FORMAT_VERSION}"),
        };
        let mut text = format!(
            "{SAVE_FILE} was migrated {change}. The old file, which an older Mortar needs, is {}/{SAVE_FILE}",
            self.kept.name().unwrap_or_default()
        );
        if self.damaged_chunks > 0 {
            text += &format!(
                ". Changed chunks that were damaged in it stay closed until `mortar repair`: {}",
                self.damaged_chunks
            );
        }
        Ok(text)
    }
}

/// The rows of a save of any version, as the current format has them.
pub struct UpgradedRows<'a> {
    reader: &'a SaveReader,
    version: Version,
    chests: OldChests,
    /// The keys of the chunks of which format 1 has nothing but chests.
    new_chunks: BTreeSet<String>,
}

impl<'a> UpgradedRows<'a> {
    pub fn of(reader: &'a SaveReader, version: Version) -> Result<Self, SaveError> {
        let chests = OldChests::read(reader, version)?;
        let written: BTreeSet<String> = reader.keys(CHUNK)?.into_iter().chain(reader.keys(SECTIONS)?).collect();
        let new_chunks = chests.chunk_keys().filter(|&key| !written.contains(key)).cloned().collect();
        Ok(Self { reader, version, chests, new_chunks })
    }

    pub fn keys(&self, kind: &str) -> Result<Vec<String>, SaveError> {
        let mut keys = self.reader.keys(kind)?;
        keys.extend(self.new_chunks.iter().filter(|_| [CHUNK, SECTIONS].contains(&kind)).cloned());
        keys.sort();
        Ok(keys)
    }

    /// Gives `None` for a damaged chunk, which never stops a start. Its row `sections` stays, so it is still known as
    /// lost.
    pub fn row(&self, kind: &str, key: &str) -> Result<Option<Row>, SaveError> {
        if let Some(row) = self.new_chunks.get(key).and_then(|key| self.chests.new_row(kind, key)) {
            return Ok(Some(row));
        }
        let row = self.reader.row(kind, key);
        let row = row.and_then(|row| row.ok_or_else(|| missing(&format!("the row {kind} {key:.200}"))));
        match row.and_then(|row| Row::decode(kind, &row, self.version)) {
            Err(SaveError::Damaged(_)) if kind == CHUNK => Ok(None),
            row => Ok(Some(self.chests.put_into(key, row?))),
        }
    }
}

fn are_the_same(old: Option<Row>, new: Option<Row>) -> bool {
    match (old, new) {
        (Some(Row::Chunk(old)), Some(Row::Chunk(new))) => old == new,
        (Some(Row::PluginState(old)), Some(Row::PluginState(new))) => old == new,
        (Some(Row::FieldTile(old)), Some(Row::FieldTile(new))) => old == new,
        // This shows every field without going through the schema, and lets a NaN equal itself.
        (old, new) => format!("{old:?}") == format!("{new:?}"),
    }
}
