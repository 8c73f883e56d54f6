//! A durable map, which is read whole while it is small and an entry at a time once it is large.

use std::{borrow::Borrow, cell::OnceCell, collections::BTreeMap, fmt::Display, ops::Deref, str::FromStr};

use elsa::FrozenBTreeMap;
use serde::{Serialize, de::DeserializeOwned};

use super::{Durable, Edit, load, store};
use crate::{Result, state};

/// [`DurableMap::open`] reads a map of fewer entries than this at once.
const MANY_ENTRIES: u32 = 10_000;
/// Of a larger map, this many entries are read on opening, so that a changed type is still refused at the swap.
const ENTRIES_CHECKED: usize = 100;
const MOST_CACHED: usize = 4_096;

/// A durable ordered map that stores only the entries that change. It reads as a [`BTreeMap`].
///
/// Its own methods cost the same however large it is. Those of the `BTreeMap`, such as `iter` and `len`, read all of a
/// map that was not read on opening: go through a large one with [`page`](Self::page) instead.
pub struct DurableMap<K, V> {
    prefix: String,
    whole: OnceCell<BTreeMap<K, V>>,
    /// These entries were read one by one, and are kept under their stored keys.
    cached: FrozenBTreeMap<String, Box<V>>,
    /// It is a field so that `Deref` needs no bounds.
    load_whole: fn(&str) -> Result<BTreeMap<K, V>>,
}

impl<K: Ord + Display + FromStr, V: Serialize + DeserializeOwned> DurableMap<K, V> {
    /// Opens the map that is stored under the keys that start with `name/`. One of fewer than 10,000 entries is read at
    /// once. A larger one is read as it is needed, so that no amount of entries keeps the plugin from starting.
    pub fn open(name: &str) -> Result<Self> {
        let map = Self::open_lazily(name);
        let keys = state::keys_after(&map.prefix, None, MANY_ENTRIES);
        if keys.len() < MANY_ENTRIES as usize {
            return Ok(Self { whole: Self::entries::<BTreeMap<_, _>>(&map.prefix, &keys)?.into(), ..map });
        }
        Self::entries::<BTreeMap<_, _>>(&map.prefix, &keys[..ENTRIES_CHECKED])?;
        Ok(map)
    }

    /// Opens a map and reads all of it, however large. It is for a map that the plugin goes through, and bounds itself.
    pub fn open_whole(name: &str) -> Result<Self> {
        let map = Self::open_lazily(name);
        Ok(Self { whole: (map.load_whole)(&map.prefix)?.into(), ..map })
    }

    /// Opens a map and reads none of it yet. It is for a map that grows with every player who has ever come.
    pub fn open_lazily(name: &str) -> Self {
        let load_whole = |prefix: &str| Self::entries(prefix, &state::keys(prefix));
        Self { prefix: format!("{name}/"), whole: OnceCell::new(), cached: FrozenBTreeMap::new(), load_whole }
    }

    /// Returns the value under a key.
    pub fn get<Q: Ord + Display + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        if let Some(whole) = self.whole.get() {
            return whole.get(key);
        }
        let key = self.stored_key(key);
        self.cached.get(&key).or_else(|| Some(self.cached.insert(key.clone(), Box::new(or_fault(load(&key))?))))
    }

    /// Says whether there is a value under a key.
    pub fn contains_key<Q: Ord + Display + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get(key).is_some()
    }

    /// Reads up to `most` entries that come after `after`, in the order of their keys as text. `most` is at most 10,000.
    pub fn page(&self, after: Option<&K>, most: u32) -> Result<Vec<(K, V)>> {
        let after = after.map(|key| self.stored_key(key));
        Self::entries(&self.prefix, &state::keys_after(&self.prefix, after.as_deref(), most))
    }

    /// Stores a value under a key, and returns the value that it replaces.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let stored_key = self.stored_key(&key);
        let old = self.whole.get().is_none().then(|| self.take_uncached(&stored_key)).flatten();
        store(&stored_key, &value);
        self.whole.get_mut().map_or(old, |whole| whole.insert(key, value))
    }

    /// Deletes an entry from the map and from the store, and returns its value.
    pub fn remove<Q: Ord + Display + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let removed = match self.whole.get_mut() {
            Some(whole) => whole.remove(key),
            None => self.take_uncached(&self.stored_key(key)),
        };
        removed.inspect(|_| state::delete(&self.stored_key(key)))
    }

    /// Deletes every entry from the map and from the store.
    pub fn clear(&mut self) {
        state::keys(&self.prefix).iter().for_each(|key| state::delete(key));
        (self.whole, self.cached) = (BTreeMap::new().into(), FrozenBTreeMap::new());
    }

    /// Gives one entry to change.
    pub fn edit<Q: Ord + Display + ?Sized>(&mut self, key: &Q) -> Option<Edit<'_, V>>
    where
        K: Borrow<Q>,
    {
        let stored_key = self.stored_key(key);
        let value = if self.whole.get().is_some() {
            self.whole.get_mut()?.get_mut(key)?
        } else {
            let value = Box::new(self.take_uncached(&stored_key)?);
            &mut **self.cached.as_mut().entry(stored_key.clone()).or_insert(value)
        };
        Some(Edit { key: stored_key, value, changed: false })
    }

    /// Converts each value stored under `name` from its old type. Call it in
    /// [`Plugin::migrate`](crate::Plugin::migrate).
    pub fn migrate<Old: DeserializeOwned>(name: &str, mut convert: impl FnMut(Old) -> V) -> Result {
        state::keys(&format!("{name}/")).iter().try_for_each(|key| Durable::migrate(key, &mut convert))
    }

    fn entries<Entries: Default + Extend<(K, V)>>(prefix: &str, stored_keys: &[String]) -> Result<Entries> {
        let mut entries = Entries::default();
        for stored_key in stored_keys {
            let Ok(key) = stored_key[prefix.len()..].parse() else {
                crate::fail!("the stored key \"{stored_key}\" does not fit this map's key type");
            };
            entries.extend(load(stored_key)?.map(|value| (key, value)));
        }
        Ok(entries)
    }

    /// Returns the stored value, and leaves no copy of it in memory.
    fn take_uncached(&mut self, stored_key: &str) -> Option<V> {
        let cached = self.cached.as_mut();
        let value = cached.remove(stored_key);
        if cached.len() > MOST_CACHED {
            cached.clear();
        }
        value.map(|value| *value).or_else(|| or_fault(load(stored_key)))
    }

    fn stored_key(&self, key: &(impl Display + ?Sized)) -> String {
        format!("{}{key}", self.prefix)
    }
}

impl<K, V> Deref for DurableMap<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        self.whole.get_or_init(|| or_fault((self.load_whole)(&self.prefix)))
    }
}

/// Going on without the stored value could overwrite it, and a fault keeps it.
fn or_fault<T>(loaded: Result<T>) -> T {
    loaded.unwrap_or_else(|cause| panic!("{cause}"))
}
