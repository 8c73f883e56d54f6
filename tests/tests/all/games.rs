//! What the tests of the five games share. Most of it needs the probe.

use mortar_save::SaveReader;
use mortar_tests::{Folder, Game};
use serde_json::{Value, json};

pub const SAVE: &str = "saves/game.db";
/// How long an item lies on the ground.
pub const FIVE_MINUTES: u64 = 6_000;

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

/// Has a stand-in throw one more item than they have. They cannot press Q, but opening a chest throws what does not fit.
pub fn throw(game: &mut Game, name: &str, item: &str) {
    let (player, body) = (id_of(game, name), game.run(&format!("entities {name}"))[0].take());
    let [x, y, z] = ["x", "y", "z"].map(|axis| body[axis].as_f64().unwrap().floor());
    let (place, world) = (format!("{x} {} {z}", y + 3.0), body["world"].as_str().unwrap());
    let before = game.call(json!(["players.inventory", player]));
    hold_without_room(game, name, item);
    game.run(&format!("in {world} setblock {place} chest\nplayer {name} use {place}\nin {world} setblock {place} air"));
    game.call(json!(["players.set-inventory", player, before]));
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
