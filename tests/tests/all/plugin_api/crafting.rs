//! Recipes, furnaces and double chests, as plugins and stand-ins meet them.

use mortar_tests::{Folder, Game, assert_has, block};
use serde_json::{Value, json};

use super::{ALEX, WORLD, answer, carried, listening, stack};

fn recipe(method: Value, makes: &str, count: u8) -> Value {
    json!({ "method": method, "makes": stack(makes, count) })
}

fn shaped(width: u8, cells: Value) -> Value {
    json!({ "Shaped": { "width": width, "cells": cells } })
}

/// A step that sets Minecraft's recipes for planks, slabs and charcoal.
fn set_recipes() -> Value {
    let recipes = [
        recipe(json!({ "Shapeless": [["#oak_logs"]] }), "oak_planks", 4),
        recipe(shaped(3, json!([["oak_planks"], ["oak_planks"], ["oak_planks"]])), "oak_slab", 6),
        recipe(json!({ "Smelting": ["#minecraft:logs_that_burn"] }), "charcoal", 1),
    ];
    json!(["crafting.set-recipes", recipes])
}

fn workshop(topics: &[&str]) -> (Game, Folder) {
    let (mut game, folder) = listening(topics);
    game.call(set_recipes());
    game.run("gamerule crafting true\n give Alex oak_log 5");
    (game, folder)
}

/// Lists Alex's window as its kind, and then each `slot:count item`.
fn window(game: &mut Game) -> String {
    let window = game.run("player Alex status")["window"].take();
    let name = |it: &Value| it.as_str().unwrap().replace("minecraft:", "");
    let slots = window["slots"].as_array().unwrap().iter();
    slots
        .fold(name(&window["kind"]), |text, it| format!("{text}, {}:{} {}", it["slot"], it["count"], name(&it["item"])))
}

#[test]
fn a_wrong_recipe_is_named_and_changes_nothing() {
    let (mut game, _folder) = workshop(&[]);
    let (hash, good) = (game.hash(), recipe(json!({ "Smelting": ["sand"] }), "glass", 1));
    for (method, count, cause) in [
        (json!({ "Smelting": ["sandd"] }), 1, "sandd"),
        (json!({ "Smelting": ["#plank"] }), 1, "no item tag is #plank"),
        (json!({ "Smelting": [] }), 1, "lists no item"),
        (json!({ "Smelting": ["air"] }), 1, "air is no ingredient"),
        (json!({ "Smelting": ["sand"] }), 65, "from 1 to 64, not 65"),
        (json!({ "Shapeless": vec![["sand"]; 10] }), 1, "1 to 9 ingredients, not 10"),
        (shaped(0, json!([["sand"]])), 1, "1 to 3 wide, not 0"),
        (shaped(2, json!([["sand"], [], []])), 1, "3 cells do not make"),
        (shaped(1, json!([[]])), 1, "every cell"),
    ] {
        let error = game.error_of(json!(["crafting.set-recipes", [good, recipe(method, "stone", count)]]));
        assert_has(&error, &["recipe 2, for minecraft:stone", cause]);
    }
    assert_has(&game.error_of(json!(["crafting.set-fuels", ["cole"]])), &["cole"]);
    assert_eq!(game.hash(), hash);
}

#[test]
fn recipes_outlast_a_fault_and_a_reload_but_not_their_plugin() {
    let (mut game, _folder) = workshop(&[]);
    let smelted = |game: &mut Game| game.call(json!(["crafting.smelted", "birch_log"]));
    game.refused(&format!("probe call {}", json!([["crafting.set-recipes", []], ["panic"]])));
    game.run("plugin reload probe");
    assert_eq!(smelted(&mut game), stack("charcoal", 1));
    game.run("plugin disable probe");
    assert_has(&game.refused("player Alex craft oak_planks"), &["no recipe crafts oak_planks"]);
    game.run("plugin enable probe");
    assert_eq!(smelted(&mut game), Value::Null);
}

#[test]
fn a_grid_is_saved_and_a_restart_gives_the_same_hash() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.on("probe", "start", json!([set_recipes()]));
    game.call(set_recipes());
    game.run("gamerule crafting true\n setblock 2 64 0 crafting_table\n player Alex spawn\n give Alex oak_planks 7");
    game.run("player Alex use 2 64 0\n player Alex click 37\n player Alex drag left 7 8 9");
    let hash = game.hash();
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(game.hash(), hash);
    assert_eq!(window(&mut game), "crafting_table, 0:6 oak_slab, 7:2 oak_planks, 8:2 oak_planks, 9:2 oak_planks");
    game.run("player Alex click 0 3\n player Alex close");
    assert_eq!(carried(&mut game, "Alex"), ["4 oak_planks", "6 oak_slab"]);
    game.stop();
}

