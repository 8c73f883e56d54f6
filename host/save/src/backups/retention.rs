//! What backups are called, and which of the scheduled ones stay. No other is ever deleted.

use std::{collections::BTreeSet, fs, io, path::Path};

use crate::folder::BACKUP_FOLDER;

const INCOMPLETE: &str = "-incomplete";
/// As `2026-12-29`.
const DATE_BYTES: usize = 10;

/// This says which scheduled backups stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retention {
    /// This many of the newest stay.
    pub newest_kept: usize,
    /// For this many days, the last one of the day stays too.
    pub days_kept: usize,
}

/// Returns how the names of a game's scheduled backups end. It does not give the seed away.
pub fn series_of(seed: u64) -> String {
    format!("-{:04x}-auto", xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()) as u16)
}

/// Returns the path of the backup with this name, from the server folder.
pub fn file_for(name: &str, is_whole: bool) -> String {
    format!("{BACKUP_FOLDER}/{name}{}", ending(is_whole))
}

/// Says whether a file's name is that of a backup with nothing missing.
pub fn is_whole_backup(file: &str) -> bool {
    file.ends_with(".zip") && !file.ends_with(&ending(false))
}

/// Incomplete backups are counted apart, so that they never push out a whole one.
pub fn prune(folder: &Path, newest: &str, is_whole: bool, series: &str, retention: &Retention) -> io::Result<()> {
    let place = folder.join(BACKUP_FOLDER);
    let names = place.read_dir()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let names = names.filter_map(|file| Some(file.strip_suffix(&ending(is_whole))?.to_owned()));
    // After a clock was set back, the one just written is not the last by name.
    let expired = expired(names.collect(), series, retention).into_iter().filter(|name| name != newest);
    expired.into_iter().try_for_each(|name| fs::remove_file(folder.join(file_for(&name, is_whole))))
}

fn ending(is_whole: bool) -> String {
    format!("{}.zip", if is_whole { "" } else { INCOMPLETE })
}

fn expired(mut names: Vec<String>, series: &str, retention: &Retention) -> Vec<String> {
    let is_a_time =
        |time: &str| time.len() > DATE_BYTES && time.bytes().all(|byte| byte.is_ascii_digit() || b"-_".contains(&byte));
    names.retain(|name| name.strip_suffix(series).is_some_and(is_a_time));
    names.sort();
    let mut days = BTreeSet::new();
    let newest_first = names.into_iter().rev().enumerate().filter(|(rank, name)| {
        let ends_a_recent_day = days.insert(name[..DATE_BYTES].to_owned()) && days.len() <= retention.days_kept;
        *rank >= retention.newest_kept && !ends_a_recent_day
    });
    newest_first.map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_stay_with_the_last_of_each_recent_day_and_all_of_an_admin_or_another_game() {
        let names = [
            "2026-01-01-090000",
            "2026-01-01-100000-ffff-auto",
            "before-the-event-0a1b-auto",
            "2026-01-01-230000-0a1b-auto",
            "2026-01-02-100000-0a1b-auto",
            "2026-01-02-230000-0a1b-auto",
            "2026-01-03-100000-0a1b-auto",
            "2026-01-03-110000-0a1b-auto",
            "2026-01-03-120000-0a1b-auto",
        ];
        let retention = Retention { newest_kept: 2, days_kept: 2 };
        assert_eq!(
            expired(names.map(str::to_owned).into(), "-0a1b-auto", &retention),
            ["2026-01-03-100000-0a1b-auto", "2026-01-02-100000-0a1b-auto", "2026-01-01-230000-0a1b-auto"]
        );
    }
}
