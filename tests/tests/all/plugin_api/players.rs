use mortar_tests::{Folder, Game, assert_has, point};
use serde_json::json;

use super::WORLD;

#[test]
fn players_are_found_described_and_changed() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [sam, alex] = ["Sam", "Alex"].map(|name| game.run(&format!("player {name} spawn"))["id"].take());
    assert_eq!(
        (game.call(json!(["players.online"])), game.call(json!(["players.find", "sAM"]))),
        (json!([alex, sam]), sam.clone())
    );
    game.call(json!(["players.set-game-mode", sam, "Creative"]));
    assert_eq!(
        game.call(json!(["players.info", sam])),
        json!({ "name": "Sam", "game_mode": "Creative", "stand_in": true, "uuid": null, "held_slot": 0,
            "sneaking": false, "blocking": false })
    );
    game.run("op Alex");
    assert_eq!([alex, sam].map(|id| game.call(json!(["players.has-permission", id, "any.thing"]))), [true, false]);
    let pig = game.run("summon pig")["id"].take();
    assert_has(&game.error_of(json!(["players.info", pig])), &["not a player"]);
}

#[test]
fn items_fill_an_inventory_and_the_rest_is_counted() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn")["id"].take();
    let stone = |count| json!({ "item": "minecraft:stone", "count": count, "name": null, "lore": [] });
    game.call(json!(["players.set-inventory", alex, vec![stone(63); 36]]));
    assert_eq!(game.call(json!(["players.give", alex, stone(40)])), 4);
    game.call(json!(["players.set-inventory", alex, [null, stone(1)]]));
    let slots = game.call(json!(["players.inventory", alex]));
    assert_eq!((slots.as_array().unwrap().len(), &slots[1], &slots[2]), (36, &stone(1), &json!(null)));
    assert_has(&game.error_of(json!(["players.give", alex, stone(65)])), &["Invalid"]);
}

#[test]
fn text_reaches_players_without_its_colour_codes() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn")["id"].take();
    game.take("message");
    game.call(json!(["display.tell", alex, "&aYou && me"]));
    game.call(json!(["display.broadcast", "&#ff0000All"]));
    game.call(json!(["display.action-bar", alex, "Low"]));
    game.call(json!(["display.show-title", alex, { "text": "Big", "subtitle": "small", "stay_ticks": 20 }]));
    let said: Vec<_> =
        game.take("message").iter().map(|line| json!([line["to"], line["kind"], line["text"]])).collect();
    let expected = json!([
        ["Alex", "chat", "You & me"],
        ["@a", "chat", "All"],
        ["Alex", "action-bar", "Low"],
        ["Alex", "title", "Big: small"],
    ]);
    assert_eq!(json!(said), expected);
}

#[test]
fn bars_and_sidebars_are_durable_until_taken_away() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn")["id"].take();
    let bar = json!({ "title": "&cBoss", "progress": 0.5, "colour": "Red", "viewers": [alex] });
    game.call(json!(["display.set-boss-bar", "boss", bar]));
    game.call(json!(["display.set-sidebar", alex, { "title": "Score", "lines": ["3"] }]));
    let status = game.run("plugin reload probe\n player Alex status");
    assert_eq!(
        (&status["boss_bars"], &status["sidebar"]),
        (&json!([{ "title": "Boss", "progress": 0.5 }]), &json!(["Score", "3"]))
    );
    game.call(json!(["display.set-boss-bar", "boss", null]));
    assert_eq!(game.run("player Alex status")["boss_bars"], json!([]));
    assert_has(&game.error_of(json!(["display.set-sidebar", alex, { "title": "", "lines": vec![""; 16] }])), &["15"]);
    assert_eq!(game.run("player Alex leave\n player Alex spawn\n player Alex status")["sidebar"], json!([]));
}

#[test]
fn sounds_and_particles_go_by_name() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, here) = (game.run("player Alex spawn")["id"].take(), point(0.0, 64.0, 0.0));
    let spread = point(1.0, 1.0, 1.0);
    let puff = |kind, count| json!({ "kind": kind, "position": here, "spread": spread, "speed": 0, "count": count });
    game.call(json!(["display.play-sound", WORLD, here, "entity.arrow.shoot", 1, 1]));
    game.call(json!(["display.play-sound-to", alex, "entity.arrow.shoot", 1, 1]));
    game.call(json!(["display.show-particles", WORLD, puff("flame", 1_000)]));
    assert_has(
        &game.error_of(json!(["display.play-sound-to", alex, "entity.arow.shoot", 1, 1])),
        &["entity.arrow.shoot?"],
    );
    assert_has(&game.error_of(json!(["display.show-particles", WORLD, puff("flam", 1)])), &["flame?"]);
    assert_has(&game.error_of(json!(["display.show-particles", WORLD, puff("flame", 1_001)])), &["Invalid"]);
}
