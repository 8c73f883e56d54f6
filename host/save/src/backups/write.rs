//! Writes one backup, and reads it back before giving it its name.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::{Path, PathBuf},
    sync::mpsc,
};

use anyhow::{Context as _, Result};
use mortar_formats::Archive;
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    contents::{Contents, Need, check_room},
    retention::{self, Retention},
};
use crate::{SAVE_FILE, SaveError, SaveReader, WAYS_OUT_OF_DAMAGE, inspect, private_files};

/// The copy of the save has this name in a job's scratch folder.
pub const SAVE_COPY: &str = "game.db";
/// Larger files are regions and saves, which are packed already.
const MOST_BYTES_PACKED: u64 = 4 << 20;
const MOST_GAPS_NAMED: usize = 5;

/// A job holds all that a thread needs to write one backup.
pub struct BackupJob {
    /// This is the server folder.
    pub folder: PathBuf,
    /// The backup gets this name, before its ending.
    pub name: String,
    /// The copy of the save arrives in this folder, and the archive is built there.
    pub scratch: TempDir,
    /// This answers once the copy of the save is whole.
    pub save_copied: mpsc::Receiver<Result<(), SaveError>>,
    /// The backup is incomplete unless all of these are met.
    pub needs: Vec<Need>,
    /// A scheduled backup names its series, and how many of that series stay.
    pub retention: Option<(String, Retention)>,
}

/// This describes a backup that was written.
pub struct Written {
    /// This is its path from the server folder.
    pub file: String,
    /// The archive has this size.
    pub bytes: u64,
    /// These say why it would not restore the server as it is.
    pub gaps: Vec<String>,
}

impl BackupJob {
    /// Writes the backup, reads it back, and deletes those of its series that have expired.
    pub fn run(self) -> Result<Written> {
        let (save, archive) = (self.scratch.path().join(SAVE_COPY), self.scratch.path().join("backup.zip"));
        let findings = self.save_copied.recv()?.and_then(|()| inspect(&SaveReader::open(&save)?)).context(SAVE_FILE)?;
        let mut gaps: Vec<String> = findings.damage().map(|damage| format!("{SAVE_FILE}: {damage}")).collect();
        gaps.truncate(MOST_GAPS_NAMED - 1);
        gaps.extend((!findings.is_sound()).then(|| WAYS_OUT_OF_DAMAGE.to_owned()));

        // Before and after, since a file may go or come back while the archive is written.
        let unmet = || self.needs.iter().filter_map(|need| need.gap_in(&self.folder)).collect::<Vec<_>>();
        let unmet_before = unmet();
        let mut contents = Contents::of(&self.folder);
        contents.files.push((SAVE_FILE.to_owned(), save.clone(), save.metadata()?.len()));
        check_room(self.scratch.path(), contents.files.iter().map(|(_, _, bytes)| bytes).sum())?;
        pack(&mut contents, &archive).context("cannot write it")?;
        read_back(&archive).context("it does not read back")?;
        gaps.extend(if unmet_before.is_empty() { unmet() } else { unmet_before });
        gaps.extend(contents.gaps);
        gaps.truncate(MOST_GAPS_NAMED);

        let (file, bytes) = (retention::file_for(&self.name, gaps.is_empty()), archive.metadata()?.len());
        private_files::rename_durably(&archive, &self.folder.join(&file))
            .with_context(|| format!("cannot write {file}"))?;
        if let Some((series, retention)) = &self.retention {
            // One that cannot be deleted now is tried again next time.
            let _ = retention::prune(&self.folder, &self.name, gaps.is_empty(), series, retention);
        }
        Ok(Written { file, bytes, gaps })
    }
}

fn pack(contents: &mut Contents, to: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(private_files::create(to)?));
    // So that `unzip` too keeps them for their owner.
    let private = SimpleFileOptions::default().unix_permissions(0o600);
    for folder in &contents.folders {
        zip.add_directory(folder.as_str(), private.unix_permissions(0o700))?;
    }
    for (name, path, bytes) in &contents.files {
        let options = match *bytes {
            ..=MOST_BYTES_PACKED => private.compression_level(Some(1)),
            _ => private.compression_method(CompressionMethod::Stored).large_file(*bytes >= 1 << 31),
        };
        match File::open(path) {
            Ok(mut file) => {
                zip.start_file(name.as_str(), options)?;
                io::copy(&mut file, &mut zip).with_context(|| name.clone())?;
            }
            Err(cause) => contents.gaps.push(format!("cannot read {name}: {cause}")),
        }
    }
    zip.finish()?.into_inner()?;
    Ok(())
}

fn read_back(file: &Path) -> io::Result<()> {
    let mut archive = Archive::open(file)?;
    let names: Vec<String> = archive.files().map(|(name, _)| name.to_owned()).collect();
    names.iter().try_for_each(|name| archive.unpack(name, &mut io::sink()))
}
