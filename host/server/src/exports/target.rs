//! Where an export may go. It gets its name only once it is whole, and takes the place of nothing.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context as _, Result, ensure};
use mortar_save::private_files::sync_folder;
use tempfile::TempPath;

/// The folders of a server that decide where a path leads, and whether an export may go there.
pub(crate) struct Folders {
    pub server: PathBuf,
    /// A simulation writes here in place of the server folder.
    pub overlay: Option<PathBuf>,
    /// The worlds' templates, as paths from the server folder.
    pub templates: Vec<String>,
}

/// A free name for an export.
pub(super) struct Target {
    pub path: PathBuf,
    /// The export is built in the innermost folder of the path that exists, so that a rename can finish it.
    pub nearest_folder: PathBuf,
    pub is_temporary: bool,
}

impl Target {
    /// Checks a path that an admin typed. A relative one starts at the server folder.
    pub fn find(folders: &Folders, typed: &str, is_folder: bool) -> Result<Self> {
        ensure!(!typed.trim().is_empty(), "the path is empty");
        let real = Self::resolve(&folders.server, typed, is_folder)?;
        let within = |name: &str| folders.server.join(name).canonicalize().ok().filter(|it| real.path.starts_with(it));
        ensure!(within("saves").or(within("logs")).is_none(), "saves/ and logs/ are for the server's own files");
        // A map in worlds/ may not have been loaded yet.
        let is_in_a_map = within("worlds").is_some_and(|worlds| real.path.parent() != Some(worlds.as_path()))
            || folders.templates.iter().any(|template| within(template).is_some());
        ensure!(!is_in_a_map, "{typed} would be inside a template, and Mortar never writes to one");

        let Some(overlay) = folders.overlay.as_ref().filter(|_| Path::new(typed).is_relative()) else {
            return Ok(real);
        };
        let is_inside = Path::new(typed).components().all(|step| step != Component::ParentDir);
        ensure!(is_inside, "in a simulation, give an absolute path in place of one with `..`");
        Ok(Self { is_temporary: true, ..Self::resolve(overlay, typed, is_folder)? })
    }

    /// Gives a finished file its name.
    pub fn take_file(&self, file: TempPath) -> io::Result<()> {
        self.take(|| file.persist_noclobber(&self.path).map_err(|failure| failure.error))
    }

    /// Gives a finished folder its name.
    pub fn take_folder(&self, folder: &Path) -> io::Result<()> {
        self.take(|| {
            // Neither call touches a file, or a folder that holds anything.
            let _ = fs::remove_dir(&self.path);
            if self.path.symlink_metadata().is_ok() {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
            fs::rename(folder, &self.path)
        })
    }

    fn take(&self, rename: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let parent = self.path.parent().unwrap_or(&self.nearest_folder);
        fs::create_dir_all(parent)?;
        rename()?;
        // The export is whole and in place, so this is no reason to say that there is none.
        let _ = sync_folder(parent);
        Ok(())
    }

    /// Follows the links in the part of the path that exists.
    fn resolve(start: &Path, typed: &str, is_folder: bool) -> Result<Self> {
        let unwritable = || format!("cannot write {typed}");
        // Collecting drops a last `/`, behind which a link would pass for a folder.
        let wanted: PathBuf = std::path::absolute(start.join(typed)).with_context(unwritable)?.components().collect();
        if let Ok(there) = wanted.symlink_metadata() {
            let is_empty = there.is_dir() && wanted.read_dir().is_ok_and(|mut entries| entries.next().is_none());
            ensure!(is_folder && is_empty, "{typed} is there already; choose another name");
        }
        let nearest = wanted.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok());
        let nearest = nearest.with_context(unwritable)?;
        let (nearest_folder, rest) = (nearest.canonicalize().with_context(unwritable)?, wanted.strip_prefix(nearest)?);
        ensure!(nearest_folder.is_dir(), "cannot write {typed}: {} is a file", nearest.display());
        let is_plain = rest.components().all(|step| matches!(step, Component::Normal(_)));
        ensure!(is_plain, "cannot write {typed}: it has `..` after a folder that is not there");
        Ok(Self { path: nearest_folder.join(rest), nearest_folder, is_temporary: false })
    }
}
