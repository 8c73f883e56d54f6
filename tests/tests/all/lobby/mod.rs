//! The lobby, on a folder as `mortar init` leaves it. Arrivals need a game client, and are in `tests/clients`.

mod games;
mod guard;
mod settings;
mod travel;

use mortar_tests::{Folder, Game};
use serde_json::Value;

use crate::games::inventory;

const LOBBY: &str = "skyhaven";
const CONFIG: &str = "plugins/Lobby/config.yml";

fn folder() -> Folder {
    Folder::new_server().with_settings("", "grants: {}")
}

/// A game in which Alex, who is no operator, has gone to the lobby.
fn in_the_lobby(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    game.run("player Alex spawn\nas Alex hub");
    game
}

fn status(game: &mut Game, name: &str) -> Value {
    game.run(&format!("player {name} status"))
}

fn world_of(game: &mut Game, name: &str) -> String {
    status(game, name)["world"].as_str().unwrap().to_owned()
}

/// What a player carries, without the components.
fn carried(game: &mut Game, name: &str) -> Vec<String> {
    inventory(game, name).iter().map(|stack| stack.split('[').next().unwrap().to_owned()).collect()
}

fn names_of_games(game: &mut Game) -> Vec<String> {
    game.run("games").as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn furniture(game: &mut Game) -> Vec<Value> {
    serde_json::from_value(game.run("entities @e[owner=lobby]")).unwrap()
}

/// All that is written in the air.
fn writing(game: &mut Game) -> String {
    furniture(game).iter().filter_map(|entity| entity["name"].as_str()).collect::<Vec<_>>().join("\n")
}

/// Clicks the button of the open menu whose name has `part`.
#[track_caller]
fn press(game: &mut Game, name: &str, part: &str) {
    let menu = status(game, name)["menu"].take();
    let buttons = menu["items"].as_array().unwrap_or_else(|| panic!("{name} has no menu open"));
    let button = buttons.iter().find(|button| button.to_string().contains(part));
    game.run(&format!("player {name} click {}", button.unwrap_or_else(|| panic!("no {part} in {menu}"))["slot"]));
}

/// Right-clicks with the compass, which a player with nothing else has in hand.
fn open_menu(game: &mut Game, name: &str) {
    game.run(&format!("player {name} hold 0\nplayer {name} use"));
}
