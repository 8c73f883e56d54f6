//! A damaged save is never overwritten.

use mortar::{Mode, Options};
use mortar_formats::SaveReader;
use mortar_tests::{Folder, Game, assert_has, mortar};

use super::SAVE;
use crate::MORTAR;

#[test]
fn a_save_that_cannot_be_read_stops_the_start_and_is_left_as_it_is() {
    let (folder, good, _) = saved_game();
    let garbage = (0..good.len()).map(|place| (place * 31 % 251) as u8).collect();
    for damaged in [Vec::new(), garbage, good[..good.len() / 2].to_vec(), good[..50].to_vec()] {
        folder.write(SAVE, &damaged);
        let finished = mortar(MORTAR, &["run", folder.path().to_str().unwrap()], "stop\n");
        assert_eq!(finished.status, Some(1));
        assert_has(&finished.stderr, &[SAVE, "is damaged", "left as it is", "saves/backups/"]);
        assert!(folder.read(SAVE) == damaged);
    }
}

#[test]
fn a_flipped_byte_is_noticed_or_harmless() {
    let (_, good, hash) = saved_game();
    let mut noticed = 0;
    for place in (0..good.len()).filter(|&place| good[place] != 0).step_by(7) {
        let mut damaged = good.clone();
        damaged[place] ^= 0x04;
        let folder = Folder::empty().with_file(SAVE, &damaged);
        let options = Options { folder: folder.path().to_owned(), mode: Mode::Run, seed: 0, record: None };
        let is_whole = Game::start(&options).is_ok_and(|mut game| {
            let block = game.run("block 0 70 0")["block"].take();
            let is_whole = !game.server.is_stopping();
            assert!(!is_whole || (game.hash(), block) == (hash, "minecraft:gold_block".into()), "byte {place}");
            is_whole
        });
        assert!(is_whole || folder.read(SAVE) == damaged, "the save with byte {place} flipped was written to");
        noticed += u32::from(!is_whole);
    }
    assert!(noticed > 100, "only {noticed} flips mattered");
}

#[test]
fn a_bad_chunk_that_is_found_late_stops_the_server_without_saving() {
    let (folder, mut damaged, _) = saved_game();
    let row = SaveReader::open(&folder.path().join(SAVE)).unwrap().row("chunk", "1/0/0").unwrap().unwrap();
    let place = damaged.windows(row.len()).position(|window| window == row).unwrap();
    damaged[place + row.len() / 2] ^= 1;
    folder.write(SAVE, &damaged);

    let mut game = Game::with_save(&folder);
    assert!(!game.server.is_stopping());
    game.run("setblock 1 70 1 dirt");
    assert!(game.server.is_stopping());
    game.server.autosave();
    game.refused("save-all");
    assert_has(&game.server.stop().unwrap_err().to_string(), &["stopped without saving", "chunk 1/0/0"]);
    assert!(folder.read(SAVE) == damaged);
}

/// The folder, the bytes of its save, and the game's hash.
fn saved_game() -> (Folder, Vec<u8>, u64) {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    game.run("setblock 0 70 0 gold_block\n summon pig 99 64 99\n player Sam spawn 99 64 99\n player Sam leave");
    let hash = game.hash();
    game.stop();
    let bytes = folder.read(SAVE);
    (folder, bytes, hash)
}
