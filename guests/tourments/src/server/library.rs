//! The data folder. A level is read each time that it is played, so an edit needs no reload.

use std::collections::BTreeMap;

use mortar_sdk::Error;
use mortar_sdk::config::{Document, Problem};
use mortar_sdk::content::{self, Allowance, fuel_to_parse, unreadable};
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;

use crate::files::{config_file, level_file};
use crate::rules::level::Level;
use crate::rules::settings::Settings;

/// The name of the completion list.
pub const LEVEL_NAMES: &str = "levels";
const LEVELS_FOLDER: &str = "levels";
const MOST_LEVELS: usize = 1_000;

/// Reads the settings, and returns what is wrong with them or with any level.
pub fn reload(settings: &mut Durable<Settings>) -> Result<Vec<Problem>> {
    let (allowance, mut problems) = (Allowance::of_this_call(), read_settings(settings));
    let levels = level_paths().unwrap_or_else(|cause| {
        problems.push(unreadable(LEVELS_FOLDER, &cause));
        BTreeMap::new()
    });
    // The other levels are checked when they are played.
    for path in levels.values().take_while(|_| allowance.covers(fuel_to_parse(level_file::MOST_BYTES))) {
        match files::read(path) {
            Ok(bytes) => problems.extend(level_file::read(path, &bytes).err().unwrap_or_default()),
            Err(cause) => problems.push(unreadable(path, &cause)),
        }
    }
    commands::set_suggestions(LEVEL_NAMES, &levels.into_keys().collect::<Vec<_>>())?;
    Ok(problems)
}

/// A file that is absent or does not parse leaves the settings as they were.
fn read_settings(settings: &mut Durable<Settings>) -> Vec<Problem> {
    let path = config_file::PATH;
    let bytes = match files::read(path) {
        Ok(bytes) if !content::is_blank(&bytes) => bytes,
        Ok(_) | Err(Error::NotFound(_)) => {
            return (**settings != Settings::default()).then(|| content::lost_settings(path)).into_iter().collect();
        }
        Err(cause) => return vec![unreadable(path, &cause)],
    };
    let document = Document::parse(path, &bytes);
    // Asking for its keys is what finds a file that has none.
    document.root().entries();
    if !document.has_errors() {
        let is_mob = |name: &str| name != "player" && mobs::usual_behaviour(name).is_ok();
        settings.set(config_file::read(document.root(), is_mob));
    }
    document.problems()
}

/// Lists the levels' paths, by the levels' names.
pub fn level_paths() -> Result<BTreeMap<String, String>, Error> {
    let names = content::entries(LEVELS_FOLDER)?.into_iter().filter(|entry| !entry.is_folder);
    // Editors leave hidden files and backups about.
    let is_leftover = |name: &str| name.starts_with('.') || name.ends_with('~') || name.ends_with(".bak");
    let names = names.map(|entry| entry.name).filter(|name| !is_leftover(name)).take(MOST_LEVELS);
    Ok(names.map(|name| (level_name(&name), format!("{LEVELS_FOLDER}/{name}"))).collect())
}

/// A level with its proper name, or why it cannot be played.
pub fn level(typed: &str) -> Result<(String, Level)> {
    let paths = level_paths()?;
    let found = paths.get_key_value(&typed.to_lowercase()).or_else(|| paths.get_key_value(&level_name(typed)));
    let (name, path) = found.ok_or_else(|| content::no_such("level", typed, paths.keys()))?;
    let bytes = files::read(path).map_err(|cause| Failure::new(listed(&[unreadable(path, &cause)])))?;
    let level = level_file::read(path, &bytes).map_err(|problems| Failure::new(listed(&problems)))?;
    Ok((name.clone(), level))
}

/// A line for each, with no `&` left to be taken for a colour code.
pub fn listed(problems: &[Problem]) -> String {
    let lines: Vec<String> = problems.iter().map(|problem| format!("plugins/Tourments/{problem}")).collect();
    verbatim(lines.join("\n"))
}

/// `Ramparts.txt` is `ramparts`, whatever its extension.
fn level_name(file_name: &str) -> String {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_lowercase()
}
