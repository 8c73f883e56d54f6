//! Which files of a server folder go into a backup, and whether they are the ones that the game is using.

use std::{
    fs,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::folder::{ACCESS_FILES, ICON_FILE, SETTINGS_FILES, UNFINISHED};

pub const FOLDERS: [&str; 2] = ["plugins", "worlds"];

/// A restore needs each of these: a path from the server folder, with the fingerprint that it must have.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Plugin(String, String),
    Folder(String),
    Template(String, u64),
    Settings,
    /// The server is already waiting for it. This says what, and how to give it up.
    Missing(String),
}

impl Need {
    /// Says what is wrong with it in a server folder, if anything.
    pub fn gap_in(&self, folder: &Path) -> Option<String> {
        let path = match self {
            Self::Plugin(path, _) | Self::Folder(path) | Self::Template(path, _) => path,
            Self::Settings if has_settings(folder) => return None,
            Self::Settings => return Some("server.yml is missing".to_owned()),
            Self::Missing(what) => return Some(what.clone()),
        };
        let place = folder.join(path);
        let is_same = match self {
            _ if !place.exists() => return Some(format!("{path} is missing")),
            Self::Plugin(_, running) => {
                place.is_file() && fs::read(place).is_ok_and(|bytes| mortar_runtime::fingerprint(&bytes) == *running)
            }
            Self::Template(_, in_use) => {
                mortar_formats::open_template(&place).is_ok_and(|template| template.terrain.fingerprint() == *in_use)
            }
            _ => place.is_dir(),
        };
        (!is_same).then(|| format!("{path} is not what the server is running on"))
    }
}

#[derive(Default)]
pub struct Contents {
    /// Each with its name in the archive and its size.
    pub files: Vec<(String, PathBuf, u64)>,
    pub folders: Vec<String>,
    pub gaps: Vec<String>,
}

impl Contents {
    pub fn of(folder: &Path) -> Self {
        let mut contents = Self::default();
        for name in top_files().filter(|name| folder.join(name).exists()) {
            contents.add_tree(folder, &folder.join(name));
        }
        for name in FOLDERS.into_iter().filter(|name| folder.join(name).exists()) {
            contents.folders.push(name.to_owned());
            match folder.join(name).read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) {
                Ok(entries) => entries.iter().for_each(|entry| contents.add_tree(folder, &entry.path())),
                Err(cause) => contents.gaps.push(format!("cannot read {name}/: {cause}")),
            }
        }
        contents
    }

    /// As in the server, `root` may be a link, but a link inside it may not lead out: a download could hold one.
    fn add_tree(&mut self, folder: &Path, root: &Path) {
        let Ok(real_root) = root.canonicalize() else { return };
        let belongs = |entry: &DirEntry| {
            !entry.file_name().to_string_lossy().starts_with(UNFINISHED)
                && (!entry.path_is_symlink()
                    || entry.path().canonicalize().is_ok_and(|real| real.starts_with(&real_root)))
        };
        let name_of = |path: &Path| {
            let steps =
                path.strip_prefix(folder).unwrap_or(path).iter().map(|step| step.to_string_lossy().replace('\\', "_"));
            steps.collect::<Vec<_>>().join("/")
        };
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(belongs) {
            match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((metadata, path)) if metadata.is_dir() => self.folders.push(name_of(&path)),
                Ok((metadata, path)) if metadata.is_file() => self.files.push((name_of(&path), path, metadata.len())),
                // A pipe, a link in a loop, or a link to nothing.
                Ok(_) => {}
                Err(cause) if cause.io_error().is_none_or(|cause| cause.kind() == std::io::ErrorKind::NotFound) => {}
                Err(cause) => self.gaps.push(cause.to_string()),
            }
        }
    }
}

/// Says whether a server folder has a settings file.
pub fn has_settings(folder: &Path) -> bool {
    SETTINGS_FILES.iter().any(|name| folder.join(name).is_file())
}

pub fn top_files() -> impl Iterator<Item = &'static str> {
    SETTINGS_FILES.into_iter().chain(ACCESS_FILES).chain([ICON_FILE])
}

/// Refuses before writing, since a full disk would stop the game from saving.
pub fn check_room(place: &Path, bytes: u64) -> anyhow::Result<()> {
    const SPARE_BYTES: u64 = 16 << 20;
    #[cfg(unix)]
    if let Ok(disk) = rustix::fs::statvfs(place) {
        let (free, needed) = (disk.f_bavail.saturating_mul(disk.f_frsize), bytes.saturating_add(SPARE_BYTES));
        anyhow::ensure!(free >= needed, "it needs {} MB on the disk, and {} MB are free", needed >> 20, free >> 20);
    }
    Ok(())
}
