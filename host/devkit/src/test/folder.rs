//! The server folder that one run of a script has to itself.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context as _, Result};
use mortar_config::Document;
use tempfile::TempDir;

use crate::{build::Built, files_under, read_file, write_file};

const SETTINGS: &str = "server.yml";

/// A temporary server folder, in which each plugin has the grants that it wants.
pub struct ServerFolder {
    folder: TempDir,
    /// This is the project's own `server.yml`, if it has one.
    settings: String,
    wanted_grants: BTreeMap<String, Vec<String>>,
}

impl ServerFolder {
    /// Makes a folder with a copy of whatever is in `extras`.
    pub fn new(extras: &Path) -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        for file in files_under(extras) {
            write_file(&folder.path().join(file.strip_prefix(extras)?), &read_file(&file)?)?;
        }
        let settings = mortar_config::decode(&fs::read(extras.join(SETTINGS)).unwrap_or_default());
        Ok(Self { folder, settings, wanted_grants: BTreeMap::new() })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Puts a plugin in `plugins/`, in place of any other version of it.
    pub fn put(&mut self, plugin: &Built) -> Result<()> {
        plugin.write_into(&self.path().join("plugins"))?;
        self.wanted_grants.insert(plugin.manifest.name.clone(), plugin.manifest.wanted_grants.clone());
        write_file(&self.path().join(SETTINGS), with_grants(&self.settings, &self.wanted_grants).as_bytes())
    }

    /// Says whether the project's own `server.yml` keeps a wanted grant from any plugin.
    pub fn withholds_grants(&self) -> bool {
        let document = Document::parse(SETTINGS, with_grants(&self.settings, &self.wanted_grants).as_bytes());
        self.wanted_grants.iter().any(|(plugin, wanted)| {
            let given = document.root().get("grants").and_then(|all| all.get(plugin)).map(|node| node.items());
            let is_given = |grant: &String| given.iter().flatten().any(|node| node.string() == Some(grant.as_str()));
            !wanted.iter().all(is_given)
        })
    }
}

/// Adds a section `grants` to the end, where it moves no line that a message may name. A file that has its own is left
/// as it is, and so is one that cannot take it there.
fn with_grants(settings: &str, grants: &BTreeMap<String, Vec<String>>) -> String {
    let indent = settings.lines().find(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '-']));
    let indent = indent.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let added = format!("{settings}\n{indent}grants: {}\n", serde_json::json!(grants));
    let has_own = Document::parse(SETTINGS, settings.as_bytes()).root().get("grants").is_some();
    if has_own || Document::parse(SETTINGS, added.as_bytes()).has_errors() { settings.to_owned() } else { added }
}
