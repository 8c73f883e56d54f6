//! How plugins talk to each other. [`Setup::event`](crate::Setup::event) receives what is published here.

use serde::{Serialize, de::DeserializeOwned};

pub use crate::bindings::mortar::plugin::messaging::is_running;
use crate::{Result, bindings::mortar::plugin::messaging as host};

/// Sends an event such as `boss:phase-switch` to its subscribers, once this call has returned.
#[track_caller]
pub fn publish(name: &str, payload: impl Serialize) -> Result {
    Ok(host::publish(name, &serde_json::to_string(&payload)?)?)
}

/// Sets a durable fact for other plugins to read.
#[track_caller]
pub fn set_fact(key: &str, value: impl Serialize) -> Result {
    Ok(host::set_fact(key, Some(&serde_json::to_string(&value)?))?)
}

/// Takes away a fact that [`set_fact`] set.
#[track_caller]
pub fn remove_fact(key: &str) -> Result {
    Ok(host::set_fact(key, None)?)
}

/// Reads a fact of a running plugin, if it has one of this type under `key`.
pub fn fact<T: DeserializeOwned>(plugin: &str, key: &str) -> Option<T> {
    serde_json::from_str(&host::fact(plugin, key)?).ok()
}
