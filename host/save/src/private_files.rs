//! Files and folders for their owner alone, since they hold players' data and the server's secrets.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

/// Makes a file that is not there yet. Nobody else can open it, even for a moment.
pub fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create_new(true).open(path)
}

/// Makes a folder inside one that is there, or takes the folder of that name.
pub fn create_folder(path: &Path) -> io::Result<()> {
    match fs::create_dir(path) {
        Err(_) if path.is_dir() => {}
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
            return Err(io::Error::other(format!("{} is a file, or a link that leads nowhere", path.display())));
        }
        made => made?,
    }
    restrict(path);
    Ok(())
}

/// Takes a file or folder away from everyone but its owner, on a disk that has such permissions.
pub fn restrict(path: &Path) {
    #[cfg(unix)]
    if let Ok(metadata) = path.metadata() {
        use std::os::unix::fs::PermissionsExt as _;
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(metadata.permissions().mode() & 0o700));
    }
}

/// Renames a finished file, so that it is there after a power cut.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    File::options().write(true).open(from)?.sync_all()?;
    fs::rename(from, to)?;
    to.parent().map_or(Ok(()), sync_folder)
}

/// Puts a folder on disk, without which a rename in it may not last. Windows has no such call, and needs none.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
