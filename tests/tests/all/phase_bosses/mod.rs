//! Phase bosses, through the real `.wasm`.
//!
//! `damage ID N magic by Alex` is how these tests hit for an exact figure: it is not scaled, and it knocks nobody back.

mod arenas;
mod bouts;
mod commands;
mod events;
mod fighting;
mod files;
mod followers;
mod hazards;
mod inherited;
mod lifecycle;
mod loot;
mod mishaps;
mod phases;
mod pitfalls;
mod powers;
mod real_servers;
mod regional;
mod rewards;
mod runaways;
mod scripts;
mod warnings;

use mortar_tests::{Folder, Game};
use serde_json::Value;

const BOSSES: &str = "plugins/EliteMobs/custombosses";
const CONFIG: &str = "plugins/EliteMobs/config.yml";
const POWERS: &str = "plugins/EliteMobs/powers";
const GRANTS: &str = "grants:\n  phase-bosses: [run-commands]";
const MINUTE: u64 = 1_200;
/// A zombie with (3 × 60 + 20) × 5 = 1,000 health, which stays where it is. A later key overrides one of these.
const PLAIN: [&str; 4] = ["level: 60", "healthMultiplier: 5", "frozen: true", "dropsVanillaLoot: false"];

/// A folder with these boss files, each on top of [`PLAIN`].
fn bosses(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::empty().with_plugin("phase-bosses").with_settings("", GRANTS).with_file(CONFIG, "");
    files.iter().for_each(|(name, text)| write_boss(&folder, name, text));
    folder
}

fn write_boss(folder: &Folder, name: &str, text: &str) {
    let is_unset = |line: &&str| !text.contains(line.split_inclusive(':').next().unwrap());
    let plain: Vec<&str> = PLAIN.into_iter().filter(is_unset).collect();
    folder.write(&format!("{BOSSES}/{name}.yml"), format!("{text}\n{}\n", plain.join("\n")));
}

/// `a`, a zombie, becomes `b`, a husk, at half its health.
fn two_phases(first: &str, second: &str) -> Folder {
    bosses(&[("a", &format!("{first}\nphases: [b.yml:0.5]")), ("b", &format!("{second}\nentityType: HUSK"))])
}

/// The text of a boss file with one script. `rest` has its other sections, on one line.
fn script(event: &str, actions: &str, rest: &str) -> String {
    format!("eliteScript:\n  A: {{Events: [{event}], Actions: [{actions}], {rest}}}")
}

/// What `em info` names as having no effect in a boss's first phase.
fn unsupported(game: &mut Game, file: &str) -> Vec<String> {
    serde_json::from_value(game.run(&format!("em info {file}"))["phases"][0]["unsupported"].take()).unwrap()
}

/// A game with Alex 5 blocks east of where [`spawn`] puts a boss.
fn with_alex(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    game.run("player Alex spawn 5 64 0");
    game
}

/// At 0.5 64 0.5. Returns its id.
fn spawn(game: &mut Game, file: &str) -> u64 {
    game.run(&format!("em spawn bossAt {file}.yml world 0 64 0"))["id"].as_u64().unwrap()
}

fn living(game: &mut Game) -> Vec<Value> {
    serde_json::from_value(game.run("em status")).unwrap()
}

/// The only boss that is nobody's follower.
#[track_caller]
fn boss(game: &mut Game) -> Value {
    let mut leaders: Vec<Value> = living(game).into_iter().filter(|boss| boss["leader"].is_null()).collect();
    assert_eq!(leaders.len(), 1, "{leaders:#?}\n{:#?}", game.take_logs());
    leaders.remove(0)
}

/// What `entities` says of that boss.
#[track_caller]
fn body(game: &mut Game) -> Value {
    let entity = boss(game)["entity"].take();
    game.run(&format!("entities {entity}"))[0].take()
}

#[track_caller]
fn hit_by(game: &mut Game, player: &str, amount: f64) {
    let entity = boss(game)["entity"].take();
    game.run(&format!("damage {entity} {amount} magic by {player}"));
}

#[track_caller]
fn hit(game: &mut Game, amount: f64) {
    hit_by(game, "Alex", amount);
}

/// Out of every range, for long enough that combat ends.
fn walk_away(game: &mut Game) {
    game.run("tp @a 500 64 0");
    game.step(20);
}

fn of_type(game: &mut Game, kind: &str) -> Vec<Value> {
    let all: Vec<Value> = serde_json::from_value(game.run("entities")).unwrap();
    all.into_iter().filter(|entity| entity["type"] == format!("minecraft:{kind}")).collect()
}

fn count(game: &mut Game, kind: &str) -> usize {
    of_type(game, kind).len()
}

fn player(game: &mut Game, name: &str) -> Value {
    game.run(&format!("player {name} status"))
}

/// Has a player stand on the loot, and returns all that they then hold, as `2 diamond`.
fn pick_up(game: &mut Game, name: &str) -> Vec<String> {
    game.run(&format!("tp {name} 0 64 0"));
    game.step(15);
    let describe =
        |stack: &Value| format!("{} {}", stack["count"], &stack["item"].as_str().unwrap()["minecraft:".len()..]);
    player(game, name)["inventory"].as_array().unwrap().iter().map(describe).collect()
}

/// The payloads of one named event. It takes all events.
fn events(game: &mut Game, name: &str) -> Vec<Value> {
    game.take("event").into_iter().filter(|event| event["name"] == name).map(|event| event["data"].clone()).collect()
}

fn heard(game: &mut Game) -> String {
    game.take_messages().join("\n")
}

fn block(game: &mut Game, place: &str) -> String {
    game.run(&format!("block {place}"))["block"].as_str().unwrap().replace("minecraft:", "")
}

/// What the probe gives for one call about the boss's body.
fn ask(game: &mut Game, function: &str) -> Value {
    let entity = boss(game)["entity"].take();
    game.call(serde_json::json!([function, entity]))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
fn assert_close(actual: &Value, expected: f64) {
    assert!((number(actual) - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[track_caller]
fn assert_at(entity: &Value, [x, y, z]: [f64; 3]) {
    [("x", x), ("y", y), ("z", z)].iter().for_each(|(axis, expected)| assert_close(&entity[axis], *expected));
}
