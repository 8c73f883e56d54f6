//! An EternalTD game with the plugin `hostile` beside it, for tests and benchmarks.

use serde_json::json;

use crate::{Folder, Game};

/// What `hostile NAME` accepts.
pub const MISBEHAVIOURS: [&str; 31] = [
    "panic",
    "endless-loop",
    "memory-fills",
    "page-faults",
    "block-fills",
    "huge-lists",
    "pointer-chasing",
    "sleep",
    "huge-write",
    "memory-growth",
    "stack-overflow",
    "bad-floats",
    "stale-ids",
    "bad-lengths",
    "ping-pong",
    "log-flood",
    "misspellings",
    "giants",
    "arrows",
    "withering",
    "scattering",
    "far-reads",
    "heavy-items",
    "subscriptions",
    "chat-flood",
    "request-loop",
    "silent-server",
    "endless-lease",
    "far-light",
    "void-footing",
    "rich-text",
];

/// Starts a game, and stops time where several enemies walk and its towers shoot.
pub const TO_MID_WAVE: &str = "
    tick freeze
    etd join orchard
    etd place basic 3 4  3 6
    etd start
    etd cheat
    etd setwave 6
    tick step 330";

/// Puts `hostile` in a folder, with the probe for it to exchange events with.
pub fn with_hostile(folder: Folder) -> Folder {
    folder.with_plugin("hostile").with_plugin("probe")
}

pub fn misbehave(game: &mut Game, name: &str) {
    let answer = json!(["messaging.publish", "test:pong", 0]);
    game.on("probe", "ping", json!([answer, answer]));
    game.run(&format!("hostile {name}"));
}
