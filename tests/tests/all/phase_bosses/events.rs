//! The named events, and the example plugin that hears one.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

fn publish(game: &mut Game, name: &str, payload: &Value) {
    game.call(json!(["messaging.publish", name, payload]));
}

/// Has the probe ask for a boss at 0.5 64 0.5, with these fields changed.
pub fn request(game: &mut Game, file: &str, changes: Value) {
    let world = game.call(json!(["worlds.main-world"]));
    let mut payload = json!({ "request": "r1", "file": file, "world": world, "x": 0.5, "y": 64, "z": 0.5 });
    payload.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    publish(game, "boss:spawn", &payload);
}

fn with_followers() -> Folder {
    let first = "timeout: 1\nmountedEntity: PIG\ncullReinforcements: false\npowers: ['summon:once:imp.yml']";
    let folder = two_phases(first, "").with_plugin("probe");
    write_boss(&folder, "imp", "entityType: COW\nai: false");
    folder
}

#[test]
fn a_fight_is_told_from_its_request_to_its_death() {
    let folder = with_followers();
    let mut game = with_alex(&folder);
    request(&mut game, "a.yml", json!({}));
    let (id, first) = (boss(&mut game)["boss"].take(), boss(&mut game)["entity"].take());
    hit(&mut game, 5.0);
    let [pig, cow] = ["pig", "cow"].map(|kind| of_type(&mut game, kind)[0]["id"].take());
    hit(&mut game, 495.0);
    let second = boss(&mut game)["entity"].take();
    hit(&mut game, 500.0);
    let told: Vec<Value> =
        game.take("event").iter().skip(1).map(|event| json!([event["name"], event["data"]])).collect();
    let switch = json!({ "boss": id, "old_entity": first, "new_entity": second, "old_file": "a.yml", "new_file": "b.yml", "phase": 2 });
    let expected = [
        json!(["boss:spawned", { "request": "r1", "boss": id, "entity": first, "file": "a.yml" }]),
        json!(["boss:summon", { "boss": id, "entity": pig }]),
        json!(["boss:summon", { "boss": id, "entity": cow }]),
        json!(["boss:phase-switch", switch]),
        json!(["boss:death", { "boss": id, "entity": second, "file": "b.yml", "killer": player(&mut game, "Alex")["id"] }]),
    ];
    assert_eq!(told, expected);
}

#[test]
fn a_boss_from_a_command_is_published_too_and_a_reset_is_a_switch_to_phase_1() {
    let folder = two_phases("", "");
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    assert_eq!(events(&mut game, "boss:spawned"), [json!({ "boss": id, "entity": id, "file": "a.yml" })]);
    hit(&mut game, 500.0);
    walk_away(&mut game);
    let reset = events(&mut game, "boss:phase-switch").remove(1);
    assert_eq!(
        json!([reset["boss"], reset["old_file"], reset["new_file"], reset["phase"]]),
        json!([id, "b.yml", "a.yml", 1])
    );
}

#[test]
fn a_request_that_cannot_be_met_is_answered_with_the_reason() {
    let folder = with_followers();
    let mut game = Game::sim(&folder);
    let cases = [
        ("nobody.yml", json!({}), "nobody.yml"),
        ("a.yml", json!({ "world": 77 }), "77"),
        ("a.yml", json!({ "level": 0 }), "level"),
    ];
    for (file, changes, reason) in cases {
        request(&mut game, file, changes);
        let failure = events(&mut game, "boss:spawn-failed").remove(0);
        assert_eq!(failure["request"], "r1");
        assert_has(failure["reason"].as_str().unwrap(), &[reason]);
    }
    assert_eq!((game.run("entities"), game.faults()), (json!([]), 0));
}

#[test]
fn a_requested_boss_has_no_timeout_and_goes_with_its_followers_when_asked() {
    let folder = with_followers();
    let mut game = with_alex(&folder);
    game.run("gamemode creative Alex");
    request(&mut game, "a.yml", json!({}));
    hit(&mut game, 5.0);
    game.step(MINUTE + 20);
    let id = json!({ "boss": boss(&mut game)["boss"] });
    publish(&mut game, "boss:remove", &id);
    assert_eq!(events(&mut game, "boss:removed"), [id]);
    assert_eq!(game.run("entities").as_array().unwrap().len(), 1, "only Alex is left");
}

#[test]
fn a_boss_whose_world_is_removed_is_published_as_removed() {
    let folder = with_followers();
    let mut game = Game::sim(&folder);
    let world = game.call(json!(["worlds.create", "run", "Flat"]));
    request(&mut game, "a.yml", json!({ "world": world }));
    let id = boss(&mut game)["boss"].take();
    game.call(json!(["worlds.remove", world]));
    assert_eq!(events(&mut game, "boss:removed"), [json!({ "boss": id })]);
    assert_eq!((living(&mut game).len(), game.faults()), (0, 0));
}

#[test]
fn another_plugins_hooks_fence_a_boss_in() {
    let folder = bosses(&[("a", "frozen: false")]).with_plugin("probe");
    let mut game = with_alex(&folder);
    for (hook, moment) in [("target", "allow-target"), ("damage", "allow-damage")] {
        game.call(json!([format!("subscriptions.{hook}-hook"), "All", 1]));
        game.on("probe", moment, json!([["answer", "Deny"]]));
    }
    spawn(&mut game, "a");
    hit(&mut game, 5.0);
    game.step(60);
    let boss = boss(&mut game);
    assert_eq!(json!([boss["target"], boss["in_combat"], boss["health"]]), json!([null, false, 1000.0]));
}

#[test]
fn the_example_plugin_shows_a_title_to_those_near_a_switch() {
    let folder = two_phases("", "name: The Husk").with_plugin("boss-herald");
    let mut game = with_alex(&folder);
    game.run("player Far spawn 300 64 0");
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    let messages = game.take("message");
    assert_eq!(
        messages.iter().map(|line| json!([line["to"], line["kind"]])).collect::<Vec<_>>(),
        [json!(["Alex", "title"])]
    );
    assert_has(messages[0]["text"].as_str().unwrap(), &["Phase 2", "The Husk"]);
}
