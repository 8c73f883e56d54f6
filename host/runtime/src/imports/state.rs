use mortar_data::Result;

use super::{MAX_KEY_BYTES, strings_fuel};
use crate::{
    bindings::mortar::plugin::state::Host,
    context::{Answer, Context, check_size, over_limit},
    plugin_state::STATE_PREFIX,
};

const FUEL_PER_KEY: usize = 1_000;
const MOST_KEYS_PER_PAGE: usize = 10_000;

impl Host for Context {
    fn get(&mut self, key: String) -> wasmtime::Result<Option<Vec<u8>>> {
        self.begin_read(FUEL_PER_KEY + key.len())?;
        let value = self.plugin().store.get(&format!("{STATE_PREFIX}{key}")).cloned();
        self.meter.charge(value.as_ref().map_or(0, |value| value.len()))?;
        Ok(value.map(|value| value.to_vec()))
    }

    fn set(&mut self, key: String, value: Vec<u8>) -> Answer<()> {
        self.writing(key.len() + 2 * value.len(), |this| store(this, STATE_PREFIX, &key, Some(value)))
    }

    fn delete(&mut self, key: String) -> wasmtime::Result<()> {
        // A key that is too long is not there, so its refusal is as good as a deletion.
        self.writing(key.len(), |this| store(this, STATE_PREFIX, &key, None)).map(drop)
    }

    fn keys(&mut self, prefix: String) -> wasmtime::Result<Vec<String>> {
        list_keys(self, &prefix, None, usize::MAX)
    }

    fn keys_after(&mut self, prefix: String, after: Option<String>, most: u32) -> wasmtime::Result<Vec<String>> {
        list_keys(self, &prefix, after, MOST_KEYS_PER_PAGE.min(most as usize))
    }
}

fn list_keys(context: &mut Context, prefix: &str, after: Option<String>, most: usize) -> wasmtime::Result<Vec<String>> {
    context.begin_read(FUEL_PER_KEY + prefix.len() + after.as_ref().map_or(0, String::len))?;
    let (prefix, after) = (format!("{STATE_PREFIX}{prefix}"), after.map(|after| format!("{STATE_PREFIX}{after}")));
    let keys = context.plugin().store.keys_after(&prefix, after.as_deref()).take(most);
    let keys: Vec<String> = keys.map(|key| key[STATE_PREFIX.len()..].to_owned()).collect();
    context.meter.charge(3 * strings_fuel(&keys))?;
    Ok(keys)
}

pub(super) fn store(context: &mut Context, prefix: &str, key: &str, value: Option<Vec<u8>>) -> Result<()> {
    check_size("a key", key.len(), MAX_KEY_BYTES)?;
    let (key, limit_mb) = (format!("{prefix}{key}"), context.limits.stored_mb);
    let store = &mut context.plugin_mut().store;
    let bytes_after = value.as_ref().map_or(0, |value| store.bytes_with(&key, value.len()));
    // Shrinking is always allowed, so that a plugin can get back under a limit that was lowered.
    if bytes_after as u64 > limit_mb << 20 && bytes_after > store.bytes() {
        return Err(over_limit("megabytes stored", "stored-mb", limit_mb));
    }
    let old = store.replace(&key, value.map(Into::into));
    context.meter.add_debt(FUEL_PER_KEY + old.as_ref().map_or(0, |old| old.len() / 4));
    context.on_undo(move |plugin| drop(plugin.store.replace(&key, old)));
    Ok(())
}
