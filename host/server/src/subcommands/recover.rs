//! The two ways out of a damaged or lost save.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow, ensure};
use mortar_guest_build::names_in;
use mortar_save::{Kept, NewSave, SAVE_FILE, SaveError, SaveLock, ScratchCopy, backups, write_repaired};

use super::say;
use crate::server::check_folder;

/// Puts a backup back into a folder, and keeps what it replaces.
pub fn restore(file: &Path, folder: &Path) -> Result<bool> {
    let notes = backups::restore(file, folder).with_context(|| format!("cannot restore {}", file.display()))?;
    notes.iter().for_each(|note| say(note));
    say(&format!("Start the server with: mortar run {}", super::typed(folder)));
    Ok(true)
}

/// Rebuilds a damaged save from what can be read of it, and keeps the damaged one.
pub fn repair(folder: &Path) -> Result<bool> {
    check_folder(folder)?;
    let save = folder.join(SAVE_FILE);
    ensure!(save.exists(), "there is no {}; `mortar restore` puts back a backup", save.display());
    let _lock = SaveLock::take(folder, &save)?;
    let mut new = NewSave::beside(&save).context(SAVE_FILE)?;
    let found = ScratchCopy::of(&save)
        .and_then(|copy| write_repaired(&copy.reader, &names_in(&folder.join("plugins")), &mut new));
    let findings = found.map_err(|cause| match cause {
        SaveError::Damaged(_) => anyhow!(
            "{SAVE_FILE}: {cause}, beyond repair. It has been left as it is. `mortar restore` puts back a backup from \
             saves/backups/"
        ),
        _ => anyhow!("{SAVE_FILE}: {cause}. It has been left as it is"),
    })?;
    if findings.is_sound() {
        say(&format!("{SAVE_FILE} is sound, so nothing was changed"));
        return Ok(true);
    }
    let kept = Kept::new(folder, "repair");
    kept.take_save().context("cannot keep the damaged save")?;
    let kept = kept.name().unwrap_or_default();
    new.finish(&save).with_context(|| format!("cannot write {SAVE_FILE}; the damaged save is in {kept}/"))?;
    findings.losses.iter().for_each(|loss| say(&format!("Dropped {loss}")));
    findings.structure.iter().for_each(|fault| say(&format!("The file itself was rebuilt, since {fault}")));
    say(&format!("Repaired {SAVE_FILE}, at tick {}. The damaged save is in {kept}/", findings.tick));
    Ok(true)
}
