//! A plugin's source folder, and its copy of the SDK.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail};

use super::{files_under, python, read_file, rust, typescript, write_file};

/// The SDKs' and the WIT's sources, by their paths in the repository.
static SDK_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));
/// Where a project keeps them, and all else that Mortar can make again.
pub const OWN_FOLDER: &str = ".mortar";

/// The language that a plugin is written in.
#[derive(Clone, Copy)]
pub enum Language {
    /// The plugin is a Cargo package on the SDK.
    Rust,
    /// The plugin is a module for `componentize-py`.
    Python,
    /// The plugin is a module that is bundled and runs on QuickJS.
    TypeScript,
}

impl Language {
    /// Tells which language the plugin in a folder has, if there is one.
    pub(crate) fn of(folder: &Path) -> Option<Self> {
        let signs = [("Cargo.toml", Self::Rust), ("plugin.py", Self::Python), ("plugin.ts", Self::TypeScript)];
        signs.into_iter().find_map(|(file, language)| folder.join(file).is_file().then_some(language))
    }

    /// Lists the starts of the paths of the SDK files that it needs.
    fn sdk_paths(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["wit", "common", "guests/Cargo.toml", "guests/sdk"],
            Self::Python => &["wit", python::SDK],
            Self::TypeScript => &["wit", typescript::SDK],
        }
    }
}

/// A plugin's source folder.
pub struct Project {
    pub folder: PathBuf,
    language: Language,
}

impl Project {
    pub fn open(path: &Path) -> Result<Self> {
        let Some(language) = Language::of(path) else {
            bail!("{} has no Cargo.toml, plugin.ts or plugin.py; `mortar new NAME` starts a plugin", path.display())
        };
        Ok(Self { folder: std::path::absolute(path)?, language })
    }

    pub fn own_folder(&self) -> PathBuf {
        self.folder.join(OWN_FOLDER)
    }

    /// Returns whether any file was new or different. The others are left alone, so that nothing is rebuilt for them.
    pub fn unpack_sdk(&self) -> Result<bool> {
        let (own, paths) = (self.own_folder(), self.language.sdk_paths());
        let needed = || SDK_FILES.iter().filter(|(file, _)| paths.iter().any(|path| file.starts_with(path)));
        let mut has_changed = false;
        for &(file, content) in needed() {
            let content = if file == "guests/Cargo.toml" { &rust::sdk_workspace(content) } else { content };
            if fs::read(own.join(file)).ok().as_deref() != Some(content) {
                write_file(&own.join(file), content)?;
                has_changed = true;
            }
        }
        // What another version left would clash, as `setup.rs` does with `setup/mod.rs`.
        let present = paths.iter().flat_map(|path| files_under(&own.join(path)));
        for stale in present.filter(|present| !needed().any(|(file, _)| own.join(file) == *present)) {
            fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
        }
        Ok(has_changed)
    }

    /// Returns the component. The compiler's own messages go straight to the terminal.
    pub fn compile(&self) -> Result<Vec<u8>> {
        read_file(&match self.language {
            Language::Rust => rust::compile(self)?,
            Language::Python => python::compile(self)?,
            Language::TypeScript => typescript::compile(self)?,
        })
    }

    /// Lists the project's files by their paths inside it, without what a build writes or the saves of a server that is
    /// kept there.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let is_input = |file: &PathBuf| {
            let is_output = file.extension().is_some_and(|extension| extension == "wasm" || extension == "lock");
            !is_output && !file.iter().any(|part| part == "saves")
        };
        let inside = |file: PathBuf| Some(file.strip_prefix(&self.folder).ok()?.to_owned());
        files_under(&self.folder).into_iter().filter_map(inside).filter(is_input).collect()
    }
}
