//! The keys of `server.yml` for backups on a schedule.

use std::time::Duration;

use mortar_config::Node;
use mortar_save::backups::Retention;

/// These keys of `server.yml` concern backups.
pub const KEYS: [&str; 3] = ["backup-minutes", "backups-kept", "backup-days-kept"];

/// How often backups are made, and which are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackupSettings {
    /// With `None`, no backup is scheduled.
    pub period: Option<Duration>,
    pub retention: Retention,
}

impl Default for BackupSettings {
    fn default() -> Self {
        Self { period: None, retention: Retention { newest_kept: 6, days_kept: 7 } }
    }
}

impl BackupSettings {
    /// Reads the settings from `server.yml`. A wrong value is reported, and takes its default.
    pub fn read(root: Node<'_>) -> Self {
        let defaults = Self::default().retention;
        let minutes = root.get("backup-minutes").and_then(|node| node.number_in(0.0..=1e6));
        let count = |key: &str, least: i64| Some(root.get(key)?.integer_in(least..=1_000_000)? as usize);
        Self {
            period: minutes.filter(|&minutes| minutes > 0.0).map(|minutes| Duration::from_secs_f64(minutes * 60.0)),
            retention: Retention {
                newest_kept: count("backups-kept", 1).unwrap_or(defaults.newest_kept),
                days_kept: count("backup-days-kept", 0).unwrap_or(defaults.days_kept),
            },
        }
    }
}
