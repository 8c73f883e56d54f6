//! Values that the host keeps for the plugin. They are stored as MessagePack with field names, so that a changed type
//! fails to load with a clear cause instead of being misread.

mod map;

use std::{
    cell::Cell,
    ops::{Deref, DerefMut},
};

use serde::{Serialize, de::DeserializeOwned};

pub use self::map::DurableMap;
use crate::{Failure, Result, state};

thread_local! {
    /// A migration drops fields on purpose.
    pub(crate) static IS_MIGRATING: Cell<bool> = const { Cell::new(false) };
}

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
    let Some(bytes) = state::get(key) else { return Ok(None) };
    let mut lost = None;
    let note: &mut dyn FnMut(serde_ignored::Path<'_>) = &mut |path| _ = lost.get_or_insert_with(|| path.to_string());
    let value = serde_ignored::deserialize(&mut rmp_serde::Deserializer::from_read_ref(&bytes), note);
    let value = value.map_err(|cause| Failure::new(format!("it cannot read the stored state \"{key}\": {cause}")))?;
    match lost.filter(|_| !IS_MIGRATING.get()) {
        Some(field) => crate::fail!(
            "it would lose the field `{}` of the stored state \"{key}\". Keep the field, give the new one \
             #[serde(alias)], or raise STATE_VERSION and migrate it",
            field.replace("?.", "")
        ),
        None => Ok(Some(value)),
    }
}

/// Panics on failure: memory would no longer match the store, and a fault puts both back.
fn store<T: Serialize>(key: &str, value: &T) {
    let attempt = || -> Result { Ok(state::set(key, &rmp_serde::to_vec_named(value)?)?) };
    if let Err(cause) = attempt() {
        panic!("cannot store \"{key}\": {cause}");
    }
}
