//! The folder in which wasmtime keeps the machine code of plugins.

use std::{
    fs::File,
    io::{self, Read as _},
    path::Path,
    time::Duration,
};

use wasmtime::{Cache, CacheConfig};

/// An entry that was written this lately may be the one that this process just made.
const RECENT: Duration = Duration::from_secs(60);
/// An entry is a zstd frame, whose fifth byte has this bit if a checksum follows.
const HAS_CHECKSUM: u8 = 1 << 2;

/// Opens the cache in a folder, if it can be used.
pub(crate) fn open(folder: &Path) -> Option<Cache> {
    let mut config = CacheConfig::new();
    // Or an entry that is much used would be compressed again, harder, on a core that the game needs.
    config.with_directory(folder).with_optimized_compression_usage_counter_threshold(u64::MAX);
    Cache::new(config).ok()
}

/// Gives the new entries a checksum. Wasmtime writes none, and would run a damaged entry. With one, it compiles anew.
pub(crate) fn add_checksums(cache: &Cache) {
    let inside = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let files = inside(&cache.directory().join("modules")).flat_map(|version| inside(&version).collect::<Vec<_>>());
    // The files with an extension are wasmtime's notes on its entries.
    for entry in files.filter(|file| file.extension().is_none()) {
        // Another server may have tidied it away.
        let _ = add_checksum(&entry);
    }
}

fn add_checksum(entry: &Path) -> io::Result<()> {
    let (mut file, mut header) = (File::open(entry)?, [0; 5]);
    file.read_exact(&mut header)?;
    if header[4] & HAS_CHECKSUM != 0 || file.metadata()?.modified()?.elapsed().is_ok_and(|age| age > RECENT) {
        return Ok(());
    }
    // Renamed into place, since another server may be reading it.
    let draft = tempfile::NamedTempFile::new_in(entry.parent().unwrap_or(entry))?;
    let mut encoder = zstd::Encoder::new(draft, zstd::DEFAULT_COMPRESSION_LEVEL)?;
    encoder.include_checksum(true)?;
    zstd::stream::copy_decode(header.as_slice().chain(file), &mut encoder)?;
    encoder.finish()?.persist(entry)?;
    Ok(())
}
