//! Prometheus's text format.

use std::time::{Duration, UNIX_EPOCH};

use mortar_runtime::{Costs, Runtime};
use mortar_save::Saver;
use mortar_world::OwnerId;

use crate::{
    backups::Backups,
    closed_chunks::closed_chunk_count,
    profile::{Profile, TickRecord, TickStage},
    world_files::closed_worlds,
};

/// Writes the answer to `/metrics`.
pub fn render(runtime: &Runtime, profile: &Profile, saver: Option<&Saver>, backups: Option<&Backups>) -> String {
    let universe = runtime.universe();
    let one = |value: f64| vec![(String::new(), value)];
    // A plugin's name has nothing that a label would need escaped.
    let by_plugin = |value: &dyn Fn(OwnerId, &Costs) -> f64| {
        let sample =
            |owner| (format!("{{plugin=\"{}\"}}", runtime.plugin(owner).name()), value(owner, runtime.costs(owner)));
        runtime.plugins().map(|(owner, _)| sample(owner)).collect::<Vec<_>>()
    };
    let by_stage = TickStage::ALL
        .map(|stage| (format!("{{stage=\"{}\"}}", stage.name()), profile.stage_totals[stage as usize].as_secs_f64()));
    let times = profile.spread(TickRecord::time);
    let quantiles = [("0.5", times.median_ms), ("0.99", times.p99_ms), ("1", times.worst_ms)]
        .map(|(quantile, time_ms)| (format!("{{quantile=\"{quantile}\"}}"), time_ms / 1e3));

    let newest_backup = backups.and_then(|backups| backups.newest?.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();

    let families = [
        ("ticks_total", "Ticks since the game began", one(universe.tick() as f64)),
        ("tps", "Ticks a second over the last five seconds", one(profile.rate(Duration::from_secs(5)))),
        ("tick_seconds", "How long the last 1,200 ticks took", quantiles.to_vec()),
        ("tick_overruns_total", "Ticks that took over 50 ms", one(profile.overruns as f64)),
        ("stage_seconds_total", "Time in each stage of the tick", by_stage.to_vec()),
        ("players", "Players online", one(universe.players.online().count() as f64)),
        ("entities", "Entities in all worlds", one(universe.entities.count() as f64)),
        ("worlds", "Worlds", one(universe.worlds.iter().count() as f64)),
        ("worlds_closed", "Worlds that wait for their template", one(closed_worlds(universe).len() as f64)),
        ("chunks_closed", "Chunks that could not be read", one(closed_chunk_count(universe) as f64)),
        ("save_failing", "1 if the last save failed", one(saver.is_some_and(|saver| saver.failure().is_some()).into())),
        ("save_failures_total", "Saves that failed", one(saver.map_or(0, |saver| saver.failure_count()) as f64)),
        (
            "backup_failures_total",
            "Backups that failed or were incomplete",
            one(backups.map_or(0, |backups| backups.failure_count) as f64),
        ),
        (
            "backup_timestamp_seconds",
            "When the newest whole backup was written, or 0",
            one(newest_backup.as_secs() as f64),
        ),
        ("plugin_running", "1 unless disabled", by_plugin(&|owner, _| runtime.plugin(owner).is_running().into())),
        ("plugin_seconds_total", "Time in a plugin's calls", by_plugin(&|_, costs| costs.time.as_secs_f64())),
        (
            "plugin_entity_seconds_total",
            "Time in which the server moved a plugin's entities",
            by_plugin(&|owner, _| profile.entities_total(owner).as_secs_f64()),
        ),
        ("plugin_fuel_total", "Fuel that a plugin has used", by_plugin(&|_, costs| costs.fuel as f64)),
        ("plugin_faults_total", "Calls that were undone", by_plugin(&|_, costs| costs.faults as f64)),
        ("plugin_memory_bytes", "A plugin's wasm memory", by_plugin(&|_, costs| costs.memory_bytes as f64)),
        (
            "plugin_entities",
            "Entities that a plugin owns",
            by_plugin(&|owner, _| universe.entities.count_owned_by(owner) as f64),
        ),
    ];
    let mut text = String::new();
    for (name, help, samples) in families {
        let kind = if name.ends_with("_total") {
            "counter"
        } else if name == "tick_seconds" {
            "summary"
        } else {
            "gauge"
        };
        text += &format!("# HELP mortar_{name} {help}\n# TYPE mortar_{name} {kind}\n");
        text.extend(samples.into_iter().map(|(labels, value)| format!("mortar_{name}{labels} {value}\n")));
    }
    text
}
