//! The commands that admins know from Minecraft, typed as the game's own syntax has them.

mod access;
mod checking;
mod execute;
mod mining;
mod players;
mod selectors;
mod world_rules;

use mortar_tests::Game;
use serde_json::{Value, json};

/// Lists the names of the entities that a line's `entities` finds.
fn names(game: &mut Game, line: &str) -> Vec<String> {
    let found = game.run(line);
    found.as_array().unwrap().iter().map(|it| it["name"].as_str().or(it["type"].as_str()).unwrap().to_owned()).collect()
}

fn status(game: &mut Game, player: &str) -> Value {
    game.run(&format!("player {player} status"))
}

fn place_of(game: &mut Game, player: &str) -> Value {
    let found = &game.run(&format!("entities {player}"))[0];
    let rounded = |axis: &str| (found[axis].as_f64().unwrap() * 1e3).round() / 1e3;
    json!([found["world"], rounded("x"), rounded("y"), rounded("z")])
}

/// Lists what has been said since it was last taken, as `TO: TEXT`.
fn heard(game: &mut Game) -> Vec<String> {
    game.take("message")
        .iter()
        .map(|it| format!("{}: {}", it["to"].as_str().unwrap(), it["text"].as_str().unwrap()))
        .collect()
}
