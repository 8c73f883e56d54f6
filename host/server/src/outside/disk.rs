//! The server folder, and the walls around each data folder in it.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read as _, Write as _},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use mortar_data::{Error, Result};
use mortar_runtime::{DataPath, MAX_PLUGIN_BYTES, Program, fingerprint, wit::Entry};
use mortar_save::folder::UNFINISHED;
use mortar_world::Terrain;
use tempfile::{TempDir, TempPath};

use super::{locked, server_path, templates::OpenTemplates};

const MAX_FILE_BYTES: u64 = 8 << 20;
const TEMPLATE_EXTENSIONS: [&str; 5] = ["", ".schem", ".nbt", ".schematic", ".zip"];

pub struct Disk {
    folder: PathBuf,
    /// Takes every write, and is read before the folder, so that a simulation leaves the folder as it was.
    overlay: Option<TempDir>,
    templates: OpenTemplates,
    /// Files that are written, and wait for their names.
    prepared: Mutex<BTreeMap<DataPath, TempPath>>,
}

impl Disk {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            overlay: None,
            templates: OpenTemplates::default(),
            prepared: Mutex::default(),
        }
    }

    pub fn with_overlay(folder: &Path) -> io::Result<Self> {
        Ok(Self { overlay: Some(tempfile::Builder::new().prefix("mortar-sim-").tempdir()?), ..Self::new(folder) })
    }

    /// Returns the server folder, and the overlay if there is one.
    pub fn folders(&self) -> (PathBuf, Option<PathBuf>) {
        (self.folder.clone(), self.overlay.as_ref().map(|overlay| overlay.path().to_owned()))
    }

    pub fn read(&self, path: &DataPath) -> Result<Vec<u8>> {
        self.read_at_most(path, MAX_FILE_BYTES)
    }

    pub fn read_plugin(&self, file: &str) -> Result<Vec<u8>> {
        self.read_at_most(&server_path(&format!("plugins/{file}")), MAX_PLUGIN_BYTES)
    }

    pub fn is_folder(&self, path: &DataPath) -> bool {
        self.locate(path).is_ok_and(|place| place.is_dir())
    }

    /// Links that lead out of the data folder are left out.
    pub fn entries(&self, folder: &DataPath) -> Result<Vec<Entry>> {
        self.locate(folder)?;
        let mut entries = BTreeMap::new();
        for layer in self.layers() {
            let Ok(place) = confined(layer, folder) else { continue };
            for entry in place.read_dir().map_err(|cause| refusal(folder, &cause))? {
                let name = entry.map_err(|cause| refusal(folder, &cause))?.file_name().into_string().ok();
                let Some(name) = name.filter(|name| !name.starts_with(UNFINISHED)) else { continue };
                let child = match folder.inside.as_str() {
                    "" if !folder.root.starts_with("plugins/") => server_path(&format!("{}/{name}", folder.root)),
                    "" => DataPath { inside: name.clone(), ..folder.clone() },
                    inside => DataPath { inside: format!("{inside}/{name}"), ..folder.clone() },
                };
                // A link to a folder above itself would make a walk of the tree endless.
                if let Some(target) = confined(layer, &child).ok().filter(|target| !place.starts_with(target)) {
                    entries.entry(name).or_insert(target.is_dir());
                }
            }
        }
        Ok(entries.into_iter().map(|(name, is_folder)| Entry { name, is_folder }).collect())
    }

    /// Makes no folder yet, since the plugin's call may still be undone.
    pub fn prepare_write(&self, path: &DataPath, content: &[u8]) -> Result<()> {
        let failed = |cause: io::Error| unwritable(path, &cause);
        let old = match confined(self.writable(), path) {
            Ok(old) if old.is_dir() => return Err(failed(io::ErrorKind::IsADirectory.into())),
            old => old.ok(),
        };
        let mut folders = Path::new(&path.inside).ancestors().skip(1).map(|inside| {
            confined(self.writable(), &DataPath { inside: inside.to_string_lossy().into_owned(), ..path.clone() })
        });
        let nearest = folders.find(|folder| !matches!(folder, Err(Error::NotFound(_))));
        let folder = nearest.unwrap_or_else(|| self.plugins_folder().map_err(failed))?;
        let partial = write_unfinished(&folder, content, old.as_deref()).map_err(failed)?;
        locked(&self.prepared).insert(path.clone(), partial);
        Ok(())
    }

    pub fn finish_write(&self, path: &DataPath) -> Result<()> {
        let failed = |cause: io::Error| unwritable(path, &cause);
        let partial = locked(&self.prepared).remove(path).ok_or_else(|| failed(io::ErrorKind::NotFound.into()))?;
        // It moved away with the data folder, which must not be made anew.
        partial.metadata().map_err(failed)?;
        let (inside_folder, name) = path.inside.rsplit_once('/').unwrap_or(("", &path.inside));
        // One folder at a time, so that none is made beyond a link that leads out.
        let mut parent = server_path(&path.root);
        fs::create_dir_all(self.writable().join(&path.root)).map_err(failed)?;
        for step in inside_folder.split('/').filter(|step| !step.is_empty()) {
            fs::create_dir_all(confined(self.writable(), &parent)?.join(step)).map_err(failed)?;
            parent.inside = format!("{}{step}/", parent.inside);
        }
        // The rename replaces a link of that name rather than following it.
        partial.persist(confined(self.writable(), &parent)?.join(name)).map_err(|failure| failed(failure.error))
    }

    pub fn abandon_writes(&self) {
        locked(&self.prepared).clear();
    }

    /// The template, and the path that it was found at.
    pub fn template(&self, path: &DataPath) -> Result<(String, Arc<dyn Terrain>)> {
        let with_extension = |extension: &str| match path.inside.as_str() {
            "" => server_path(&format!("{}{extension}", path.root)),
            inside => DataPath { inside: format!("{inside}{extension}"), ..path.clone() },
        };
        let extensions = if path.inside.is_empty() { &TEMPLATE_EXTENSIONS[..1] } else { &TEMPLATE_EXTENSIONS };
        let found = extensions.iter().map(|extension| with_extension(extension)).find(|path| self.locate(path).is_ok());
        let found = found.unwrap_or_else(|| path.clone());
        Ok((found.full(), self.templates.open(&self.locate(&found)?, &found.full())?))
    }

    /// A path that an admin typed: from the server folder if it is there, and otherwise from the working directory.
    pub fn typed_path(&self, path: &str) -> String {
        match std::path::absolute(path) {
            Ok(absolute) if !self.folder.join(path).exists() && absolute.exists() => {
                absolute.to_string_lossy().into_owned()
            }
            _ => path.to_owned(),
        }
    }

    pub fn unpack_if_absent(&self, program: &Program) -> Result<(), String> {
        let root = format!("plugins/{}", program.manifest.data_folder);
        if self.layers().any(|layer| layer.join(&root).symlink_metadata().is_ok()) {
            return Ok(());
        }
        let files = &program.default_files;
        // Under another name until it is whole, since half a folder would never be completed.
        let unpack = || {
            let partial = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(self.plugins_folder()?)?;
            for (path, content) in files.iter() {
                let file = partial.path().join("data").join(&path.inside);
                file.parent().map(fs::create_dir_all).transpose()?;
                fs::write(file, content)?;
            }
            fs::rename(partial.path().join("data"), self.writable().join(&root))
        };
        if files.is_empty() {
            Ok(())
        } else {
            unpack().map_err(|cause| format!("cannot unpack its files into {root}: {cause}"))
        }
    }

    /// Writes each carried file that is new or different since `before`, unless the admin has edited or deleted it.
    pub fn update_files(&self, program: &Program, before: &BTreeMap<String, String>) -> Result<usize> {
        let mut written = 0;
        for (path, content) in program.default_files.iter() {
            let carried = before.get(&path.inside);
            let is_untouched = || match self.read(path) {
                Ok(present) => carried == Some(&fingerprint(&present)),
                Err(cause) => carried.is_none() && matches!(cause, Error::NotFound(_)),
            };
            if carried != Some(&fingerprint(content)) && is_untouched() {
                self.prepare_write(path, content).and_then(|()| self.finish_write(path))?;
                written += 1;
            }
        }
        Ok(written)
    }

    /// Only an overlay's is made here. The real one is missing when someone has moved it, and may come back.
    fn plugins_folder(&self) -> io::Result<PathBuf> {
        let plugins = self.writable().join("plugins");
        self.overlay.as_ref().map(|_| fs::create_dir_all(&plugins)).transpose()?;
        Ok(plugins)
    }

    fn read_at_most(&self, path: &DataPath, most_bytes: u64) -> Result<Vec<u8>> {
        let place = self.locate(path)?;
        // Opening a pipe or a device could wait for ever.
        if !place.is_file() {
            return Err(Error::Invalid(format!("{} is not a file", path.full())));
        }
        let mut bytes = Vec::new();
        let read = fs::File::open(place).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| refusal(path, &cause))? as u64 > most_bytes {
            return Err(Error::OverLimit(format!(
                "{} is too large: the limit is {} MiB",
                path.full(),
                most_bytes >> 20
            )));
        }
        Ok(bytes)
    }

    fn locate(&self, path: &DataPath) -> Result<PathBuf> {
        let in_overlay = self.overlay.as_ref().and_then(|overlay| confined(overlay.path(), path).ok());
        in_overlay.map_or_else(|| confined(&self.folder, path), Ok)
    }

    fn layers(&self) -> impl Iterator<Item = &Path> {
        self.overlay.iter().map(TempDir::path).chain([self.folder.as_path()])
    }

    fn writable(&self) -> &Path {
        self.overlay.as_ref().map_or(&self.folder, TempDir::path)
    }
}

