//! The data folder, parsed: levels, wave files and tower settings.

use std::collections::BTreeMap;

use mortar_sdk::config::{Document, NewValue, Node, Problem, Severity, nearest};
use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Template;
use serde::{Deserialize, Serialize};

use crate::files::level_file::{self, Level, RECORD_PLAYER_KEY, RECORD_WAVE_KEY, Record, WAVES_KEY, WORLD_KEY};
use crate::files::{id_of, is_enabled, quoted, tower_file, wave_file};
use crate::rules::towers::TowerSettings;
use crate::rules::tutorial;
use crate::rules::waves::Waves;
use crate::text::{command, verbatim};

/// The names of the completion lists.
pub const LEVEL_NAMES: &str = "levels";
pub const WAVE_FILE_NAMES: &str = "wave-files";

const TOWERS_PATH: &str = "towers.yml";
const WORLDS_FOLDER: &str = "worlds";
/// Room for the largest grid. Parsing costs fuel, and one huge file must not stop the others from loading.
const MAX_FILE_BYTES: usize = 256 << 10;

#[derive(Default, Serialize, Deserialize)]
pub struct Library {
    pub levels: BTreeMap<String, File<Level>>,
    pub waves: BTreeMap<String, File<Waves>>,
    pub towers: TowerSettings,
    /// Records that could not be written to their level's file, which would otherwise be lost on a reload.
    unsaved_records: BTreeMap<String, Record>,
}

#[derive(Serialize, Deserialize)]
pub struct File<T> {
    pub path: String,
    pub content: Content<T>,
}

#[derive(Serialize, Deserialize)]
pub enum Content<T> {
    Usable(T),
    Disabled,
    /// With its first error.
    Broken(Problem),
}

impl Library {
    /// Reads every file again. Returns what is wrong with them.
    pub fn reload(&mut self) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        self.towers = read_towers(&mut problems);
        self.waves.clear();
        for (id, path) in list("waves", &mut problems) {
            let file = File::parse(&path, files::read(&path), &mut problems, |root| Some(wave_file::read(root)));
            self.waves.insert(id, file);
        }
        self.levels.clear();
        for (_, path) in list("levels", &mut problems) {
            self.add_level(&path, files::read(&path), &mut problems);
        }
        self.offer_completions()?;
        Ok(problems)
    }

    /// Writes a level's file and takes it in at once.
    pub fn save_level(&mut self, path: &str, bytes: Vec<u8>) -> Result {
        files::write(path, &bytes)?;
        self.add_level(path, Ok(bytes), &mut Vec::new());
        self.offer_completions()
    }

    /// A level that can be played, with its waves, or the reason why not.
    pub fn playable(&self, typed: &str) -> Result<(&Level, &Waves)> {
        let level = find(&self.levels, typed, "level")?.usable()?;
        Ok((level, self.wave_file(&level.waves_id)?))
    }

    pub fn wave_file(&self, typed: &str) -> Result<&Waves> {
        find(&self.waves, typed, "wave file")?.usable()
    }

    pub fn level_path(&self, typed: &str) -> Result<&str> {
        Ok(&find(&self.levels, typed, "level")?.path)
    }

    /// The record of a level, if `wave` beats it.
    pub fn record_beaten_by(&self, id: &str, wave: u32) -> Option<&Record> {
        let level = self.levels.get(id)?.usable().ok()?;
        (wave > level.record.wave).then_some(&level.record)
    }

    pub fn set_record(&mut self, id: &str, record: Record) {
        let Some(File { path, content: Content::Usable(level) }) = self.levels.get_mut(id) else { return };
        level.record = record.clone();
        self.unsaved_records.remove(id);
        if let Err(cause) = write_record(path, &record) {
            log::warn(format_args!("the new high score stands, but was not written to {path}: {cause}"));
            self.unsaved_records.insert(id.into(), record);
        }
    }

    fn add_level(&mut self, path: &str, bytes: HostResult<Vec<u8>>, problems: &mut Vec<Problem>) {
        let id = id_of(path);
        let file = File::parse(path, bytes, problems, |root| {
            let level = level_file::read(root, &id);
            self.check_references(root);
            let mut level = level?;
            if let Some(tile) = tutorial::unfit_tile(&level.grid).filter(|_| id == tutorial::LEVEL_ID) {
                let message = format!("the tutorial builds on tile {tile}, which is not free here, so it will not run");
                root.warn(message, Some("restore the tile, or give the file another name".into()));
            }
            if let Some(unsaved) = self.unsaved_records.get(&id).filter(|unsaved| unsaved.wave > level.record.wave) {
                level.record = unsaved.clone();
            }
            Some(level)
        });
        self.levels.insert(id, file);
    }

    /// A wave file that is there but broken has its own error, so it is not repeated for each level that uses it.
    fn check_references(&self, root: Node) {
        let named = |key| root.get(key).and_then(|node| Some((node, node.string()?.trim())));
        if let Some((node, name)) = named(WAVES_KEY).filter(|(_, name)| !self.waves.contains_key(&id_of(name))) {
            let fix = match nearest(&id_of(name), self.waves.keys()) {
                Some(id) => format!("did you mean `{id}.yml`?"),
                None => "create it, or name one that exists".into(),
            };
            node.error(format!("there is no {} in waves/", quoted(name)), Some(fix));
        }
        if let Some((node, name)) = named(WORLD_KEY).filter(|(_, name)| template(name).is_none()) {
            let fix = "put its folder, .schem or .nbt in plugins/EternalTD/worlds/ or in the server's worlds/";
            node.error(format!("there is no world {}", quoted(name)), Some(fix.into()));
        }
    }

    fn offer_completions(&self) -> Result {
        let playable: Vec<String> = self.levels.keys().filter(|id| self.playable(id).is_ok()).cloned().collect();
        commands::set_suggestions(LEVEL_NAMES, &playable)?;
        Ok(commands::set_suggestions(WAVE_FILE_NAMES, &self.waves.keys().cloned().collect::<Vec<_>>())?)
    }
}

