//! The keys of `server.yml` for backups on a schedule.

use std::time::Duration;

use mortar_config::Node;

pub const KEYS: [&str; 3] = ["backup-minutes", "backups-kept", "backup-days-kept"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackupSettings {
    /// `None` for no schedule.
    pub period: Option<Duration>,
    /// How many of the newest scheduled backups stay.
    pub newest_kept: usize,
    /// For how many days the last scheduled backup of the day stays too.
    pub days_kept: usize,
}

impl Default for BackupSettings {
    fn default() -> Self {
        Self { period: None, newest_kept: 6, days_kept: 7 }
    }
}

impl BackupSettings {
    pub fn read(root: Node<'_>) -> Self {
        let defaults = Self::default();
        let minutes = root.get("backup-minutes").and_then(|node| node.number_in(0.0..=1e6));
        let count = |key: &str, least: i64| Some(root.get(key)?.integer_in(least..=1_000_000)? as usize);
        Self {
            period: minutes.filter(|&minutes| minutes > 0.0).map(|minutes| Duration::from_secs_f64(minutes * 60.0)),
            newest_kept: count("backups-kept", 1).unwrap_or(defaults.newest_kept),
            days_kept: count("backup-days-kept", 0).unwrap_or(defaults.days_kept),
        }
    }
}
