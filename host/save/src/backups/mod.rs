//! Backups: one zip archive of all that a restore needs.

mod contents;
mod restore;
mod retention;
mod write;

pub use self::{
    contents::{Need, check_room, has_settings},
    restore::restore,
    retention::{Retention, file_for, is_whole_backup, series_of},
    write::{BackupJob, SAVE_COPY, Written},
};
