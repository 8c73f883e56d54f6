//! The config reader, and the way from it to the data folder and to the admin.
//!
//! ```no_run
//! # use mortar_sdk::prelude::*;
//! # fn read() -> Result {
//! let document = config::load("config.yml")?;
//! let lives = document.root().get("lives").and_then(|node| node.integer_in(1..=100)).unwrap_or(20);
//! config::report(&document.problems());
//! # Ok(()) }
//! ```

pub use mortar_config::*;

use crate::{Error, Result, bindings::mortar::plugin::log, files};

/// Parses a file of the data folder. What is wrong inside it is among the document's problems.
#[track_caller]
pub fn load(path: &str) -> Result<Document> {
    Ok(Document::parse(path, &files::read(path)?))
}

/// Reads a file of the data folder into a type that derives `Deserialize`, and tells the admin of its problems. It
/// returns `None` if the file has errors, or cannot be read.
pub fn read<T: serde::de::DeserializeOwned>(path: &str) -> Option<T> {
    let document = load(path).map_err(|cause| report_error(path, cause)).ok()?;
    let value = document.root().deserialize();
    report(&document.problems());
    value.filter(|_| !document.has_errors())
}

/// Tells the admin of an error in a whole file.
pub fn report_error(path: &str, message: impl std::fmt::Display) {
    log::report(&log::Problem { file: path.to_owned(), line: None, message: message.to_string(), is_error: true });
}

/// Lists the paths of the YAML files in a folder and its subfolders, in order. A folder that is absent has none.
pub fn yaml_files(folder: &str) -> Result<Vec<String>> {
    let entries = match files::entries(folder) {
        Err(Error::NotFound(_)) => return Ok(Vec::new()),
        other => other?,
    };
    let mut paths = Vec::new();
    // Hidden names are the leftovers of editors and of macOS.
    for entry in entries.iter().filter(|entry| !entry.name.starts_with('.')) {
        let path = if folder.is_empty() { entry.name.clone() } else { format!("{folder}/{}", entry.name) };
        if entry.is_folder {
            paths.extend(yaml_files(&path)?);
        } else if is_yaml(&entry.name) {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Tells the admin of problems, in the log and in `mortar check`.
pub fn report<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    for problem in problems {
        let message = match &problem.suggestion {
            Some(suggestion) => format!("{}; {suggestion}", problem.message),
            None => problem.message.clone(),
        };
        let is_error = problem.severity == Severity::Error;
        log::report(&log::Problem { file: problem.file.clone(), line: problem.line, message, is_error });
    }
}

/// Words an error in a whole file, with what to do about it or `None`.
pub fn error<'a>(path: &str, message: impl Into<String>, fix: impl Into<Option<&'a str>>) -> Problem {
    let suggestion = fix.into().map(str::to_owned);
    Problem { severity: Severity::Error, file: path.to_owned(), line: None, message: message.into(), suggestion }
}

/// Words a warning about a whole file, as [`error`] does an error.
pub fn warning<'a>(path: &str, message: impl Into<String>, fix: impl Into<Option<&'a str>>) -> Problem {
    Problem { severity: Severity::Warning, ..error(path, message, fix) }
}

/// Lists the problems that are more than warnings.
pub fn errors(problems: &[Problem]) -> impl Iterator<Item = &Problem> {
    problems.iter().filter(|problem| problem.severity == Severity::Error)
}
