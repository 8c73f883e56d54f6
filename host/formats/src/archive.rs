//! Reads a zip archive that may be hostile: its paths stay inside it, and it unpacks to a bounded size.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, BufReader, ErrorKind, Read as _, Write},
    path::Path,
};

use zip::ZipArchive;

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
}

#[derive(Clone, Copy)]
struct Entry {
    index: usize,
    bytes: u64,
}

impl Archive {
    /// Reads only the list of entries, so a refusal is quick.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let most_bytes = file.metadata()?.len().saturating_mul(MAX_RATIO).saturating_add(FREE_BYTES);
        let zip = ZipArchive::new(BufReader::new(file))?;
        if zip.len() > MAX_ENTRIES {
            return Err(refusal(format!("it has more than {MAX_ENTRIES} entries")));
        }
        let (mut files, mut folders, mut total_bytes) = (BTreeMap::new(), BTreeSet::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let name = plain_path(&entry.name()?)?;
            total_bytes = total_bytes.saturating_add(entry.size());
            if entry.is_dir() {
                folders.insert(name);
            } else if !entry.is_symlink() {
                files.insert(name, Entry { index, bytes: entry.size() });
            }
        }
        if total_bytes > most_bytes {
            let (total, most) = (total_bytes >> 20, most_bytes >> 20);
            return Err(refusal(format!("it would unpack to {total} MiB, and the limit for its size is {most} MiB")));
        }
        Ok(Self { zip, files, folders })
    }

    /// Each file's path and unpacked size, in the order of their paths. Links are left out.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.files.iter().map(|(name, entry)| (name.as_str(), entry.bytes))
    }

    /// The folders that have an entry of their own, as empty ones must.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    /// Unpacks one file, and checks its size and its checksum.
    pub fn unpack(&mut self, name: &str, to: &mut impl Write) -> io::Result<()> {
        let Entry { index, bytes } = *self.files.get(name).ok_or(ErrorKind::NotFound)?;
        if io::copy(&mut self.zip.by_index(index)?.take(bytes + 1), to)? != bytes {
            return Err(refusal("it does not have the size that the archive declares".to_owned()));
        }
        Ok(())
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

fn refusal(cause: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}
