//! Reading and changing the settings.

use mortar_sdk::prelude::*;

use super::quoted;
use crate::{
    server::Siege,
    settings::{FILE, KEYS, Key, Settings},
};

pub fn config(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    let Some(name) = call.optional_arg::<String>()? else { return Ok(changed_settings(&siege.config.settings)) };
    let Some(key) = Key::find(&name) else {
        if Key::is_unused(&name) {
            fail!("{} is one of LethalBreed's keys that do nothing here.", quoted(&name));
        }
        let advice = Key::suggestion(&name).unwrap_or(format!("plugins/Siege/{FILE} lists them."));
        fail!("There is no setting {}; {advice}", quoted(&name));
    };
    if let Some(typed) = call.optional_arg::<String>()? {
        let Some(value) = key.parse(&typed) else {
            fail!("{} takes {}, not {}.", key.name(), key.takes(), quoted(&typed))
        };
        needs_start_budget(call)?;
        siege.config.write(key, value)?;
        siege.settings_changed();
    }
    let [value, default] =
        [&siege.config.settings, &Settings::default()].map(|settings| key.spell((key.get)(settings)));
    let mut text = format!("{} is &e{value}&r. It takes {}, and its default is {default}.", key.name(), key.takes());
    if key.field == "break_max_hardness" && siege.config.settings.spares_obsidian() {
        text += " &cObsidian is immune.";
    }
    let value = match value.parse::<bool>() {
        Ok(switch) => json!(switch),
        Err(_) => value.parse::<u64>().map_or(json!((key.get)(&siege.config.settings)), |whole| json!(whole)),
    };
    Reply::text(text).with_data(json!({ "key": key.name(), "value": value }))
}

pub fn reload(siege: &mut Siege, call: &mut Call) -> Result<Reply> {
    needs_start_budget(call)?;
    if !siege.read_config() {
        fail!("plugins/Siege/{FILE} cannot be read, so the settings stay as they were. The log says why.");
    }
    Ok(changed_settings(&siege.config.settings))
}

/// A file may be too large to parse in a tick.
fn needs_start_budget(call: &Call) -> Result {
    if !call.has_start_budget {
        fail!("Only the console and operators can have {FILE} read or changed.");
    }
    Ok(())
}

fn changed_settings(settings: &Settings) -> Reply {
    let defaults = Settings::default();
    let changed = KEYS.iter().filter(|key| (key.get)(settings) != (key.get)(&defaults));
    let lines: String =
        changed.map(|key| format!("\n  {} &e{}&r", key.name(), key.spell((key.get)(settings)))).collect();
    Reply::text(match lines.is_empty() {
        true => format!("Every setting in plugins/Siege/{FILE} is at its default."),
        false => format!("These settings in plugins/Siege/{FILE} differ from their defaults:{lines}"),
    })
}
