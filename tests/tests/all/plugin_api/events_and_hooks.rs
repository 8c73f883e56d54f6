use mortar_tests::{Folder, Game, assert_has, block, point};
use serde_json::{Value, json};

use super::WORLD;

#[test]
fn an_entitys_life_is_told_but_not_to_the_plugin_that_spawns_or_removes_it() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    game.take_logs();
    let here = point(0.0, 64.0, 0.0);
    let [first, second] = [(); 2].map(|()| game.call(json!(["entities.spawn", WORLD, "zombie", here])));
    game.call(json!(["entities.remove", first]));
    game.call(json!(["entities.set-health", second, 0]));
    let death = json!({
        "entity": second, "kind": "minecraft:zombie", "in_world": WORLD, "position": here, "cause": "generic",
        "killer": null,
    });
    let expected = json!([
        ["guard", "spawn", [first, null]],
        ["guard", "spawn", [second, null]],
        ["guard", "removal", first],
        ["guard", "death", death],
        ["probe", "death", death],
    ]);
    assert_eq!(json!(game.take_heard()), expected);
}

#[test]
fn players_coming_and_going_are_told() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, arena) =
        (game.run("player Alex spawn")["id"].take(), game.call(json!(["worlds.create", "arena", "Flat"])));
    game.call(json!(["entities.teleport", alex, arena, point(0.0, 64.0, 0.0)]));
    game.run("kill Alex\n tick step 40\n player Alex leave");
    let told = ["Joined", "ChangedWorld { from: 1, to: 2 }", "Respawned", "Left { name: \"Alex\" }"];
    assert_eq!(game.take_heard_of("player"), told.map(|event| json!([alex, event])));
}

#[test]
fn hooks_are_asked_by_priority_then_name_until_one_denies() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let pig = game.run("summon pig")["id"].take();
    let hit = |game: &mut Game| {
        game.take_logs();
        game.call(json!(["combat.request-damage", { "target": pig, "amount": 1, "cause": "magic" }]));
        let heard = game.take_heard();
        let asked = heard.iter().filter(|heard| heard[1] == "allow-damage");
        json!([
            asked.map(|heard| json!([heard[0], heard[2]["amount"]])).collect::<Vec<_>>(),
            heard.last().unwrap()[2][1]
        ])
    };
    assert_eq!(hit(&mut game), json!([[["guard", 1.0], ["probe", 1.0]], 1.0]));
    game.call(json!(["subscriptions.damage-hook", "All", 5]));
    game.on("probe", "allow-damage", json!([["answer", { "Change": 3 }]]));
    assert_eq!(hit(&mut game), json!([[["probe", 1.0], ["guard", 3.0]], 3.0]));
    game.on("probe", "allow-damage", json!([["answer", "Deny"]]));
    assert_eq!(hit(&mut game), json!([[["probe", 1.0]], null]));
    game.run(&format!("kill {pig}"));
    assert_eq!(game.take_heard_of("allow-damage").len(), 0);
}

#[test]
fn breaking_and_placing_are_requests_that_hooks_decide_after_the_call() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let at = block(0, 64, 0);
    let change = json!({ "in_world": WORLD, "position": at, "block": 1, "actor": null });
    let requests = [
        ("place", json!(["blocks.request-place", change]), 0),
        ("break", json!(["blocks.request-break", WORLD, at]), 1),
    ];
    for (moment, request, before) in requests {
        for (verdict, done) in [("Deny", false), ("Allow", true)] {
            game.on("guard", &format!("allow-{moment}"), json!([["answer", verdict]]));
            let results = game.run(&format!("probe call {}", json!([request, ["blocks.get-block", WORLD, at]])));
            assert_eq!(results[1]["Ok"], before, "nothing changes during the call");
            assert_eq!(game.take_heard_of(moment), [json!([change, done]), json!([change, done])]);
            assert_eq!(game.call(json!(["blocks.get-block", WORLD, at])) != before, done);
        }
    }
    game.call(json!(["blocks.request-break", WORLD, block(0, -64, 0)]));
    assert_eq!(game.take_heard_of("break")[0][1], false, "bedrock");
}

#[test]
fn a_denied_click_places_nothing() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn")["id"].take();
    game.on("probe", "allow-interaction", json!([["answer", "Deny"]]));
    assert_eq!(game.run("player Alex equip stone\n player Alex use 2 63 0\n block 2 64 0")["block"], "minecraft:air");
    let held = json!({ "item": "minecraft:stone", "count": 1, "name": null, "lore": [] });
    let click = json!({ "player": alex, "in_world": WORLD, "target": { "Block": block(2, 63, 0) }, "held": held });
    assert_eq!(game.take_heard_of("allow-interaction"), [click]);
    game.on("probe", "allow-interaction", json!([]));
    assert_eq!(game.run("player Alex use 2 63 0\n block 2 64 0")["block"], "minecraft:stone");
}