/// What a game's world is copied from: the plugin's own `worlds/` first, then the server's.
pub fn template(world_name: &str) -> Option<Template> {
    let is_it = |name: &str| matches!(name.strip_prefix(world_name), Some("" | ".schem" | ".nbt"));
    match files::entries(WORLDS_FOLDER).unwrap_or_default().into_iter().find(|entry| is_it(&entry.name)) {
        Some(entry) => Some(Template::File(format!("{WORLDS_FOLDER}/{}", entry.name))),
        None => worlds::find(world_name).map(Template::CopyOf),
    }
}

type HostResult<T> = Result<T, mortar_sdk::Error>;

impl<T> File<T> {
    fn parse(
        path: &str,
        bytes: HostResult<Vec<u8>>,
        problems: &mut Vec<Problem>,
        read: impl FnOnce(Node) -> Option<T>,
    ) -> Self {
        let (value, found) = match bytes {
            Err(cause) => (None, vec![file_error(path, cause.message(), "check the file and its permissions")]),
            Ok(bytes) if bytes.len() > MAX_FILE_BYTES => {
                let message = format!("the file is larger than {} KiB", MAX_FILE_BYTES >> 10);
                (None, vec![file_error(path, &message, "shorten it")])
            }
            Ok(bytes) => {
                let document = Document::parse(path, &bytes);
                // Turning a file off is how an admin parks a draft, so the rest of it is not checked.
                let value = is_enabled(document.root()).then(|| read(document.root())).flatten();
                (value, document.problems())
            }
        };
        let content = match found.iter().find(|problem| problem.severity == Severity::Error) {
            Some(error) => Content::Broken(error.clone()),
            None => value.map_or(Content::Disabled, Content::Usable),
        };
        problems.extend(found);
        Self { path: path.into(), content }
    }

    fn usable(&self) -> Result<&T> {
        let reload = command("etd reload");
        match &self.content {
            Content::Usable(value) => Ok(value),
            Content::Disabled => {
                fail!("{} is turned off. Set `isEnabled: true`, then type {reload}", verbatim(&self.path))
            }
            Content::Broken(error) => fail!("{}\nFix the file, then type {reload}", verbatim(error)),
        }
    }
}

fn find<'a, T>(files: &'a BTreeMap<String, File<T>>, typed: &str, what: &str) -> Result<&'a File<T>> {
    let id = id_of(typed);
    files.get(&id).ok_or_else(|| {
        let hint = match nearest(&id, files.keys()) {
            Some(near) => format!("Did you mean `{near}`?"),
            None if files.is_empty() => "There are none in plugins/EternalTD/.".into(),
            None => format!("Choose from: {}", files.keys().cloned().collect::<Vec<_>>().join(", ")),
        };
        Failure::new(verbatim(format_args!("There is no {what} {}. {hint}", quoted(typed))))
    })
}

/// The YAML files of a folder, by id.
fn list(folder: &str, problems: &mut Vec<Problem>) -> BTreeMap<String, String> {
    let paths = config::yaml_files(folder).unwrap_or_else(|cause| {
        problems.push(file_error(folder, &cause.to_string(), "check the folder and its permissions"));
        Vec::new()
    });
    let mut by_id = BTreeMap::<String, String>::new();
    for path in paths {
        let first = by_id.entry(id_of(&path)).or_insert_with(|| path.clone());
        if *first != path {
            let message = format!("this file is ignored, because {first} has the same name");
            problems.push(Problem { severity: Severity::Warning, ..file_error(&path, &message, "rename one of them") });
        }
    }
    by_id
}

/// The defaults stand in for a file that is absent or broken, so that it takes no level down with it.
fn read_towers(problems: &mut Vec<Problem>) -> TowerSettings {
    let entries = files::entries("").unwrap_or_default();
    let is_it = |name: &str| config::is_yaml(name) && id_of(name) == id_of(TOWERS_PATH);
    let Some(entry) = entries.iter().find(|entry| is_it(&entry.name)) else { return TowerSettings::default() };
    match File::parse(&entry.name, files::read(&entry.name), problems, |root| Some(tower_file::read(root))).content {
        Content::Usable(settings) => settings,
        Content::Disabled | Content::Broken(_) => TowerSettings::default(),
    }
}

fn write_record(path: &str, record: &Record) -> Result {
    let changes = [
        (RECORD_WAVE_KEY, NewValue::Integer(record.wave.into())),
        (RECORD_PLAYER_KEY, NewValue::String(record.player.clone())),
    ];
    Ok(files::write(path, &with_keys(path, &files::read(path)?, &changes)?)?)
}

/// The file's bytes with these keys set, and everything else as it was.
pub fn with_keys(path: &str, bytes: &[u8], changes: &[(&str, NewValue)]) -> Result<Vec<u8>> {
    if bytes.len() > MAX_FILE_BYTES {
        fail!("{path} is larger than {} KiB", MAX_FILE_BYTES >> 10);
    }
    Ok(config::set_keys(bytes, changes).map_err(|problem| Problem { file: path.into(), ..problem })?)
}

fn file_error(path: &str, message: &str, suggestion: &str) -> Problem {
    let suggestion = Some(suggestion.into());
    Problem { severity: Severity::Error, file: path.into(), line: None, message: message.into(), suggestion }
}
