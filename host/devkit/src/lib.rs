//! A modder's loop: `mortar new`, `build` and `test`.

mod build;
mod new;
mod project;
mod python;
mod rust;
mod test;
mod tools;
mod typescript;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};

pub use self::{build::build, new::new, project::Language, test::test};

fn read_file(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write_file(path: &Path, content: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Every file under a folder, in order, but for what is hidden, installed or built.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().into_iter().flatten().flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    let is_source = |name: &str| !name.starts_with('.') && !["target", "__pycache__", "node_modules"].contains(&name);
    let files_of = |entry: fs::DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => files_under(&entry.path()),
        _ => vec![entry.path()],
    };
    entries.into_iter().filter(|entry| is_source(&entry.file_name().to_string_lossy())).flat_map(files_of).collect()
}
