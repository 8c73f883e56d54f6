//! The save file: an SQLite database of checksummed rows. It knows nothing of what the rows mean.

mod batch;
mod lock;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::path::{Path, PathBuf};

use mortar_data::{DATA_VERSION, GAME_VERSION};
use rusqlite::ErrorCode;
use xxhash_rust::xxh3::Xxh3;

pub use self::{
    batch::Batch,
    lock::SaveLock,
    reader::{Salvaged, SaveReader},
    writer::{NewSave, SaveWriter},
};

/// This Mortar writes this version of the format. Any change to a released one needs a new version and a migration.
pub const SAVE_FORMAT_VERSION: i32 = 2;
/// "MRTR", in the database's header.
const APPLICATION_ID: i32 = 0x4d52_5452;

/// This says why a save cannot be read or written. Its message follows the save's path.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("another server is using this folder; stop that one first")]
    Locked,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it has format version {0}, and this Mortar reads up to {SAVE_FORMAT_VERSION}; update Mortar")]
    TooNew(i32),
    #[error(
        "it is from a newer Minecraft (data version {0}) than this Mortar's {GAME_VERSION} (data version {DATA_VERSION}); \
         update Mortar"
    )]
    NewerGame(i32),
    #[error(
        "it is from an older Mortar, and could not be migrated: {0}. Nothing is lost, and the next start tries again"
    )]
    Migration(Box<SaveError>),
    #[error("the row {0} did not read back as it was")]
    Differs(String),
    #[error("it was moved, deleted or overwritten")]
    Displaced,
    #[error("the disk is full")]
    DiskFull,
    #[error("the server folder is no longer at {}; if it was only renamed, the save in it is up to date", .0.display())]
    FolderGone(PathBuf),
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

/// Returns the path of the log beside a save, which holds its latest writes.
pub fn log_of(save: &Path) -> PathBuf {
    let mut name = save.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

/// Returns the checksum that a row is stored with, and checked against.
pub fn row_checksum(kind: &str, key: &str, data: &[u8]) -> i64 {
    let mut hasher = Xxh3::new();
    [kind.as_bytes(), key.as_bytes(), data].into_iter().for_each(|part| hasher.update(part));
    hasher.digest().cast_signed()
}
