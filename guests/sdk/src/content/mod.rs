//! Folders of content files that an admin edits, such as levels: listing them, reading them within a call's fuel, and
//! keeping what was read.
//!
//! ```no_run
//! # use mortar_sdk::prelude::*;
//! use mortar_sdk::content::{Allowance, Library};
//! # fn reload() -> Result {
//! let mut lives = Library::<i64>::open("lives")?;
//! config::report(&lives.reload("levels", &mut Allowance::of_this_call(), |_, root| {
//!     root.require("lives")?.integer_in(1..=100)
//! }));
//! config::report(lives.problems());
//! lives.suggest_as("levels")?;
//! let in_the_cave = lives.find("Cave.yml", "level")?.value;
//! # Ok(()) }
//! ```

mod allowance;
mod library;

use std::collections::BTreeMap;

pub use self::{
    allowance::{Allowance, fuel_to_parse, weight},
    library::{File, Library, fingerprint},
};
use crate::{
    Error, Failure,
    config::{self, Problem, decode, nearest, quoted, yaml_stem},
    files,
    text::verbatim,
};

const MOST_CHOICES_NAMED: usize = 20;

/// Returns a file's name without its folders and its YAML extension.
///
/// ```
/// assert_eq!(mortar_sdk::content::stem("waves/Boss.yaml"), "Boss");
/// ```
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).trim();
    yaml_stem(name).unwrap_or(name)
}

/// Returns how commands and other files name a file: `waves/Boss.yaml`, `boss.yml` and `BOSS` are all `boss`.
pub fn id_of(path: &str) -> String {
    stem(path).to_lowercase()
}

/// Lists what a folder holds. One that is absent holds nothing, and one that cannot be read is an error.
pub fn entries(folder: &str) -> Result<Vec<files::Entry>, Error> {
    match files::entries(folder) {
        Err(Error::NotFound(_)) => Ok(Vec::new()),
        other => other,
    }
}

/// Lists the paths of the first `most` YAML files under a folder, in order, and adds what is wrong to `problems`.
pub fn list(folder: &str, most: usize, problems: &mut Vec<Problem>) -> Vec<String> {
    let mut paths = config::yaml_files(folder).unwrap_or_else(|cause| {
        problems.push(config::error(folder, cause.to_string(), "check the folder and its permissions"));
        Vec::new()
    });
    if paths.len() > most {
        problems.push(config::error(folder, format!("only the first {most} files are read"), "remove some"));
        paths.truncate(most);
    }
    paths
}

/// Keeps paths under their ids. Of those with one id the first counts, and the others get a warning.
pub fn by_id(
    paths: impl IntoIterator<Item = String>,
    id_of: impl Fn(&str) -> String,
    problems: &mut Vec<Problem>,
) -> BTreeMap<String, String> {
    let mut by_id = BTreeMap::<String, String>::new();
    for path in paths {
        let first = by_id.entry(id_of(&path)).or_insert_with(|| path.clone());
        if *first != path {
            let message = format!("this file is ignored, because {first} has the same name");
            problems.push(config::warning(&path, message, "rename one of them"));
        }
    }
    by_id
}

/// Finds the YAML file with this [id](id_of) in the data folder itself, unless it is [blank](is_blank).
pub fn find_settings(id: &str) -> Result<Option<String>, Problem> {
    let entries = entries("").map_err(|cause| unreadable(&format!("{id}.yml"), &cause))?;
    let path = entries.into_iter().map(|entry| entry.name).find(|name| config::is_yaml(name) && id_of(name) == id);
    Ok(path.filter(|path| !files::read(path).is_ok_and(|bytes| is_blank(&bytes))))
}

/// Says whether a file holds nothing but white space, as it does in mid-upload or after a write to a full disk.
pub fn is_blank(bytes: &[u8]) -> bool {
    // Nearly every file is told from its first bytes.
    !bytes.iter().any(u8::is_ascii_graphic) && decode(bytes).trim().is_empty()
}

/// Tells a player that there is no `what` of the name that they typed, and suggests one of the `known` ones.
pub fn no_such<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a String> + Clone) -> Failure {
    let choices: Vec<&str> = known.clone().take(MOST_CHOICES_NAMED).map(String::as_str).collect();
    let more = if known.clone().nth(MOST_CHOICES_NAMED).is_some() { " and others" } else { "" };
    let hint = match nearest(&id_of(typed), known) {
        Some(near) => format!("Did you mean `{near}`?"),
        None if choices.is_empty() => "There are none.".to_owned(),
        None => format!("Choose from: {}{more}", choices.join(", ")),
    };
    Failure::new(verbatim(format_args!("There is no {what} {}. {hint}", quoted(typed))))
}

/// Words the problem of a file that the host could not read.
pub fn unreadable(path: &str, cause: &Error) -> Problem {
    config::error(if path.is_empty() { "." } else { path }, cause.message(), "check the file and its permissions")
}

/// Words the problem of a missing file that was there at the last reading.
pub fn gone(path: &str, consequence: &str) -> Problem {
    config::warning(path, format!("the file is gone; {consequence}"), None)
}

/// Words the problem of a file of settings that is absent or blank, while settings from it are in force.
pub fn lost_settings(path: &str) -> Problem {
    let message = "the file is missing or empty, so the settings stay as they were";
    config::error(path, message, "put it back, or write `{}` in it for the defaults")
}
