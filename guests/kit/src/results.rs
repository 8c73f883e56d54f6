//! How players' last games ended, for a `status` command.

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::migration::key_of;

/// This many absent players keep their results, so that someone whose connection dropped can still look.
const MOST_OF_THE_ABSENT: usize = 16;

/// The results of the players online, and of the latest few others. The oldest is first.
pub struct Results<V>(Durable<Vec<(String, V)>>);

impl<V: Serialize + DeserializeOwned> Results<V> {
    pub fn open() -> Result<Self> {
        Durable::open("last-results").map(Self)
    }

    /// `key` is a player's key, or a name in any letter case.
    pub fn get(&self, key: &str) -> Option<&V> {
        self.0.iter().find(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, result)| result)
    }

    pub fn insert(&mut self, key: &str, result: V) {
        self.remove(key);
        self.0.edit().push((key.to_lowercase(), result));
        self.prune();
    }

    pub fn remove(&mut self, key: &str) {
        if self.get(key).is_some() {
            self.0.edit().retain(|(other, _)| !other.eq_ignore_ascii_case(key));
        }
    }

    /// Call it when a player has left.
    pub fn prune(&mut self) {
        if self.0.len() <= MOST_OF_THE_ABSENT {
            return;
        }
        let online = Self::keys_online();
        let absent = self.0.iter().filter(|(key, _)| !online.contains(key)).count();
        let mut excess = absent.saturating_sub(MOST_OF_THE_ABSENT);
        if excess > 0 {
            let mut goes = || excess.checked_sub(1).map(|left| excess = left).is_some();
            self.0.edit().retain(|(key, _)| online.contains(key) || !goes());
        }
    }

    /// Takes in some entries of a stored map that is worth no more than these results, and deletes them. It is for a
    /// migration.
    pub fn take_over(&mut self, map: &str, keys: &[String]) {
        let online = Self::keys_online();
        for (index, key) in keys.iter().enumerate() {
            if online.contains(&key.to_lowercase()) || keys.len() - index <= MOST_OF_THE_ABSENT {
                let result = DurableMap::<String, V>::open_lazily(map).remove(key);
                self.0.edit().extend(result.map(|result| (key.to_lowercase(), result)));
            }
            mortar_sdk::state::delete(&format!("{map}/{key}"));
        }
    }

    /// Puts results that were kept by account under their players' keys. It is for a migration.
    pub fn rekey(&mut self) {
        self.0.edit().iter_mut().for_each(|(account, _)| *account = key_of(account));
    }

    fn keys_online() -> BTreeSet<String> {
        let name_of = |player| players::info(player).map(|info| info.name.to_lowercase());
        players::online().into_iter().flat_map(|player| [players::key(player), name_of(player)]).flatten().collect()
    }
}
