//! `worlds.generate`, and what a plugin pays for reading generated land.

use mortar_tests::{Folder, Game, assert_has};
use serde_json::Value;

use super::{folder, listed, marker};

#[test]
fn only_a_permanent_world_outlives_the_plugin_that_made_it() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("strata make mine strata owned\n strata make ours strata permanent");
    assert_eq!(["mine", "ours"].map(|name| listed(&mut game, name)["owner"].take()), ["strata".into(), Value::Null]);
    assert_has(&game.refused("strata make more terrain owned"), &["there is no generator \"terrain\""]);
    folder.remove(super::FILE);
    game.server.rescan_plugins();
    game.run("plugin purge strata");
    assert_eq!((listed(&mut game, "mine"), marker(&mut game, "ours", 5, [3, 4])), (Value::Null, "gold_block".into()));
}

#[test]
fn a_fault_takes_the_world_back() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    let hash = game.hash();
    game.refused("strata make land strata trap");
    assert_eq!((listed(&mut game, "land"), game.hash(), game.faults()), (Value::Null, hash, 1));
    game.stop();
    let reader = mortar_save::SaveReader::open(&folder.path().join("saves/game.db")).unwrap();
    assert!(reader.keys("generator").unwrap().is_empty());
}

#[test]
fn permanent_worlds_count_against_the_limit_even_after_a_restart() {
    let folder = Folder::empty().with_plugin("strata").with_settings("worlds: 2", "");
    let mut game = Game::with_save(&folder);
    game.run("world create admins strata\n strata make a strata permanent\n strata make b strata owned");
    game.stop();
    let mut game = Game::with_save(&folder);
    for line in ["strata make c strata permanent", "strata make c strata owned", "strata copy world c"] {
        assert_has(&game.refused(line), &["the limit `worlds` is 2"]);
    }
    game.run("world delete a confirm\n strata make c strata permanent");
}

#[test]
fn the_time_that_land_takes_is_not_held_against_the_plugin_that_reads_it() {
    let folder = Folder::empty().with_plugin("strata").with_settings("milliseconds-per-tick: 75", "");
    let mut game = Game::sim(&folder);
    // Each of these chunks takes the generator over 100 million fuel.
    game.run("world create land strata 5\n strata read land 100 30");
    assert_eq!(game.faults(), 0);
}

#[test]
fn remote_land_costs_fuel_whether_or_not_it_is_in_memory_and_land_near_a_player_does_not() {
    let folder = Folder::empty().with_plugin("strata").with_settings("fuel-per-tick: 3000000", "");
    let mut game = Game::sim(&folder);
    game.run("world create land strata 5\n strata read land 1 9\n strata read world 500 9\n strata read land 500 5");
    game.run("map land 8008 72 80");
    game.refused("strata read land 500 9");
    assert_has(&game.take_log_with("ran out of fuel"), &["fuel-per-tick"]);
    game.run("in land player Alex spawn 8008 64 8\n strata read land 500 9");
}
