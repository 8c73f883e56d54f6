//! Reads a template's files straight from a zip archive. Nothing is unpacked to disk.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Head, Listing, cache::Cache, stamp::Stamp};
use crate::{
    Archive,
    archive::Digest,
    compression::{MIB, over_limit},
    error::Cause,
};

/// A usual region has 4 to 12 MiB.
const CACHE_BYTES: usize = 128 * MIB;
const MAX_REGION_BYTES: usize = 128 * MIB;

pub(super) struct Zipped {
    path: PathBuf,
    /// As they were at opening.
    entries: BTreeMap<PathBuf, Entry>,
    state: Mutex<State>,
}

enum Entry {
    File { name: String, digest: Digest },
    Folder,
    Link,
}

struct State {
    /// The file that is at the path now, which may be a later one.
    archive: Archive,
    stamp: Option<Stamp>,
    cache: Cache,
}

impl Zipped {
    pub fn open(path: &Path) -> Result<Self, Cause> {
        let stamp = Stamp::of(&fs::metadata(path)?).settled();
        let archive = Archive::open(path).map_err(not_opened)?;
        let folders = archive.folders().map(|name| (name, Entry::Folder));
        let links = archive.links().map(|name| (name, Entry::Link));
        let file = |name: &str| Some(Entry::File { name: name.to_owned(), digest: archive.digest(name)? });
        let files = archive.files().filter_map(|(name, _)| Some((name, file(name)?)));
        let entries = folders.chain(links).chain(files).map(|(name, entry)| (name.into(), entry)).collect();
        let state = Mutex::new(State { archive, stamp, cache: Cache::new(CACHE_BYTES) });
        Ok(Self { path: path.to_owned(), entries, state })
    }

    pub fn list(&self, folder: &Path) -> Listing {
        let mut listing = Listing::default();
        for (name, entry) in self.entries.range(folder.to_owned()..) {
            let Ok(inside) = name.strip_prefix(folder) else { break };
            let mut steps = inside.iter();
            let Some(child) = steps.next().map(|step| folder.join(step)) else { continue };
            if steps.next().is_none() && !matches!(entry, Entry::Folder) {
                listing.files.push(child);
            } else if listing.folders.last() != Some(&child) {
                listing.folders.push(child);
            }
        }
        listing
    }

    pub fn check(&self, name: &Path) -> Result<(), Cause> {
        self.current(name).map(drop)
    }

    /// As the archive declares it, so it is known even for a damaged file.
    pub fn file_len(&self, name: &Path) -> Result<u64, Cause> {
        self.current(name).map(|(_, _, digest)| digest.bytes)
    }

    pub fn head(&self, name: &Path, len: usize) -> Result<Head, Cause> {
        let (mut state, name, digest) = self.current(name)?;
        let bytes = state.archive.unpack_start(name, len as u64).map_err(not_unpacked)?;
        Ok(Head { bytes, file_len: digest.bytes })
    }

    pub fn read(&self, name: &Path, limit: usize) -> Result<Vec<u8>, Cause> {
        let (mut state, name, digest) = self.current(name)?;
        state.unpack(name, digest, limit)
    }

    /// For a region, whose chunks are asked for one by one.
    pub fn read_cached(&self, name: &Path) -> Result<Arc<Vec<u8>>, Cause> {
        let (mut state, entry_name, digest) = self.current(name)?;
        if let Some(bytes) = state.cache.get(name) {
            return Ok(bytes);
        }
        let bytes = Arc::new(state.unpack(entry_name, digest, MAX_REGION_BYTES)?);
        state.cache.insert(name, bytes.clone());
        Ok(bytes)
    }

    /// The archive as it is now, provided that its file `name` is still the same.
    fn current(&self, name: &Path) -> Result<(MutexGuard<'_, State>, &str, Digest), Cause> {
        let Some(Entry::File { name, digest }) = self.entries.get(name) else {
            return Err(Cause::Unsupported("it is a link, which is not followed in an archive".into()));
        };
        let metadata = fs::metadata(&self.path).map_err(|error| Cause::from(error).after_opening())?;
        // Opening a pipe would block.
        if !metadata.is_file() {
            return Err(Cause::Changed);
        }
        let stamp = Stamp::of(&metadata);
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if state.stamp != Some(stamp) {
            let settled = stamp.settled();
            let changed = |error: io::Error| if is_about_content(&error) { Cause::Changed } else { error.into() };
            state.archive = Archive::open(&self.path).map_err(changed)?;
            state.stamp = settled;
        }
        if state.archive.digest(name) == Some(*digest) { Ok((state, name, *digest)) } else { Err(Cause::Changed) }
    }
}

impl State {
    fn unpack(&mut self, name: &str, digest: Digest, limit: usize) -> Result<Vec<u8>, Cause> {
        if digest.bytes > limit as u64 {
            return Err(over_limit(limit));
        }
        let mut bytes = Vec::with_capacity(digest.bytes as usize);
        self.archive.unpack(name, &mut bytes).map_err(not_unpacked)?;
        Ok(bytes)
    }
}

fn not_opened(error: io::Error) -> Cause {
    if is_about_content(&error) {
        Cause::Unsupported(format!("it cannot be read as a zip archive: {error}"))
    } else {
        Cause::Io(error)
    }
}

fn not_unpacked(error: io::Error) -> Cause {
    match error.kind() {
        _ if !is_about_content(&error) => Cause::Io(error),
        ErrorKind::Unsupported => {
            Cause::Unsupported(format!("it cannot be unpacked ({error}); unpack the archive with another program"))
        }
        _ => Cause::Damaged(format!("it cannot be unpacked ({error})")),
    }
}

/// Whether the fault is in the archive's bytes, rather than in the disk or the system.
fn is_about_content(error: &io::Error) -> bool {
    error.raw_os_error().is_none()
}
