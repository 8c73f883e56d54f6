use anyhow::{Result, ensure};
use mortar_runtime::{Runtime, Status};
use mortar_world::OwnerId;
use serde_json::{Value, json};

use super::table;
use crate::{
    Outcome,
    commands::{Call, Services, arguments::plugin_named, syntax::Syntax},
    line::{counted, megabytes},
    markup,
    plugin_files::{Lack, trouble_of},
};

/// Lists the commands that show and manage plugins.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::admin("plugins", "Lists the plugins", list),
        Syntax::admin("plugin info <name:@plugin>", "Shows what a plugin can do, and what it has cost", info),
        Syntax::admin("plugin reload <name:@plugin>", "Restarts a plugin from its file, keeping its game", reload),
        Syntax::admin("plugin enable <name:@plugin>", "Brings a disabled plugin back", enable),
        Syntax::admin("plugin disable <name:@plugin>", "Stops a plugin, keeping its state", disable),
        Syntax::admin("plugin purge <name:@plugin>", "Deletes a plugin's worlds, entities and state", purge),
    ]
}

fn list(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    let (mut rows, mut data) = (Vec::new(), Vec::new());
    for (owner, plugin) in services.runtime.plugins() {
        let costs = services.runtime.costs(owner);
        rows.push(vec![
            plugin.name().to_owned(),
            markup::escape(&plugin.record.manifest.version),
            status_text(services, owner).to_owned(),
            costs.faults.to_string(),
            megabytes(costs.memory_bytes),
            format!("{} µs", costs.time_per_tick.as_micros()),
        ]);
        data.push(summary(services.runtime, owner));
    }
    let text = if rows.is_empty() {
        "No plugins. Drop a .wasm file into plugins/".to_owned()
    } else {
        table(&["plugin", "version", "state", "faults", "memory", "per tick"], rows)
    };
    Ok(Outcome::new(text).with_data(data.into()))
}

fn summary(runtime: &Runtime, owner: OwnerId) -> Value {
    let (plugin, costs) = (runtime.plugin(owner), runtime.costs(owner));
    json!({
        "name": plugin.name(),
        "version": plugin.record.manifest.version,
        "state": if plugin.is_running() { "running" } else { "disabled" },
        "faults": costs.faults,
        "memory_bytes": costs.memory_bytes,
        "tick_us": costs.time_per_tick.as_micros() as u64,
    })
}

fn info(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let owner = plugin_named(services.runtime, &call.arg::<String>()?)?;
    let runtime = &*services.runtime;
    let (plugin, costs, mut limits) = (runtime.plugin(owner), runtime.costs(owner), runtime.limits(owner));
    let (name, manifest) = (plugin.name(), &plugin.record.manifest);
    let grants = runtime.policy().grant_names(name);
    let grants: Vec<&str> = grants.iter().map(String::as_str).collect();
    let missing: Vec<&str> =
        manifest.wanted_grants.iter().map(String::as_str).filter(|wanted| !grants.contains(wanted)).collect();
    let commands: Vec<&str> = plugin.command_roots().collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let subscriptions = plugin.record.registrations.describe_subscriptions();
    let (entities, worlds) = (runtime.universe().entities.count_owned_by(owner), runtime.worlds_of(owner).len());

    let listed = |words: &[&str]| if words.is_empty() { "none".to_owned() } else { words.join(", ") };
    let facts = [
        ("file", format!("plugins/{}", plugin.record.file)),
        ("can read", format!("plugins/{}/", manifest.data_folder)),
        ("grants", format!("{} (wanted and not given: {})", listed(&grants), listed(&missing))),
        ("commands", listed(&commands)),
        ("hears", listed(&subscriptions.iter().map(String::as_str).collect::<Vec<_>>())),
        ("on failure", format!("its hooks {}", if manifest.denies_on_failure { "deny" } else { "allow" })),
        (
            "time",
            format!("{} µs a tick now, {:.2?} in {} calls", costs.time_per_tick.as_micros(), costs.time, costs.calls),
        ),
        ("fuel", format!("{} in all; at most {} of {} in a tick", costs.fuel, costs.peak_fuel, limits.fuel_per_tick)),
        ("memory", format!("{} of {} MB", megabytes(costs.memory_bytes), limits.memory_mb)),
        ("stored", format!("{} of {} MB", megabytes(plugin.stored_bytes()), limits.stored_mb)),
        ("entities", format!("{entities} of {}", limits.entities)),
        ("worlds", format!("{worlds} of {}", limits.worlds)),
        ("fields", format!("{} of {} cells", plugin.field_cells(), limits.field_cells)),
        (
            "faults",
            costs.last_fault.as_ref().map_or("none".to_owned(), |last| format!("{}; the last at {last}", costs.faults)),
        ),
        (
            "limits",
            limits
                .by_key()
                .map(|(key, limit)| format!("{key}: {limit}"))
                .chunks(3)
                .map(|row| row.join(", "))
                .collect::<Vec<_>>()
                .join(",\n              "),
        ),
    ];
    let trouble = trouble_of(runtime, services.plugin_files, owner);
    let why = trouble.iter().flat_map(|trouble| [("reason", trouble.reason.clone()), ("cure", trouble.cure.clone())]);
    let lines: Vec<String> =
        why.chain(facts).map(|(label, text)| format!("  &7{label:10}&r  {}", markup::escape(&text))).collect();
    let text = format!(
        "&l{name}&r {}: {}&r\n{}",
        markup::escape(&manifest.version),
        status_text(services, owner),
        lines.join("\n")
    );

    let mut data = summary(services.runtime, owner);
    let limits: serde_json::Map<_, _> =
        limits.by_key().into_iter().map(|(key, limit)| (key.to_owned(), json!(limit))).collect();
    let more = json!({
        "file": plugin.record.file, "data_folder": manifest.data_folder, "grants": grants, "missing_grants": missing,
        "commands": commands, "subscriptions": subscriptions, "denies_on_failure": manifest.denies_on_failure,
        "calls": costs.calls, "fuel": costs.fuel, "peak_fuel": costs.peak_fuel, "stored_bytes": plugin.stored_bytes(),
        "entities": entities, "worlds": worlds, "last_fault": costs.last_fault, "limits": limits,
        "field_cells": plugin.field_cells(), "trouble": trouble,
    });
    more.as_object().into_iter().flatten().for_each(|(key, value)| data[key] = value.clone());
    Ok(Outcome::new(text).with_data(data))
}

