//! Values that the host keeps for the plugin. They are stored as MessagePack with field names, so that a changed type
//! fails to load with a clear cause instead of being misread.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    fmt::Display,
    ops::{Deref, DerefMut},
    str::FromStr,
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Failure, Result, state};

/// One value that outlives reloads, faults and restarts. Read it through `*`, and change it through [`edit`](Self::edit).
pub struct Durable<T> {
    key: String,
    value: T,
}

impl<T: Serialize + DeserializeOwned> Durable<T> {
    /// Loads the value stored under `key`, or starts from the default if there is none yet.
    pub fn open(key: &str) -> Result<Self>
    where
        T: Default,
    {
        Ok(Self { key: key.to_owned(), value: load(key)?.unwrap_or_default() })
    }

    /// Gives the value to change. All of it is stored again afterwards, so keep what changes often in a small one.
    pub fn edit(&mut self) -> Edit<'_, T> {
        Edit { key: self.key.clone(), value: &mut self.value, changed: false }
    }

    /// Replaces the value, and stores the new one.
    pub fn set(&mut self, value: T) {
        *self.edit() = value;
    }

    /// Converts what is stored under `key` from its old type. Call it in [`Plugin::migrate`](crate::Plugin::migrate).
    pub fn migrate<Old: DeserializeOwned>(key: &str, convert: impl FnOnce(Old) -> T) -> Result {
        if let Some(old) = load(key)? {
            store(key, &convert(old));
        }
        Ok(())
    }
}

impl<T> Deref for Durable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A durable ordered map that stores only the entries that change. It reads as a [`BTreeMap`].
pub struct DurableMap<K, V> {
    prefix: String,
    entries: BTreeMap<K, V>,
}

impl<K: Ord + Display + FromStr, V: Serialize + DeserializeOwned> DurableMap<K, V> {
    /// Loads the map that is stored under the keys that start with `name/`.
    pub fn open(name: &str) -> Result<Self> {
        let prefix = format!("{name}/");
        let mut entries = BTreeMap::new();
        for stored_key in state::keys(&prefix) {
            let Ok(key) = stored_key[prefix.len()..].parse() else {
                crate::fail!("the stored key \"{stored_key}\" does not fit this map's key type");
            };
            entries.extend(load(&stored_key)?.map(|value| (key, value)));
        }
        Ok(Self { prefix, entries })
    }

    /// Stores a value under a key, and returns the value that it replaces.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        store(&self.stored_key(&key), &value);
        self.entries.insert(key, value)
    }

    /// Deletes an entry from the map and from the store, and returns its value.
    pub fn remove<Q: Ord + Display + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let removed = self.entries.remove(key)?;
        state::delete(&self.stored_key(key));
        Some(removed)
    }

    /// Deletes every entry from the map and from the store.
    pub fn clear(&mut self) {
        for key in std::mem::take(&mut self.entries).keys() {
            state::delete(&self.stored_key(key));
        }
    }

    /// Gives one entry to change.
    pub fn edit<Q: Ord + Display + ?Sized>(&mut self, key: &Q) -> Option<Edit<'_, V>>
    where
        K: Borrow<Q>,
    {
        let stored_key = self.stored_key(key);
        Some(Edit { key: stored_key, value: self.entries.get_mut(key)?, changed: false })
    }

    /// Converts each value stored under `name` from its old type. Call it in
    /// [`Plugin::migrate`](crate::Plugin::migrate).
    pub fn migrate<Old: DeserializeOwned>(name: &str, mut convert: impl FnMut(Old) -> V) -> Result {
        state::keys(&format!("{name}/")).iter().try_for_each(|key| Durable::migrate(key, &mut convert))
    }

    fn stored_key(&self, key: &(impl Display + ?Sized)) -> String {
        format!("{}{key}", self.prefix)
    }
}

impl<K, V> Deref for DurableMap<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

/// A durable value being changed. It is stored when this is dropped, if it was borrowed mutably.
pub struct Edit<'a, T: Serialize> {
    key: String,
    value: &'a mut T,
    changed: bool,
}

impl<T: Serialize> Deref for Edit<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}

impl<T: Serialize> DerefMut for Edit<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.changed = true;
        self.value
    }
}

impl<T: Serialize> Drop for Edit<'_, T> {
    fn drop(&mut self) {
        if self.changed {
            store(&self.key, self.value);
        }
    }
}

fn load<T: DeserializeOwned>(key: &str) -> Result<Option<T>> {
    let decode = |bytes: Vec<u8>| rmp_serde::from_slice(&bytes);
    let loaded = state::get(key).map(decode).transpose();
    loaded.map_err(|cause| Failure::new(format!("it cannot read the stored state \"{key}\": {cause}")))
}

/// Panics on failure: memory would no longer match the store, and a fault puts both back.
fn store<T: Serialize>(key: &str, value: &T) {
    let attempt = || -> Result { Ok(state::set(key, &rmp_serde::to_vec_named(value)?)?) };
    if let Err(cause) = attempt() {
        panic!("cannot store \"{key}\": {cause}");
    }
}
