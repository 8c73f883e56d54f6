//! Borrowing players.

use mortar_tests::{Folder, Game, assert_has, guest, point};
use serde_json::{Value, json};

use super::{ALEX, carried, stack};

const KEY: &str = "stand-in:alex";
const EVERYTHING: u8 = 127;
const SWORD: &str = "1 iron_sword[damage=10]";

/// Gives Alex things of their own, and has the probe take them into a game with others. Returns how they were before.
fn borrow(game: &mut Game) -> Value {
    game.run("player Alex spawn 5.5 64 6.5\n give Alex iron_sword[damage=10]\n player Alex equip iron_helmet\n damage Alex 3 magic");
    game.call(json!(["entities.set-effect", ALEX, { "effect": "speed", "amplifier": 0, "duration_ticks": 9_000 }]));
    let before = status(game);
    let arena = game.call(json!(["worlds.create", "arena", "Flat"]));
    game.call(json!(["leases.take", ALEX, EVERYTHING, 100]));
    game.call(json!(["entities.teleport", ALEX, arena, point(30.5, 64.0, 30.5)]));
    game.call(json!(["players.give", ALEX, stack("stick", 2)]));
    game.call(json!(["players.set-game-mode", ALEX, "Adventure"]));
    game.call(json!(["entities.set-max-health", ALEX, 200]));
    game.take_heard();
    before
}

fn status(game: &mut Game) -> Value {
    let status = game.run("player Alex status");
    json!(
        ["world", "x", "z", "max_health", "game_mode", "inventory", "equipment", "effects", "lease"]
            .map(|key| &status[key])
    )
}

fn folder() -> Folder {
    Folder::probed().with_plugin("guard")
}

#[test]
fn a_lease_puts_things_away_has_one_holder_and_gives_all_back() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let before = borrow(&mut game);
    let playing = game.run("player Alex status");
    assert_eq!((carried(&mut game, "Alex"), &playing["effects"]), (vec!["2 stick".into()], &json!([])));
    assert_eq!(
        (game.call(json!(["leases.holder", KEY])), game.call(json!(["leases.held"]))),
        (json!("probe"), json!([KEY]))
    );
    let refusal = game.run(&format!("guard call {}", json!([["leases.take", ALEX, 1, 0], ["leases.release", KEY]])));
    assert_eq!(refusal, json!([{ "Err": { "Denied": "Alex is in a game of the plugin probe" } }, { "Ok": false }]));

    // A second lease must not take the game's things for the player's own.
    game.call(json!(["leases.take", ALEX, EVERYTHING, 100]));
    assert_eq!(game.call(json!(["leases.release", KEY])), true);
    assert_eq!((status(&mut game), game.run("player Alex status")["health"].take()), (before, json!(17.0)));
    assert_eq!((game.call(json!(["leases.release", KEY])), game.take_heard_of("lease").len()), (json!(false), 0));
}

#[test]
fn a_plugin_that_is_disabled_or_purged_gives_players_back_and_hears_of_it() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let before = borrow(&mut game);
    game.run("plugin disable probe");
    assert_eq!(status(&mut game), before);
    game.run("plugin enable probe");
    assert_eq!(game.take_heard_of("lease"), [r#"Ended { key: "stand-in:alex" }"#]);

    game.call(json!(["leases.take", ALEX, EVERYTHING, 100]));
    game.run("player Alex leave");
    folder.remove("plugins/probe.wasm");
    game.server.rescan_plugins();
    game.run("plugin purge probe\n player Alex spawn");
    assert_eq!(status(&mut game), before);
}

#[test]
fn while_its_file_is_gone_players_have_their_things_and_then_the_game_goes_on() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    let (before, playing) = (borrow(&mut game), status(&mut game));
    folder.remove("plugins/probe.wasm");
    game.server.rescan_plugins();
    assert_eq!(status(&mut game), before);
    game.run("give Alex apple");
    game.stop();

    folder.write("plugins/probe.wasm", guest("probe"));
    let mut game = Game::with_save(&folder);
    assert_eq!(status(&mut game), playing);
    game.call(json!(["leases.release", KEY]));
    assert_eq!(carried(&mut game, "Alex"), [SWORD, "1 apple"]);
}

#[test]
fn a_game_waits_for_a_player_who_dropped_out_also_across_a_restart() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    let (before, playing) = (borrow(&mut game), status(&mut game));
    game.run("player Alex leave\n tick step 60");
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("tick step 39\n player Alex spawn");
    assert_eq!(status(&mut game), playing);
    assert_has(game.take_heard_of("lease")[0].as_str().unwrap(), &["Returned", KEY]);

    game.run("tick step 200\n player Alex leave\n tick step 100");
    assert_eq!(game.take_heard_of("lease"), [r#"Ended { key: "stand-in:alex" }"#]);
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn");
    assert_eq!(status(&mut game), before);
}

#[test]
fn a_player_who_is_released_while_offline_or_dead_has_their_things_on_coming_back() {
    for (going, coming) in [
        ("player Alex leave", "player Alex spawn"),
        ("kill Alex", "tick step 21"),
        ("kill Alex\n player Alex leave", "player Alex spawn\n tick step 21"),
    ] {
        let folder = folder();
        let mut game = Game::sim(&folder);
        borrow(&mut game);
        game.run(going);
        assert_eq!(game.call(json!(["leases.release", KEY])), true);
        game.run(coming);
        let back = game.run("player Alex status");
        assert_eq!(json!([back["world"], back["max_health"], back["game_mode"]]), json!(["world", 20.0, "survival"]));
        assert_eq!([&back["x"], &back["z"]], [5.5, 6.5], "{going}");
        assert_eq!(carried(&mut game, "Alex"), [SWORD], "{going}");
    }
}
