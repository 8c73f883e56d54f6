//! Each limit of `server.yml`.

use mortar_tests::{Folder, Game, assert_has, block, point};
use serde_json::json;

use super::raw_plugin::RawPlugin;

const ENDLESS: &str = "(loop $again (br $again))";

#[test]
fn start_fuel_and_start_milliseconds_hold_from_the_first_instruction() {
    let plugins = [
        RawPlugin { start_function: ENDLESS, ..RawPlugin::default() },
        RawPlugin { describe: ENDLESS, ..RawPlugin::default() },
        RawPlugin { default_files: ENDLESS, ..RawPlugin::default() },
        RawPlugin { install: ENDLESS, ..RawPlugin::default() },
        RawPlugin { resume: ENDLESS, ..RawPlugin::default() },
        RawPlugin { start: ENDLESS, ..RawPlugin::default() },
    ];
    for plugin in plugins {
        log_of(&plugin, "start-fuel: 100000", "ran out of fuel (the limit `start-fuel`)");
        log_of(&plugin, "start-fuel: 1000000000000, start-milliseconds: 20", "(the limit `start-milliseconds`)");
    }
}

#[test]
fn memory_mb_sums_memories_and_tables_from_the_first_instruction() {
    let plugins = [
        RawPlugin { declarations: "(memory 12) (memory 12) (memory 12)", ..RawPlugin::default() },
        RawPlugin { declarations: "(table 1000000 funcref)", ..RawPlugin::default() },
        RawPlugin { start_function: "(drop (memory.grow (i32.const 32)))", ..RawPlugin::default() },
        RawPlugin { install: "(drop (memory.grow (i32.const 32)))", ..RawPlugin::default() },
    ];
    for plugin in plugins {
        assert_has(&log_of(&plugin, "memory-mb: 2", "ran out of memory"), &["plugins/raw.wasm", "may have 2"]);
    }
    let folder = Folder::probed().with_settings("memory-mb: 8", "");
    let mut game = Game::sim(&folder);
    game.call(json!(["allocate", 4 << 20]));
    game.refused(r#"probe call [["allocate", 9000000]]"#);
    game.take_log_with("may have 8 (the limit `memory-mb`)");
}

#[test]
fn fuel_per_tick_counts_instructions_and_the_hosts_work() {
    let folder = Folder::probed().with_settings("fuel-per-tick: 1000000", "");
    let mut game = Game::sim(&folder);
    game.call(json!(["spin", 1_000]));
    let fill = json!(["blocks.fill", 1, block(0, 0, 0), block(99, 99, 99), 0]);
    for step in [json!(["spin", 1_000_000]), fill] {
        game.refused(&format!("probe call [{step}]"));
        game.take_log_with("ran out of fuel (the limit `fuel-per-tick`)");
    }
}

#[test]
fn milliseconds_per_tick_ends_a_call_that_has_fuel_left() {
    let folder = Folder::probed().with_settings("fuel-per-tick: 1000000000000, milliseconds-per-tick: 50", "");
    let mut game = Game::sim(&folder);
    game.refused(r#"probe call [["spin", 1000000000000]]"#);
    game.take_log_with("ran out of time (the limit `milliseconds-per-tick`)");
}

#[test]
fn a_plugins_own_limits_apply_to_it_alone_and_change_at_a_reload() {
    let folder = Folder::probed().with_plugin("guard").with_settings("", "  probe: {worlds: 0}");
    let mut game = Game::sim(&folder);
    game.call_as("guard", json!(["worlds.create", "a", "Empty"]));
    assert_has(&game.error_of(json!(["worlds.create", "b", "Empty"])), &["OverLimit", "`worlds` is 0"]);
    let _folder = folder.with_settings("", "  probe: {worlds: 1}");
    game.run("plugin reload probe");
    game.call(json!(["worlds.create", "b", "Empty"]));
    assert_has(&game.error_of(json!(["worlds.create", "c", "Empty"])), &["OverLimit", "`worlds` is 1"]);
}

#[test]
fn entities_counts_mobs_and_projectiles() {
    let folder = Folder::probed().with_settings("entities: 2", "");
    let mut game = Game::sim(&folder);
    let here = point(0.0, 64.0, 0.0);
    let spawn = json!(["entities.spawn", 1, "zombie", here]);
    let first = game.call(spawn.clone());
    let two = json!(["columns.spawn", 1, "zombie", { "xs": [0, 0], "ys": [64, 64], "zs": [0, 0] }]);
    assert_has(&game.error_of(two), &["OverLimit", "`entities` is 2"]);
    let arrow = json!(["combat.launch", 1, {
        "kind": "arrow", "position": here, "velocity": point(0.0, 1.0, 0.0), "damage": 1, "gravity": 0,
        "lifetime_ticks": 9,
    }]);
    game.call(arrow.clone());
    assert_has(&(game.error_of(arrow) + &game.error_of(spawn.clone())), &["OverLimit"]);
    game.call(json!(["entities.remove", first]));
    game.call(spawn);
}

#[test]
fn upkeep_fuel_stops_only_that_plugins_entities() {
    let folder = Folder::probed().with_settings("upkeep-fuel: 0", "");
    let mut game = Game::sim(&folder);
    game.call(json!(["entities.spawn", 1, "zombie", point(0.0, 66.0, 0.0)]));
    game.run("summon pig 0 66 0\n tick step 20");
    assert_eq!(game.run("entities @e[type=zombie]")[0]["y"], 66.0);
    assert_eq!(game.run("entities @e[type=pig]")[0]["y"], 64.0);
}

#[test]
fn the_default_upkeep_moves_as_many_zombies_as_a_plugin_may_have() {
    let folder = Folder::probed().with_settings("fuel-per-tick: 100000000000", "");
    let mut game = Game::sim(&folder);
    let (level, high) = (vec![0; 1_000], vec![66; 1_000]);
    game.call(json!(["repeat", 120, ["columns.spawn", 1, "zombie", { "xs": level, "ys": high, "zs": level }]]));
    game.step(10);
    let entities = &game.server.universe().entities;
    assert_eq!(entities.all().filter(|(_, body)| body.position.y == 64.0).count(), 120_000);
}

#[test]
fn stored_mb_bounds_the_store_and_the_growth_of_the_data_folder() {
    let folder = Folder::probed().with_settings("stored-mb: 1", "grants: {probe: [write-files]}");
    let mut game = Game::sim(&folder);
    for store in ["store-zeroes", "write-zeroes"] {
        game.call(json!([store, "a", 600_000]));
        game.call(json!([store, "a", 600_000]));
        assert_has(&game.error_of(json!([store, "b", 600_000])), &["OverLimit", "`stored-mb` is 1"]);
    }
    game.call(json!(["state.delete", "a"]));
    game.call(json!(["store-zeroes", "b", 600_000]));
}

#[test]
fn events_per_tick_is_earned_again_in_each_turn() {
    let folder = Folder::probed().with_settings("events-per-tick: 10", "");
    let mut game = Game::sim(&folder);
    let publish = json!(["messaging.publish-text", "test:other", "0"]);
    assert_has(&game.error_of(json!(["repeat", 11, publish])), &["OverLimit", "`events-per-tick` is 10"]);
    assert_eq!(game.take("event").len(), 10);
    game.call(json!(["repeat", 10, publish]));
}

#[test]
fn log_lines_bounds_a_burst() {
    let folder = Folder::probed().with_settings("log-lines: 3", "");
    let mut game = Game::sim(&folder);
    game.take_logs();
    game.call(json!(["repeat", 10, ["log.write", "Info", "again"]]));
    assert_eq!(game.take_logs(), ["again"; 3]);
    game.step(200);
    game.take_log_with("7 of its log lines were dropped");
}

#[test]
fn new_sections_paces_first_writes() {
    let folder = Folder::probed().with_settings("new-sections: 16", "");
    let mut game = Game::sim(&folder);
    let row = |z| json!(["blocks.fill", 1, block(0, 0, z), block(16 * 16 - 1, 0, z), 0]);
    game.call(row(0));
    game.call(row(1));
    assert_has(&game.error_of(row(16)), &["OverLimit", "`new-sections` is 16"]);
    game.step(1);
    game.call(row(16));
}

#[test]
fn a_mobs_item_holds_little_text() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (zombie, alex) = (game.run("summon zombie")["id"].take(), game.run("player Alex spawn")["id"].take());
    let tome = json!({ "item": "book", "count": 1, "lore": vec!["A long line of lore"; 10] });
    game.call(json!(["entities.set-equipment", alex, "MainHand", tome]));
    assert_has(&game.error_of(json!(["entities.set-equipment", zombie, "MainHand", tome])), &["at most 512 bytes"]);
}

#[track_caller]
fn log_of(plugin: &RawPlugin, limits: &str, part: &str) -> String {
    let folder = Folder::empty().with_file("plugins/raw.wasm", plugin.build()).with_settings(limits, "");
    Game::sim(&folder).take_log_with(part)
}
