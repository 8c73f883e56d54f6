//! Where a template's files are: a folder or a zip archive. A file's name is its path from the top of either.

mod cache;
mod folder;
mod pinned;
mod stamp;
mod zipped;

use std::{
    ffi::OsStr,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{
    FormatError,
    compression::{GZIP_MAGIC, gunzip, over_limit, read_up_to},
    error::Cause,
};
use folder::Folder;
pub(crate) use pinned::{Content, PinnedFile};
use zipped::Zipped;

pub(crate) struct Source {
    /// As the user wrote it, for messages.
    path: PathBuf,
    store: Store,
}

enum Store {
    Folder(Folder),
    Zip(Box<Zipped>),
}

/// The names in one folder, in order.
#[derive(Default)]
pub(crate) struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

/// A file's first bytes, and its whole length.
pub(crate) struct Head {
    pub bytes: Vec<u8>,
    pub file_len: u64,
}

impl Source {
    pub fn folder(path: &Path) -> Self {
        Self { path: path.to_owned(), store: Store::Folder(Folder::new(path)) }
    }

    /// The folder that `file` is in, and the file's name there.
    pub fn around_file(file: &Path) -> (Self, &Path) {
        let parent = file.parent().unwrap_or(file);
        let source = Self { path: parent.to_owned(), store: Store::Folder(Folder::around_file(parent, file)) };
        (source, Path::new(file.file_name().unwrap_or_default()))
    }

    pub fn zip(path: &Path) -> Result<Self, Cause> {
        Ok(Self { path: path.to_owned(), store: Store::Zip(Box::new(Zipped::open(path)?)) })
    }

    /// Puts the whole path of `name` in front of the cause.
    pub fn error(&self, name: &Path, cause: Cause) -> FormatError {
        // Joining an empty name would add a slash.
        if name.as_os_str().is_empty() { cause.in_file(&self.path) } else { cause.in_file(&self.path.join(name)) }
    }

    /// Empty where there is no such folder. Hidden files and what macOS adds to an archive are left out.
    pub fn list(&self, folder: &Path) -> Result<Listing, FormatError> {
        let mut listing = match &self.store {
            Store::Folder(files) => files.list(folder).map_err(|cause| self.error(folder, cause))?,
            Store::Zip(zip) => zip.list(folder),
        };
        for names in [&mut listing.files, &mut listing.folders] {
            names.retain(|name| !name.file_name().is_some_and(is_hidden));
            names.sort_unstable();
        }
        Ok(listing)
    }

    pub fn head(&self, name: &Path, len: usize) -> Result<Head, Cause> {
        match &self.store {
            Store::Folder(files) => {
                let file = files.open(name)?;
                let mut head = Head { bytes: Vec::new(), file_len: file.metadata()?.len() };
                file.take(len as u64).read_to_end(&mut head.bytes)?;
                Ok(head)
            }
            Store::Zip(zip) => zip.head(name, len),
        }
    }

    /// The content of a file that may or may not be gzipped. `limit` holds for it both packed and unpacked.
    pub fn read_unpacked(&self, name: &Path, limit: usize) -> Result<Vec<u8>, Cause> {
        let bytes = match &self.store {
            Store::Folder(files) => match files.open(name)? {
                file if file.metadata()?.len() > limit as u64 => return Err(over_limit(limit)),
                file => read_up_to(file, limit)?,
            },
            Store::Zip(zip) => zip.read(name, limit)?,
        };
        if bytes.starts_with(GZIP_MAGIC) { gunzip(&bytes, limit) } else { Ok(bytes) }
    }
}

impl Listing {
    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.ends_with(name))
    }
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A name that a stranger chose, made safe for a log line.
pub(crate) fn shown(name: &Path) -> String {
    const MAX_CHARS: usize = 200;
    let name = if name.as_os_str().is_empty() { Path::new(".") } else { name };
    name.to_string_lossy().replace(char::is_control, "?").chars().take(MAX_CHARS).collect()
}

fn is_hidden(name: &OsStr) -> bool {
    // A game's own `.minecraft` folder is sometimes zipped whole.
    name == "__MACOSX" || (name.as_encoded_bytes().starts_with(b".") && name != ".minecraft")
}
