//! What the tests of the five games share. Most of it needs the probe.

use mortar_save::SaveReader;
use mortar_tests::{Folder, Game};
use serde_json::{Value, json};

pub const SAVE: &str = "saves/game.db";
/// How long an item lies on the ground.
pub const FIVE_MINUTES: u64 = 6_000;
/// How long a game for one player waits for them.
pub const TWO_MINUTES: u64 = 2_400;

pub fn id_of(game: &mut Game, name: &str) -> Value {
    game.call(json!(["players.find", name]))
}

/// Everything in a player's 36 slots, sorted, as `2 diamond`.
pub fn inventory(game: &mut Game, name: &str) -> Vec<String> {
    let stacks = game.run(&format!("player {name} status"))["inventory"].take();
    let describe = |stack: &Value| format!("{} {}", stack["count"], stack["item"].as_str().unwrap());
    let mut all: Vec<String> =
        stacks.as_array().unwrap().iter().map(|it| describe(it).replace("minecraft:", "")).collect();
    all.sort();
    all
}

pub fn fill_inventory(game: &mut Game, name: &str) {
    let player = id_of(game, name);
    game.call(json!(["players.set-inventory", player, vec![stack("stone", 64); 36]]));
}

/// Has a stand-in with an empty hand throw an item away.
pub fn throw(game: &mut Game, name: &str, item: &str) {
    game.run(&format!("give {name} {item}\nplayer {name} drop"));
    assert!(!game.run("entities @e[type=item]").as_array().unwrap().is_empty(), "nothing was thrown");
}

/// Puts an item on a stand-in's mouse, and fills their inventory.
pub fn hold_without_room(game: &mut Game, name: &str, item: &str) {
    let player = id_of(game, name);
    game.call(json!(["players.set-inventory", player, [stack(item, 1)]]));
    game.run(&format!("player {name} click 36"));
    fill_inventory(game, name);
}

pub fn empty_inventory(game: &mut Game, name: &str) {
    let player = id_of(game, name);
    game.call(json!(["players.set-inventory", player, []]));
}

/// Puts a sign at a place of the main world, and returns what it says.
pub fn put_sign(game: &mut Game, [x, y, z]: [i32; 3]) -> Value {
    let side = |lines: [&str; 4]| json!({ "lines": lines, "colour": "red", "glowing": true });
    let sign = json!({ "front": side(["Keep", "out", "", ""]), "back": side([""; 4]), "waxed": false });
    game.run(&format!("setblock {x} {y} {z} oak_sign"));
    let world = game.call(json!(["worlds.main-world"]));
    game.call(json!(["blocks.set-sign", world, mortar_tests::block(x, y, z), sign]));
    sign
}

pub fn sign_at(game: &mut Game, world: &str, [x, y, z]: [i32; 3]) -> Value {
    let world = game.call(json!(["worlds.find", world]));
    game.call(json!(["blocks.get-sign", world, mortar_tests::block(x, y, z)]))
}

pub fn plugin_figure(game: &mut Game, plugin: &str, figure: &str) -> u64 {
    game.run(&format!("plugin info {plugin}"))[figure].as_u64().unwrap()
}

/// Changes one block in each of so many chunks of the main world, far from 0 0.
pub fn change_chunks(game: &mut Game, count: i32) {
    for index in 0..count {
        game.run(&format!("setblock {} 70 {} stone", 1_000 + index % 90 * 16, 1_000 + index / 90 * 16));
    }
}

pub fn saved_rows(folder: &Folder, kind: &str) -> Vec<(String, Vec<u8>)> {
    SaveReader::open(&folder.path().join(SAVE)).unwrap().rows(kind).unwrap()
}

/// What can become of a file for a moment. It is absent, truncated, garbled or unreadable.
pub const MISHAPS: [fn(&Folder, &str); 4] = [
    |folder, path| folder.remove(path),
    |folder, path| folder.write(path, ""),
    |folder, path| folder.write(path, b"\0\xff garbled: ["),
    // Larger than a plugin may read, which holds for root too.
    |folder, path| folder.write(path, vec![b'#'; 9 << 20]),
];

fn stack(item: &str, count: u8) -> Value {
    json!({ "item": item, "count": count, "name": null, "lore": [] })
}
