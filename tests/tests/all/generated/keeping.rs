//! The save keeps a world's generator, so that neither a new version nor a missing plugin changes the land.

use mortar_save::SaveReader;
use mortar_tests::{Folder, Game, Process, assert_has, guest, mortar};

use super::{FILE, folder, listed, marker, next_version};
use crate::{MORTAR, saves::damage::flip_a_bit_in};

fn saved_generators(folder: &Folder) -> Vec<String> {
    SaveReader::open(&folder.path().join("saves/game.db")).unwrap().keys("generator").unwrap()
}

/// A stopped server whose world `land` has one changed block.
fn saved_land() -> Folder {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("world create land strata 5\n in land setblock 3 70 3 dirt");
    game.stop();
    folder
}

#[test]
fn a_restart_gives_the_same_hash_then_and_later() {
    let [undisturbed, restarted] = [false, true].map(|restarts| {
        let folder = folder();
        let mut game = Game::with_save(&folder);
        game.run(
            "world create land strata 5\n in land summon pig 100 90 9\n in land setblock 3 70 3 dirt\n tick step 9",
        );
        let early = game.hash();
        if restarts {
            game.stop();
            game = Game::with_save(&folder);
        }
        assert_eq!(game.hash(), early);
        game.run("in land fill 60 60 0 70 70 9 sandstone\n tick step 60");
        game.hash()
    });
    assert_eq!(undisturbed, restarted);
}

#[test]
fn a_new_version_makes_only_new_worlds_and_each_version_is_saved_once_while_it_is_used() {
    let folder = saved_land();
    let mut game = Game::with_save(&folder);
    game.run("world create twin strata 6");
    folder.write(FILE, next_version());
    game.server.rescan_plugins();
    game.run("world create later strata 5");
    assert_eq!(["land", "later"].map(|world| marker(&mut game, world, 5, [40, 1])), ["gold_block", "iron_block"]);
    game.stop();
    assert_eq!(saved_generators(&folder).len(), 2);

    folder.remove(FILE);
    let mut game = Game::with_save(&folder);
    assert_eq!(["land", "later"].map(|world| marker(&mut game, world, 5, [50, 2])), ["gold_block", "iron_block"]);
    game.run("world delete later confirm\n world delete twin confirm");
    game.stop();
    assert_eq!(saved_generators(&folder), [mortar_runtime::fingerprint(&guest("strata"))]);

    let mut game = Game::with_save(&folder);
    game.run("world delete land confirm");
    game.stop();
    assert!(saved_generators(&folder).is_empty());
}

#[test]
fn a_reset_and_a_copy_stay_with_the_old_version() {
    let folder = saved_land().with_file(FILE, next_version());
    let mut game = Game::with_save(&folder);
    game.run("strata copy land copy\n world reset land confirm");
    assert_eq!(
        (marker(&mut game, "land", 5, [0, 0]), game.text("block 3 70 3 land")),
        ("gold_block".into(), "minecraft:air".into())
    );
    game.run("world delete land confirm");
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_eq!(
        (marker(&mut game, "copy", 5, [9, 9]), game.text("block 3 70 3 copy")),
        ("gold_block".into(), "minecraft:dirt".into())
    );
}

#[test]
fn a_backup_restores_a_generated_main_world_without_its_plugin() {
    let folder = saved_land().with_file("server.yml", "main-world: land");
    let mut game = Game::with_save(&folder);
    folder.remove(FILE);
    game.server.rescan_plugins();
    game.run("plugin purge strata");
    let (file, empty) = (folder.text_of(game.run("backup")["file"].as_str().unwrap()), Folder::empty());
    assert_eq!(mortar(MORTAR, &["restore", &file, &empty.text_of("")], "").status, Some(0));
    assert_eq!(mortar(MORTAR, &["check", &empty.text_of("")], "").status, Some(0));
    let mut restored = Game::with_save(&empty);
    assert_eq!((restored.hash(), marker(&mut restored, "land", 5, [20, 20])), (game.hash(), "gold_block".into()));
}

#[test]
fn a_save_that_is_written_anew_has_the_generator_again() {
    let folder = saved_land();
    let mut game = Game::with_save(&folder);
    game.run("block 3 70 3 land");
    folder.remove("saves/game.db");
    game.run("save-all");
    game.stop();
    assert_eq!(saved_generators(&folder).len(), 1);
}

#[test]
fn after_a_repair_the_same_file_takes_the_place_of_a_lost_generator_and_another_only_if_the_admin_says_so() {
    for is_the_same_file in [true, false] {
        let folder = saved_land();
        let [check, repair] = ["check", "repair"].map(|command| {
            let folder = &folder;
            move || mortar(MORTAR, &[command, &folder.text_of("")], "")
        });
        flip_a_bit_in(&folder, "generator", &saved_generators(&folder)[0]);
        assert_has(&check().stdout, &["the generator of land", "`mortar repair`"]);
        assert_has(&repair().stdout, &["Dropped the generator of land"]);
        assert_has(&check().stdout, &["lacks the generator of the world land", "strata 1.0.0"]);

        if !is_the_same_file {
            folder.write(FILE, next_version());
        }
        let mut game = Game::with_save(&folder);
        if !is_the_same_file {
            assert_has(
                listed(&mut game, "land")["closed"].as_str().unwrap(),
                &["lost its generator", "world keep land"],
            );
            game.run("world keep land");
        }
        assert_eq!(marker(&mut game, "land", 5, [9, 9]), if is_the_same_file { "gold_block" } else { "iron_block" });
        assert_eq!(game.text("block 3 70 3 land"), "minecraft:dirt");
        game.stop();
        assert_eq!(check().status, Some(0));
    }
}

#[test]
fn a_recording_has_the_generators_in_place_of_their_land() {
    let (folder, elsewhere) = (saved_land().with_file(FILE, next_version()), Folder::empty());
    let file = elsewhere.text_of("game.recording");
    let mut server = Process::run(MORTAR, folder.path(), &["--record", &file]);
    server.command("tick freeze\n world create later strata 5\n in land player Alex spawn 3.5 75 3.5");
    server.command("in land player Bo spawn 8.5 64 1595\n player Bo walk 8.5 64 1610\n tick step 60");
    // Each of these changes the hash by what the generator had put there.
    server.command("in land fill 160 64 0 175 79 15 dirt\n in later fill 160 64 0 175 79 15 dirt");
    let bytes_before = elsewhere.read("game.recording").len();
    let last = server.command("map later 256\n hash")["hash"].take();
    assert_eq!(server.stop(), Some(0));
    drop(folder);

    // The map has read a thousand chunks.
    assert!(elsewhere.read("game.recording").len() < bytes_before + 2_000);
    assert_has(&mortar(MORTAR, &["replay", &file], "").stdout, &["Every hash matches", last.as_str().unwrap()]);
}
