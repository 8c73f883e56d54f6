//! The save file: an SQLite database of checksummed rows. What the rows mean is up to the server.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};
use xxhash_rust::xxh3::Xxh3;

/// Raise it, with a migration, when an older server would misread the rows.
pub const SAVE_FORMAT_VERSION: i32 = 1;
/// "MRTR", in the database's header.
const APPLICATION_ID: i32 = 0x4d52_5452;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("another server is using this folder; stop that one first")]
    Locked,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it has format version {0}, and this Mortar reads up to {SAVE_FORMAT_VERSION}; update Mortar")]
    TooNew(i32),
    #[error("the disk is full")]
    DiskFull,
    #[error("the disk refused ({0}); it may be full or read-only")]
    Disk(String),
}

impl From<rusqlite::Error> for SaveError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
                Self::Damaged(error.to_string())
            }
            Some(_) => Self::Disk(error.to_string()),
        }
    }
}

impl From<std::io::Error> for SaveError {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::StorageFull { Self::DiskFull } else { Self::Disk(error.to_string()) }
    }
}

/// Changes that are written together or not at all. A row is named by its kind and its key.
#[derive(Default)]
pub struct Batch {
    cleared_prefixes: Vec<(&'static str, String)>,
    rows: BTreeMap<(&'static str, String), Option<Vec<u8>>>,
}

impl Batch {
    /// Sets a row, or with `None` deletes it.
    pub fn set(&mut self, kind: &'static str, key: String, data: Option<Vec<u8>>) {
        self.rows.insert((kind, key), data);
    }

    /// Deletes the rows whose keys start with `prefix`.
    pub fn clear(&mut self, kind: &'static str, prefix: String) {
        self.rows.retain(|(row_kind, key), _| *row_kind != kind || !key.starts_with(&prefix));
        self.cleared_prefixes.push((kind, prefix));
    }
}

/// The one handle that may write a save. It holds the lock against a second server.
pub struct SaveWriter {
    connection: Connection,
    _lock: SaveLock,
}

/// Keeps other servers from a save until it is dropped, or its process ends.
pub struct SaveLock {
    file: File,
}

impl Drop for SaveLock {
    /// Closing is not enough: a child process that is just starting has a copy of the handle, which keeps the lock.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl SaveWriter {
    /// Takes the lock, and makes the save if there is none.
    pub fn lock(path: &Path) -> Result<SaveLock, SaveError> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => SaveError::Locked,
            TryLockError::Error(error) => error.into(),
        })?;
        if !path.try_exists()? {
            create(path)?;
        }
        Ok(SaveLock { file: lock })
    }

    /// Even opening may write, so [check](SaveReader::check) the save first.
    pub fn open(path: &Path, lock: SaveLock) -> Result<Self, SaveError> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216",
        )?;
        Ok(Self { connection, _lock: lock })
    }

    pub fn write(&mut self, batch: &Batch) -> Result<(), SaveError> {
        let transaction = self.connection.transaction()?;
        for (kind, prefix) in &batch.cleared_prefixes {
            let sql = "DELETE FROM rows WHERE kind = ?1 AND key >= ?2 AND key < ?2 || char(1114111)";
            transaction.prepare_cached(sql)?.execute(params![kind, prefix])?;
        }
        for ((kind, key), data) in &batch.rows {
            match data {
                Some(data) => transaction
                    .prepare_cached("INSERT OR REPLACE INTO rows VALUES (?1, ?2, ?3, ?4)")?
                    .execute(params![kind, key, checksum(kind, key, data), data])?,
                None => transaction
                    .prepare_cached("DELETE FROM rows WHERE kind = ?1 AND key = ?2")?
                    .execute(params![kind, key])?,
            };
        }
        Ok(transaction.commit()?)
    }

    /// Writes a compact copy that is a save in its own right.
    pub fn back_up(&self, to: &Path) -> Result<(), SaveError> {
        to.parent().map(fs::create_dir_all).transpose()?;
        make_whole_or_not_at_all(to, |partial| {
            Ok(self.connection.execute("VACUUM INTO ?1", [partial.to_string_lossy()]).map(drop)?)
        })
    }
}

/// Reads the last finished write, even while another is under way.
pub struct SaveReader(Connection);

impl SaveReader {
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        Ok(Self(connection))
    }

    pub fn row(&self, kind: &str, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let mut query = self.0.prepare_cached("SELECT checksum, data FROM rows WHERE kind = ?1 AND key = ?2")?;
        let row = query.query_row([kind, key], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
        row.map(|(sum, data)| verified(kind, key, sum, data)).transpose()
    }

    /// Every row of a kind, in the order of their keys.
    pub fn rows(&self, kind: &str) -> Result<Vec<(String, Vec<u8>)>, SaveError> {
        let mut query = self.0.prepare_cached("SELECT key, checksum, data FROM rows WHERE kind = ?1 ORDER BY key")?;
        let rows = query.query_map([kind], |row| Ok((row.get::<_, String>(0)?, row.get(1)?, row.get(2)?)))?;
        rows.map(|row| {
            let (key, sum, data) = row?;
            verified(kind, &key, sum, data).map(|data| (key, data))
        })
        .collect()
    }

    pub fn is_empty(&self) -> Result<bool, SaveError> {
        Ok(self.0.query_row("SELECT NOT EXISTS (SELECT 1 FROM rows)", [], |row| row.get(0))?)
    }

    /// That it is a Mortar save, of a version that can be read, and sound as a database.
    pub fn check(&self) -> Result<(), SaveError> {
        let number = |pragma: &str| self.0.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
        if number("application_id")? != APPLICATION_ID {
            return Err(SaveError::Damaged("it is empty, or not a Mortar save".to_owned()));
        }
        match number("user_version")? {
            version if version > SAVE_FORMAT_VERSION => Err(SaveError::TooNew(version)),
            _ => match self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
                verdict if verdict == "ok" => Ok(()),
                verdict => Err(SaveError::Damaged(verdict.replace('\n', " "))),
            },
        }
    }
}

