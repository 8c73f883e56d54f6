//! Reads a file long after it was opened, and only while it has the content that it had then.

use std::{
    fs::File,
    io::{BufRead, BufReader, Cursor, Read, Seek},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{Source, Store, folder::Folder, stamp::Stamp};
use crate::{FormatError, error::Cause};

/// Part of a world's fingerprint, which saves store. It must never change.
const HEAD_BYTES: usize = 256 << 10;

pub(crate) trait Content: Read + Seek {}

impl<T: Read + Seek> Content for T {}

/// Holds no handle, so a world of any size needs few.
pub(crate) struct PinnedFile {
    source: Arc<Source>,
    name: PathBuf,
    len: u64,
    head_hash: u64,
    known: Mutex<Known>,
}

/// What the last good check found. An archive has checksums of its own, and does not use this.
#[derive(Default)]
struct Known {
    stamp: Option<Stamp>,
    /// Taken at the first check, since reading all of a large world would hold up the start.
    whole_hash: Option<u64>,
}

impl PinnedFile {
    /// Also returns the file's first 256 KiB, or the damage that keeps an archive from giving them.
    pub fn pin(source: &Arc<Source>, name: &Path) -> Result<(Self, Result<Vec<u8>, String>), FormatError> {
        let in_file = |cause| source.error(name, cause);
        let (len, head) = match (source.head(name, HEAD_BYTES), &source.store) {
            (Ok(head), _) => (head.file_len, Ok(head.bytes)),
            (Err(Cause::Damaged(damage)), Store::Zip(zip)) => (zip.file_len(name).map_err(in_file)?, Err(damage)),
            (Err(cause), _) => return Err(in_file(cause)),
        };
        let head_hash = xxh3_64(head.as_deref().unwrap_or_default());
        Ok((Self { source: source.clone(), name: name.to_owned(), len, head_hash, known: Mutex::default() }, head))
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// XXH3-64 of the first 256 KiB.
    pub fn head_hash(&self) -> u64 {
        self.head_hash
    }

    pub fn error(&self, cause: Cause) -> FormatError {
        self.source.error(&self.name, cause)
    }

    /// Fails if the file has changed.
    pub fn check(&self) -> Result<(), Cause> {
        match &self.source.store {
            Store::Folder(folder) => self.open_checked(folder).map(drop),
            Store::Zip(zip) => zip.check(&self.name),
        }
    }

    /// What `read` makes of the file, unless the file changed before or meanwhile.
    pub fn read<T>(&self, read: impl FnOnce(&mut dyn Content) -> Result<T, Cause>) -> Result<T, Cause> {
        match &self.source.store {
            Store::Folder(folder) => {
                let (mut file, stamp) = self.open_checked(folder)?;
                let result = read(&mut file);
                if Stamp::of(&file.metadata()?) == stamp { result } else { Err(Cause::Changed) }
            }
            Store::Zip(zip) => read(&mut Cursor::new(zip.read_cached(&self.name)?.as_slice())),
        }
    }

    fn open_checked(&self, folder: &Folder) -> Result<(File, Stamp), Cause> {
        let mut file = folder.open(&self.name).map_err(Cause::after_opening)?;
        let stamp = Stamp::of(&file.metadata()?);
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.stamp != Some(stamp) {
            let settled = stamp.settled();
            if stamp.len != self.len || hash((&file).take(HEAD_BYTES as u64))? != self.head_hash {
                return Err(Cause::Changed);
            }
            let whole_hash = file.rewind().and_then(|()| hash(&file))?;
            if known.whole_hash.is_some_and(|known| known != whole_hash) || Stamp::of(&file.metadata()?) != stamp {
                return Err(Cause::Changed);
            }
            *known = Known { stamp: settled, whole_hash: Some(whole_hash) };
            file.rewind()?;
        }
        Ok((file, stamp))
    }
}

fn hash(content: impl Read) -> std::io::Result<u64> {
    let (mut content, mut hasher) = (BufReader::with_capacity(HEAD_BYTES, content), Xxh3::new());
    while let bytes @ [_, ..] = content.fill_buf()? {
        hasher.update(bytes);
        let len = bytes.len();
        content.consume(len);
    }
    Ok(hasher.digest())
}
