//! The save is moved, deleted or overwritten under a running server.

use std::fs;

use mortar_tests::{Folder, Game, assert_has, mortar};

use super::SAVE;
use crate::MORTAR;

/// Leaves the gold's chunk in the save alone, and not in memory.
fn playing(folder: &Folder) -> Game {
    let mut game = Game::with_save(folder);
    game.run("setblock 500 70 500 gold_block\n player Sam spawn\n give Sam bread\n player Sam leave\n save-all");
    game.run("tick step 700\n summon pig 0 64 0");
    game
}

#[test]
fn the_game_is_written_anew_and_no_second_server_starts_meanwhile() {
    let mishaps: [fn(&Folder); 4] = [
        |folder| folder.remove("saves"),
        |folder| folder.rename("saves", "old-saves"),
        |folder| folder.remove(SAVE),
        |folder| folder.remove("saves/game.db-wal"),
    ];
    for (number, mishap) in mishaps.into_iter().enumerate() {
        let folder = Folder::empty();
        let mut game = playing(&folder);
        mishap(&folder);
        assert_has(&mortar(MORTAR, &["run", &folder.text_of("")], "stop\n").stderr, &["another server"]);
        game.run("save-all");
        assert_has(&game.take_log_with("written anew"), &[SAVE]);
        let hash = game.hash();
        game.stop();
        let mut game = Game::with_save(&folder);
        assert_eq!((game.hash(), game.text("block 500 70 500")), (hash, "minecraft:gold_block".to_owned()), "{number}");
    }
}

#[test]
fn a_save_that_takes_its_place_is_kept_and_not_mixed_in() {
    let (folder, other) = (Folder::empty(), Folder::empty());
    Game::with_save(&other).stop();
    let mut game = playing(&folder);
    folder.write("new.db", other.read(SAVE));
    folder.rename("new.db", SAVE);
    game.run("save-all");
    assert_has(&game.take_log_with("written anew"), &["saves/kept/"]);
    let hash = game.hash();
    game.stop();
    assert_eq!(Game::with_save(&folder).hash(), hash);
    assert!(folder.read(&format!("saves/kept/{}/{SAVE}", folder.names_in("saves/kept")[0])) == other.read(SAVE));
}

#[test]
fn a_save_that_cannot_be_written_anew_fails_aloud() {
    let folder = Folder::empty();
    let mut game = playing(&folder);
    folder.remove("saves");
    folder.write("saves", "a file is in the way");
    assert_has(&game.refused("save-all"), &[SAVE]);
    game.refused("backup");
    assert!(game.server.stop().is_err());
}

#[test]
fn a_renamed_server_folder_keeps_everything() {
    let parent = Folder::empty();
    let folder = Folder::probed();
    let mut game = playing(&folder);
    game.run(r#"probe call [["worlds.create", "arena", "Flat"]]"#);
    let moved = parent.path().join("moved");
    fs::rename(folder.path(), &moved).unwrap();
    game.server.rescan_plugins();
    assert_has(&game.refused("save-all"), &["no longer at"]);
    assert!(!folder.path().exists(), "it is not made anew");

    fs::rename(moved, folder.path()).unwrap();
    game.server.rescan_plugins();
    let hash = game.hash();
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_eq!((game.hash(), game.state_of("probe")), (hash, "running".into()));
    assert!(!folder.has("saves/kept"), "its own save is not taken for another's");
    assert_eq!(game.text("block 0 62 0 arena"), "minecraft:dirt");
}
