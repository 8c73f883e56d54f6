//! What a chunk holds besides blocks: biomes, light, and the items and text of its blocks.

use std::fs::File;

use mortar_nbt::{CompoundWriter, Value as Nbt};
use mortar_server::{Mode, Options};
use mortar_tests::{Folder, Game, assert_has, block, mortar};
use serde_json::{Value, json};

use crate::MORTAR;

/// A Sponge schematic of a desert, with a row of blocks from x = 0: a full chest, a sign, a full hopper and a torch.
fn shop() -> Vec<u8> {
    let snbt = r#"{Version:2,DataVersion:3700,Width:4s,Height:1s,Length:1s,BlockData:[B;0b,1b,2b,3b],
        Palette:{chest:0,oak_sign:1,hopper:2,torch:3},BiomePalette:{desert:0},BiomeData:[B;0b,0b,0b,0b],
        BlockEntities:[
            {Pos:[I;0,0,0],Items:[{Slot:0b,id:"apple",Count:5b}]},
            {Pos:[I;1,0,0],front_text:{messages:['"R&D"','{"text":"Shop","color":"red"}','""','""']}},
            {Pos:[I;2,0,0],Items:[{Slot:4b,id:"stick",Count:2b}]}]}"#;
    document(&Nbt::parse(snbt).unwrap())
}

fn document(root: &Nbt) -> Vec<u8> {
    root.as_map()
        .unwrap()
        .iter()
        .fold(CompoundWriter::default(), |all, (name, tag)| all.value(name, tag))
        .into_document()
}

fn with_shop() -> Folder {
    Folder::probed().with_file("worlds/shop.schem", shop())
}

fn apples(count: u8) -> Value {
    json!([{ "item": "minecraft:apple", "count": count }])
}

fn chest_in(game: &mut Game, world: &str) -> Value {
    game.run(&format!("block 0 0 0 {world}"))["items"].take()
}

fn set_apples(world: &Value, count: u8) -> Value {
    json!(["blocks.set-chest-items", world, block(0, 0, 0), [{ "item": "apple", "count": count, "name": null, "lore": [] }]])
}

#[test]
fn block_tells_the_biome_the_light_and_what_a_block_holds() {
    let folder = with_shop();
    let mut game = Game::sim(&folder);
    let sign = game.run("block 1 0 0 shop");
    assert_eq!(
        (&sign["biome"], &sign["sky_light"], &sign["block_light"]),
        (&json!("minecraft:desert"), &json!(15), &json!(12))
    );
    assert_eq!((&sign["lines"], sign.get("items")), (&json!(["R&D", "Shop", "", ""]), None));
    assert_eq!(chest_in(&mut game, "shop"), apples(5));
    assert_eq!(game.run("block 2 0 0 shop")["items"], json!([{ "item": "minecraft:stick", "count": 2 }]));
    let dirt = json!({ "block": "minecraft:dirt", "biome": "minecraft:plains", "sky_light": 0, "block_light": 0 });
    assert_eq!(game.run("block 0 62 0"), dirt);
    assert_eq!(game.run("setblock 15 64 0 torch\n block 16 64 0")["block_light"], 13);
}

#[test]
fn a_maps_chest_stays_empty_across_a_restart_until_its_world_is_reset() {
    let folder = with_shop();
    let mut game = Game::with_save(&folder);
    game.run("in shop player Sam spawn 0 1 0\n player Sam use 0 0 0\n player Sam click 0 shift");
    assert_eq!(game.run("player Sam status")["inventory"], apples(5));
    let hash = game.hash();
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!((game.hash(), chest_in(&mut game, "shop")), (hash, json!([])));
    let sign = game.run("block 1 0 0 shop");
    assert_eq!((&sign["lines"][1], &sign["biome"]), (&json!("Shop"), &json!("minecraft:desert")));
    game.run("world reset shop confirm");
    assert_eq!(chest_in(&mut game, "shop"), apples(5));
}

#[test]
fn a_broken_container_spills_once_and_a_new_block_in_its_place_is_blank() {
    let folder = with_shop();
    let mut game = Game::sim(&folder);
    game.run("in shop fill -3 -1 -3 6 -1 3 stone\n in shop player Sam spawn 0 0 3\n gamemode creative Sam");
    game.run("player Sam break 0 0 0\n player Sam break 1 0 0\n player Sam break 2 0 0");
    let drops = game.run("entities @e[type=item]");
    let stack = |drop: &Value| game.call(json!(["entities.dropped-items", drop["id"]]))["count"].clone();
    assert_eq!(drops.as_array().unwrap().iter().map(stack).collect::<Vec<_>>(), [5, 2]);
    game.run("in shop setblock 0 0 0 chest\n in shop setblock 1 0 0 oak_sign");
    assert_eq!(chest_in(&mut game, "shop"), json!([]));
    assert_eq!(game.run("block 1 0 0 shop")["lines"], json!(["", "", "", ""]));
}

#[test]
fn a_copy_has_the_items_of_its_original_and_then_goes_its_own_way() {
    let folder = with_shop();
    let mut game = Game::sim(&folder);
    let shop = game.call(json!(["worlds.find", "shop"]));
    let first = game.call(json!(["worlds.create", "first", { "CopyOf": shop }]));
    game.call(set_apples(&first, 9));
    let second = game.call(json!(["worlds.create", "second", { "CopyOf": first }]));
    assert_eq!(chest_in(&mut game, "second"), apples(9));
    game.call(set_apples(&second, 1));
    assert_eq!(["shop", "first", "second"].map(|world| chest_in(&mut game, world)), [5, 9, 1].map(apples));
}

#[test]
fn a_save_of_1_0_0_shows_its_templates_biomes_and_signs_and_keeps_its_own_chests() {
    let folder = Folder::probed().with_settings("", "main-world: dunes");
    let played = File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/released/1.0.0/played.zip")).unwrap();
    zip::ZipArchive::new(played).unwrap().extract(folder.path()).unwrap();
    let record = Some(folder.path().join("game.rec"));
    let mut game =
        Game::start(&Options { folder: folder.path().to_owned(), mode: Mode::Run, seed: 0, record }).unwrap();
    let look = |game: &mut Game| ["5 64 3", "3 64 3", "20 64 3"].map(|at| game.run(&format!("block {at}")));
    let before = look(&mut game);
    let [sign, untouched, filled] = &before;
    assert_eq!(untouched["items"], json!([{ "item": "minecraft:gold_ingot", "count": 7 }]));
    assert_eq!((&sign["biome"], &sign["lines"][0]), (&json!("minecraft:desert"), &json!("Welcome to")));
    assert_eq!((&filled["biome"], &filled["items"]), (&json!("minecraft:desert"), &apples(5)));

    game.run("setblock 0 200 0 stone\n setblock 0 200 0 air\n setblock 16 200 0 stone\n setblock 16 200 0 air");
    game.stop();
    assert_eq!(look(&mut Game::with_save(&folder)), before, "the chunks are now saved whole");
    assert_has(&mortar(MORTAR, &["replay", &folder.text_of("game.rec")], "").stdout, &["Every hash matches"]);
}
