//! One file of the data folder: parsing it, finding it by name, and changing its keys.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use mortar_sdk::config::{Document, NewValue, Node, Problem, Severity, nearest};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::library::towers_path;
use crate::files::{id_of, is_enabled, quoted};
use crate::text::{command, verbatim};

/// Parsing a byte of [`weight`] costs up to 1,000 fuel, and the start budget is 2,000 million by default.
const MAX_FOLDER_BYTES: usize = 1536 << 10;
/// Twice the largest level. The level-making commands parse a file four times.
pub const MAX_FILE_BYTES: usize = 256 << 10;
/// What a command can parse on a tick's 100 million, which is all it gets unless an operator or the console typed it.
const MAX_BYTES_IN_A_TICK: usize = 96 << 10;
/// A list of one-letter mistakes costs far more to read than its size suggests, so items are counted too.
const MAX_FILE_ITEMS: usize = 12_000;
const BYTES_PER_ITEM: usize = 40;
/// What even an empty file counts as.
const MIN_FILE_BYTES: usize = 1 << 10;
/// Writing a record parses it twice, in a tick that games share.
pub const MAX_SCORED_BYTES: usize = 48 << 10;

#[derive(Serialize, Deserialize)]
pub struct DataFile<T> {
    pub path: String,
    pub problems: Vec<Problem>,
    /// There is no value if the file is broken or turned off.
    pub value: Option<T>,
    /// This is the fingerprint of the bytes that were parsed, so that a reload can pass over a file that has not
    /// changed.
    pub fingerprint: Option<u64>,
}

/// How much of [`MAX_FOLDER_BYTES`] the files so far have taken.
#[derive(Default)]
pub struct Allowance {
    used_bytes: usize,
}

impl Allowance {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Problem> {
        if self.used_bytes <= MAX_FOLDER_BYTES {
            let bytes = read_bytes(path);
            self.used_bytes += weight(bytes.as_deref().unwrap_or_default());
            if self.used_bytes <= MAX_FOLDER_BYTES {
                return bytes;
            }
        }
        let message = format!("the plugin's files come to more than {} KiB in all", MAX_FOLDER_BYTES >> 10);
        Err(error(path, None, message, "move those that you do not use out of the folder"))
    }
}

impl<T> DataFile<T> {
    /// The file at `path` as it is now, which is `old` if nothing changed.
    pub fn refresh(
        old: Option<Self>,
        path: &str,
        allowance: &mut Allowance,
        read: impl FnOnce(Node) -> Option<T>,
    ) -> Self {
        match allowance.read(path) {
            Ok(bytes) => old
                .filter(|old| old.path == path && old.fingerprint == Some(fingerprint(&bytes)))
                .unwrap_or_else(|| Self::parse(path, &bytes, read)),
            Err(error) => Self { path: path.into(), problems: vec![error], value: None, fingerprint: None },
        }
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
        Ok(bytes) if bytes.len() > MAX_FILE_BYTES => {
            Err(error(path, None, format!("the file is larger than {} KiB", MAX_FILE_BYTES >> 10), "shorten it"))
        }
        Ok(bytes) if items(&bytes) > MAX_FILE_ITEMS => Err(error(
            path,
            None,
            format!("the file has more than {MAX_FILE_ITEMS} lines and list items"),
            "shorten it",
        )),
        Ok(bytes) => Ok(bytes),
        Err(cause) => Err(error(path, None, cause.message().into(), "check the file and its permissions")),
    }
}

/// Refuses a reload that a tick's fuel could not finish.
pub fn check_folder_is_small() -> Result {
    let folders = ["waves", "levels"].map(|folder| config::yaml_files(folder).unwrap_or_default());
    let mut total_bytes = 0;
    for path in folders.into_iter().flatten().chain(towers_path()?) {
        total_bytes += weight(&read_bytes(&path).unwrap_or_default());
        if total_bytes > MAX_BYTES_IN_A_TICK {
            return Err(needs_an_operator("The plugin's files come", MAX_BYTES_IN_A_TICK));
        }
    }
    Ok(())
}

/// Refuses a file that this command lacks the fuel to parse `times` times.
pub fn check_parsable(call: &Call, path: &str, size_bytes: usize, times: usize) -> Result {
    if !call.has_start_budget && size_bytes * times > MAX_BYTES_IN_A_TICK {
        return Err(needs_an_operator(&format!("{} comes", verbatim(path)), MAX_BYTES_IN_A_TICK / times));
    }
    Ok(())
}

pub fn check_size(path: &str, size_bytes: usize, max_bytes: usize) -> Result {
    if size_bytes > max_bytes {
        fail!("{path} comes to more than {} KiB, which is too large for the plugin to edit", max_bytes >> 10);
    }
    Ok(())
}

pub fn write(path: &str, bytes: &[u8]) -> Result {
    files::write(path, bytes).map_err(|cause| {
        Failure::new(verbatim(format_args!("Nothing was saved to plugins/EternalTD/{path}: {}", cause.message())))
    })
}

/// The file's bytes with these keys set, and everything else as it was.
pub fn with_keys(path: &str, bytes: &[u8], changes: &[(&str, NewValue)]) -> Result<Vec<u8>> {
    Ok(config::set_keys(bytes, changes).map_err(|problem| Problem { file: path.into(), ..problem })?)
}

pub fn error(path: &str, line: Option<u32>, message: String, suggestion: &str) -> Problem {
    Problem { severity: Severity::Error, file: path.into(), line, message, suggestion: Some(suggestion.into()) }
}

/// What a file counts as against the limits, in bytes.
pub fn weight(bytes: &[u8]) -> usize {
    bytes.len().max(items(bytes) * BYTES_PER_ITEM).max(MIN_FILE_BYTES)
}

/// Lines, and the commas inside brackets.
fn items(bytes: &[u8]) -> usize {
    let (mut items, mut depth) = (0, 0usize);
    for byte in bytes {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if depth > 0 => items += 1,
            b'\n' => items += 1,
            _ => {}
        }
    }
    items
}

fn needs_an_operator(subject: &str, max_bytes: usize) -> Failure {
    Failure::new(format!(
        "{subject} to more than {} KiB, so an operator or the console must type this.",
        max_bytes >> 10
    ))
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    // Unlike a hash map's hasher, this one has fixed keys.
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
