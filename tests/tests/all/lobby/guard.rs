//! Nothing in the lobby is harmed, and nothing outside it is touched.

use mortar_tests::{Folder, Game, all_plugins};
use serde_json::{Value, json};

use super::{LOBBY, carried, folder, in_the_lobby, status};

/// The block under a player's feet, as console arguments.
fn floor_under(game: &mut Game, name: &str) -> String {
    let status = status(game, name);
    let [x, y, z] = ["x", "y", "z"].map(|axis| status[axis].as_f64().unwrap().floor());
    format!("{x} {} {z}", y - 1.0)
}

#[test]
fn a_player_cannot_dig_build_litter_hurt_or_be_hurt() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    game.run(&format!("player Sam spawn\nas Sam hub\nplayer Sam equip diamond_sword\nin {LOBBY} tp Sam 54 31 52"));
    let floor = floor_under(&mut game, "Alex");
    assert_eq!(game.run(&format!("player Alex break {floor}"))["broken"], false);
    game.run("give Alex stone 9\nplayer Alex hold 1\nplayer Alex use 50 30 52\nplayer Alex drop");
    game.run("player Alex hold 0\nplayer Alex drop");
    assert_eq!(game.run(&format!("block 50 31 52 {LOBBY}"))["block"], "minecraft:air");
    assert_eq!(carried(&mut game, "Alex"), ["1 compass", "9 stone"]);

    game.run(&format!("player Sam attack Alex\nin {LOBBY} summon creeper 52 31 53\ntick step 100"));
    drop(game.attempt("damage Alex 5 magic"));
    assert_eq!([status(&mut game, "Alex")["health"].take(), status(&mut game, "Sam")["health"].take()], [20.0, 20.0]);
    assert_eq!(game.run(&format!("block {floor} {LOBBY}"))["block"], "minecraft:sea_lantern");

    // The main world is as ever, while the lobby is guarded.
    game.run("as Sam hub leave\ndamage Sam 5 magic");
    assert_eq!(status(&mut game, "Sam")["health"], 15.0);
    assert_eq!(game.run("player Sam break 0 63 0")["broken"], true);
}

#[test]
fn one_who_falls_is_put_back_at_the_spawn() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    let spawn = floor_under(&mut game, "Alex");
    game.run(&format!("in {LOBBY} tp Alex -40 30 -40\ntick step 10s"));
    assert_eq!((floor_under(&mut game, "Alex"), status(&mut game, "Alex")["health"].take()), (spawn, json!(20.0)));
    assert!(!game.take_messages().join("\n").contains("fell"));
}

#[test]
fn changing_it_takes_both_the_permission_and_creative_mode() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    let floor = floor_under(&mut game, "Alex");
    for (lines, is_allowed) in [
        ("gamemode creative Alex", false),
        ("gamemode survival Alex\npermission add Alex lobby.build", false),
        ("gamemode creative Alex", true),
    ] {
        assert_eq!(game.run(&format!("{lines}\nplayer Alex break {floor}"))["broken"], is_allowed, "{lines}");
    }
}

#[test]
fn a_script_plays_out_the_same_with_the_lobby_as_without() {
    let play = |folder: Folder| -> Vec<Value> {
        let mut game = Game::sim(&folder);
        game.run(all_plugins::OPENING);
        game.run(&all_plugins::new_games(0));
        for _ in 0..3 {
            all_plugins::MOVES.into_iter().for_each(|line| drop(game.attempt(line)));
            game.step(40);
        }
        let players = ["Towers", "Slayer", "Delver", "Hero", "Sleeper"].map(|name| status(&mut game, name));
        let said = [game.take("message"), game.take("event")].concat();
        players.into_iter().chain([game.run("entities")]).chain(said).collect()
    };
    let without = folder();
    without.remove("plugins/lobby.wasm");
    assert_eq!(play(folder()), play(without));
}
