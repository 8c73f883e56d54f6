//! Keeps the files of an archive that were used last.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A player at a corner sees four regions, which must not push each other out.
const MIN_FILES: usize = 4;
/// Keeps the search short where regions are tiny.
const MAX_FILES: usize = 64;

pub(super) struct Cache {
    max_bytes: usize,
    /// The latest first.
    files: VecDeque<(PathBuf, Arc<Vec<u8>>)>,
}

impl Cache {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, files: VecDeque::new() }
    }

    pub fn get(&mut self, name: &Path) -> Option<Arc<Vec<u8>>> {
        let (name, bytes) = self.files.remove(self.files.iter().position(|(kept, _)| kept == name)?)?;
        self.files.push_front((name, bytes.clone()));
        Some(bytes)
    }

    pub fn insert(&mut self, name: &Path, bytes: Arc<Vec<u8>>) {
        self.files.push_front((name.to_owned(), bytes));
        self.files.truncate(MAX_FILES);
        while self.files.len() > MIN_FILES && self.bytes() > self.max_bytes {
            self.files.pop_back();
        }
    }

    fn bytes(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_unused_for_longest_makes_room() {
        let mut cache = Cache::new(50);
        for name in ["a", "b", "c", "d", "e"] {
            cache.insert(Path::new(name), Arc::new(vec![0; 10]));
        }
        cache.get(Path::new("a")).unwrap();
        cache.insert(Path::new("f"), Arc::new(vec![0; 10]));
        assert_eq!(["a", "b", "c", "f"].map(|name| cache.get(Path::new(name)).is_some()), [true, false, true, true]);
    }
}
