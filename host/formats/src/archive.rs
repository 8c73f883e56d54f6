//! Reads a zip archive that may be hostile: its paths stay inside it, and it unpacks to a bounded size.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, BufReader, ErrorKind, Read as _, Write},
    path::Path,
};

use zip::{ZipArchive, result::ZipError};

/// A world of 65,536 regions has three files for each.
const MAX_ENTRIES: usize = 1 << 19;
/// An archive may unpack to this much, and [`MAX_RATIO`] times its own size on top.
const FREE_BYTES: u64 = 256 << 20;
/// Real maps shrink to a half or a tenth. An archive made to fill a disk shrinks to a thousandth.
const MAX_RATIO: u64 = 100;

/// An open archive whose list of entries has been checked. Paths are plain names joined by `/`.
pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    files: BTreeMap<String, Entry>,
    folders: BTreeSet<String>,
    links: BTreeSet<String>,
}

#[derive(Clone, Copy)]
struct Entry {
    index: usize,
    digest: Digest,
}

/// What the archive declares of a file's content. Unpacking checks both parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Digest {
    pub bytes: u64,
    crc32: u32,
}

impl Archive {
    /// Reads only the list of entries, so a refusal is quick.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let most_bytes = file.metadata()?.len().saturating_mul(MAX_RATIO).saturating_add(FREE_BYTES);
        let zip = ZipArchive::new(BufReader::new(file)).map_err(io_error)?;
        if zip.len() > MAX_ENTRIES {
            return Err(refusal(format!("it has more than {MAX_ENTRIES} entries")));
        }
        if zip.has_duplicate_names() {
            return Err(repeated_path());
        }
        let (mut files, mut folders, mut links) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        let mut total_bytes = 0u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let name = plain_path(&entry.name()?)?;
            total_bytes = total_bytes.saturating_add(entry.size());
            let digest = Digest { bytes: entry.size(), crc32: entry.crc32() };
            if entry.is_dir() {
                folders.insert(name);
            } else if entry.is_symlink() {
                links.insert(name);
            } else if files.insert(name, Entry { index, digest }).is_some() {
                return Err(repeated_path());
            }
        }
        if total_bytes > most_bytes {
            let (total, most) = (total_bytes >> 20, most_bytes >> 20);
            return Err(refusal(format!("it would unpack to {total} MiB, and the limit for its size is {most} MiB")));
        }
        Ok(Self { zip, files, folders, links })
    }

    /// Each file's path and unpacked size, in the order of their paths. Links are left out.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.files.iter().map(|(name, entry)| (name.as_str(), entry.digest.bytes))
    }

    /// The folders that have an entry of their own, as empty ones must.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    /// Unpacks one file, and checks its size and its checksum.
    pub fn unpack(&mut self, name: &str, to: &mut impl Write) -> io::Result<()> {
        let Entry { index, digest: Digest { bytes, .. } } = *self.files.get(name).ok_or(ErrorKind::NotFound)?;
        if io::copy(&mut self.zip.by_index(index).map_err(io_error)?.take(bytes + 1), to)? != bytes {
            return Err(wrong_size());
        }
        Ok(())
    }

    /// Up to `len` bytes. The checksum covers the whole file, so it is not checked for a longer one.
    pub(crate) fn unpack_start(&mut self, name: &str, len: u64) -> io::Result<Vec<u8>> {
        let Entry { index, digest } = *self.files.get(name).ok_or(ErrorKind::NotFound)?;
        let mut start = Vec::new();
        if self.zip.by_index(index).map_err(io_error)?.take(len).read_to_end(&mut start)? as u64
            != digest.bytes.min(len)
        {
            return Err(wrong_size());
        }
        Ok(start)
    }

    pub(crate) fn digest(&self, name: &str) -> Option<Digest> {
        self.files.get(name).map(|entry| entry.digest)
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = &str> {
        self.links.iter().map(String::as_str)
    }
}

fn plain_path(name: &str) -> io::Result<String> {
    let steps: Vec<&str> = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect();
    let names_drive = cfg!(windows) && name.contains(':');
    if name.starts_with(['/', '\\']) || steps.contains(&"..") || names_drive {
        return Err(refusal(format!("its path \"{:.200}\" leads out of the archive", name.escape_debug().to_string())));
    }
    Ok(steps.join("/"))
}

/// The library's own conversion hides the system's code, which tells a failing disk from a damaged archive.
fn io_error(error: ZipError) -> io::Error {
    if let ZipError::Io(error) = error { error } else { error.into() }
}

fn wrong_size() -> io::Error {
    refusal("it does not have the size that the archive declares".to_owned())
}

/// Programs differ in which of the two they unpack.
fn repeated_path() -> io::Error {
    refusal("two of its files have the same path".to_owned())
}

fn refusal(cause: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}
