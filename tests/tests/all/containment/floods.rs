//! Queues have bounds, and a flood is not blamed on the plugin that it reaches.

use mortar_tests::{Folder, Game, point};
use serde_json::{Value, json};

#[test]
fn events_beyond_a_readers_fuel_wait_for_later_ticks() {
    let folder = Folder::probed().with_plugin("guard").with_settings("", "  guard: {fuel-per-tick: 2000000}");
    let mut game = Game::sim(&folder);
    game.on("guard", "ping", json!([["count", "pings"]]));
    game.call(json!(["repeat", 1_000, ["messaging.publish", "test:ping", 0]]));
    assert_ne!(game.call_as("guard", json!(["count", "pings"])), 1_001);
    game.step(100);
    assert_eq!((game.call_as("guard", json!(["count", "pings"])), game.faults()), (json!(1_002), 0));
}

#[test]
fn a_plugin_that_needs_most_of_its_fuel_for_its_tick_still_hears_events() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.on("probe", "tick", json!([["spin", 200_000], ["messaging.publish", "test:ping", 0]]));
    game.step(1);
    let needed = game.run("plugin info probe")["peak_fuel"].as_u64().unwrap();
    let _folder = folder.with_settings(&format!("fuel-per-tick: {}", needed * 4 / 3), "");
    game.run("plugin reload probe");
    game.take_logs();
    game.step(10);
    assert_eq!((game.take_heard_of("ping").len(), game.faults()), (10, 0));
}

#[test]
fn one_plugins_flood_does_not_crowd_out_other_events() {
    let limits = "  guard: {fuel-per-tick: 200000}\n  probe: {fuel-per-tick: 100000000000, entities: 200000}";
    let folder = Folder::probed().with_plugin("guard").with_settings("", limits);
    let mut game = Game::sim(&folder);
    game.on("guard", "player", json!([["state.set", "greeted", "yes"]]));
    let at = vec![0.0; 1_000];
    game.call(json!(["repeat", 140, ["columns.spawn", 1, "zombie", { "xs": at, "ys": at, "zs": at }]]));
    game.run("plugin disable probe\n player Alex spawn");

    let _folder = folder.with_settings("fuel-per-tick: 100000000000", "");
    game.run("plugin reload guard\n tick step 200");
    game.take_log_with("events were dropped");
    assert_eq!((game.call_as("guard", json!(["state.get", "greeted"])), game.faults()), (json!("yes"), 0));
}

#[test]
fn hits_that_wait_for_a_slow_hook_are_bounded() {
    let limits = "  guard: {fuel-per-tick: 400000}\n  probe: {fuel-per-tick: 100000000000}";
    let folder = Folder::probed().with_plugin("guard").with_settings("", limits);
    let mut game = Game::sim(&folder);
    game.run(r#"probe call [["subscriptions.damage-hook", "Nothing", 0], ["subscriptions.damages", "Nothing"]]"#);
    game.run(r#"guard call [["subscriptions.spawns", "Nothing"], ["subscriptions.damages", "Nothing"]]"#);
    let wither = json!({ "effect": "wither", "amplifier": 9, "duration_ticks": 1_000 });
    for _ in 0..200 {
        let zombie: Value = game.call(json!(["entities.spawn", 1, "zombie", point(0.0, 64.0, 0.0)]));
        game.run(&format!(
            "probe call {}",
            json!([["entities.set-max-health", zombie, 1e6], ["entities.set-effect", zombie, wither],])
        ));
    }
    game.step(150);
    assert_eq!((game.server.universe().events.waiting_requests(), game.faults()), (20_000, 0));
    game.step(100);
    game.take_log_with("were refused: too many waited for hooks");
}
