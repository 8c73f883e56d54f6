//! Telling a data file that says nothing from one that cannot be read.

use mortar_sdk::{
    Error,
    config::{Problem, Severity, decode},
    prelude::*,
};

/// What a file is while it is being uploaded, or after a write to a full disk.
pub fn is_blank(bytes: &[u8]) -> bool {
    // Nearly every file is told from its first bytes.
    !bytes.iter().any(u8::is_ascii_graphic) && decode(bytes).trim().is_empty()
}

/// What a folder holds. One that is absent holds nothing, and one that cannot be read is an error.
pub fn entries(folder: &str) -> Result<Vec<files::Entry>, Error> {
    match files::entries(folder) {
        Err(Error::NotFound(_)) => Ok(Vec::new()),
        other => other,
    }
}

/// For a file of settings that is absent or blank, while settings from it are in force.
pub fn lost_settings(path: &str) -> Problem {
    let message = "the file is missing or empty, so the settings stay as they were".into();
    let suggestion = Some("put it back, or write `{}` in it for the defaults".into());
    Problem { severity: Severity::Error, file: path.into(), line: None, message, suggestion }
}

/// Words the problem of a missing file that was there at the last reading.
pub fn gone(path: &str, consequence: &str) -> Problem {
    let (message, suggestion) = (format!("the file is gone; {consequence}"), None);
    Problem { severity: Severity::Warning, file: path.into(), line: None, message, suggestion }
}

pub fn unreadable(path: &str, cause: &Error) -> Problem {
    let (file, message) = (if path.is_empty() { "." } else { path }.into(), cause.message().into());
    Problem { severity: Severity::Error, file, line: None, message, suggestion: None }
}
