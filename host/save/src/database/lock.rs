use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use super::SaveError;
use crate::private_files;

/// Keeps other servers from a server folder until it is dropped, or its process ends.
pub struct SaveLock {
    folder: PathBuf,
    save: PathBuf,
    /// It holds when the save's folder is moved away. Some disks cannot lock a folder.
    on_folder: Option<Held>,
    pub(super) beside_save: Held,
}

pub(super) struct Held(pub File);

impl Drop for Held {
    /// Closing is not enough: a child process that is just starting has a copy of the handle, which keeps the lock.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl SaveLock {
    /// Locks `folder`. `save` is in a folder just inside it, which is made if it is not there.
    pub fn take(folder: &Path, save: &Path) -> Result<Self, SaveError> {
        let on_folder = match File::open(folder).map_err(SaveError::from).and_then(hold) {
            Err(SaveError::Locked) => return Err(SaveError::Locked),
            held => held.ok(),
        };
        Ok(Self { folder: folder.to_owned(), save: save.to_owned(), on_folder, beside_save: hold(open_beside(save)?)? })
    }

    /// Makes the save's folder and its lock again, if they were moved away.
    pub fn renew(&mut self) -> Result<(), SaveError> {
        self.check_folder()?;
        if !is_at(&self.beside_save.0, &self.save.with_extension("lock")) {
            self.beside_save = hold(open_beside(&self.save)?)?;
        }
        Ok(())
    }

    /// Fails if the folder was moved. Another under the same name is not this server's to write in.
    pub fn check_folder(&self) -> Result<(), SaveError> {
        let is_there = self.on_folder.as_ref().map_or(self.folder.is_dir(), |held| is_at(&held.0, &self.folder));
        if is_there { Ok(()) } else { Err(SaveError::FolderGone(self.folder.clone())) }
    }
}

fn open_beside(save: &Path) -> Result<File, SaveError> {
    save.parent().map(private_files::create_folder).transpose()?;
    Ok(File::create(save.with_extension("lock"))?)
}

fn hold(file: File) -> Result<Held, SaveError> {
    match file.try_lock() {
        Ok(()) => Ok(Held(file)),
        Err(TryLockError::WouldBlock) => Err(SaveError::Locked),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(same_file::Handle::from_file);
    open.is_ok_and(|open| same_file::Handle::from_path(path).is_ok_and(|named| named == open))
}
