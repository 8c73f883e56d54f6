//! All that the web page shows beside the map.

use std::{collections::BTreeMap, time::Duration};

use mortar_data::{DVec3, WorldId};
use mortar_runtime::Runtime;
use mortar_world::Universe;
use serde_json::{Value, json};

use crate::profile::{Profile, milliseconds};

const TICKS_CHARTED: usize = 200;

#[derive(Default)]
struct Census {
    living: usize,
    sum_of_positions: DVec3,
    first_player: Option<DVec3>,
}

/// Writes the answer to `/api/status`.
pub fn render(runtime: &Runtime, profile: &Profile, is_frozen: bool) -> Value {
    let universe = runtime.universe();
    let charted = || profile.ticks.iter().skip(profile.ticks.len().saturating_sub(TICKS_CHARTED));
    let plugins = runtime.plugins().map(|(owner, plugin)| {
        json!({
            "name": plugin.name(),
            "version": plugin.record.manifest.version,
            "state": if plugin.is_running() { "running" } else { "disabled" },
            "faults": runtime.costs(owner).faults,
            "memory_bytes": runtime.costs(owner).memory_bytes,
            "entities": universe.entities.count_owned_by(owner),
            "ticks_ms": charted().map(|record| milliseconds(record.usage_of(owner).time)).collect::<Vec<_>>(),
        })
    });
    let faults = runtime
        .recent_faults()
        .rev()
        .map(|(owner, text)| json!({ "plugin": runtime.plugin(*owner).name(), "text": text }));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "tick": universe.tick(),
        "frozen": is_frozen,
        "tps": profile.rate(Duration::from_secs(5)),
        "ticks_ms": charted().map(|record| milliseconds(record.time())).collect::<Vec<_>>(),
        "last_overrun": profile.last_overrun,
        "players": universe.players.online().count(),
        "entities": universe.entities.count(),
        "worlds": worlds_in_brief(universe),
        "plugins": plugins.collect::<Vec<_>>(),
        "faults": faults.collect::<Vec<_>>(),
    })
}

fn worlds_in_brief(universe: &Universe) -> Vec<Value> {
    let mut censuses = BTreeMap::<WorldId, Census>::new();
    for (_, body) in universe.entities.awake().filter(|(_, body)| body.kind.is_living()) {
        let census = censuses.entry(body.world).or_default();
        (census.living, census.sum_of_positions) = (census.living + 1, census.sum_of_positions + body.position);
        census.first_player = census.first_player.or(body.is_player().then_some(body.position));
    }
    let worlds = universe.worlds.iter().map(|(id, world)| {
        let Census { living, sum_of_positions, first_player } = censuses.remove(&id).unwrap_or_default();
        let middle = (living > 0).then(|| sum_of_positions / living as f64);
        let focus = first_player.or(middle).unwrap_or(world.info.spawn);
        json!({ "id": id.0, "name": world.info.name, "living": living, "focus": focus.to_array() })
    });
    worlds.collect()
}
