//! The siege, through its real `.wasm`. Feet are at y = 64.

mod breaking;
mod climbing;
mod commands;
mod config;
mod fronts;
mod houses;
mod lifecycle;
mod losses;
mod moats;
mod nights;
mod outlasting;
mod pitfalls;
mod playing;
mod real_land;
mod screen;
mod shapes;
mod variants;
mod wandering;

use mortar_tests::{Folder, Game};
use serde_json::Value;

const CONFIG: &str = "plugins/Siege/lethalbreed.json";
/// The default `fuel-per-tick`.
const TICK_FUEL: u64 = 100_000_000;

/// A folder with the siege alone, where only fuel ends a call.
fn folder() -> Folder {
    let folder = Folder::bundled().with_settings("", "regeneration-ticks: 0\ngrants: {siege: [write-files]}");
    for entry in std::fs::read_dir(folder.path().join("plugins")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !["siege.wasm", "Siege"].contains(&name.as_str()) {
            folder.remove(&format!("plugins/{name}"));
        }
    }
    folder
}

/// A game in which these lines have been typed.
fn scene(folder: &Folder, lines: &str) -> Game {
    let mut game = Game::sim(folder);
    game.run(lines);
    game
}

/// Lines that build a closed hut, with walls 3 blocks from 0 64 0 and a roof and a floor of bedrock.
fn hut(walls: &str) -> String {
    format!("fill -3 63 -3 3 67 3 bedrock\n fill -3 64 -3 3 66 3 {walls}\n fill -2 64 -2 2 66 2 air\n")
}

fn villager(at: &str) -> String {
    format!("summon villager {at} {{NoAI:1}}\n")
}

fn status(game: &mut Game, field: &str) -> Value {
    game.run("siege status")[field].take()
}

fn count(game: &mut Game, field: &str) -> u64 {
    status(game, field).as_u64().unwrap()
}

fn breaches(game: &mut Game) -> Vec<Value> {
    serde_json::from_value(status(game, "breaches")).unwrap()
}

fn entities(game: &mut Game, kind: &str) -> Vec<Value> {
    serde_json::from_value(game.run(&format!("entities @e[type={kind}]"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// One figure, such as `y`, of each zombie.
fn zombies(game: &mut Game, figure: &str) -> Vec<f64> {
    entities(game, "zombie").iter().map(|zombie| number(&zombie[figure])).collect()
}

fn health(game: &mut Game, target: &str) -> f64 {
    number(&game.run(&format!("entities {target}"))[0]["health"])
}

fn villager_is_hurt(game: &mut Game) -> bool {
    entities(game, "villager").first().is_none_or(|villager| villager["health"] != villager["max_health"])
}

fn block(game: &mut Game, at: &str) -> String {
    let name = game.run(&format!("block {at}"))["block"].take();
    name.as_str().unwrap().trim_start_matches("minecraft:").split('[').next().unwrap().to_owned()
}

/// The fuel that the plugin has used in all, and the most in one tick or command.
fn fuel(game: &Game) -> (u64, u64) {
    let runtime = game.server.runtime();
    let (owner, _) = runtime.plugins().find(|(_, plugin)| plugin.name() == "siege").unwrap();
    (runtime.costs(owner).fuel, runtime.costs(owner).peak_fuel)
}
