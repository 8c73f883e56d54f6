//! Into the lobby and out of it, with one's own things.

use mortar_tests::{Game, assert_has};
use serde_json::json;

use super::{LOBBY, carried, folder, in_the_lobby, open_menu, press, status, world_of};
use crate::games::{fill_inventory, id_of};

#[test]
fn a_builder_goes_back_to_where_they_were_with_their_own_items_alone() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\ngive Alex diamond 5\ngive Alex compass\nin hamlet tp Alex 41 8 40");
    let before = status(&mut game, "Alex");
    game.run("as Alex hub\nas Alex hub");
    assert_eq!(world_of(&mut game, "Alex"), LOBBY);
    assert_eq!(carried(&mut game, "Alex"), ["1 compass", "1 compass", "5 diamond"]);
    game.run("player Alex hold 2\nplayer Alex swap\nplayer Alex hold 0\nplayer Alex use @e[type=villager]");
    let after = status(&mut game, "Alex");
    for key in ["world", "x", "y", "z", "inventory", "equipment", "game_mode"] {
        assert_eq!(after[key], before[key], "{key}");
    }

    // With that world gone, it is the main one.
    game.run("as Alex hub\nworld delete hamlet confirm\nas Alex hub leave");
    assert_eq!(world_of(&mut game, "Alex"), "world");
    assert_has(&game.refused("as Alex hub leave"), &["not in the lobby"]);
}

#[test]
fn a_full_inventory_loses_nothing_to_the_compass() {
    let folder = folder().with_plugin("probe");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    fill_inventory(&mut game, "Alex");
    game.run("as Alex hub");
    assert_eq!(carried(&mut game, "Alex"), ["64 stone"; 36]);
}

#[test]
fn hub_ends_any_game_and_gives_things_back() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 9 64 9\ngive Alex diamond 5\nplayer Alex equip golden_helmet");
    let worlds = game.run("worlds").as_array().unwrap().len();
    for start in ["etd join orchard", "dungeon enter crypt", "tourments play ramparts", "em arena"] {
        // From the main world, and then from the lobby.
        for _ in 0..2 {
            game.run(&format!("as Alex {start}\ntick step 110"));
            assert_has(&game.refused("as Alex hub leave"), &["Leave it first"]);
            game.run("as Alex hub");
            let alex = status(&mut game, "Alex");
            let seen = json!(["world", "lease", "game_mode", "max_health"].map(|key| &alex[key]));
            assert_eq!(seen, json!([LOBBY, null, "survival", 20.0]), "{start}");
            assert_eq!(carried(&mut game, "Alex"), ["1 compass", "5 diamond"], "{start}");
            assert_has(&alex["equipment"].to_string(), &["golden_helmet"]);
            assert_eq!(game.run("worlds").as_array().unwrap().len(), worlds, "{start}");
        }
        game.run("as Alex hub leave");
        assert_eq!(
            (status(&mut game, "Alex")["x"].take(), carried(&mut game, "Alex")),
            (json!(9.5), vec!["5 diamond".into()])
        );
    }
    assert_eq!(game.faults(), 0);
}

#[test]
fn in_a_game_the_compass_is_the_way_out() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    game.run("as Alex dungeon enter crypt");
    open_menu(&mut game, "Alex");
    press(&mut game, "Alex", "Keep playing");
    assert_eq!(world_of(&mut game, "Alex"), "crypt_run_1");
    open_menu(&mut game, "Alex");
    press(&mut game, "Alex", "Back to the lobby");
    assert_eq!((world_of(&mut game, "Alex"), game.run("dungeon status")), (LOBBY.into(), json!([])));
}

#[test]
fn a_game_that_knows_nothing_of_the_lobby_keeps_its_lease_and_its_items_out_of_the_main_world() {
    const INVENTORY: u8 = 2;
    let folder = folder().with_plugin("probe");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\ngive Alex diamond");
    let alex = id_of(&mut game, "Alex");
    game.call(json!(["leases.take", alex, INVENTORY, 0]));
    game.run("give Alex stick\nas Alex hub");
    assert_eq!((world_of(&mut game, "Alex"), carried(&mut game, "Alex")), (LOBBY.into(), vec!["1 stick".into()]));
    assert_has(&game.refused("as Alex hub leave"), &["plugin probe"]);
}

#[test]
fn the_dead_respawn_first() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nkill Alex");
    assert_has(&game.refused("as Alex hub"), &["Respawn first"]);
}
