use std::{
    fs::{self, File},
    io::{self, Write as _},
    path::Path,
};

use anyhow::{Context as _, Result};
use mortar_save::private_files;

use crate::bundle;

/// Writes a server folder, without overwriting any file.
pub fn init(folder: &Path) -> Result<bool> {
    let written = write_server_folder(folder)?;
    let (shown, kept) = (folder.display(), bundle::FILES.len() - written);
    let kept = if kept > 0 { format!(", and left {kept} that were there as they are") } else { String::new() };
    let place = if folder == Path::new(".") { "this folder".to_owned() } else { shown.to_string() };
    super::say(&format!(
        "Wrote {written} files to {place}{kept}\nStart the server with: mortar run {}",
        super::typed(folder)
    ));
    Ok(true)
}

/// Writes the bundled plugins, their content, the maps and `server.yml`, where they are missing. Returns how many were.
pub fn write_server_folder(folder: &Path) -> Result<usize> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut written = 0;
    for (file, content) in bundle::FILES {
        let path = folder.join(file);
        written +=
            usize::from(write_if_missing(&path, content).with_context(|| format!("cannot write {}", path.display()))?);
    }
    Ok(written)
}

fn write_if_missing(path: &Path, content: &[u8]) -> io::Result<bool> {
    // A second spelling would hide the admin's own file, or clash with it.
    let other_spelling =
        path.extension().is_some_and(|extension| extension == "yml") && path.with_extension("yaml").exists();
    if path.symlink_metadata().is_ok() || other_spelling {
        return Ok(false);
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = if path.ends_with("server.yml") { private_files::create(path) } else { File::create_new(path) }?;
    // Half a file would be kept by the next attempt.
    file.write_all(content).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(true)
}
