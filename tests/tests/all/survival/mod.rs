//! Survival. Most tests turn it on in the flat main world, whose grass is at y = 63.

mod beds;
mod crafting;
mod drops;
mod growing;
mod hunger;
mod mobs;
mod worlds;

use mortar_tests::{Folder, Game};
use serde_json::Value;

use crate::games::inventory;

const CONFIG: &str = "plugins/Survival/config.yml";
const RECIPES: &str = "plugins/Survival/recipes.yml";
const NO_MOBS: &str = "monsters-per-player: 0\nanimals-per-player: 0";

/// A folder with this plugin alone, on in the main world.
fn folder_with(config: &str) -> Folder {
    Folder::empty()
        .with_file("plugins/survival.wasm", Folder::new_server().read("plugins/survival.wasm"))
        .with_file(CONFIG, format!("worlds: [world]\n{config}"))
        .with_settings("", "")
}

fn folder() -> Folder {
    folder_with(NO_MOBS)
}

fn with_alex(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    game.run("player Alex spawn 0 64 0");
    game
}

fn status(game: &mut Game) -> Value {
    game.run("player Alex status")
}

/// How many of an item Alex carries.
fn count(game: &mut Game, item: &str) -> u32 {
    let count_in = |stack: &String| stack.strip_suffix(item)?.strip_suffix(' ')?.parse::<u32>().ok();
    inventory(game, "Alex").iter().filter_map(count_in).sum()
}

fn block(game: &mut Game, place: &str) -> String {
    game.run(&format!("block {place}"))["block"].as_str().unwrap().replace("minecraft:", "")
}

fn entities(game: &mut Game, filter: &str) -> Vec<Value> {
    serde_json::from_value(game.run(&format!("entities @e[{filter}]"))).unwrap()
}

/// Has Alex pick up all that lies about.
fn gather(game: &mut Game) {
    game.run("tick step 1");
    if !entities(game, "type=item").is_empty() {
        game.run("tp @e[type=item] Alex\ntick step 15");
    }
}

fn mine(game: &mut Game, place: &str) {
    game.run(&format!("player Alex mine {place}"));
    game.step_until(400, |game| block(game, place) == "air");
    gather(game);
}
