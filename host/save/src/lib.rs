//! The save: its schema and migrations, its SQLite file, the thread that writes it, its repair, and backups.
//!
//! The tick hands the [`Saver`] what changed. On another thread, `convert` turns that into the plain types of `schema`,
//! `rows` packs each as a row, and `database` writes the rows in one transaction.

mod access;
pub mod backups;
mod convert;
mod database;
mod encoder;
pub mod folder;
mod inspect;
mod kept;
mod migration;
mod old_chests;
mod open_save;
pub mod private_files;
mod rows;
mod saved_chunks;
mod saver;
mod schema;
mod scratch;
#[cfg(test)]
mod tests;
mod version;

pub use self::{
    convert::as_stored,
    database::{Batch, NewSave, SAVE_FORMAT_VERSION, SaveError, SaveLock, SaveReader, SaveWriter},
    folder::SAVE_FILE,
    inspect::{Findings, inspect, write_repaired},
    kept::{Kept, now_in_a_name},
    saver::{Opened, Saver, WAYS_OUT_OF_DAMAGE, unusable},
    scratch::ScratchCopy,
};
