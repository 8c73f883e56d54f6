//! Dungeons, through its real `.wasm`.

mod belongings;
mod bosses;
mod chests;
mod files;
mod footing;
mod generated;
mod isolation;
mod mishaps;
mod natures;
mod npcs;
mod offspring;
mod parties;
mod patrols;
mod random_play;
mod reloads;
mod rooms;
mod runs;
mod samples;
mod spawns;
mod waves;

use mortar_tests::{Folder, Game, assert_has, block};
use serde_json::{Value, json};

const PIT: &str = "plugins/Dungeons/dungeons/pit.yml";
const SHARED: &str = "plugins/Dungeons/shared.yml";
/// A piece of the flat world, in 7 lines. The rooms' middles are [`HALL`] and [`VAULT`], and [`PORCH`] is in neither.
const PIT_GROUND: &str = "\
template: world
origin: [0, 62, 0]
size: [96, 10, 32]
spawnPoint: [2, 64, 10]
rooms:
  hall: {from: [10, 64, 0], to: [29, 70, 19]}
  vault: {from: [70, 64, 0], to: [89, 70, 19]}
";
const PORCH: i32 = 2;
const HALL: i32 = 20;
const VAULT: i32 = 80;
const SLOTS: &str = "isolation: SHARED_WORLD_SLOTS\n";

/// A folder with the dungeon `pit`, whose file goes on with `rest`.
fn pit(rest: &str) -> Folder {
    bundled().with_file(PIT, format!("{PIT_GROUND}{rest}"))
}

fn bundled() -> Folder {
    Folder::bundled().with_plugin("probe").with_settings("", "grants: {dungeons: [run-commands]}")
}

/// A `mobs:` section with the entry `pack`, at one place in the hall. `fields` are the inside of a flow section.
fn pack(fields: &str) -> String {
    format!("mobs:\n  pack: {{room: hall, positions: [24, 64, 10], {fields}}}\n")
}

/// A game where the first of `names` has taken the others into the pit.
fn party(folder: &Folder, names: &[&str]) -> Game {
    let mut game = Game::sim(folder);
    enter(&mut game, "pit", names);
    game
}

fn enter(game: &mut Game, dungeon: &str, names: &[&str]) {
    for name in names {
        game.run(&format!("player {name} spawn\neffect give {name} resistance 100000 4"));
    }
    for guest in &names[1..] {
        game.run(&format!("as {} dungeon invite {guest}\nas {guest} dungeon accept", names[0]));
    }
    game.run(&format!("as {} dungeon enter {dungeon}", names[0]));
}

/// Alex alone, who has just walked into the hall.
fn in_hall(folder: &Folder) -> Game {
    let mut game = party(folder, &["Alex"]);
    go(&mut game, "Alex", HALL);
    game
}

/// Puts players at an x of their own copy of the pit, and lets a tick pass.
fn go(game: &mut Game, names: &str, x: i32) {
    for name in names.split(' ') {
        let slot_x = (body(game, name)["x"].as_f64().unwrap() / 2048.0).round() as i32 * 2048;
        put(game, name, &format!("{} 64 10", slot_x + x));
    }
    game.step(1);
}

/// Moves an entity within its world.
fn put(game: &mut Game, target: &str, place: &str) {
    let world = world_of(game, target);
    game.run(&format!("in {world} tp {target} {place}"));
}

fn reenter(game: &mut Game, name: &str) {
    go(game, name, PORCH);
    go(game, name, HALL);
}

fn body(game: &mut Game, target: &str) -> Value {
    game.run(&format!("entities {target}"))[0].take()
}

fn world_of(game: &mut Game, target: &str) -> String {
    body(game, target)["world"].as_str().unwrap().to_owned()
}

fn place_of(game: &mut Game, target: &str) -> Value {
    let body = body(game, target);
    json!([body["world"], body["x"], body["y"], body["z"]])
}

fn list(game: &mut Game, command: &str) -> Vec<Value> {
    serde_json::from_value(game.run(command)).unwrap()
}

fn all(game: &mut Game, kind: &str) -> Vec<Value> {
    list(game, &format!("entities @e[type={kind}]"))
}

fn count(game: &mut Game, kind: &str) -> usize {
    all(game, kind).len()
}

#[track_caller]
fn one(game: &mut Game, kind: &str) -> String {
    all(game, kind).first().unwrap_or_else(|| panic!("there is no {kind}"))["id"].to_string()
}

#[track_caller]
fn kill_one(game: &mut Game, kind: &str) {
    let id = one(game, kind);
    game.run(&format!("kill {id}"));
}

fn kill_all(game: &mut Game, kind: &str) {
    game.run(&format!("kill @e[type={kind}]"));
}

#[track_caller]
fn slay(game: &mut Game, kind: &str, killer: &str) {
    let id = one(game, kind);
    game.run(&format!("damage {id} 100000 player_attack by {killer}"));
}

fn first_run(game: &mut Game) -> Value {
    game.run("dungeon status")[0].take()
}

fn room(game: &mut Game, id: &str) -> Value {
    list(game, "as Alex dungeon rooms").into_iter().find(|row| row["room"] == id).unwrap()
}

/// The events since the last look whose name starts with `t:`, each as `NAME PLAYER`. Triggers in tests publish them.
fn fired(game: &mut Game) -> Vec<String> {
    let shown = |event: &Value| {
        Some(format!("{} {}", event["name"].as_str()?.strip_prefix("t:")?, event["data"]["player"].as_str()?))
    };
    game.take("event").iter().filter_map(shown).collect()
}

/// The payloads of one event since the last look at any.
fn published(game: &mut Game, name: &str) -> Vec<Value> {
    game.take("event").into_iter().filter(|event| event["name"] == name).map(|mut event| event["data"].take()).collect()
}

fn logged(game: &mut Game, part: &str) -> Vec<String> {
    game.take_logs().into_iter().filter(|line| line.contains(part)).collect()
}

fn fact(game: &mut Game, key: &str) -> Value {
    game.call(json!(["messaging.fact", "dungeons", key]))
}

fn block_at(game: &mut Game, place: &str, world: &str) -> String {
    game.run(&format!("block {place} {world}"))["block"].as_str().unwrap().replace("minecraft:", "")
}

/// A chest's stacks, in order of name, as `COUNT ITEM`.
fn loot_at(game: &mut Game, world: &str, [x, y, z]: [i32; 3]) -> Vec<String> {
    let world = game.call(json!(["worlds.find", world]));
    stacks(&game.call(json!(["blocks.chest-items", world, block(x, y, z)])))
}

fn stacks(slots: &Value) -> Vec<String> {
    let filled =
        slots.as_array().unwrap().iter().filter_map(|slot| Some((slot["item"].as_str()?, slot["count"].as_u64()?)));
    let mut stacks: Vec<_> = filled.collect();
    stacks.sort();
    stacks.iter().map(|(item, count)| format!("{count} {}", item.replace("minecraft:", ""))).collect()
}

/// Whether a player is shown an entity: nobody can click one that they are not.
fn sees(game: &mut Game, name: &str, entity: &str) -> bool {
    game.attempt(&format!("player {name} use {entity}"))["ok"] == true
}
