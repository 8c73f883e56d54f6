use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{APPLICATION_ID, Batch, SAVE_FORMAT_VERSION, SaveError, SaveReader, log_of};
use crate::private_files;

/// This is the one handle that may write a save. Take the [`SaveLock`](super::SaveLock) first.
pub struct SaveWriter {
    connection: Connection,
    path: PathBuf,
    /// Of the save and its log, as the last write left them.
    stamps: [Option<Stamp>; 2],
    /// It has been written under another name since, so only the inodes still count.
    are_stamps_old: bool,
}

/// Found without opening the file, since closing any handle to it would drop SQLite's locks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    inode: u64,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl SaveWriter {
    /// Opens a save. Even that may write, so [check](SaveReader::check) the save first.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        private_files::restrict(path);
        let connection = connect(path)?;
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216",
        )?;
        // The first read makes the log.
        connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
        // A check leaves an index of the log, which this connection has no use for.
        let _ = cfg!(unix).then(|| fs::remove_file(path.with_extension("db-shm")));
        Ok(Self { connection, path: path.to_owned(), stamps: stamps_of(path), are_stamps_old: false })
    }

    /// Opens a handle for another thread of this process. No other process can read a save that is being written.
    pub fn reader(&self) -> Result<SaveReader, SaveError> {
        let connection = connect(&self.path)?;
        connection.execute_batch("PRAGMA query_only = ON")?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        // Files are opened on the first read, and must be those that the writer has.
        connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
        Ok(SaveReader(connection))
    }

    /// Succeeds only if the batch is in the file that now has the save's name.
    pub fn write(&mut self, batch: &Batch) -> Result<(), SaveError> {
        let (before, inodes) = (stamps_of(&self.path), |stamps: [Option<Stamp>; 2]| stamps.map(|it| Some(it?.inode)));
        if before != self.stamps && !(self.are_stamps_old && inodes(before) == inodes(self.stamps)) {
            return Err(SaveError::Displaced);
        }
        let written = batch.write_to(&mut self.connection);
        let after = stamps_of(&self.path);
        if inodes(after) != inodes(self.stamps) {
            return Err(SaveError::Displaced);
        }
        (self.stamps, self.are_stamps_old) = (after, false);
        written
    }

    /// Writes to the file that was opened, under whatever name it has now.
    pub fn write_wherever(&mut self, batch: &Batch) -> Result<(), SaveError> {
        self.are_stamps_old = true;
        batch.write_to(&mut self.connection)
    }

    /// Writes a compact copy that is a save in its own right, to a file that is not there yet.
    pub fn copy_to(&self, to: &Path) -> Result<(), SaveError> {
        private_files::create(to)?;
        self.connection.execute("VACUUM INTO ?1", [to.to_string_lossy()])?;
        use_log(to)
    }

    /// Moves all that the log holds into the save's own file, and fails unless that worked.
    pub fn close(mut self) -> Result<(), SaveError> {
        let is_busy = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        self.stamps = stamps_of(&self.path);
        if is_busy { Err(SaveError::Locked) } else { Ok(()) }
    }

    #[cfg(test)]
    pub(super) fn limit_pages(&self, pages: u32) {
        self.connection.pragma_update(None, "max_page_count", pages).unwrap();
    }
}

impl Drop for SaveWriter {
    /// Closing folds the log into the save and deletes it by name, and that name may be another save's by now.
    fn drop(&mut self) {
        if stamps_of(&self.path) != self.stamps {
            let _ = self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        } else {
            // So that the save is whole without its log, even if a reader is still open. The log stays if this fails.
            let _ = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }
}

/// A new save is built under another name, so that a crash never leaves half of one under the real name.
pub struct NewSave {
    connection: Connection,
    partial: Partial,
}

struct Partial(PathBuf);

impl Drop for Partial {
    fn drop(&mut self) {
        // Most of them are not there.
        let _ = ["partial", "partial-journal", "partial-wal", "partial-shm"]
            .map(|extension| fs::remove_file(self.0.with_extension(extension)));
    }
}

impl NewSave {
    /// Begins an empty save of the current format, in the folder of `path`.
    pub fn beside(path: &Path) -> Result<Self, SaveError> {
        // Leftovers of an earlier attempt, if there are any.
        drop(Partial(path.to_owned()));
        let partial = Partial(path.with_extension("partial"));
        private_files::create(&partial.0)?;
        let connection = Connection::open(&partial.0)?;
        connection.execute_batch(&format!(
            "PRAGMA synchronous = OFF;
             PRAGMA application_id = {APPLICATION_ID};
             PRAGMA user_version = {SAVE_FORMAT_VERSION};
             CREATE TABLE rows (
                 kind TEXT NOT NULL, key TEXT NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (kind, key)
             );"
        ))?;
        Ok(Self { connection, partial })
    }

    /// Adds rows to it.
    pub fn write(&mut self, batch: &Batch) -> Result<(), SaveError> {
        batch.write_to(&mut self.connection)
    }

    /// Opens what has been written so far.
    pub fn reader(&self) -> Result<SaveReader, SaveError> {
        SaveReader::open(&self.partial.0)
    }

    /// Gives it the save's name. Whatever has that name is replaced, so keep it first.
    pub fn finish(self, path: &Path) -> Result<(), SaveError> {
        let Self { connection, partial } = self;
        drop(connection);
        use_log(&partial.0)?;
        // SQLite would apply the log of a save that was moved away to the new one.
        let log = log_of(path);
        if log.try_exists()? {
            fs::rename(&log, log.with_added_extension("orphan"))?;
        }
        Ok(private_files::rename_durably(&partial.0, path)?)
    }
}

fn connect(path: &Path) -> Result<Connection, SaveError> {
    // This keeps the log's index in memory. Otherwise it is a mapped file, and cutting that short kills the process.
    let vfs = if cfg!(unix) { "unix-excl" } else { "win32" };
    let connection = Connection::open_with_flags_and_vfs(path, OpenFlags::SQLITE_OPEN_READ_WRITE, vfs)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    Ok(connection)
}

/// Switching later would go through a journal that a read-only check cannot undo after a crash.
fn use_log(path: &Path) -> Result<(), SaveError> {
    Ok(Connection::open(path)?.execute_batch("PRAGMA journal_mode = WAL")?)
}

fn stamps_of(path: &Path) -> [Option<Stamp>; 2] {
    [path, &log_of(path)].map(|file| {
        let metadata = file.metadata().ok()?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        // Windows lets nobody move a file that is open.
        #[cfg(not(unix))]
        let inode = 0;
        Some(Stamp { inode, bytes: metadata.len(), modified: metadata.modified().ok() })
    })
}
