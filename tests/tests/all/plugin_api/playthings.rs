//! Menus, chests, mounts, drops, and the rest that players handle.

use mortar_tests::{Folder, Game, assert_has, block, point};
use serde_json::{Value, json};

use super::WORLD;

#[test]
fn a_menu_outlives_a_reload_and_tells_its_owner_of_clicks() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let alex = game.run("player Alex spawn")["id"].take();
    game.call(json!(["menus.open", alex, { "key": "shop", "title": "Shop", "items": [null, bread()] }]));
    game.call_as("guard", json!(["menus.close", alex]));
    game.run("plugin reload probe\n player Alex click 1 right");
    let click = json!({ "player": alex, "key": "shop", "slot": 1, "right": true, "shift": false });
    assert_eq!(game.take_heard_of("menu-click"), [click]);
    assert_eq!(game.run("player Alex status")["inventory"], json!([]));

    game.call(json!(["menus.close", alex]));
    game.attempt("player Alex click 1");
    assert_eq!(game.take_heard_of("menu-click").len(), 0);
}

#[test]
fn a_chest_keeps_its_items_across_a_restart() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    let fill = json!(["blocks.set-chest-items", WORLD, block(0, 64, 0), [null, bread()]]);
    game.error_of(fill.clone());
    game.run("setblock 0 64 0 chest");
    game.call(fill);
    game.stop();
    let slots = Game::with_save(&folder).call(json!(["blocks.chest-items", WORLD, block(0, 64, 0)]));
    assert_eq!((slots.as_array().unwrap().len(), &slots[1]), (27, &bread()));
}

#[test]
fn a_rider_goes_where_its_vehicle_goes() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [rider, pig] = ["zombie", "pig"].map(|kind| game.run(&format!("summon {kind}"))["id"].take());
    game.call(json!(["entities.set-vehicle", rider, pig]));
    assert_has(&game.error_of(json!(["entities.set-vehicle", pig, rider])), &["Invalid"]);
    game.call(json!(["columns.set-positions", [pig], { "xs": [9], "ys": [64], "zs": [0] }]));
    assert_eq!(game.run("tick step\n entities @e[type=zombie]")[0]["x"], 9.0);
    assert_eq!(game.call(json!(["entities.vehicle", rider])), pig);
    game.call(json!(["entities.remove", pig]));
    assert_eq!(game.call(json!(["entities.vehicle", rider])), json!(null));
}

#[test]
fn dropped_items_go_to_a_player_who_sees_them() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let [_, sam] = ["Alex", "Sam"].map(|name| game.run(&format!("player {name} spawn"))["id"].take());
    let dropped = game.call(json!(["entities.drop-items", WORLD, point(0.5, 64.0, 0.5), bread()]));
    assert_eq!(game.call(json!(["entities.dropped-items", dropped])), bread());
    assert_eq!(game.call(json!(["entities.dropped-items", sam])), json!(null));
    game.call(json!(["entities.set-viewers", dropped, [sam]]));
    game.step(60);
    assert_eq!(game.run("player Alex status")["inventory"], json!([]));
    assert_eq!(game.call(json!(["players.inventory", sam]))[0], bread());
}

#[test]
fn what_only_a_game_client_shows_is_still_checked() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, pig) = (game.run("player Alex spawn")["id"].take(), game.run("summon pig")["id"].take());
    game.call(json!(["display.show-crack", WORLD, block(0, 63, 0), 9]));
    assert_has(&game.error_of(json!(["display.show-crack", WORLD, block(0, 63, 0), 10])), &["Invalid"]);
    for (import, argument) in [("players.set-may-fly", json!(true)), ("players.send-to-server", json!("lobby"))] {
        game.call(json!([import, alex, argument]));
        assert_has(&game.error_of(json!([import, pig, argument])), &["not a player"]);
    }
}

fn bread() -> Value {
    json!({ "item": "minecraft:bread", "count": 2, "name": null, "lore": [] })
}