/// Where a path really is, if that is inside its root. The root itself may be a link: only an admin can make it one.
fn confined(layer: &Path, path: &DataPath) -> Result<PathBuf> {
    let root = layer.join(&path.root).canonicalize().map_err(|cause| refusal(path, &cause))?;
    if path.inside.is_empty() {
        return Ok(root);
    }
    let place = root.join(&path.inside);
    // As far as it exists, so that the answer does not tell which files there are beyond a link.
    if !place.ancestors().find_map(|part| part.canonicalize().ok()).is_some_and(|real| real.starts_with(&root)) {
        return Err(Error::Denied(format!("{} goes through a link that leaves the data folder", path.full())));
    }
    place.canonicalize().map_err(|cause| refusal(path, &cause))
}

fn refusal(path: &DataPath, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::NotFound(format!("there is no {}", path.full())),
        _ => Error::Invalid(format!("cannot read {}: {cause}", path.full())),
    }
}

fn unwritable(path: &DataPath, cause: &io::Error) -> Error {
    Error::Invalid(format!("cannot write {}: {cause}", path.full()))
}

/// A file that is on disk under a passing name, with the permissions of the one that it will replace.
pub fn write_unfinished(folder: &Path, content: &[u8], old: Option<&Path>) -> io::Result<TempPath> {
    let mut partial = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old.and_then(|old| old.metadata().ok()) {
        partial.as_file().set_permissions(old.permissions())?;
    }
    partial.as_file_mut().write_all(content)?;
    partial.as_file().sync_all()?;
    Ok(partial.into_temp_path())
}
