//! The pinned tools that build plugins. All of a user's projects share one install of each.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context as _, Result, ensure};
use mortar_guest_build::cache_folder;
use mortar_runtime::fingerprint;
use mortar_server::terminal::say;

use super::{project::Project, write_file};

/// Returns the folder of a set of tools, after filling it with `files` and running `install` there if that is yet to
/// be done. The files name the versions.
pub fn installed(
    project: &Project,
    name: &str,
    files: &[(&str, &str)],
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let name = format!("{name}-{:.12}", fingerprint(format!("{files:?}").as_bytes()));
    let open_lock = |root: PathBuf| {
        let root = std::path::absolute(root.join("tools"))?;
        fs::create_dir_all(&root)?;
        File::create(root.join(format!("{name}.lock"))).map(|lock| (root.join(&name), lock))
    };
    let shared = cache_folder().and_then(|cache| open_lock(cache).ok());
    let (folder, lock) = shared.map_or_else(|| open_lock(project.own_folder()), Ok).context("cannot install tools")?;
    // Another build may be installing them now. Where files cannot be locked, that chance is taken.
    let _ = lock.lock();

    // It holds the folder's path, since a Python environment stops working when it is moved.
    let (stamp, place) = (folder.join("installed.txt"), folder.display().to_string());
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&place) {
        say(&format!("Installing the build's tools into {place}"));
        files.iter().try_for_each(|(file, content)| write_file(&folder.join(file), content.as_bytes()))?;
        install(&folder)?;
        write_file(&stamp, place.as_bytes())?;
    }
    Ok(folder)
}

/// Runs a tool, whose messages go straight to the terminal.
pub fn run(command: &mut Command, failure: &str) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(status.success(), "{failure}");
    Ok(())
}
