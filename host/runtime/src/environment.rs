use mortar_data::{Error, Result};
use mortar_world::Template;

use crate::wit::{Entry, HttpRequest};

const MAX_PATH_BYTES: usize = 512;

/// All that the runtime learns from outside the simulation. A recording keeps the answers, and a replay gives them back.
pub trait Environment: Send {
    fn read(&mut self, path: &DataPath) -> Result<Vec<u8>>;

    fn is_folder(&mut self, path: &DataPath) -> bool;

    /// Lists a folder's entries, in the order of their names.
    fn entries(&mut self, folder: &DataPath) -> Result<Vec<Entry>>;

    /// Puts the content on disk under another name, so that a full disk is known while the plugin can still hear of it.
    fn prepare_write(&mut self, path: &DataPath, content: &[u8]) -> Result<()>;

    /// Gives what was last prepared for this path its real name.
    fn finish_write(&mut self, path: &DataPath) -> Result<()>;

    /// Deletes what was prepared and not finished.
    fn abandon_writes(&mut self) {}

    fn template(&mut self, path: &DataPath) -> Result<Template>;

    /// Returns the time in milliseconds since 1970. A simulation works it out from the tick.
    fn now(&mut self, tick: u64) -> u64;

    /// Refuses a request that is malformed, names an unknown secret, or goes to a host that the plugin is not granted.
    fn check_http(&mut self, plugin: &str, request: &HttpRequest) -> Result<()>;

    /// Sends a request that was checked. What comes of it is handed to [`exchanges::answer_http`](crate::exchanges).
    fn send_http(&mut self, _plugin: &str, _id: u64, _request: HttpRequest) {}

    /// Says whether the machine's speed may cut a call short. In a replay it may not.
    fn has_time_limits(&self) -> bool {
        true
    }

    /// Notes that the call with this number was cut short by a timeout or a stack overflow, which another machine may
    /// not repeat.
    fn note_interruption(&mut self, _call: u64, _cause: &str) {}

    /// Returns the cause, if this call was cut short when it was recorded.
    fn recorded_interruption(&mut self, _call: u64) -> Option<String> {
        None
    }
}

/// A path that cannot leave a plugin's data folder by its spelling. Links are for the [`Environment`] to check.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DataPath {
    /// This is the data folder's path inside the server folder.
    pub root: String,
    /// This is plain names joined by `/`, or empty for the data folder itself.
    pub inside: String,
}

impl DataPath {
    /// Checks a path that a plugin gave, and places it in the plugin's data folder.
    pub fn new(data_folder: &str, path: &str) -> Result<Self> {
        if path.len() > MAX_PATH_BYTES {
            return Err(Error::Invalid(format!("a path has at most {MAX_PATH_BYTES} bytes")));
        }
        let names: Vec<&str> = path.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect();
        // A colon would name a drive or a stream on Windows.
        if path.starts_with(['/', '\\']) || names.contains(&"..") || path.contains([':', '\0']) {
            return Err(Error::Denied(format!("the path {path:?} leaves the data folder")));
        }
        Ok(Self { root: format!("plugins/{data_folder}"), inside: names.join("/") })
    }

    /// Returns the path from the server folder.
    pub fn full(&self) -> String {
        if self.inside.is_empty() { self.root.clone() } else { format!("{}/{}", self.root, self.inside) }
    }
}

/// Stands in where a plugin is not attached to a simulation.
pub(crate) struct Nowhere;

impl Nowhere {
    fn nothing<T>(path: &DataPath) -> Result<T> {
        Err(Error::NotFound(format!("there is no {}", path.full())))
    }
}

impl Environment for Nowhere {
    fn now(&mut self, _: u64) -> u64 {
        0
    }

    fn check_http(&mut self, _: &str, _: &HttpRequest) -> Result<()> {
        Err(Error::Denied("there is no network here".to_owned()))
    }

    fn read(&mut self, path: &DataPath) -> Result<Vec<u8>> {
        Self::nothing(path)
    }

    fn is_folder(&mut self, _: &DataPath) -> bool {
        false
    }

    fn entries(&mut self, folder: &DataPath) -> Result<Vec<Entry>> {
        Self::nothing(folder)
    }

    fn prepare_write(&mut self, path: &DataPath, _: &[u8]) -> Result<()> {
        Self::nothing(path)
    }

    fn finish_write(&mut self, path: &DataPath) -> Result<()> {
        Self::nothing(path)
    }

    fn template(&mut self, path: &DataPath) -> Result<Template> {
        Self::nothing(path)
    }
}