fn reload(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let owner = plugin_to_manage(services.runtime, call)?;
    Ok(Outcome::new(markup::escape(&services.plugins().reload(owner)?)))
}

fn enable(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let owner = plugin_to_manage(services.runtime, call)?;
    let name = services.runtime.plugin(owner).name().to_owned();
    if services.runtime.plugin(owner).is_running() {
        return Ok(Outcome::new(format!("{name} is already running")));
    }
    services.plugins().enable(owner)?;
    Ok(Outcome::new(format!("Enabled {name}")))
}

fn disable(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let owner = plugin_to_manage(services.runtime, call)?;
    services.runtime.suspend(owner, Status::DisabledByAdmin);
    let name = services.runtime.plugin(owner).name();
    Ok(Outcome::new(format!("Disabled {name}. Its state is kept until &eplugin enable {name}")))
}

fn purge(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    ensure!(!call.sender.is_plugin, "a plugin cannot purge plugins");
    let typed: String = call.arg()?;
    // A removed plugin is in no list, but may have left its store.
    let owner = services.runtime.known_plugin(&typed).map_or_else(|| plugin_named(services.runtime, &typed), Ok)?;
    let runtime = &*services.runtime;
    let (plugin, worlds) = (runtime.plugin(owner), runtime.worlds_of(owner).len());
    let (name, stored_bytes) = (plugin.name().to_owned(), plugin.stored_bytes());
    let (entities, folder) =
        (runtime.universe().entities.count_owned_by(owner), plugin.record.manifest.data_folder.clone());
    let mut loader = services.plugin_files.loader(services.runtime, services.outside);
    let kept = loader
        .purge(owner, services.saver.as_deref_mut())?
        .map_or(String::new(), |kept| format!(". The save from before is {kept}"));
    let afresh =
        if services.runtime.plugin(owner).is_running() { ". Its file is still there, so it starts afresh" } else { "" };
    let text = format!(
        "Purged {name}: {}, {} and {} of state. plugins/{}/ is left as it is{afresh}{kept}",
        counted(worlds, "world"),
        counted(entities, "entity"),
        megabytes(stored_bytes),
        markup::escape(&folder)
    );
    Ok(Outcome::new(text).with_data(json!({ "worlds": worlds, "entities": entities, "stored_bytes": stored_bytes })))
}

/// Reads a plugin's name, unless a plugin sent the line. Starting a plugin renews its budget, so one that could restart
/// itself would have no limit.
fn plugin_to_manage(runtime: &Runtime, call: &mut Call) -> Result<OwnerId> {
    ensure!(!call.sender.is_plugin, "a plugin cannot start or stop plugins");
    plugin_named(runtime, &call.arg::<String>()?)
}

fn status_text(services: &Services<'_>, owner: OwnerId) -> &'static str {
    match (services.runtime.plugin(owner).record.status, services.plugin_files.lack_of(owner)) {
        (Status::Running, _) => "&arunning",
        (_, Some(Lack::File)) => "&cdisabled: its file is missing",
        (_, Some(Lack::DataFolder)) => "&cdisabled: its data folder is missing",
        (_, Some(Lack::World(_))) => "&cdisabled: a world is closed",
        (Status::DisabledByAdmin | Status::Removed, None) => "&edisabled",
        (Status::DisabledByFaults, None) => "&cdisabled by faults",
        (Status::Waiting, None) => "&cdisabled: its file does not run",
    }
}
