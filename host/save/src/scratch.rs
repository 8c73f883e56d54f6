//! A throwaway copy of a save. Reading it leaves the save as it is, and works while a server has the save open.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use tempfile::TempDir;

use crate::{SaveError, SaveReader, SaveWriter, database::log_of, private_files};

const MOST_ATTEMPTS: usize = 10;

/// This is a copy of a save in a temporary folder, which goes when it is dropped.
pub struct ScratchCopy {
    /// This reads the copy.
    pub reader: SaveReader,
    folder: TempDir,
}

impl ScratchCopy {
    /// Copies a save with its log.
    pub fn of(save: &Path) -> Result<Self, SaveError> {
        Self::of_files(save, true)
    }

    /// Copies a save whose log may be another's.
    pub fn without_log(save: &Path) -> Result<Self, SaveError> {
        Self::of_files(save, false)
    }

    /// Writes the copy as one file, with the log folded in.
    pub fn write_to(self, save: &Path) -> Result<(), SaveError> {
        let copied = self.folder.path().join("game.db");
        drop(self.reader);
        if log_of(&copied).metadata().is_ok_and(|log| log.len() > 0) {
            SaveWriter::open(&copied)?.close()?;
        }
        Ok(copy(&copied, save)?)
    }

    fn of_files(save: &Path, with_log: bool) -> Result<Self, SaveError> {
        let stamp = |file: &Path| file.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        let log = log_of(save);
        for _ in 0..MOST_ATTEMPTS {
            let folder = tempfile::Builder::new().prefix("mortar-save-").tempdir()?;
            let (to, save_before) = (folder.path().join("game.db"), stamp(save));
            copy(save, &to)?;
            let log_before = stamp(&log);
            if with_log && log_before.is_some() {
                copy(&log, &log_of(&to))?;
            }
            if (save_before, log_before) == (stamp(save), stamp(&log)) {
                return Ok(Self { reader: SaveReader::open(&to)?, folder });
            }
        }
        Err(SaveError::Locked)
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(from)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    io::copy(&mut File::open(from)?, &mut private_files::create(to)?).map(drop)
}
