//! The data folder, parsed: levels, wave files and tower settings, and the high scores.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::config::{NewValue, Node, Problem, nearest};
use mortar_sdk::content::{self, Allowance, File, fingerprint, weight};
use mortar_sdk::prelude::*;

use super::data_file::{self, if_enabled, usable};
use crate::files::level_file::{self, Level, RECORD_PLAYER_KEY, RECORD_WAVE_KEY, Record};
use crate::files::{id_of, quoted, tower_file, wave_file};
use crate::rules::towers::TowerSettings;
use crate::rules::tutorial;
use crate::rules::waves::Waves;

/// The names of the completion lists.
pub const LEVEL_NAMES: &str = "levels";
pub const WAVE_FILE_NAMES: &str = "wave-files";

/// A game's world is copied from here, or else from the server's.
pub const WORLDS_FOLDER: &str = "worlds";

/// Its parts are stored apart, so that a high score, which is set in a tick, does not store every wave again.
pub struct Library {
    pub levels: content::Library<Level>,
    pub waves: content::Library<Waves>,
    towers: Durable<Option<File<TowerSettings>>>,
    /// Records that are not in their level's file, which a reload must not lose.
    unsaved_records: Durable<BTreeMap<String, Record>>,
    /// Writing these records to their files has yet to be tried.
    records_to_write: Durable<BTreeSet<String>>,
}

impl Library {
    pub fn open() -> Result<Self> {
        Ok(Self {
            levels: content::Library::open("levels")?,
            waves: content::Library::open("waves")?,
            towers: Durable::open("towers")?,
            unsaved_records: Durable::open("unsaved-records")?,
            records_to_write: Durable::open("records-to-write")?,
        })
    }

    /// Takes in the files that changed. Returns what is wrong with any of them, changed or not.
    pub fn reload(&mut self) -> Result<Vec<Problem>> {
        let (mut problems, allowance) = (Vec::new(), &mut data_file::allowance());
        self.reload_towers(allowance, &mut problems);
        problems.extend(self.waves.reload("waves", allowance, |_, root| if_enabled(root, wave_file::read)));
        problems
            .extend(self.levels.reload("levels", allowance, |id, root| read_level(root, id, &self.unsaved_records)));
        let can_be_written = |id: &&String| self.levels.get(*id).is_some_and(|file| file.value.is_some());
        self.records_to_write.set(self.unsaved_records.keys().filter(can_be_written).cloned().collect());

        problems.extend(self.towers.iter().flat_map(|file| &file.problems).cloned());
        problems.extend(self.waves.problems().cloned());
        for file in self.levels.values() {
            problems.extend(file.problems.iter().cloned().chain(self.missing_references(file)));
        }
        self.offer_completions()?;
        Ok(problems)
    }

    /// A file that is absent or broken leaves the last good figures in force.
    fn reload_towers(&mut self, allowance: &mut Allowance, problems: &mut Vec<Problem>) {
        let path = match content::find_settings("towers") {
            Ok(path) => path,
            Err(problem) => return problems.push(problem),
        };
        let (in_force, old) = (self.towers(), self.towers.edit().take());
        let mut file = match path {
            Some(path) => File::refresh(old, &path, allowance, |root| if_enabled(root, tower_file::read)),
            None if in_force == TowerSettings::default() => return,
            None => File::refused(content::lost_settings(old.as_ref().map_or("towers.yml", |old| &old.path))),
        };
        if file.error().is_some() {
            file.value = Some(in_force);
        }
        self.towers.set(Some(file));
    }

    /// Writes a level's file and takes it in at once.
    pub fn save_level(&mut self, path: &str, bytes: &[u8]) -> Result {
        data_file::write(path, bytes)?;
        let id = id_of(path);
        let file = File::parse(path, bytes, |root| read_level(root, &id, &self.unsaved_records));
        self.levels.edit().insert(id, file);
        self.offer_completions()
    }

    /// Takes in one wave file as it is now, if it is there.
    pub fn refresh_waves(&mut self, id: &str) -> Result {
        let paths = config::yaml_files("waves").unwrap_or_default();
        let Some(path) = paths.into_iter().find(|path| id_of(path) == id) else { return Ok(()) };
        // The level's own parses share the command's fuel.
        data_file::check_parsable(&path, weight(&data_file::read_bytes(&path).unwrap_or_default()), 4)?;
        let mut waves = self.waves.edit();
        let old = waves.remove(id);
        let file = File::refresh(old, &path, &mut data_file::allowance(), |root| if_enabled(root, wave_file::read));
        waves.insert(id.to_owned(), file);
        drop(waves);
        self.offer_completions()
    }

    /// A level that can be played, with its waves, or the reason why not.
    pub fn playable(&self, typed: &str) -> Result<(&Level, &Waves)> {
        let file = self.levels.find(typed, "level")?;
        if let Some(missing) = self.missing_references(file).first() {
            return Err(data_file::unusable(missing));
        }
        let level = usable(file)?;
        Ok((level, self.wave_file(&level.waves_id)?))
    }

    /// The tutorial first, then by name.
    pub fn playable_ids(&self) -> Vec<&str> {
        let mut ids: Vec<&str> =
            self.levels.keys().map(String::as_str).filter(|id| self.playable(id).is_ok()).collect();
        ids.sort_by_key(|&id| id != tutorial::LEVEL_ID);
        ids
    }

    pub fn wave_file(&self, typed: &str) -> Result<&Waves> {
        usable(self.waves.find(typed, "wave file")?)
    }

    pub fn level_path(&self, typed: &str) -> Result<&str> {
        Ok(&self.levels.find(typed, "level")?.path)
    }

