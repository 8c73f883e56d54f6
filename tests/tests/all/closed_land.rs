//! Land that cannot be read is never air, and is never saved.

use mortar_server::{Mode, Options};
use mortar_tests::{Folder, Game, assert_has, block, maps::region, mortar};
use serde_json::json;

use crate::MORTAR;

const NEAR: &str = "worlds/land/region/r.0.0.mca";
const FAR: &str = "worlds/land/region/r.1.0.mca";

/// The world `land` has stone from x = 0 and from x = 512, with one gold block set on it.
fn built_on_land(settings: &str) -> (Folder, u64) {
    let folder = Folder::probed().with_settings("", settings);
    let folder = folder.with_file(NEAR, region(0, "stone")).with_file(FAR, region(1, "stone"));
    let mut game = Game::with_save(&folder);
    game.run("in land setblock 1 16 1 gold_block");
    let hash = game.hash();
    game.stop();
    (folder, hash)
}

#[track_caller]
fn assert_blocks(game: &mut Game, blocks: &[(&str, &str)]) {
    for (at, name) in blocks {
        assert_eq!(game.text(&format!("block {at} land")), format!("minecraft:{name}"), "at {at}");
    }
}

#[test]
fn the_main_worlds_absence_stops_the_start() {
    let (folder, hash) = built_on_land("main-world: land");
    folder.rename("worlds/land", "away");
    let refusal = Game::try_with_save(&folder).err().unwrap();
    assert_has(&refusal, &["worlds/land", "Put it back", "`main-world`"]);
    assert_has(&mortar(MORTAR, &["check", &folder.text_of("")], "").stdout, &["worlds/land: error"]);
    folder.rename("away", "worlds/land");
    assert_eq!(Game::with_save(&folder).hash(), hash);
}

#[test]
fn another_world_stays_closed_until_its_template_is_back() {
    let (folder, _) = built_on_land("");
    folder.rename("worlds/land", "away");
    let mut game = Game::with_save(&folder);
    assert_has(&game.take_log_with("is closed"), &["worlds/land", "`world delete land confirm`"]);
    for line in ["in land setblock 40 16 40 dirt", "block 40 0 40 land", "in land player Sam spawn 0 20 0", "map land"]
    {
        assert_has(&game.refused(line), &["closed", "worlds/land"]);
    }
    let land = game.call(json!(["worlds.find", "land"]));
    assert_has(&game.error_of(json!(["blocks.get-block", land, block(40, 0, 40)])), &["Denied"]);
    assert_has(&game.error_of(json!(["worlds.create", "copy", { "CopyOf": land }])), &["closed"]);
    game.stop();

    let mut game = Game::with_save(&folder);
    folder.rename("away", "worlds/land");
    game.step(20);
    game.take_log_with("the world land is open again");
    assert_blocks(&mut game, &[("1 16 1", "gold_block"), ("40 0 40", "stone"), ("40 16 40", "air")]);
}

#[test]
fn a_read_that_fails_in_a_running_server_closes_the_chunk_and_is_tried_again() {
    let (folder, _) = built_on_land("");
    let record = Some(folder.path().join("game.rec"));
    let mut game =
        Game::start(&Options { folder: folder.path().to_owned(), mode: Mode::Run, seed: 0, record }).unwrap();
    // The chunk is read, and let go again, so that a replay has it where the game does not.
    game.run("block 600 0 100 land\n in land summon pig 520 16 8 {NoAI:1}\n save-all\n tick step 700");
    folder.rename(FAR, "away");
    game.run("in land player Sam spawn 600 16 100\n give Sam dirt\n tick step 100");
    assert_has(&game.take_log_with("is closed"), &[FAR, "x=592 z=96"]);
    game.refused("in land setblock 600 16 100 dirt");
    game.refused("in land fill 0 16 0 600 16 100 dirt");
    assert_eq!(game.run("player Sam break 600 15 100")["broken"], false);
    assert_eq!(game.run("player Sam status")["y"], 16.0, "nobody falls through closed land");
    assert!(game.run("worlds")[0]["closed_chunks"].as_u64() > Some(0));

    folder.rename("away", FAR);
    game.run("save-all\n tick step 20\n in land setblock 601 16 101 gold_block");
    game.take_log_with("can be read again");
    game.stop();
    let blocks = [("600 0 100", "stone"), ("600 15 100", "stone"), ("601 16 101", "gold_block"), ("2 16 2", "air")];
    assert_blocks(&mut Game::with_save(&folder), &blocks);
    assert_has(&mortar(MORTAR, &["replay", &folder.text_of("game.rec")], "").stdout, &["Every hash matches"]);
}

#[test]
fn another_map_under_the_name_is_noticed_and_the_admin_chooses() {
    for (choice, old_chunk, gold) in [("keep land", "stone", "gold_block"), ("reset land confirm", "sand", "air")] {
        let (folder, _) = built_on_land("main-world: land");
        folder.remove(FAR);
        folder.write(NEAR, region(0, "sand"));
        assert_has(
            &mortar(MORTAR, &["check", &folder.text_of("")], "").stdout,
            &["worlds/land: error: is not the map"],
        );
        let mut game = Game::with_save(&folder);
        assert_has(
            &game.take_log_with("is closed"),
            &["worlds/land", "`world keep land`", "`world reset land confirm`"],
        );
        assert_eq!(game.state_of("probe"), "disabled");
        assert_has(&game.refused("world reset land"), &["1 changed chunk ", "confirm"]);
        game.refused("block 1 0 1");

        game.run(&format!("world {choice}"));
        assert_eq!(game.state_of("probe"), "running");
        game.stop();
        let mut game = Game::with_save(&folder);
        assert_blocks(&mut game, &[("1 0 1", old_chunk), ("1 16 1", gold), ("40 0 40", "sand")]);
        assert!(game.run("player Sam spawn\n player Sam status")["x"].as_f64() < Some(128.0), "it has the new spawn");
    }
}

#[test]
fn a_world_without_changes_takes_a_new_map_unasked() {
    let folder = Folder::empty().with_file(NEAR, region(0, "stone"));
    Game::with_save(&folder).stop();
    folder.write(NEAR, region(0, "sand"));
    assert_blocks(&mut Game::with_save(&folder), &[("1 0 1", "sand")]);
}

#[test]
fn only_a_confirmed_command_deletes_a_world() {
    let (folder, _) = built_on_land("");
    folder.remove("worlds/land");
    let mut game = Game::with_save(&folder);
    game.refused("world delete land");
    game.refused("world delete world confirm");
    assert_eq!(game.run("world delete land confirm\n worlds").as_array().unwrap().len(), 1);
}
