//! The save: its SQLite file, the thread that writes it, its repair, and backups.

mod access;
pub mod backups;
mod database;
pub mod folder;
mod inspect;
mod kept;
mod open_save;
pub mod private_files;
mod rows;
mod saved_chunks;
mod saver;
mod scratch;

pub use self::{
    database::{Batch, NewSave, SAVE_FORMAT_VERSION, SaveError, SaveLock, SaveReader, SaveWriter},
    folder::SAVE_FILE,
    inspect::{Findings, inspect, write_repaired},
    kept::{Kept, now_in_a_name},
    saver::{Opened, Saver, WAYS_OUT_OF_DAMAGE, unusable},
    scratch::ScratchCopy,
};
