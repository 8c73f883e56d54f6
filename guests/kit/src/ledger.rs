//! What is owed to players who may never come back.

use std::marker::PhantomData;

use mortar_sdk::{prelude::*, state};
use serde::{Serialize, de::DeserializeOwned};

/// Stored as a [`DurableMap`] is, but an entry is read only when it is asked for. So a restart does not pay for them.
pub struct Ledger<V> {
    name: &'static str,
    values: PhantomData<V>,
}

impl<V: Serialize + DeserializeOwned> Ledger<V> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, values: PhantomData }
    }

    /// This costs as much as there are entries.
    pub fn keys(&self) -> Vec<String> {
        self.keys_from("")
    }

    /// The keys that begin with `start`.
    pub fn keys_from(&self, start: &str) -> Vec<String> {
        state::keys(&self.stored_key(start)).iter().map(|key| key[self.name.len() + 1..].to_owned()).collect()
    }

    pub fn get(&self, key: &str) -> Result<Option<V>> {
        let key = self.stored_key(key);
        let value = state::get(&key).map(|bytes| rmp_serde::from_slice(&bytes)).transpose();
        value.map_err(|cause| Failure::new(format!("it cannot read the stored state \"{key}\": {cause}")))
    }

    /// Panics on failure, as a [`DurableMap`] does: the fault undoes whatever was taken from the player.
    pub fn insert(&mut self, key: &str, value: &V) {
        let key = self.stored_key(key);
        let attempt = || -> Result { Ok(state::set(&key, &rmp_serde::to_vec_named(value)?)?) };
        if let Err(cause) = attempt() {
            panic!("cannot store \"{key}\": {cause}");
        }
    }

    pub fn take(&mut self, key: &str) -> Result<Option<V>> {
        Ok(self.get(key)?.inspect(|_| self.delete(key)))
    }

    pub fn delete(&mut self, key: &str) {
        state::delete(&self.stored_key(key));
    }

    fn stored_key(&self, key: &str) -> String {
        format!("{}/{key}", self.name)
    }
}
