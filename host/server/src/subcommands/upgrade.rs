//! Brings a folder's bundled plugins, and the content that nobody has edited, up to this version.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};
use mortar_runtime::{Limits, wit::Manifest};
use mortar_save::{Kept, SAVE_FILE, ScratchCopy, inspect, unusable};
use mortar_world::Source;

use super::say;
use crate::{
    bundle::{self, VERSION},
    outside::{Disk, Outside, server_path, write_unfinished},
    plugin_files::is_plugin_file,
    server::check_folder,
    settings::Settings,
    shared_compiler,
    terminal::Progress,
};

const MAPS: &str = "worlds/";

struct Upgrade {
    folder: PathBuf,
    kept: Kept,
    /// Each saved world's name and template. A world would be closed if its template changed.
    worlds: Vec<(String, Source)>,
}

/// A file of `plugins/`. It has no manifest if it cannot run.
struct Installed {
    path: String,
    bytes: Vec<u8>,
    manifest: Option<Manifest>,
}

/// Replaces a folder's bundled plugins, and the content that nobody has edited, with this version's.
pub fn upgrade(folder: &Path) -> Result<bool> {
    check_folder(folder)?;
    let outside = Outside::live(Disk::new(folder), None, shared_compiler()?, true);
    let installed = installed_plugins(folder, &outside)?;
    let upgrade =
        Upgrade { folder: folder.to_owned(), kept: Kept::new(folder, "upgrade"), worlds: saved_worlds(folder)? };
    // Before the plugins, whose versions tell how old the folder is.
    if let Some(version) = version_of(&installed).filter(|old| bundle::numbers_of(old) <= bundle::numbers_of(VERSION)) {
        upgrade.content_in(MAPS, version)?;
    }
    let mut lacking = Vec::new();
    for (name, component) in bundle::plugins() {
        let is_meant = |plugin: &&Installed| match &plugin.manifest {
            Some(manifest) => manifest.name == name,
            None => plugin.path == format!("plugins/{name}.wasm"),
        };
        lacking.extend(installed.iter().find(is_meant).is_none().then_some(name));
        installed.iter().filter(is_meant).try_for_each(|plugin| upgrade.plugin(name, plugin, component))?;
    }
    if !lacking.is_empty() {
        say(&format!("This folder lacks {}. `mortar init {}` adds them", lacking.join(", "), super::typed(folder)));
    }
    if Settings::load(&outside).is_some_and(|(settings, _)| settings.backups.period.is_none()) {
        say("No backups are scheduled. For one each hour, put `backup-minutes: 60` in server.yml");
    }
    say(&upgrade
        .kept
        .name()
        .map_or("Nothing was replaced".to_owned(), |kept| format!("What was replaced is in {kept}/")));
    Ok(true)
}

impl Upgrade {
    fn plugin(&self, name: &str, plugin: &Installed, component: &[u8]) -> Result<()> {
        let version = plugin.manifest.as_ref().map(|manifest| manifest.version.as_str());
        if plugin.bytes == component
            || version.is_some_and(|version| bundle::numbers_of(version) > bundle::numbers_of(VERSION))
        {
            say(&format!("{name} {} is up to date", version.unwrap_or(VERSION)));
            return Ok(());
        }
        // First, so that a running server's new plugin finds it.
        if let Some(old) = &plugin.manifest {
            self.content_in(&format!("plugins/{}/", old.data_folder), &old.version)?;
        }
        self.replace(&plugin.path, component)?;
        say(&format!("{}: {name} {} is now {VERSION}", plugin.path, version.unwrap_or("did not run, and")));
        Ok(())
    }

    fn content_in(&self, subfolder: &str, old_version: &str) -> Result<()> {
        // A folder that is away must not be made anew.
        let is_there = self.folder.join(subfolder).is_dir();
        for (path, content) in bundle::content().filter(|(path, _)| is_there && path.starts_with(subfolder)) {
            let place = self.folder.join(path);
            match fs::read(&place) {
                Ok(bytes) if bytes == content => {}
                Ok(_) if self.worlds.iter().any(|(_, source)| *source == Source::File(path.into())) => {
                    say(&format!("{path} stays, since a world is built on it"))
                }
                Ok(bytes) if bundle::is_as_released(path, &bytes) => self.replace(path, content)?,
                Ok(_) => say(&format!("{path} stays, since it was edited")),
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause).context(path),
                Err(_) if bundle::MAPS_OF_PLUGINS.contains(&path) => {}
                Err(_) if bundle::is_newer_than(path, old_version) && !self.is_taken(path) => {
                    self.replace(path, content)?;
                    say(&format!("{path} is new"));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Whether a new file would clash with the admin's own: another spelling of it, or a map or world of its name.
    fn is_taken(&self, path: &str) -> bool {
        let place = self.folder.join(path);
        if !path.starts_with(MAPS) {
            return place.with_extension("yaml").exists();
        }
        let maps = self.folder.join(MAPS).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut names = maps.chain(self.worlds.iter().map(|(name, _)| name.into()));
        names
            .any(|name| name.file_stem().zip(place.file_stem()).is_some_and(|(its, new)| its.eq_ignore_ascii_case(new)))
    }

    /// Replaces a file by a rename, so that a running server never sees half of it.
    fn replace(&self, path: &str, content: &[u8]) -> Result<()> {
        let place = self.folder.join(path);
        let write = || {
            let parent = place.parent().unwrap_or(&self.folder);
            fs::create_dir_all(parent)?;
            place.exists().then(|| self.kept.copy(path)).transpose()?;
            io::Result::Ok(write_unfinished(parent, content, Some(&place))?.persist(&place)?)
        };
        write().with_context(|| format!("cannot write {path}"))
    }
}

/// The version of the newest bundled plugin in a folder.
fn version_of(installed: &[Installed]) -> Option<&str> {
    let manifests = installed.iter().filter_map(|plugin| plugin.manifest.as_ref());
    let bundled = manifests.filter(|manifest| bundle::plugins().any(|(name, _)| name == manifest.name));
    bundled.map(|manifest| manifest.version.as_str()).max_by_key(|version| bundle::numbers_of(version))
}

fn installed_plugins(folder: &Path, outside: &Outside) -> Result<Vec<Installed>> {
    let entries = outside.list(&server_path("plugins")).context("is this the server folder?")?;
    let (disk, progress) = (Disk::new(folder), Progress::start(entries.len()));
    let files =
        entries.iter().inspect(|_| progress.advance()).filter(|entry| !entry.is_folder && is_plugin_file(&entry.name));
    let installed = files.map(|entry| {
        progress.say(&format!("Reading {}", entry.name));
        let bytes = disk.read_plugin(&entry.name)?;
        let manifest =
            outside.programs().get(&entry.name, &bytes, &Limits::default()).ok().map(|program| program.manifest);
        Ok(Installed { path: format!("plugins/{}", entry.name), bytes, manifest })
    });
    installed.collect()
}

fn saved_worlds(folder: &Path) -> Result<Vec<(String, Source)>> {
    let save = folder.join(SAVE_FILE);
    let findings = save.exists().then(|| inspect(&ScratchCopy::of(&save)?.reader)).transpose();
    let worlds = findings.map_err(|cause| anyhow::anyhow!(unusable(&cause)))?.unwrap_or_default().worlds;
    Ok(worlds.into_iter().map(|world| (world.info.name, world.info.source)).collect())
}
