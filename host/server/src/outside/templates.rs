//! Keeps templates open, so that many worlds share one, for as long as their files stay the same.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash as _, Hasher as _},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Instant,
};

use mortar_data::{Error, Result};
use mortar_world::Terrain;
use walkdir::WalkDir;

use super::{locked, terrain::SharedTerrain};

/// A failure may pass, so it is tried again, but after this many times as long as it took.
const PAUSE_AFTER_FAILURE: u32 = 100;

#[derive(Default)]
pub struct OpenTemplates(Mutex<BTreeMap<PathBuf, Attempt>>);

struct Attempt {
    stamp: u64,
    terrain: Result<Arc<dyn Terrain>>,
    retry_at: Instant,
}

impl OpenTemplates {
    /// `shown` is what messages call the place.
    pub fn open(&self, place: &Path, shown: &str) -> Result<Arc<dyn Terrain>> {
        let (stamp, started, mut attempts) = (stamp_of_tree(place), Instant::now(), locked(&self.0));
        let holds = |last: &&Attempt| last.stamp == stamp && (last.terrain.is_ok() || started < last.retry_at);
        if let Some(last) = attempts.get(place).filter(holds) {
            return last.terrain.clone();
        }
        let terrain = match mortar_formats::open_template(place) {
            Ok(template) => Ok(Arc::new(SharedTerrain::new(template, place, shown)) as Arc<dyn Terrain>),
            Err(cause) => Err(Error::Invalid(cause.to_string().replace(&*place.to_string_lossy(), shown))),
        };
        let retry_at = started + started.elapsed() * PAUSE_AFTER_FAILURE;
        attempts.insert(place.to_owned(), Attempt { stamp, terrain: terrain.clone(), retry_at });
        terrain
    }
}

/// Changes when a file, or any of the first few thousand things in a folder, does.
pub fn stamp_of_tree(root: &Path) -> u64 {
    const MOST_ENTRIES: usize = 8_192;
    let stamps = WalkDir::new(root).into_iter().take(MOST_ENTRIES).flatten().map(|entry| stamp_of(entry.path()));
    stamps.fold(0, u64::wrapping_add)
}

/// Changes with any write or rename.
pub fn stamp_of(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    if let Ok(file) = path.metadata() {
        (file.len(), file.modified().ok()).hash(&mut hasher);
        // `cp -p` keeps the time of modification, but cannot keep this one.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt as _;
            (file.ctime(), file.ctime_nsec(), file.ino()).hash(&mut hasher);
        }
    }
    hasher.finish()
}
