//! `world create` with a generator, and the commands that read the land.

use mortar_tests::{Game, assert_has};
use serde_json::json;

use super::{folder, listed, marker};

#[test]
fn the_land_is_what_the_generator_makes_of_the_seed() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("world create land strata -3"), json!({ "seed": "-3", "spawn": [8, 64, 8] }));
    // The fixture traps if one instance is asked for two chunks.
    for chunk in [[0, 0], [1, 0], [-7, 3], [1_000_000, -1_000_000]] {
        assert_eq!(marker(&mut game, "land", -3, chunk), "gold_block");
    }
    let blocks =
        ["5 -64 5", "5 63 5", "5 64 5", "5 319 5", "16 64 16"].map(|at| game.text(&format!("block {at} land")));
    assert_eq!(blocks, ["stone", "stone", "air", "air", "dirt_path"].map(|name| format!("minecraft:{name}")));
    let biomes = ["3 0 9", "4 0 9", "7 300 0"].map(|at| game.run(&format!("block {at} land"))["biome"].to_string());
    biomes.iter().zip(["plains", "desert", "desert"]).for_each(|(biome, name)| assert_has(biome, &[name]));

    assert_eq!(listed(&mut game, "land")["generator"], json!({ "plugin": "strata", "version": "1.0.0", "seed": "-3" }));
    assert_has(&game.text("worlds"), &["strata 1.0.0, seed -3"]);
    assert_has(&game.text("map land"), &["x -12 to 27"]);
}

#[test]
fn a_seed_follows_from_a_word_or_else_from_the_server_and_the_name() {
    let folder = folder();
    let seeds = |server_seed| {
        let mut game = Game::sim_with_seed(&folder, server_seed);
        ["a strata", "b strata", "c strata glacier", "d strata glacier", "e strata Glacier"]
            .map(|rest| game.run(&format!("world create {rest}"))["seed"].take())
    };
    let (first, other) = (seeds(1), seeds(2));
    assert_eq!(first, seeds(1));
    assert!(first[0] != first[1] && first[0] != other[0]);
    assert!(first[2] == first[3] && first[2] == other[2] && first[2] != first[4]);
}

#[test]
fn a_mistake_gets_advice_and_makes_no_world() {
    let folder = folder().with_plugin("ledger");
    let mut game = Game::sim(&folder);
    for (rest, advice) in [
        ("land strate", "did you mean strata?"),
        ("land flta", "did you mean flat?"),
        ("land flat 5", "has no seed"),
        ("land ledger", "ledger makes no land"),
        ("land mountains", "these make land: strata"),
        ("world strata", "already a world"),
        ("land strata 13", "8 9000 8, is outside the world"),
        ("land strata 14", "the generator strata 1.0.0 failed"),
    ] {
        assert_has(&game.refused(&format!("world create {rest}")), &[advice]);
    }
    assert_eq!(game.server.complete("world create land ").1, ["empty", "flat", "strata"]);
    game.run("plugin disable strata");
    assert_has(&game.refused("world create land strata"), &["strata is not running"]);
    assert_eq!(game.run("worlds").as_array().unwrap().len(), 1);
}

#[test]
fn an_export_has_the_land_around_the_spawn_and_the_changes_or_else_a_box() {
    /// Stone from y = -64 to 63, a path and the gold.
    const CHUNK_BLOCKS: u64 = 256 * 128 + 2;
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("world create land strata 5\n in land setblock 500 100 500 dirt");
    assert_eq!(game.run("world export land out/all")["blocks"], 2 * 9 * CHUNK_BLOCKS + 1);
    game.run("world import copy out/all");
    assert_eq!(marker(&mut game, "copy", 5, [32, 30]), "gold_block");
    assert_eq!(game.text("block 100 0 100 copy"), "minecraft:air");

    assert_has(&game.refused("world export land out/all.schem"), &["has no end"]);
    assert_eq!(game.run("world export land out/box.schem 800 -64 800 831 100 815")["blocks"], 2 * CHUNK_BLOCKS);
}
