//! A cheap sign that a file has not been touched.

use std::{
    fs::Metadata,
    time::{Duration, SystemTime},
};

/// While two stamps of a file are equal, so is its content. The reverse does not hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    pub len: u64,
    inode: u64,
    changed: Option<SystemTime>,
}

impl Stamp {
    #[cfg(unix)]
    pub fn of(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        // `cp -p` and `rsync` set the modification time back, and cannot do that to this one.
        let since_epoch = Duration::new(metadata.ctime().unsigned_abs(), metadata.ctime_nsec() as u32);
        Self { len: metadata.len(), inode: metadata.ino(), changed: SystemTime::UNIX_EPOCH.checked_add(since_epoch) }
    }

    #[cfg(not(unix))]
    pub fn of(metadata: &Metadata) -> Self {
        Self { len: metadata.len(), inode: 0, changed: metadata.modified().ok() }
    }

    /// `None` for a file that was just written. File times move in steps, so a second write could get the same stamp.
    pub fn settled(self) -> Option<Self> {
        let changed = self.changed?;
        let has_whole_seconds = changed.duration_since(SystemTime::UNIX_EPOCH).ok()?.subsec_nanos() == 0;
        let step = Duration::from_millis(if has_whole_seconds { 2000 } else { 50 });
        (changed.elapsed().unwrap_or_else(|ahead| ahead.duration()) > step).then_some(self)
    }
}
