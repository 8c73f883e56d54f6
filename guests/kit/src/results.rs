//! How players' last games ended, for a `status` command.

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::Owner;

/// This many absent players keep their results, so that someone whose connection dropped can still look.
const MOST_OF_THE_ABSENT: usize = 16;

/// The results of the players online, and of the latest few others. The oldest is first.
pub struct Results<V>(Durable<Vec<(String, V)>>);

impl<V: Serialize + DeserializeOwned> Results<V> {
    pub fn open() -> Result<Self> {
        Durable::open("last-results").map(Self)
    }

    /// `key` is an account, or a name in any letter case.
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

    /// Takes in some entries of a ledger that is worth no more than these results, and deletes them. It is for a
    /// migration.
    pub fn take_over(&mut self, ledger: &mut crate::Ledger<V>, keys: &[String]) -> Result {
        let online = Self::keys_online();
        for (index, key) in keys.iter().enumerate() {
            if online.contains(&key.to_lowercase()) || keys.len() - index <= MOST_OF_THE_ABSENT {
                self.0.edit().extend(ledger.get(key)?.map(|result| (key.to_lowercase(), result)));
            }
            ledger.delete(key);
        }
        Ok(())
    }

    fn keys_online() -> BTreeSet<String> {
        players::online().into_iter().filter_map(Owner::of).flat_map(|owner| [owner.account, owner.name]).collect()
    }
}
