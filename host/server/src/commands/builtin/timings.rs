//! `tps` and `profile`.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::table;
use crate::{
    Outcome,
    commands::{Call, Services, syntax::Syntax},
    line::megabytes,
    markup,
    profile::{Spread, TickRecord, TickStage},
};

/// Lists `tps` and `profile`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::admin("tps", "Tells how fast ticks run, and how long they take", tps),
        Syntax::admin("profile", "Shows the last minute's tick time, by stage and by plugin", profile),
    ]
}

fn tps(services: &mut Services<'_>, _: &mut Call) -> Result<Outcome> {
    let profile = services.profile;
    let [recent, minute] = [5, 60].map(|seconds| profile.rate(Duration::from_secs(seconds)));
    let Spread { mean_ms, median_ms, p99_ms, worst_ms } = profile.spread(TickRecord::time);
    let mut text = if services.pace.is_real_time && !services.pace.is_frozen {
        format!("{recent:.1} ticks a second now, and {minute:.1} over the last minute")
    } else {
        "Time is frozen".to_owned()
    };
    text += &format!(
        "\nOf its 50 ms, a tick takes {median_ms:.2} at the median, {p99_ms:.2} at the 99th percentile and \
         {worst_ms:.2} at worst (last {} ticks)",
        profile.ticks.len()
    );
    if let Some(last) = &profile.last_overrun {
        text += &format!("\nTicks that overran: {}. The last: {}", profile.overruns, markup::escape(last));
    }
    Ok(Outcome::new(text).with_data(json!({
        "tps": recent, "tps_minute": minute, "mean_ms": mean_ms, "median_ms": median_ms, "p99_ms": p99_ms,
        "worst_ms": worst_ms, "overruns": profile.overruns, "last_overrun": profile.last_overrun,
    })))
}

fn profile(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let summary = tps(services, call)?;
    let (profile, runtime) = (services.profile, &*services.runtime);
    let times = |spread: Spread| [spread.mean_ms, spread.worst_ms].map(|time| format!("{time:.3}"));

    let (mut stage_rows, mut stages) = (Vec::new(), Vec::<Value>::new());
    for stage in TickStage::ALL {
        let spread = profile.spread(|record| record.stages[stage as usize]);
        stage_rows.push([&[stage.name().to_owned()][..], &times(spread)].concat());
        stages.push(json!({ "name": stage.name(), "mean_ms": spread.mean_ms, "worst_ms": spread.worst_ms }));
    }
    let (mut plugin_rows, mut plugins) = (Vec::new(), Vec::<Value>::new());
    for (owner, plugin) in runtime.plugins() {
        let spread = profile.spread(|record| record.usage_of(owner).time());
        let entities_ms = profile.spread(|record| record.usage_of(owner).entities).mean_ms;
        let fuel = profile.ticks.iter().map(|record| record.usage_of(owner).fuel).sum::<u64>();
        let fuel = fuel / profile.ticks.len().max(1) as u64;
        let (memory, entities) = (runtime.costs(owner).memory_bytes, runtime.universe().entities.count_owned_by(owner));
        let rest = [fuel.to_string(), megabytes(memory), entities.to_string(), format!("{entities_ms:.3}")];
        plugin_rows.push([&[plugin.name().to_owned()][..], &times(spread), &rest].concat());
        plugins.push(json!({
            "name": plugin.name(), "mean_ms": spread.mean_ms, "worst_ms": spread.worst_ms, "fuel_per_tick": fuel,
            "memory_bytes": memory, "entities": entities, "entities_ms": entities_ms,
        }));
    }

    let text = [
        summary.text,
        table(&["stage", "mean ms", "worst ms"], stage_rows),
        table(&["plugin", "mean ms", "worst ms", "fuel a tick", "memory", "entities", "ms on them"], plugin_rows),
    ];
    let mut data = summary.data;
    (data["stages"], data["plugins"]) = (stages.into(), plugins.into());
    Ok(Outcome::new(text.join("\n\n")).with_data(data))
}