#[test]
fn a_stand_in_crafts_whole_batches_and_needs_a_table_that_it_may_use() {
    let (mut game, _folder) = workshop(&["open-hook"]);
    assert_eq!(game.run("player Alex craft oak_planks 5")["count"], 8);
    assert_has(&game.refused("player Alex craft oak_planks 13"), &["enough for only 12"]);
    game.run("setblock 9 64 0 crafting_table");
    assert_has(&game.refused("player Alex craft oak_slab"), &["needs a crafting table within reach"]);
    game.run("setblock 3 64 0 crafting_table");
    answer(&mut game, "allow-open", json!("Deny"));
    assert_has(&game.refused("player Alex craft oak_slab"), &["protected"]);
    answer(&mut game, "allow-open", json!("Allow"));
    game.run("player Alex craft oak_slab\n gamerule crafting false");
    assert_has(&game.refused("player Alex craft oak_slab"), &["`crafting` is off"]);
    assert_eq!(carried(&mut game, "Alex"), ["3 oak_log", "5 oak_planks", "6 oak_slab"]);
}

#[test]
fn a_plugin_hears_of_a_furnace_guards_it_and_fills_it() {
    let (mut game, _folder) = workshop(&["windows", "slot-hook"]);
    let furnace = block(2, 64, 0);
    game.call(json!(["crafting.set-fuels", ["coal"]]));
    game.run("setblock 2 64 0 furnace\n give Alex coal 2\n player Alex use 2 64 0");
    assert_eq!(game.take_heard_of("window"), [json!([ALEX, { "Container": [WORLD, furnace] }, true])]);
    answer(&mut game, "allow-slot-click", json!("Deny"));
    game.run("player Alex recipe charcoal\n player Alex click 31 shift");
    assert_eq!(window(&mut game), "furnace, 30:5 oak_log, 31:2 coal");

    answer(&mut game, "allow-slot-click", json!("Allow"));
    game.run("player Alex recipe charcoal all\n player Alex click 31 shift");
    let items = game.call(json!(["blocks.container-items", WORLD, furnace]));
    assert_eq!(items, json!([stack("oak_log", 5), stack("coal", 2), null]));
    game.call(json!(["blocks.set-container-items", WORLD, furnace, [null, null, stack("charcoal", 5)]]));
    assert_eq!(game.run("block 2 64 0")["items"], json!([{ "item": "minecraft:charcoal", "count": 5 }]));

    let too_many = json!(["blocks.set-container-items", WORLD, furnace, [null, null, null, null]]);
    assert_has(&game.error_of(too_many), &["a furnace has at most 3 slots"]);
    assert_has(&game.error_of(json!(["blocks.set-container-items", WORLD, block(0, 63, 0), []])), &["holds no items"]);
    assert_eq!(game.call(json!(["blocks.container-items", WORLD, block(0, 63, 0)])), json!([]));
    assert_has(&game.error_of(json!(["display.show-furnace", ALEX, 2.0, 0.0])), &["from 0 to 1"]);
}

#[test]
fn both_halves_of_a_chest_are_asked_about_and_keep_their_own_slots() {
    let (mut game, _folder) = listening(&["open-hook"]);
    game.run("setblock 0 64 2 chest[type=left]\n setblock 1 64 2 chest[type=right]");
    game.call(json!(["blocks.set-chest-items", WORLD, block(0, 64, 2), [stack("diamond", 3)]]));
    game.run("player Alex use 0 64 2");
    assert_eq!(game.take_heard_of("allow-open"), [json!([ALEX, block(0, 64, 2)]), json!([ALEX, block(1, 64, 2)])]);
    assert_eq!(window(&mut game), "double_chest, 27:3 diamond");
    assert_eq!(game.call(json!(["blocks.chest-items", WORLD, block(1, 64, 2)])), json!(vec![Value::Null; 27]));
    game.run("setblock 1 64 2 stone\n tick step 1");
    assert_has(&game.text("block 0 64 2"), &["type=single"]);
    assert_eq!(window(&mut game), "inventory");
}

#[test]
fn a_protected_chest_is_neither_joined_nor_opened_through_its_other_half() {
    let (mut game, _folder) = listening(&[]);
    game.run("gamerule spawn_protection 2\n setblock 2 64 0 chest\n give Alex chest\n player Alex use 3 63 0");
    for x in [2, 3] {
        assert_has(&game.text(&format!("block {x} 64 0")), &["chest", "type=single"]);
    }
    game.run("setblock 2 64 0 chest[type=left]\n setblock 3 64 0 chest[type=right]\n player Alex use 3 64 0");
    assert_eq!(window(&mut game), "inventory");
    game.run("gamerule spawn_protection 0\n player Alex use 3 64 0");
    assert_eq!(window(&mut game), "double_chest");
}
