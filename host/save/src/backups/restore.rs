//! Puts a backup back. It is unpacked and checked in full before anything in the folder is touched.

use std::{
    fs::{self, File},
    io::Read as _,
    path::Path,
};

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_formats::Archive;

use super::contents::{FOLDERS, check_room, top_files};
use crate::{
    Kept, SAVE_FILE, SaveLock, SaveReader, ScratchCopy,
    access::carry_over_access,
    folder::{ACCESS_FILES, ICON_FILE, SETTINGS_FILES, UNFINISHED},
    inspect, private_files,
};

enum Backup {
    Whole(Archive),
    /// A `game.db`: one that was kept aside, or a backup of 1.0.0.
    SaveAlone,
}

/// Puts a backup, or a bare save, into a server folder. Returns what to tell the admin.
pub fn restore(file: &Path, folder: &Path) -> Result<Vec<String>> {
    let backup = open(file)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let _lock = SaveLock::take(folder, &folder.join(SAVE_FILE))?;
    let stage = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(folder.join("saves"))?;
    let staged_save = stage.path().join(SAVE_FILE);
    fs::create_dir(stage.path().join("saves"))?;
    match backup {
        Backup::Whole(mut archive) => unpack(&mut archive, stage.path())?,
        // After a crash, most of a save may be in the log beside it.
        Backup::SaveAlone => ScratchCopy::of(file).and_then(|copy| copy.write_to(&staged_save))?,
    }
    let findings = SaveReader::open(&staged_save).and_then(|reader| inspect(&reader)).context("its save")?;

    let mut notes = vec![format!("Restored {} to tick {}", folder.display(), findings.tick)];
    notes.extend(findings.damage().map(|damage| format!("Its save: {damage}")));
    notes.extend((!findings.is_sound()).then(|| "`mortar repair` keeps all that can be read".to_owned()));
    if folder.join(SAVE_FILE).exists() {
        let present = ScratchCopy::of(&folder.join(SAVE_FILE));
        notes.push(match present.and_then(|present| carry_over_access(&present.reader, &staged_save)) {
            Ok(()) => "Bans, operators, permissions and the whitelist stay as they were before the restore".to_owned(),
            Err(cause) => format!(
                "Bans, operators and the whitelist are the backup's, since they cannot be taken from {SAVE_FILE}: {cause}"
            ),
        });
    }
    let kept = Kept::new(folder, "restore");
    let links = FOLDERS.into_iter().filter(|name| folder.join(name).is_symlink() && stage.path().join(name).exists());
    notes.extend(links.map(|name| format!("{name} was a link, and is now a folder. What it led to is untouched")));
    swap_in(stage.path(), folder, &kept)?;
    notes.extend(kept.name().map(|kept| format!("What it replaced is in {kept}/")));
    Ok(notes)
}

fn open(file: &Path) -> Result<Backup> {
    let inside = [SAVE_FILE, "game.db"].map(|name| file.join(name)).into_iter().find(|save| save.is_file());
    let hint = inside.map_or(String::new(), |save| format!("; the save in it is {}", save.display()));
    ensure!(file.metadata()?.is_file(), "it is not a file{hint}");
    let mut start = Vec::new();
    File::open(file)?.take(16).read_to_end(&mut start)?;
    if start == b"SQLite format 3\0" {
        return Ok(Backup::SaveAlone);
    }
    ensure!(start.starts_with(b"PK"), "it is not a backup; `backup` at the console makes one in saves/backups/");
    let archive = Archive::open(file)?;
    ensure!(archive.files().any(|(name, _)| name == SAVE_FILE), "it is not a backup, since it has no {SAVE_FILE}");
    if let Some((stray, _)) = archive.files().find(|(name, _)| !belongs(name)) {
        return Err(anyhow!("it holds {stray:.200}, which is no part of a backup"));
    }
    Ok(Backup::Whole(archive))
}

fn belongs(name: &str) -> bool {
    name == SAVE_FILE
        || top_files().any(|top| top == name)
        || name.split_once('/').is_some_and(|(top, _)| FOLDERS.contains(&top))
}

fn unpack(archive: &mut Archive, stage: &Path) -> Result<()> {
    check_room(stage, archive.files().map(|(_, bytes)| bytes).sum())?;
    let folders = archive.folders().filter(|name| name.split('/').next().is_some_and(|top| FOLDERS.contains(&top)));
    folders.into_iter().try_for_each(|name| fs::create_dir_all(stage.join(name)).with_context(|| name.to_owned()))?;
    for name in archive.files().map(|(name, _)| name.to_owned()).collect::<Vec<_>>() {
        let place = stage.join(&name);
        let is_private = name == SAVE_FILE || SETTINGS_FILES.contains(&name.as_str());
        let mut unpack = || {
            place.parent().map(fs::create_dir_all).transpose()?;
            let mut file = if is_private { private_files::create(&place) } else { File::create_new(&place) }?;
            archive.unpack(&name, &mut file)?;
            file.sync_all()
        };
        unpack().with_context(|| name.clone())?;
    }
    Ok(())
}

/// All of it, or after a failure none.
fn swap_in(stage: &Path, folder: &Path, kept: &Kept) -> Result<()> {
    let is_staged = |name: &&str| stage.join(name).exists();
    let mut replaced: Vec<&str> = FOLDERS.into_iter().chain([ICON_FILE]).filter(is_staged).collect();
    // Either spelling would hide the other.
    replaced.extend(SETTINGS_FILES.into_iter().filter(|_| SETTINGS_FILES.iter().any(is_staged)));
    replaced.extend(ACCESS_FILES.into_iter().filter(|name| !folder.join(name).exists()));
    let save_files = Kept::save_files();
    replaced.extend(save_files.iter().map(String::as_str));

    let mut moves = Vec::new();
    for name in replaced.iter().filter(|name| folder.join(name).symlink_metadata().is_ok()) {
        moves.push((folder.join(name), kept.place_for(name)?));
    }
    moves.extend(replaced.into_iter().filter(is_staged).map(|name| (stage.join(name), folder.join(name))));
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(cause) = fs::rename(from, to) {
            let undone = moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from));
            let state = match (undone, kept.name()) {
                (Err(_), Some(kept)) => format!("What was there is in {kept}/"),
                _ => "Nothing was changed".to_owned(),
            };
            return Err(anyhow!(
                "cannot move {}: {cause}. {state}; an empty folder can take the backup",
                from.display()
            ));
        }
    }
    Ok([folder, &folder.join("saves")].into_iter().try_for_each(private_files::sync_folder)?)
}
