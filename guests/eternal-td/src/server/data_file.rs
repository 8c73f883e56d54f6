//! One file of the data folder: parsing it, finding it by name, and changing its keys.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use mortar_sdk::config::{Document, NewValue, Node, Problem, Severity, nearest};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::files::{id_of, is_enabled, quoted};
use crate::text::{command, verbatim};

/// Reading a byte costs about 750 fuel, and a command or a tick has 100 million by default.
const MAX_READ_BYTES: usize = 96 << 10;
/// The level-making commands parse a file four times.
pub const MAX_REGISTERED_BYTES: usize = 24 << 10;
/// Writing a record parses it twice, in a tick that games share.
pub const MAX_SCORED_BYTES: usize = 48 << 10;

#[derive(Serialize, Deserialize)]
pub struct DataFile<T> {
    pub path: String,
    pub problems: Vec<Problem>,
    /// `None` if the file is broken or turned off.
    pub value: Option<T>,
    /// Of the bytes that were parsed, so that a reload can pass over a file that has not changed.
    pub fingerprint: Option<u64>,
}

/// How much parsing one call may still do.
pub struct Allowance {
    bytes_left: usize,
    /// How many files were left as they were for lack of it.
    pub postponed: usize,
}

impl Allowance {
    /// The host gives a plugin's start twenty times the fuel of a command.
    pub const AT_START: Self = Self { bytes_left: 20 * MAX_READ_BYTES, postponed: 0 };
    pub const IN_A_COMMAND: Self = Self { bytes_left: MAX_READ_BYTES, postponed: 0 };
}

impl<T> DataFile<T> {
    /// The file at `path` as it is now. That is `old` if nothing changed, or if there is no allowance left to parse it.
    pub fn refresh(
        old: Option<Self>,
        path: &str,
        allowance: &mut Allowance,
        read: impl FnOnce(Node) -> Option<T>,
    ) -> Option<Self> {
        let bytes = match read_bytes(path) {
            Ok(bytes) => bytes,
            Err(error) => {
                return Some(Self { path: path.into(), problems: vec![error], value: None, fingerprint: None });
            }
        };
        if old.as_ref().is_some_and(|old| old.path == path && old.fingerprint == Some(fingerprint(&bytes))) {
            return old;
        }
        if bytes.len() > allowance.bytes_left {
            allowance.postponed += 1;
            return old;
        }
        allowance.bytes_left -= bytes.len();
        Some(Self::parse(path, &bytes, read))
    }

    pub fn parse(path: &str, bytes: &[u8], read: impl FnOnce(Node) -> Option<T>) -> Self {
        let document = Document::parse(path, bytes);
        // Turning a file off is how an admin parks a draft, so the rest of it is not checked.
        let value = is_enabled(document.root()).then(|| read(document.root())).flatten();
        let value = value.filter(|_| !document.has_errors());
        Self { path: path.into(), problems: document.problems(), value, fingerprint: Some(fingerprint(bytes)) }
    }

    pub fn usable(&self) -> Result<&T> {
        self.value.as_ref().ok_or_else(|| match self.problems.iter().find(|p| p.severity == Severity::Error) {
            Some(error) => unusable(error),
            None => {
                let (path, reload) = (verbatim(&self.path), command("etd reload"));
                Failure::new(format!("{path} is turned off. Set `isEnabled: true`, then type {reload}"))
            }
        })
    }
}

pub fn unusable(error: &Problem) -> Failure {
    Failure::new(format!("{}\nFix that, then type {}", verbatim(error), command("etd reload")))
}

pub fn find<'a, T>(files: &'a BTreeMap<String, DataFile<T>>, typed: &str, what: &str) -> Result<&'a DataFile<T>> {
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

/// The paths of a folder's YAML files, by id.
pub fn list(folder: &str, problems: &mut Vec<Problem>) -> BTreeMap<String, String> {
    let paths = config::yaml_files(folder).unwrap_or_else(|cause| {
        problems.push(error(folder, None, cause.to_string(), "check the folder and its permissions"));
        Vec::new()
    });
    let mut by_id = BTreeMap::<String, String>::new();
    for path in paths {
        let first = by_id.entry(id_of(&path)).or_insert_with(|| path.clone());
        if *first != path {
            let message = format!("this file is ignored, because {first} has the same name");
            problems.push(Problem { severity: Severity::Warning, ..error(&path, None, message, "rename one of them") });
        }
    }
    by_id
}

pub fn read_bytes(path: &str) -> Result<Vec<u8>, Problem> {
    match files::read(path) {
        Ok(bytes) if bytes.len() <= MAX_READ_BYTES => Ok(bytes),
        Ok(_) => Err(error(path, None, format!("the file is larger than {} KiB", MAX_READ_BYTES >> 10), "shorten it")),
        Err(cause) => Err(error(path, None, cause.message().into(), "check the file and its permissions")),
    }
}

pub fn check_editable(path: &str, size_bytes: usize, max_bytes: usize) -> Result {
    if size_bytes > max_bytes {
        fail!("{path} comes to more than {} KiB, which is too large for the plugin to edit", max_bytes >> 10);
    }
    Ok(())
}

/// The file's bytes with these keys set, and everything else as it was.
pub fn with_keys(path: &str, bytes: &[u8], changes: &[(&str, NewValue)]) -> Result<Vec<u8>> {
    Ok(config::set_keys(bytes, changes).map_err(|problem| Problem { file: path.into(), ..problem })?)
}

pub fn error(path: &str, line: Option<u32>, message: String, suggestion: &str) -> Problem {
    Problem { severity: Severity::Error, file: path.into(), line, message, suggestion: Some(suggestion.into()) }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    // Unlike a hash map's hasher, this one has fixed keys.
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
