//! The flow hook, and the imports that start updates, replace blocks and pick them by chance.

use mortar_tests::{Folder, Game, assert_has, block};
use serde_json::{Value, json};

use super::name_at;

fn probed() -> (Game, Folder) {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.take_heard();
    (game, folder)
}

fn state(game: &mut Game, name: &str) -> Value {
    game.call(json!(["blocks.state-of", name]))
}

fn moments(game: &mut Game) -> Vec<String> {
    game.take_heard().iter().map(|heard| heard[1].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_flow_is_put_to_the_flow_hook_or_else_to_the_place_hook_and_is_no_event() {
    let (mut game, _folder) = probed();
    game.run("fill 0 63 0 1 63 0 air\n setblock 0 63 0 water\n tick step 10");
    let flowing = state(&mut game, "water[level=1]");
    let change = json!({ "in_world": 1, "position": block(1, 63, 0), "block": flowing, "actor": null });
    assert_eq!(game.take_heard(), [json!(["probe", "allow-place", change])]);

    game.call(json!(["subscriptions.subscribe", "flow-hook", "All", 0]));
    game.on("probe", "allow-flow", json!([["answer", "Deny"]]));
    game.run("fill 0 63 5 1 63 5 air\n setblock 0 63 5 water\n tick step 100");
    let flow = json!({ "in_world": 1, "origin": block(0, 63, 5), "position": block(1, 63, 5), "block": flowing });
    assert_eq!(game.take_heard(), [json!(["probe", "allow-flow", flow])]);
    assert_eq!(name_at(&mut game, "1 63 5"), "air");

    game.run("setblock 0 63 0 stone\n tick step 10");
    assert_eq!((name_at(&mut game, "1 63 0"), moments(&mut game)), ("air".to_owned(), vec![]));
}

#[test]
fn a_plugins_writes_start_nothing_until_it_asks_and_a_fault_takes_that_back() {
    let (mut game, _folder) = probed();
    let [water, fence] = ["water", "oak_fence"].map(|name| state(&mut game, name));
    game.call(json!(["blocks.set-block", 1, block(0, 64, 0), water]));
    game.call(json!(["blocks.fill", 1, block(0, 70, 0), block(1, 70, 0), fence]));
    let update = json!(["blocks.update-blocks", 1, block(0, 64, 0), block(0, 70, 0)]);
    let before = game.hash();
    game.refused(&format!("probe call {}", json!([update, ["panic"]])));
    assert_eq!(game.hash(), before);
    game.step(20);
    assert_eq!(name_at(&mut game, "1 64 0"), "air");

    game.call(update);
    assert_has(game.run("block 1 70 0")["block"].as_str().unwrap(), &["west=true"]);
    game.step(5);
    assert_eq!(name_at(&mut game, "1 64 0"), "water");
    let too_many = json!(["blocks.update-blocks", 1, block(0, 64, 0), block(31, 95, 32)]);
    assert_has(&game.error_of(too_many), &["at most 32768 blocks", "33792"]);
}

#[test]
fn a_block_is_replaced_only_if_it_is_still_there_and_the_hook_allows_it() {
    let (mut game, _folder) = probed();
    let [grass, stone, farmland] = ["grass_block", "stone", "farmland"].map(|name| state(&mut game, name));
    for (x, replaced, verdict, result) in
        [(0, &grass, "Allow", "farmland"), (1, &stone, "Allow", "grass_block"), (2, &grass, "Deny", "grass_block")]
    {
        game.on("probe", "allow-place", json!([["answer", verdict]]));
        let change = json!({ "in_world": 1, "position": block(x, 63, 0), "block": farmland, "actor": null });
        game.call(json!(["blocks.request-replace", change, replaced]));
        assert_eq!(game.take_heard_of("place"), [json!([change, result == "farmland"])]);
        assert_eq!(name_at(&mut game, &format!("{x} 63 0")), result);
    }
}

#[test]
fn random_ticks_pick_the_kinds_asked_for_and_only_near_a_player() {
    let (mut game, _folder) = probed();
    let [snowy, grass] = ["grass_block[snowy=true]", "grass_block"].map(|name| state(&mut game, name));
    let ask = json!(["blocks.random-ticks", 1, [snowy]]);
    assert_eq!(game.call(ask.clone()), json!([]));
    game.run("player Alex spawn");
    let picked = game.call(ask.clone());
    assert_eq!(game.call(ask), picked);
    let picked = picked.as_array().unwrap();
    assert!(!picked.is_empty() && picked.iter().all(|it| it[0]["y"] == 63 && it[1] == grass), "{picked:?}");
    assert_has(&game.error_of(json!(["blocks.random-ticks", 9, []])), &["no world 9"]);
}

#[test]
fn sand_that_a_plugin_places_stays_until_it_asks_for_an_update() {
    let (mut game, _folder) = probed();
    let sand = state(&mut game, "sand");
    for y in [70, 71] {
        game.call(json!(["blocks.request-place", { "in_world": 1, "position": block(0, y, 0), "block": sand }]));
    }
    game.step(40);
    assert_eq!(name_at(&mut game, "0 70 0"), "sand");
    game.call(json!(["blocks.update-blocks", 1, block(0, 70, 0), block(0, 71, 0)]));
    game.step(40);
    assert_eq!(["0 70 0", "0 65 0"].map(|at| name_at(&mut game, at)), ["air", "sand"]);
}
