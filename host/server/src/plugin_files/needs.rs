//! A plugin that lacks its file, its data folder or a world waits, and keeps all that it has.

use anyhow::{Result, anyhow, bail};
use mortar_data::{Error, WorldId};
use mortar_rules::players;
use mortar_runtime::wit::Level;
use mortar_save::Saver;
use mortar_world::OwnerId;

use super::PluginLoader;
use crate::outside::server_path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    File,
    DataFolder,
    /// A world is closed: one of the plugin's own, or the main one, where it would send its players.
    World(WorldId),
}

impl PluginLoader<'_> {
    /// Holds each plugin that lacks its file, its data folder or a world. `is_gone` takes a plugin's file and its name.
    pub(super) fn hold_plugins_that_lack_something(&mut self, is_gone: impl Fn(&str, &str) -> bool) {
        for owner in self.runtime.plugins().map(|(owner, _)| owner).collect::<Vec<_>>() {
            self.note_data_folder(owner);
            let plugin = self.runtime.plugin(owner);
            let has_no_file = is_gone(&plugin.record.file, plugin.name());
            let Some(lack) = has_no_file.then_some(Lack::File).or_else(|| self.lack_beside_its_file(owner)) else {
                self.files.lacks.remove(&owner);
                continue;
            };
            self.runtime.hold(owner);
            if self.files.lacks.insert(owner, lack.clone()).as_ref() != Some(&lack) {
                self.forget_failed_files();
                self.runtime.log(Level::Warn, self.describe_lack(owner, &lack));
            }
        }
    }

    pub(super) fn lack_beside_its_file(&self, owner: OwnerId) -> Option<Lack> {
        if self.runtime.plugin(owner).record.has_data_folder && !self.finds_data_folder(owner) {
            return Some(Lack::DataFolder);
        }
        let needed = [self.runtime.universe().worlds.main()].into_iter().chain(self.runtime.worlds_of(owner));
        needed.into_iter().find(|&world| self.runtime.universe().worlds.get_open(world).is_err()).map(Lack::World)
    }

    pub(super) fn describe_lack(&self, owner: OwnerId, lack: &Lack) -> String {
        let plugin = self.runtime.plugin(owner);
        let (name, record) = (plugin.name(), &plugin.record);
        let until = match lack {
            Lack::File => {
                format!("it is back in plugins/{}. `plugin purge {name}` deletes what it made and stored", record.file)
            }
            Lack::DataFolder => format!(
                "plugins/{}/ is back. `plugin enable {name}` goes on with its default files",
                record.manifest.data_folder
            ),
            Lack::World(world) => {
                format!(
                    "the world {} is open",
                    self.runtime.universe().worlds.get(*world).map_or("", |world| &world.info.name)
                )
            }
        };
        format!("{name} is disabled, and keeps everything, until {until}")
    }

    pub(super) fn note_data_folder(&mut self, owner: OwnerId) {
        if !self.runtime.plugin(owner).record.has_data_folder && self.finds_data_folder(owner) {
            self.runtime.set_has_data_folder(owner, true);
        }
    }

    /// Starts a disabled plugin. The admin's word lets it go on without the data folder that it had.
    pub fn enable(&mut self, owner: OwnerId) -> Result<()> {
        let is_only_its_folder = self.files.lacks.get(&owner) != Some(&Lack::File);
        if is_only_its_folder && self.lack_beside_its_file(owner) == Some(Lack::DataFolder) {
            self.runtime.hold(owner);
            self.runtime.set_has_data_folder(owner, false);
        }
        match self.runtime.program(owner) {
            Some(_) => self.reread_policy(),
            None => self.sync(),
        }
        if let Some(lack) = self.files.lacks.get(&owner) {
            bail!("{}", self.describe_lack(owner, lack));
        }
        let plugin = self.runtime.plugin(owner);
        if plugin.is_running() {
            return Ok(());
        }
        let name = plugin.name().to_owned();
        self.runtime.enable(owner).map_err(|cause| anyhow!("{name} {cause}"))
    }

    /// Deletes all that a plugin made and stored. If its file is still there, it starts afresh. Returns where the save
    /// from before is kept.
    pub fn purge(&mut self, owner: OwnerId, saver: Option<&mut Saver>) -> Result<Option<String>> {
        // One that runs hears its players go, and so gives them their things back.
        self.runtime
            .worlds_of(owner)
            .into_iter()
            .for_each(|world| players::evacuate(self.runtime.universe_mut(), world));
        self.runtime.settle();
        // One that does not may still hold some. Whether this worked is an input, since a replay has no save.
        let copy = saver.map(|saver| saver.keep_a_copy(self.runtime, "purge")).transpose();
        let copy = copy.map_err(|cause| Error::Invalid(format!("nothing was purged: {cause:#}")));
        let kept = self.outside.ask("keep the save".to_owned(), |_| copy)?;
        self.runtime.purge(owner);
        self.files.lacks.remove(&owner);
        self.forget_failed_files();
        self.sync();
        Ok(kept)
    }

    fn finds_data_folder(&self, owner: OwnerId) -> bool {
        let folder = &self.runtime.plugin(owner).record.manifest.data_folder;
        self.outside.is_folder(&server_path(&format!("plugins/{folder}")))
    }
}
