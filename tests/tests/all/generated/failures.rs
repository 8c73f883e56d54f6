//! A generator that fails closes that chunk, and nothing else.

use mortar_tests::{Game, assert_has};

use super::{folder, listed, marker};

const CAUSES: [&str; 9] = [
    "wasm trap",
    "ran out of fuel",
    "used an import",
    "ran out of memory",
    "block 4, and its palette has only 4",
    "a section of 100 blocks",
    "25 sections",
    "biome 2, and its palette has only 2",
    "0 biomes",
];

#[test]
fn each_kind_of_failure_closes_its_chunk_with_the_cause() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("world create land strata 5");
    for (z, cause) in (100..).step_by(100).zip(CAUSES) {
        let refusal = game.refused(&format!("block 0 70 {} land", z * 16));
        assert_has(&refusal, &["is closed", "the generator strata 1.0.0 failed", cause]);
        game.refused(&format!("in land setblock 0 70 {} dirt", z * 16));
        assert_eq!(marker(&mut game, "land", 5, [1, z]), "gold_block");
    }
    assert_has(&game.take_log_with("is closed"), &["x=0 z=1600 in the world land"]);
    game.step(100);
    assert_eq!((listed(&mut game, "land")["closed_chunks"].take(), game.faults()), (CAUSES.len().into(), 0));
}

#[test]
fn nobody_walks_into_a_chunk_that_failed() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("world create land strata 5\n in land player Alex spawn 8.5 64 1590.5");
    game.run("player Alex walk 8.5 64 1610\n tick step 100");
    let universe = game.server.universe();
    let place = universe.entities.body(universe.players.find("Alex").unwrap()).position;
    assert!((1_599.0..1_600.0).contains(&place.z) && place.y >= 64.0, "{place}");
}
