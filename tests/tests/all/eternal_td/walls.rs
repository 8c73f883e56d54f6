//! The blocks that towers are made of.

use mortar_tests::Game;
use serde_json::json;

use super::*;
use crate::upgrade::folder_of_1_0_0;

fn folder() -> Folder {
    lane(&repeated(1, "entityType=PIG")).with_plugin("probe")
}

fn block(game: &mut Game, place: &str) -> String {
    let name = game.run(&format!("block {place}"))["block"].take();
    name.as_str().unwrap().trim_start_matches("minecraft:").split('[').next().unwrap().to_owned()
}

/// The nine blocks of tile 2 0 at one height.
fn layer(game: &mut Game, y: i32) -> Vec<String> {
    (0..9).map(|index| block(game, &format!("{} {y} {} world_0", 5 + index % 3, index / 3 - 1))).collect()
}

#[test]
fn a_tower_fills_its_tile_shows_its_tier_and_leaves_nothing_when_sold() {
    let folder = folder();
    let mut game = joined(&folder);
    game.run("etd cheat\netd place basic 2 0");
    for wall in ["stone_bricks", "iron_block", "gold_block", "diamond_block", "netherite_block"] {
        assert_eq!(layer(&mut game, 64), [wall; 9]);
        assert_eq!(game.run("entities @e[owner=eternal-td]").as_array().unwrap().len(), 1);
        game.attempt("etd upgrade 2 0");
    }
    assert_eq!(entities(&mut game, "item_display")[0]["name"], "Basic Tower (tier 5)");
    game.run("etd sell 2 0");
    assert_eq!([layer(&mut game, 64), layer(&mut game, 65)], [["air"; 9]; 2]);
    game.run("etd place barricade 2 0");
    assert_eq!(layer(&mut game, 64), ["oak_planks"; 9]);
    assert_eq!(game.run("entities @e[owner=eternal-td]"), json!([]));
}

#[test]
fn a_click_on_a_wall_means_its_tower_from_near_and_from_afar() {
    let folder = folder();
    let mut game = joined(&folder);
    game.run("etd place ice 2 0\nin world_0 tp console 18.5 64 0.5");
    // From eyes 1.62 high, 5 degrees down meets the wall 10.5 blocks on, and would meet the floor 18.5 on.
    let player = player_id(&mut game);
    game.call(json!(["entities.set-look", player, 90, 5]));
    for target in ["", "7 64 1", "6 65 0"] {
        let menu = game.run(&format!("player console use {target}\nplayer console status"))["menu"].take();
        assert_eq!(menu["items"][0]["name"], "Ice Box, tier 1", "{target}");
        game.run("player console close");
    }
    assert_eq!(status(&mut game, "gold"), 150 - 40);
}

#[test]
fn nobody_is_walled_in() {
    let folder = folder();
    let mut game = joined(&folder);
    game.run("player Bo spawn\netd invite Bo\nas Bo etd accept");
    game.run("in world_0 tp console 8.1 64 0.5\nin world_0 tp Bo 12.5 64 0.5\nplayer Bo leave");
    game.run("etd place basic 2 0 4 0\nplayer Bo spawn\ntick step 20");
    // One overlapped a wall's edge, and the other was away. Both stand on top.
    assert_eq!(["console", "Bo"].map(|name| game.run(&format!("entities {name}"))[0]["y"].take()), [65.0; 2]);
}

#[test]
fn the_mobs_of_a_game_from_1_0_0_become_walls() {
    let (wasm, new) = ("plugins/eternal-td.wasm", Folder::bundled());
    for way in ["swap", "restart", "disabled"] {
        let folder = folder_of_1_0_0();
        let mut game = Game::with_save(&folder);
        game.run("etd join tutorial\netd place basic 3 2\netd upgrade 3 2\netd place barricade 3 3");
        assert_eq!(["skeleton", "iron_golem"].map(|mob| entities(&mut game, mob).len()), [1, 1]);
        let before = game.run("etd status");
        game.run(if way == "disabled" { "plugin disable eternal-td" } else { "" });
        folder.write(wasm, new.read(wasm));
        if way == "swap" {
            game.run("plugin reload eternal-td");
        } else {
            game.stop();
            game = Game::with_save(&folder);
            game.attempt("plugin enable eternal-td");
        }
        game.step(20);
        assert_eq!(game.run("etd status"), before, "{way}");
        assert_eq!(["skeleton", "iron_golem"].map(|mob| entities(&mut game, mob).len()), [0, 0], "{way}");
        let walls = ["34 8 31", "34 8 34"].map(|place| block(&mut game, &format!("{place} etd_tutorial_0")));
        assert_eq!(walls, ["iron_block", "oak_planks"], "{way}");
        game.run("player Bo spawn\netd invite Bo\nas Bo etd accept");
        assert_eq!((game.run("as Bo etd sell 3 2")["refund"].take(), game.faults()), (json!(50), 0), "{way}");
    }
}
