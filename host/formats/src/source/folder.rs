//! Keeps reading inside a template's folder. Worlds are downloaded from strangers, and may hold links.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::Listing;
use crate::error::Cause;

/// Far more than a world's regions and their oversized chunks.
const MAX_ENTRIES: usize = 1 << 19;

pub(super) struct Folder {
    path: PathBuf,
    /// The file that the user named, which may be a link to anywhere.
    named_file: Option<PathBuf>,
}

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), named_file: None }
    }

    pub fn around_file(parent: &Path, file: &Path) -> Self {
        Self { path: Path::new(".").join(parent), named_file: Some(file.to_owned()) }
    }

    pub fn open(&self, name: &Path) -> Result<File, Cause> {
        let path = self.resolve(name)?;
        // Opening a pipe would block.
        if !path.metadata()?.is_file() {
            return Err(Cause::Unsupported("it is not a plain file".into()));
        }
        Ok(File::open(path)?)
    }

    pub fn list(&self, folder: &Path) -> Result<Listing, Cause> {
        let mut listing = Listing::default();
        // A link to nowhere is not an absent folder: its land exists, on a disk that is not mounted.
        match self.path.join(folder).symlink_metadata() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(listing),
            Ok(metadata) if metadata.is_file() => return Ok(listing),
            _ => {}
        }
        for (count, entry) in fs::read_dir(self.resolve(folder)?)?.enumerate() {
            if count == MAX_ENTRIES {
                return Err(Cause::TooLarge(format!("it has more than {MAX_ENTRIES} files")));
            }
            let entry = entry?;
            let names = if entry.path().is_dir() { &mut listing.folders } else { &mut listing.files };
            names.push(folder.join(entry.file_name()));
        }
        Ok(listing)
    }

    fn resolve(&self, name: &Path) -> Result<PathBuf, Cause> {
        let path = self.path.join(name).canonicalize()?;
        if !path.starts_with(self.boundary()?) {
            return Err(Cause::Unsupported("it is a link that leads out of the world's folder".into()));
        }
        Ok(path)
    }

    /// What every file must be inside. It is found anew each time, since the server's folder may have been renamed.
    fn boundary(&self) -> Result<PathBuf, Cause> {
        let Some(file) = &self.named_file else { return Ok(self.path.canonicalize()?) };
        let mut folder = file.canonicalize()?;
        folder.pop();
        Ok(folder)
    }
}
