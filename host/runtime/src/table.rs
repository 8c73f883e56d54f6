use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
    sync::Arc,
};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// This is counted for each entry, so that empty ones are not free.
const ENTRY_OVERHEAD_BYTES: usize = 64;

/// A stored value, which a save shares rather than copies.
pub type Bytes = Arc<[u8]>;

/// Bytes by key, with a running size and hash, and the keys that the next save must write.
#[derive(Default)]
pub struct Table {
    entries: BTreeMap<String, Bytes>,
    unsaved: BTreeSet<String>,
    /// Keys that no save has seen, so that deleting them again leaves nothing to remember.
    never_saved: BTreeSet<String>,
    bytes: usize,
    hash: u64,
}

impl Table {
    /// Makes a table of entries that came from a save.
    pub fn restored(entries: impl IntoIterator<Item = (String, Bytes)>) -> Self {
        let mut table = Self::default();
        entries.into_iter().for_each(|(key, value)| drop(table.replace(&key, Some(value))));
        table.take_unsaved();
        table
    }

    /// Returns the value under a key.
    pub fn get(&self, key: &str) -> Option<&Bytes> {
        self.entries.get(key)
    }

    /// Lists the keys that start with `prefix` and come after `after`, in order.
    pub fn keys_after<'a>(&'a self, prefix: &'a str, after: Option<&str>) -> impl Iterator<Item = &'a str> + use<'a> {
        let first = after.filter(|&after| after >= prefix).map_or(Bound::Included(prefix), Bound::Excluded);
        let keys = self.entries.range::<str, _>((first, Bound::Unbounded)).map(|(key, _)| key.as_str());
        keys.take_while(move |key| key.starts_with(prefix))
    }

    /// Returns the size of the table, as the limit `stored-mb` counts it.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Returns what [`bytes`](Self::bytes) would be with a value of this length under `key`.
    pub fn bytes_with(&self, key: &str, length: usize) -> usize {
        self.bytes + weight(key, length) - self.get(key).map_or(0, |old| weight(key, old.len()))
    }

    /// Returns a hash of all the entries.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Sets or removes an entry, and returns what was there.
    pub fn replace(&mut self, key: &str, new: Option<Bytes>) -> Option<Bytes> {
        let old = match &new {
            Some(value) => self.entries.insert(key.to_owned(), value.clone()),
            None => self.entries.remove(key),
        };
        if old == new {
            return old;
        }
        let measure = |value: &Option<Bytes>| {
            value
                .as_ref()
                .map_or((0, 0), |value| (weight(key, value.len()), xxh3_64_with_seed(value, xxh3_64(key.as_bytes()))))
        };
        let ((old_bytes, old_hash), (new_bytes, new_hash)) = (measure(&old), measure(&new));
        self.bytes = self.bytes + new_bytes - old_bytes;
        self.hash = self.hash.wrapping_add(new_hash).wrapping_sub(old_hash);

        if new.is_none() && self.never_saved.remove(key) {
            self.unsaved.remove(key);
        } else if self.unsaved.insert(key.to_owned()) && old.is_none() {
            self.never_saved.insert(key.to_owned());
        }
        old
    }

    /// Removes every entry.
    pub fn clear(&mut self) {
        self.entries.keys().cloned().collect::<Vec<_>>().iter().for_each(|key| drop(self.replace(key, None)));
    }

    /// Makes the next save write every entry.
    pub fn mark_all_unsaved(&mut self) {
        self.unsaved.extend(self.entries.keys().cloned());
    }

    /// Takes the entries that have changed since the last save. A key that was removed has `None`.
    pub fn take_unsaved(&mut self) -> Vec<(String, Option<Bytes>)> {
        self.never_saved.clear();
        let with_value = |key: String| {
            let value = self.entries.get(&key).cloned();
            (key, value)
        };
        std::mem::take(&mut self.unsaved).into_iter().map(with_value).collect()
    }
}

fn weight(key: &str, length: usize) -> usize {
    ENTRY_OVERHEAD_BYTES + key.len() + length
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Option<Bytes> {
        Some(text.as_bytes().into())
    }

    #[test]
    fn size_and_hash_follow_content_not_history() {
        let mut direct = Table::default();
        direct.replace("a", value("1"));
        let mut winding = Table::default();
        for (key, text) in [("b", value("22")), ("a", value("333")), ("b", None), ("a", value("1"))] {
            winding.replace(key, text);
        }
        assert_eq!((winding.bytes(), winding.hash()), (direct.bytes(), direct.hash()));
        direct.replace("a", value("2"));
        assert_ne!(winding.hash(), direct.hash());
    }

    #[test]
    fn a_save_hears_only_of_what_differs_from_the_last_one() {
        let mut table = Table::restored(["kept", "gone", "back"].map(|key| (key.to_owned(), Bytes::from([1]))));
        table.replace("kept", Some(Bytes::from([1])));
        table.replace("gone", None);
        for key in ["fleeting", "back"] {
            table.replace(key, None);
            table.replace(key, value("x"));
            table.replace(key, None);
        }
        assert_eq!(table.take_unsaved(), [("back".to_owned(), None), ("gone".to_owned(), None)]);
    }
}