    /// The defaults stand in until a good file has been read.
    pub fn towers(&self) -> TowerSettings {
        self.towers.as_ref().and_then(|file| file.value.clone()).unwrap_or_default()
    }

    /// The record of a level, if `wave` beats it.
    pub fn record_beaten_by(&self, id: &str, wave: u32) -> Option<&Record> {
        let level = self.levels.get(id)?.value.as_ref()?;
        (wave > level.record.wave).then_some(&level.record)
    }

    /// Keeps a score if it is the best so far. While its level cannot be read, it waits to be compared with the file's.
    pub fn offer_record(&mut self, id: &str, record: Record) {
        let in_file = self.levels.get(id).and_then(|file| Some(&file.value.as_ref()?.record));
        if record.wave <= in_file.or(self.unsaved_records.get(id)).map_or(0, |best| best.wave) {
            return;
        }
        if let Some(File { value: Some(level), .. }) = self.levels.edit().get_mut(id) {
            level.record = record.clone();
            self.records_to_write.edit().insert(id.into());
        }
        self.unsaved_records.edit().insert(id.into(), record);
    }

    pub fn has_records_to_write(&self) -> bool {
        !self.records_to_write.is_empty()
    }

    /// One at a time, because a write takes a good part of a tick's fuel and many games can end together.
    pub fn write_one_record(&mut self) {
        let Some(id) = self.records_to_write.first().cloned() else { return };
        self.records_to_write.edit().remove(&id);
        let (Some(file), Some(record)) = (self.levels.get(&id), self.unsaved_records.get(&id)) else { return };
        match write_record(file, record) {
            Ok(fingerprint) => {
                self.unsaved_records.edit().remove(&id);
                self.levels.edit().entry(id).and_modify(|file| file.fingerprint = fingerprint);
            }
            Err(cause) => log::warn(format_args!(
                "the high score stands, but is not in plugins/EternalTD/{} until an `etd reload` can write it: {cause}",
                file.path
            )),
        }
    }

    /// A wave file that is there but broken has its own error, which is not repeated for each level that uses it.
    fn missing_references(&self, file: &File<Level>) -> Vec<Problem> {
        let Some(level) = &file.value else { return Vec::new() };
        let mut missing = Vec::new();
        let error = |line, message, fix: &str| Problem { line: Some(line), ..config::error(&file.path, message, fix) };
        if !self.waves.contains_key(&level.waves_id) {
            let message = format!("there is no {} in waves/", quoted(&format!("{}.yml", level.waves_id)));
            let fix = match nearest(&level.waves_id, self.waves.keys()) {
                Some(id) => format!("did you mean `{id}.yml`?"),
                None => "create it, or name one that exists".into(),
            };
            missing.push(error(level.waves_line, message, &fix));
        }
        let (name, fix) = (quoted(&level.world_name), "put its folder, .schem or .nbt in plugins/EternalTD/worlds/");
        let fault = match worlds::find_template(WORLDS_FOLDER, &level.world_name) {
            Ok(Some(_)) => None,
            Ok(None) => Some((format!("there is no world {name}"), format!("{fix} or in the server's worlds/"))),
            Err(cause) => Some((format!("{name} cannot be looked for: {}", cause.message()), fix.into())),
        };
        missing.extend(fault.map(|(message, fix)| error(level.world_line, message, &fix)));
        missing
    }

    fn offer_completions(&self) -> Result {
        self.levels.suggest_as(LEVEL_NAMES)?;
        self.waves.suggest_as(WAVE_FILE_NAMES)
    }
}

fn read_level(root: Node, id: &str, unsaved_records: &BTreeMap<String, Record>) -> Option<Level> {
    let mut level = if_enabled(root, |root| level_file::read(root, id))??;
    if let Some(tile) = tutorial::unfit_tile(&level.grid).filter(|_| id == tutorial::LEVEL_ID) {
        let message = format!("the tutorial builds on tile {tile}, which is not free here, so it will not run");
        root.warn(message, Some("restore the tile, or give the file another name".into()));
    }
    if let Some(unsaved) = unsaved_records.get(id).filter(|unsaved| unsaved.wave > level.record.wave) {
        level.record = unsaved.clone();
    }
    Some(level)
}

/// Returns the file's new fingerprint, unless it has edits that have yet to be taken in.
fn write_record(file: &File<Level>, record: &Record) -> Result<Option<u64>> {
    let (path, bytes) = (&file.path, files::read(&file.path)?);
    let is_as_read = file.fingerprint == Some(fingerprint(&bytes));
    let mut is_beaten = file.value.as_ref().is_some_and(|level| level.record != *record);
    if !is_as_read {
        // It may be half uploaded, and a write would cut the rest off. Checking takes a third parse.
        data_file::check_size(path, weight(&bytes), data_file::MAX_SCORED_BYTES / 2)?;
        let now = File::parse(path, &bytes, |root| read_level(root, &id_of(path), &BTreeMap::new())).value;
        let Some(now) = now.filter(|now| file.value.as_ref().is_some_and(|level| level.grid == now.grid)) else {
            fail!("the file no longer holds the level that was played")
        };
        is_beaten |= now.record.wave >= record.wave;
    }
    if is_beaten {
        return Ok(file.fingerprint);
    }
    let changes = [
        (RECORD_WAVE_KEY, NewValue::Integer(record.wave.into())),
        (RECORD_PLAYER_KEY, NewValue::String(record.player.clone())),
    ];
    data_file::check_size(path, bytes.len().max(weight(&bytes) / 2), data_file::MAX_SCORED_BYTES)?;
    let bytes = data_file::with_keys(path, &bytes, &changes)?;
    files::write(path, &bytes)?;
    Ok(is_as_read.then(|| fingerprint(&bytes)))
}
