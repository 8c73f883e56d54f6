//! What a game costs the server, while it runs and afterwards.

use serde_json::json;

use super::*;
use crate::games::{SAVE, TWO_MINUTES, change_chunks, inventory, plugin_figure, saved_rows};

fn folder() -> Folder {
    lane(&repeated(1, "entityType=PIG")).with_settings("", "")
}

#[test]
fn a_game_costs_what_its_level_costs_however_large_its_world() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    change_chunks(&mut game, 8_100);
    game.run("setblock 10 66 -9 gold_block");
    for number in 0..5 {
        game.run(&format!("player P{number} spawn\nas P{number} etd join lane"));
    }
    assert_eq!(game.run("block 10 66 -9 world_4")["block"], "minecraft:gold_block");
    assert_eq!(game.run("block 33 63 6 world_4")["block"], game.run("block 33 63 6 world")["block"]);
    assert!(peak_fuel(&game) < TICK_FUEL / 5, "{}", peak_fuel(&game));
    game.stop();
    // 36 by 9 blocks, and 16 around them, touch 6 by 4 chunks.
    assert_eq!(saved_rows(&folder, "chunk").len(), 8_101 + 5 * 6 * 4);
}

#[test]
fn the_largest_level_is_copied_within_half_a_tick() {
    let folder = Folder::bundled().with_settings("", "grants: {eternal-td: [write-files]}");
    let mut game = Game::sim(&folder);
    game.run("fill -16 79 -16 207 70 207 glass\netd selectfloorcoordinates 0 64 0 191 64 191\netd register meadow");
    game.run("etd register start 0 0\netd register end 63 63\nplayer Alex spawn");
    let before = plugin_figure(&mut game, "eternal-td", "fuel");
    game.run("as Alex etd join meadow");
    let fuel = plugin_figure(&mut game, "eternal-td", "fuel") - before;
    assert!(fuel < TICK_FUEL / 2, "{fuel}");
}

#[test]
fn nothing_is_kept_of_players_who_are_owed_nothing() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let mut stored_after = |players: std::ops::Range<u32>| {
        for number in players {
            game.run(&format!(
                "player P{number} spawn\nas P{number} etd join lane\nplayer P{number} leave\ntick step 1"
            ));
        }
        game.step(TWO_MINUTES);
        plugin_figure(&mut game, "eternal-td", "stored_bytes")
    };
    assert_eq!(stored_after(100..120), stored_after(120..300));
    game.run("player P100 spawn");
    assert_eq!(game.run("player P100 status")["game_mode"], "survival");
    assert_eq!(inventory(&mut game, "P100"), [""; 0]);
}

#[test]
fn what_is_owed_is_not_read_until_its_owner_is_back() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let mut reload_fuel_after = |players: std::ops::Range<u32>| {
        for name in players.map(|number| format!("P{number}")) {
            game.run(&format!(
                "player {name} spawn\nas {name} etd join lane\ngive {name} diamond\ntick step 20\nplayer {name} leave"
            ));
        }
        game.step(TWO_MINUTES);
        let before = plugin_figure(&mut game, "eternal-td", "fuel");
        game.run("plugin reload eternal-td");
        plugin_figure(&mut game, "eternal-td", "fuel") - before
    };
    assert_eq!(reload_fuel_after(100..120), reload_fuel_after(120..200));
    game.run("player P100 spawn");
    assert_eq!(inventory(&mut game, "P100"), ["1 diamond"]);
}

/// `visitors.txt` has the lines that made the save.
#[test]
fn the_empty_records_of_1_0_0_go_and_all_that_it_owed_stays() {
    let folder = Folder::bundled().with_settings("", "").with_file(SAVE, include_bytes!("saves/visitors.db"));
    let of_visitors =
        || saved_rows(&folder, "plugin-state").iter().filter(|(key, _)| key.to_lowercase().contains("/guest")).count();
    // A session, a locker and a Tourments result each.
    assert_eq!(of_visitors(), 3 * 20);
    Game::with_save(&folder).stop();
    assert_eq!(of_visitors(), 0);

    let mut game = Game::with_save(&folder);
    for (name, items, mode) in [
        ("Guest01", json!([]), "survival"),
        ("Rich", json!(["3 diamond"]), "survival"),
        ("Maker", json!([]), "creative"),
    ] {
        game.run(&format!("player {name} spawn"));
        assert_eq!(json!(inventory(&mut game, name)), items);
        assert_eq!(game.run(&format!("player {name} status"))["game_mode"], mode);
    }
    assert_eq!(game.run("as Alex etd status")["state"], "ENDING");
    assert_eq!(game.run("as Alex tourments status")["state"], "lost");
    assert_eq!(game.run("player Hero spawn\nplayer Hero status")["max_health"], 20.0);
    assert_eq!(game.run("player Delver spawn\nentities Delver")[0]["x"], 300.5);
    assert_eq!(game.faults(), 0);
}
