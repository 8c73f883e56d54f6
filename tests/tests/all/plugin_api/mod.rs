//! Every import, event and hook of the WIT, through the SDK, as its documentation describes it.

mod blocks_and_worlds;
mod crafting;
mod entities;
mod events_and_hooks;
mod food_and_beds;
mod http;
mod leases;
mod mobs;
mod player_hooks;
mod players;
mod playthings;
mod requests;
mod server_tools;
mod state_and_commands;
mod traps;
mod usual_rules;
mod world_hooks;

use mortar_tests::{Folder, Game, point};
use serde_json::{Value, json};

/// The id of the main world.
const WORLD: u32 = 1;
/// The id of the first entity, which is Alex wherever a test begins by spawning them.
const ALEX: u64 = 1;

/// Starts a simulation with the probe, which subscribes to these topics, and with Alex.
fn listening(topics: &[&str]) -> (Game, Folder) {
    let folder = Folder::probed().with_settings("", "grants: {probe: [run-commands]}");
    let mut game = Game::sim(&folder);
    topics.iter().for_each(|topic| drop(game.call(json!(["subscriptions.subscribe", topic, "All", 0]))));
    game.run("player Alex spawn");
    game.take_heard();
    game.take_messages();
    (game, folder)
}

/// Has the probe give this answer to a hook from now on.
fn answer(game: &mut Game, hook: &str, verdict: Value) {
    game.on("probe", hook, json!([["answer", verdict]]));
}

fn stack(item: &str, count: u8) -> Value {
    json!({ "item": format!("minecraft:{item}"), "count": count, "name": null, "lore": [] })
}

fn place(x: f64, y: f64, z: f64) -> Value {
    json!({ "in_world": WORLD, "position": point(x, y, z), "yaw": 0.0, "pitch": 0.0 })
}

/// Lists what a player carries, as `3 stone`.
fn carried(game: &mut Game, name: &str) -> Vec<String> {
    let inventory = game.run(&format!("player {name} status"))["inventory"].take();
    let shown = |it: &Value| format!("{} {}", it["count"], it["item"].as_str().unwrap().replace("minecraft:", ""));
    inventory.as_array().unwrap().iter().map(shown).collect()
}
