//! A map that knows which of its entries have changed, so that only those are stored again.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

pub struct Ledger<K, V> {
    entries: BTreeMap<K, V>,
    changed: BTreeSet<K>,
}

impl<K: Ord + Clone, V> Ledger<K, V> {
    pub fn insert(&mut self, key: K, value: V) {
        self.changed.insert(key.clone());
        self.entries.insert(key, value);
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.entries.remove(key).inspect(|_| _ = self.changed.insert(key.clone()))
    }

    pub fn edit(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key).inspect(|_| _ = self.changed.insert(key.clone()))
    }

    pub fn edit_or_insert(&mut self, key: K, new: impl FnOnce() -> V) -> &mut V {
        self.changed.insert(key.clone());
        self.entries.entry(key).or_insert_with(new)
    }

    pub fn changed(&self) -> impl Iterator<Item = &K> {
        self.changed.iter()
    }

    /// Takes out the entries that `is_taken` picks.
    pub fn take_if(&mut self, mut is_taken: impl FnMut(&K, &V) -> bool) -> Vec<(K, V)> {
        let taken: Vec<(K, V)> = self.entries.extract_if(.., |key, value| is_taken(key, value)).collect();
        self.changed.extend(taken.iter().map(|(key, _)| key.clone()));
        taken
    }

    /// Lists what has changed since the last call. An entry that is gone has no value.
    pub fn take_changes(&mut self) -> impl Iterator<Item = (K, Option<&V>)> {
        std::mem::take(&mut self.changed).into_iter().map(|key| {
            let value = self.entries.get(&key);
            (key, value)
        })
    }
}

impl<K, V> Default for Ledger<K, V> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for Ledger<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), changed: BTreeSet::new() }
    }
}

impl<K, V> Deref for Ledger<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}
