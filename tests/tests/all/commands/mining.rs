//! `player NAME mine`. The times are those of the game's wiki.

use mortar_tests::{Folder, Game, assert_has};
use serde_json::json;

#[test]
fn a_stand_in_digs_in_the_games_time_and_collects_what_its_tool_yields() {
    let folder = Folder::empty();
    for (block, tool, ticks, yielded) in [
        ("oak_log", "air", 60, Some("oak_log")),
        ("stone", "air", 150, None),
        ("stone", "wooden_pickaxe", 23, Some("cobblestone")),
        ("iron_ore", "stone_pickaxe", 23, Some("raw_iron")),
    ] {
        let mut game = Game::sim(&folder);
        game.run(&format!("player A spawn 0 64 0\n player A equip {tool}\n setblock 4 65 0 {block}"));
        game.run("player A mine 4 65 0");
        assert_eq!(game.step_until(200, |game| game.run("block 4 65 0")["block"] == "minecraft:air"), ticks, "{block}");
        game.step(1);
        let status = game.run("player A status");
        let got = status["inventory"].as_array().unwrap().get(usize::from(tool != "air")).cloned();
        assert_eq!(got, yielded.map(|item| json!({ "item": format!("minecraft:{item}"), "count": 1 })), "{block}");
        assert_eq!(status["activity"], "idle");
    }
}

#[test]
fn what_a_player_could_not_dig_is_refused() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player A spawn 0 64 0");
    assert_has(&game.refused("player A mine 0 70 0"), &["air", "cannot be dug"]);
    assert_has(&game.refused("player A mine 0 -64 0"), &["bedrock", "cannot be dug"]);
    game.run("gamerule building false\n player A mine 1 63 0");
    game.step(40);
    assert_has(game.run("block 1 63 0")["block"].as_str().unwrap(), &["grass_block"]);
    game.run("gamemode adventure A");
    assert_has(&game.refused("player A mine 1 63 0"), &["adventure"]);
}
