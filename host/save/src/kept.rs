//! `saves/kept/`: whatever Mortar replaces goes here, and Mortar never deletes it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{SAVE_FILE, private_files};

const KEPT_FOLDER: &str = "saves/kept";

/// This is a folder for what one job replaces. It is made when the first thing is put in it.
pub struct Kept {
    server_folder: PathBuf,
    /// From the server folder.
    name: String,
}

impl Kept {
    /// Chooses the folder's name, from the time and the job.
    pub fn new(server_folder: &Path, job: &str) -> Self {
        let first = format!("{KEPT_FOLDER}/{}-{job}", now_in_a_name());
        let names = std::iter::once(first.clone()).chain((2..).map(|number| format!("{first}-{number}")));
        let name = names.into_iter().find(|name| !server_folder.join(name).exists()).unwrap_or(first);
        Self { server_folder: server_folder.to_owned(), name }
    }

    /// Returns its path from the server folder, once it holds something.
    pub fn name(&self) -> Option<&str> {
        self.server_folder.join(&self.name).exists().then_some(&self.name)
    }

    /// Moves a file or folder of the server folder here, if it is there.
    pub fn take(&self, path: &str) -> io::Result<()> {
        let from = self.server_folder.join(path);
        if from.symlink_metadata().is_ok() { fs::rename(from, self.place_for(path)?) } else { Ok(()) }
    }

    /// Copies a file of the server folder here.
    pub fn copy(&self, path: &str) -> io::Result<()> {
        fs::copy(self.server_folder.join(path), self.place_for(path)?).map(drop)
    }

    /// Copies a private file here. The copy appears only once it is whole, and then outlasts a power cut.
    pub fn copy_durably(&self, path: &str) -> io::Result<()> {
        let from = self.server_folder.join(path);
        let partial = from.with_extension("partial-copy");
        let copy = || {
            io::copy(&mut fs::File::open(&from)?, &mut private_files::create(&partial)?)?;
            let place = self.place_for(path)?;
            private_files::rename_durably(&partial, &place)?;
            let new_folders = place.ancestors().skip(2).take_while(|folder| *folder != self.server_folder);
            new_folders.into_iter().try_for_each(private_files::sync_folder)
        };
        // A crash may have left one.
        let _ = fs::remove_file(&partial);
        copy().inspect_err(|_| drop(fs::remove_file(&partial)))
    }

    /// Moves the save here.
    pub fn take_save(&self) -> io::Result<()> {
        Self::save_files().iter().try_for_each(|file| self.take(file))
    }

    /// Returns the paths of the save and its log, from the server folder.
    pub fn save_files() -> [String; 3] {
        ["", "-wal", "-shm"].map(|ending| format!("{SAVE_FILE}{ending}"))
    }

    /// Returns where a path of the server folder is kept, and makes the folders above it.
    pub fn place_for(&self, path: &str) -> io::Result<PathBuf> {
        private_files::create_folder(&self.server_folder.join("saves"))?;
        let place = self.server_folder.join(&self.name).join(path);
        place.parent().map(fs::create_dir_all).transpose()?;
        Ok(place)
    }
}

/// Returns the date and time in UTC, in a form that makes names sort by it.
pub fn now_in_a_name() -> String {
    let now = time::UtcDateTime::now();
    format!("{}-{:02}{:02}{:02}", now.date(), now.hour(), now.minute(), now.second())
}
