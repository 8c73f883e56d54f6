//! A modder's loop: `mortar new`, `build` and `test`.

mod build;
mod expectation;
mod new;
mod python;
mod rust;
mod test;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context as _, Result, bail, ensure};

pub use self::{build::build, new::new, test::test};

/// The SDK's and the WIT's sources, by their paths in the repository.
static SDK_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));
/// Where a project keeps them, and all else that Mortar can make again.
const OWN_FOLDER: &str = ".mortar";

/// The language that a plugin is written in.
#[derive(Clone, Copy)]
pub enum Language {
    /// The plugin is a Cargo package on the SDK.
    Rust,
    /// The plugin is a module for `componentize-py`.
    Python,
}

/// A plugin's source folder.
struct Project {
    folder: PathBuf,
    language: Language,
}

impl Project {
    fn open(path: &Path) -> Result<Self> {
        let language = match ["Cargo.toml", "plugin.py"].map(|file| path.join(file).is_file()) {
            [true, _] => Language::Rust,
            [_, true] => Language::Python,
            _ => bail!("{} has no Cargo.toml and no plugin.py; `mortar new NAME` starts a plugin", path.display()),
        };
        Ok(Self { folder: std::path::absolute(path)?, language })
    }

    fn own_folder(&self) -> PathBuf {
        self.folder.join(OWN_FOLDER)
    }

    /// Returns whether any file was new or different. The others are left alone, so that nothing is rebuilt for them.
    fn unpack_sdk(&self) -> Result<bool> {
        let mut has_changed = false;
        for &(file, content) in SDK_FILES {
            let content = match (file, self.language) {
                ("guests/Cargo.toml", Language::Rust) => &rust::sdk_workspace(content),
                (_, Language::Python) if !file.starts_with("wit/") => continue,
                _ => content,
            };
            let path = self.own_folder().join(file);
            if fs::read(&path).ok().as_deref() != Some(content) {
                write_file(&path, content)?;
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    /// Returns the component. The compiler's own messages go straight to the terminal.
    fn compile(&self) -> Result<Vec<u8>> {
        let has_new_api = self.unpack_sdk()?;
        let component = match self.language {
            Language::Rust => rust::compile(self)?,
            Language::Python => python::compile(self, has_new_api)?,
        };
        fs::read(&component).with_context(|| format!("cannot read {}", component.display()))
    }
}

fn write_file(path: &Path, content: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Every file under a folder, in order, but for what is hidden or built.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().into_iter().flatten().flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    let is_source = |name: &str| !name.starts_with('.') && !["target", "__pycache__"].contains(&name);
    let files_of = |entry: fs::DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => files_under(&entry.path()),
        _ => vec![entry.path()],
    };
    entries.into_iter().filter(|entry| is_source(&entry.file_name().to_string_lossy())).flat_map(files_of).collect()
}

fn run_tool(command: &mut Command, failure: &str) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(status.success(), "{failure}");
    Ok(())
}
