//! All that the web page shows beside the map.

use std::{collections::BTreeMap, time::Duration};

use mortar_data::{DVec3, WorldId};
use mortar_world::Universe;
use serde_json::{Value, json};

use crate::{
    Server,
    plugin_files::{refused_files, trouble_of},
    profile::milliseconds,
};

const TICKS_CHARTED: usize = 200;
const MOST_PLAYERS_LISTED: usize = 1_000;

#[derive(Default)]
struct Census {
    living: usize,
    sum_of_positions: DVec3,
    first_player: Option<DVec3>,
}

/// Writes the answer to `/api/status`.
pub fn render(server: &Server) -> Value {
    let (runtime, profile, files) = (server.runtime(), server.profile(), server.plugin_files());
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
            "ticks_ms": charted().map(|record| milliseconds(record.usage_of(owner).time())).collect::<Vec<_>>(),
            "entities_ms": milliseconds(charted().map(|record| record.usage_of(owner).entities).sum())
                / charted().count().max(1) as f64,
            "trouble": trouble_of(runtime, files, owner),
        })
    });
    let faults = runtime
        .recent_faults()
        .rev()
        .map(|(owner, text)| json!({ "plugin": runtime.plugin(*owner).name(), "text": text }));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "tick": universe.tick(),
        "frozen": server.is_frozen(),
        "tps": profile.rate(Duration::from_secs(5)),
        "ticks_ms": charted().map(|record| milliseconds(record.time())).collect::<Vec<_>>(),
        "last_overrun": profile.last_overrun,
        "players": universe.players.online().count(),
        "online": players_in_brief(universe),
        "entities": universe.entities.count(),
        "worlds": worlds_in_brief(universe),
        "plugins": plugins.collect::<Vec<_>>(),
        "refused": refused_files(files).map(|(file, trouble)| json!({ "file": file, "trouble": trouble })).collect::<Value>(),
        "faults": faults.collect::<Vec<_>>(),
    })
}

fn players_in_brief(universe: &Universe) -> Vec<Value> {
    let players = universe.players.online().take(MOST_PLAYERS_LISTED).map(|player| {
        let (name, body) = (universe.entities.player_name(player), universe.entities.body(player));
        json!({ "name": name, "world": body.world.0, "position": body.position.to_array(), "health": body.health })
    });
    players.collect()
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