#[test]
fn a_scope_keeps_a_plugin_from_being_woken() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.call(json!(["worlds.create", "arena", "Flat"]));
    let subscribe = |game: &mut Game, scope: &str| {
        let topics = "spawns damages deaths removals projectile-hits block-changes \
            break-hook place-hook interact-hook damage-hook";
        topics.split(' ').for_each(|topic| drop(game.call(json!([format!("subscriptions.{topic}"), scope, 0]))));
    };
    let play = |game: &mut Game, world: &str, x: u8| -> Vec<Value> {
        game.take_logs();
        game.run(&format!(
            "in {world} player Alex spawn\n player Alex equip stone
             player Alex use {x} 63 0\n player Alex break {x} 64 0
             in {world} summon pig\n damage @e[type=pig] 99\n player Alex leave"
        ));
        game.take_heard().iter().map(|heard| heard[1].clone()).collect()
    };
    game.call(json!(["subscriptions.players", false]));
    subscribe(&mut game, "Owned");
    assert_eq!(json!(play(&mut game, "world", 2)), json!([]));
    let all = [
        "allow-interaction",
        "allow-place",
        "place",
        "allow-break",
        "break",
        "spawn",
        "allow-damage",
        "damage",
        "death",
    ];
    assert_eq!(play(&mut game, "arena", 2), all);

    subscribe(&mut game, "Nothing");
    game.call(json!(["subscriptions.ticks", false]));
    let calls = game.run("plugin info probe")["calls"].take();
    play(&mut game, "arena", 3);
    // Only the login hook is asked, since it has no scope.
    assert_eq!(game.run("tick step 5\n plugin info probe")["calls"], calls.as_u64().unwrap() + 1);
}

#[test]
fn plugins_tick_in_the_order_of_their_names_after_their_timers() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    ["probe", "guard"].iter().for_each(|plugin| game.on(plugin, "tick", json!([["log.write", "Info", plugin]])));
    game.call(json!(["timers.set", "soon", 0]));
    game.take_logs();
    game.step(1);
    assert_eq!(game.take_logs(), ["guard", r#"heard ["timer",["soon",1]]"#, "probe"]);
}

#[test]
fn named_events_reach_their_subscribers_and_the_console() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    game.call(json!(["subscriptions.named-event", "test:ping", false]));
    game.take_logs();
    game.call(json!(["messaging.publish", "test:ping", 7]));
    assert_eq!(game.take_heard(), [json!(["guard", "ping", 7])]);
    assert_eq!(game.take("event"), [json!({ "type": "event", "tick": 0, "name": "test:ping", "data": 7 })]);
    assert_has(&game.error_of(json!(["messaging.publish-text", "test:ping", "{"])), &["Invalid", "not JSON"]);
}

#[test]
fn facts_are_read_from_running_plugins() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let ask = r#"probe call [["messaging.is-running", "guard"], ["messaging.fact", "guard", "claims"]]"#;
    game.call_as("guard", json!(["messaging.set-fact", "claims", { "count": 2 }]));
    assert_eq!(game.run(ask), json!([true, { "count": 2 }]));
    assert_eq!(game.run(&format!("plugin disable guard\n {ask}")), json!([false, null]));
    assert_eq!(game.run(&format!("plugin enable guard\n {ask}")), json!([true, { "count": 2 }]));
    game.call_as("guard", json!(["messaging.remove-fact", "claims"]));
    assert_eq!(game.run(ask), json!([true, null]));
}

#[test]
fn a_damage_hook_can_tell_a_players_own_blow_from_a_hit_in_their_name() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, pig) =
        (game.run("player Alex spawn\n entities Alex")[0]["id"].take(), game.run("summon pig")["id"].take());
    game.on("probe", "allow-damage", json!([["combat.allow-only-own-hits"]]));
    let hit =
        json!(["combat.request-damage", { "target": pig, "amount": 1, "cause": "player_attack", "attacker": alex }]);
    let lines = [
        format!("player Alex attack {pig}"),
        format!("damage {pig} 1 player_attack by Alex"),
        format!("probe call [{hit}]"),
    ];
    let mut is_own = |line: String| {
        game.run(&line);
        game.take_heard_of("damage")[0][1].is_number()
    };
    assert_eq!(lines.map(&mut is_own), [true, false, false]);
}
