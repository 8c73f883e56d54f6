//! A folder's files, parsed and kept.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hasher},
    mem,
    ops::Deref,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Allowance, by_id, gone, id_of, list, no_such};
use crate::{
    Durable, Edit, Result, commands,
    config::{self, Document, Node, Problem},
};

const MOST_FILES: usize = 4_096;

/// What was made of one file.
#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub struct File<T> {
    /// The file is here in the data folder.
    pub path: String,
    /// This is all that is wrong with it.
    pub problems: Vec<Problem>,
    /// There is no value if the file has an error, or if its reader gave none.
    pub value: Option<T>,
    /// This is the [`fingerprint`] of what was parsed. A reload passes over a file that still has it.
    pub fingerprint: Option<u64>,
}

impl<T> File<T> {
    /// Parses a file, and has `read` make its value.
    pub fn parse(path: &str, bytes: &[u8], read: impl FnOnce(Node) -> Option<T>) -> Self {
        let document = Document::parse(path, bytes);
        let value = read(document.root()).filter(|_| !document.has_errors());
        Self { path: path.to_owned(), problems: document.problems(), value, fingerprint: Some(fingerprint(bytes)) }
    }

    /// Stands for a file that could not be read at all.
    pub fn refused(problem: Problem) -> Self {
        Self { path: problem.file.clone(), problems: vec![problem], value: None, fingerprint: None }
    }

    /// Returns the file at `path` as it is now, which is `old` if nothing has changed.
    pub fn refresh(
        old: Option<Self>,
        path: &str,
        allowance: &mut Allowance,
        read: impl FnOnce(Node) -> Option<T>,
    ) -> Self {
        allowance.read(path).map_or_else(Self::refused, |bytes| {
            let unchanged = old.filter(|old| old.path == path && old.fingerprint == Some(fingerprint(&bytes)));
            unchanged.unwrap_or_else(|| Self::parse(path, &bytes, read))
        })
    }

    /// Returns the file's first error.
    pub fn error(&self) -> Option<&Problem> {
        config::errors(&self.problems).next()
    }
}

/// The YAML files of a folder by their [ids](id_of), in durable state. It reads as a [`BTreeMap`].
///
/// All of it is stored anew at each change, which suits up to a few hundred files.
#[non_exhaustive]
pub struct Library<T>(Durable<BTreeMap<String, File<T>>>);

impl<T: Serialize + DeserializeOwned> Library<T> {
    /// Loads what was last read and stored under `key`.
    pub fn open(key: &str) -> Result<Self> {
        Durable::open(key).map(Self)
    }

    /// Takes in the files that have changed, each through `read` with its id. Returns what is wrong with the folder
    /// itself. What is wrong inside files is in [`problems`](Self::problems).
    pub fn reload(
        &mut self,
        folder: &str,
        allowance: &mut Allowance,
        mut read: impl FnMut(&str, Node) -> Option<T>,
    ) -> Vec<Problem> {
        let (mut problems, mut files) = (Vec::new(), self.0.edit());
        let mut old = mem::take(&mut *files);
        for (id, path) in by_id(list(folder, MOST_FILES, &mut problems), id_of, &mut problems) {
            let file = File::refresh(old.remove(&id), &path, allowance, |root| read(&id, root));
            files.insert(id, file);
        }
        problems.extend(old.values().map(|file| gone(&file.path, "what is under way goes on")));
        problems
    }

    /// Lists what is wrong inside the files, changed or not.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.values().flat_map(|file| &file.problems)
    }

    /// Finds the file that someone named, or fails with the nearest name. `what` is the noun for one, such as `level`.
    pub fn find(&self, typed: &str, what: &str) -> Result<&File<T>> {
        self.get(&id_of(typed)).ok_or_else(|| no_such(what, typed, self.keys()))
    }

    /// Has [`Kind::suggested(list)`](crate::Kind::suggested) complete the files' ids.
    pub fn suggest_as(&self, list: &str) -> Result {
        Ok(commands::set_suggestions(list, &self.keys().cloned().collect::<Vec<_>>())?)
    }

    /// Gives the files to change, as after the plugin has written one.
    pub fn edit(&mut self) -> Edit<'_, BTreeMap<String, File<T>>> {
        self.0.edit()
    }
}

impl<T> Deref for Library<T> {
    type Target = BTreeMap<String, File<T>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// Returns a number that changes when the bytes do.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    // Unlike a hash map's hasher, this one has fixed keys.
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