fn create(path: &Path) -> Result<(), SaveError> {
    // SQLite would apply the log of a save that was moved away to the new one.
    let log = path.with_file_name(format!("{}-wal", path.file_name().unwrap_or_default().display()));
    if log.try_exists()? {
        fs::rename(&log, log.with_added_extension("orphan"))?;
    }
    make_whole_or_not_at_all(path, |partial| {
        Ok(Connection::open(partial)?.execute_batch(&format!(
            "BEGIN;
             PRAGMA application_id = {APPLICATION_ID};
             PRAGMA user_version = {SAVE_FORMAT_VERSION};
             CREATE TABLE rows (
                 kind TEXT NOT NULL, key TEXT NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (kind, key)
             );
             COMMIT;"
        ))?)
    })
}

/// So that a crash never leaves half a file under the real name, where it would count as a damaged save.
fn make_whole_or_not_at_all(path: &Path, make: impl FnOnce(&Path) -> Result<(), SaveError>) -> Result<(), SaveError> {
    let partial: PathBuf = path.with_extension("partial");
    // Leftovers of an earlier attempt, if there are any.
    let remove_leftovers = || {
        ["partial", "partial-journal", "partial-wal", "partial-shm"]
            .map(|extension| fs::remove_file(path.with_extension(extension)).is_ok())
    };
    remove_leftovers();
    let made = make(&partial)
        // Switching later would go through a journal that a read-only check cannot undo after a crash.
        .and_then(|()| Ok(Connection::open(&partial)?.execute_batch("PRAGMA journal_mode = WAL")?))
        .and_then(|()| Ok(File::open(&partial)?.sync_all()?))
        .and_then(|()| Ok(fs::rename(&partial, path)?));
    remove_leftovers();
    made
}

fn verified(kind: &str, key: &str, sum: i64, data: Vec<u8>) -> Result<Vec<u8>, SaveError> {
    if checksum(kind, key, &data) == sum {
        Ok(data)
    } else {
        Err(SaveError::Damaged(format!("the row {kind} {key} fails its checksum")))
    }
}

fn checksum(kind: &str, key: &str, data: &[u8]) -> i64 {
    let mut hasher = Xxh3::new();
    [kind.as_bytes(), key.as_bytes(), data].into_iter().for_each(|part| hasher.update(part));
    hasher.digest().cast_signed()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(path: &Path) -> SaveWriter {
        SaveWriter::open(path, SaveWriter::lock(path).unwrap()).unwrap()
    }

    fn batch(rows: &[(&str, Option<&[u8]>)]) -> Batch {
        let mut batch = Batch::default();
        rows.iter().for_each(|(key, data)| batch.set("thing", (*key).to_owned(), data.map(<[u8]>::to_vec)));
        batch
    }

    #[test]
    fn a_dropped_lock_is_free_while_a_copy_of_its_handle_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.db");
        let lock = SaveWriter::lock(&path).unwrap();
        let _inherited = lock.file.try_clone().unwrap();
        assert!(matches!(SaveWriter::lock(&path), Err(SaveError::Locked)));
        drop(lock);
        assert!(SaveWriter::lock(&path).is_ok());
    }

    #[test]
    fn a_full_disk_keeps_the_last_good_save_and_the_batch_can_be_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.db");
        let mut writer = open(&path);
        writer.write(&batch(&[("a", Some(b"old"))])).unwrap();

        let big = batch(&[("a", Some(b"new")), ("b", Some(&[7; 1 << 20]))]);
        writer.connection.pragma_update(None, "max_page_count", 20).unwrap();
        assert!(matches!(writer.write(&big), Err(SaveError::DiskFull)));
        let reader = SaveReader::open(&path).unwrap();
        assert_eq!(reader.rows("thing").unwrap(), [("a".to_owned(), b"old".to_vec())]);

        writer.connection.pragma_update(None, "max_page_count", 100_000).unwrap();
        writer.write(&big).unwrap();
        assert_eq!(reader.row("thing", "a").unwrap().unwrap(), b"new");
    }

    #[test]
    fn clearing_a_prefix_spares_longer_numbers() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.db");
        let mut writer = open(&path);
        writer.write(&batch(&[("1/0", Some(b"")), ("12/0", Some(b""))])).unwrap();
        let mut second = batch(&[("1/5", Some(b""))]);
        second.clear("thing", "1/".to_owned());
        writer.write(&second).unwrap();
        assert_eq!(SaveReader::open(&path).unwrap().rows("thing").unwrap(), [("12/0".to_owned(), Vec::new())]);
    }

    #[test]
    fn a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.db");
        open(&path).connection.pragma_update(None, "user_version", SAVE_FORMAT_VERSION + 1).unwrap();
        assert!(matches!(SaveReader::open(&path).unwrap().check(), Err(SaveError::TooNew(_))));
    }
}
