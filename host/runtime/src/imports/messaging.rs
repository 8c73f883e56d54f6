use mortar_data::{Error, Result};

use super::{MAX_KEY_BYTES, state::store};
use crate::{
    PluginState,
    bindings::mortar::plugin::messaging::Host,
    context::{Answer, Context, check_size},
    plugin_state::FACT_PREFIX,
};

const MAX_JSON_BYTES: usize = 64 << 10;
/// JSON is parsed here, and again by the console.
pub(super) const FUEL_PER_JSON_BYTE: usize = 40;

impl Host for Context {
    fn publish(&mut self, name: String, json: String) -> Answer<()> {
        self.writing(4_000 + name.len() + json.len() * FUEL_PER_JSON_BYTE, |this| {
            check_size("an event's name", name.len(), MAX_KEY_BYTES)?;
            check_json(&json)?;
            this.spend_events(1)?;
            this.pending.published.push((name, json.into()));
            Ok(())
        })
    }

    fn set_fact(&mut self, key: String, json: Option<String>) -> Answer<()> {
        self.writing(key.len() + json.as_ref().map_or(0, String::len) * FUEL_PER_JSON_BYTE, |this| {
            json.iter().try_for_each(|json| check_json(json))?;
            store(this, FACT_PREFIX, &key, json.map(String::into_bytes))
        })
    }

    fn fact(&mut self, plugin: String, key: String) -> wasmtime::Result<Option<String>> {
        self.begin_read(plugin.len() + key.len())?;
        let value = running_plugin(&self.core.plugins, &plugin)
            .and_then(|plugin| plugin.store.get(&format!("{FACT_PREFIX}{key}")));
        let json = value.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        self.meter.add_debt(json.as_ref().map_or(0, String::len));
        Ok(json)
    }

    fn is_running(&mut self, plugin: String) -> wasmtime::Result<bool> {
        self.begin_read(plugin.len())?;
        Ok(running_plugin(&self.core.plugins, &plugin).is_some())
    }
}

fn running_plugin<'a>(plugins: &'a [PluginState], name: &str) -> Option<&'a PluginState> {
    plugins.iter().find(|plugin| plugin.name() == name && plugin.is_running())
}

pub(super) fn check_json(json: &str) -> Result<()> {
    check_size("a payload", json.len(), MAX_JSON_BYTES)?;
    let parsed = serde_json::from_str::<serde_json::Value>(json);
    parsed.map(drop).map_err(|cause| Error::Invalid(format!("the payload is not JSON: {cause}")))
}
