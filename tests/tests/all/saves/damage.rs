//! A damaged save is never overwritten.

use mortar_save::SaveReader;
use mortar_tests::{Folder, Game, assert_has, mortar, point};
use serde_json::json;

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
        let is_whole = Game::try_with_save(&folder).is_ok_and(|mut game| {
            let block = game.attempt("block 0 70 0");
            assert!(
                game.hash() == hash && (block["ok"] == false || block["text"] == "minecraft:gold_block"),
                "byte {place}"
            );
            block["ok"] == true
        });
        assert!(is_whole || folder.read(SAVE) == damaged, "the save with byte {place} flipped was written to");
        noticed += u32::from(!is_whole);
    }
    assert!(noticed > 100, "only {noticed} flips mattered");
}

#[test]
fn a_bad_chunk_is_closed_while_the_game_goes_on_and_check_backup_and_repair_find_it() {
    let (folder, ..) = saved_game();
    flip_a_bit_in(&folder, "chunk", "1/0/0");
    let checked = mortar(MORTAR, &["check", &folder.text_of("")], "");
    assert_eq!(checked.status, Some(1));
    assert_has(&checked.stdout, &[SAVE, "x=0 z=0 in the world world", "`mortar repair`"]);

    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn 20 64 8\n player Alex walk 0 64 8\n tick step 100\n setblock 40 70 40 dirt\n save-all");
    assert_has(&game.take_log_with("is closed"), &[SAVE, "`mortar repair`"]);
    game.refused("setblock 1 70 1 dirt");
    assert_has(&game.refused("backup"), &["incomplete", "x=0 z=0"]);
    assert_has(&mortar(MORTAR, &["repair", &folder.text_of("")], "").stderr, &["another server is using"]);
    game.stop();

    let damaged = folder.read(SAVE);
    let repaired = mortar(MORTAR, &["repair", &folder.text_of("")], "");
    assert_has(&repaired.stdout, &["Dropped the changed chunk at x=0 z=0", "saves/kept/"]);
    assert!(folder.read(&format!("saves/kept/{}/{SAVE}", folder.names_in("saves/kept")[0])) == damaged);
    assert_eq!(mortar(MORTAR, &["check", &folder.text_of("")], "").status, Some(0));
    assert_has(&mortar(MORTAR, &["repair", &folder.text_of("")], "").stdout, &["is sound"]);
    let mut game = Game::with_save(&folder);
    let blocks = ["0 70 0", "0 62 0", "40 70 40"].map(|at| game.text(&format!("block {at}")));
    assert_eq!(blocks, ["minecraft:air", "minecraft:dirt", "minecraft:dirt"]);
    assert_eq!(game.run("entities @e[type=pig]").as_array().unwrap().len(), 1);
}

#[test]
fn whichever_row_is_lost_the_repaired_save_starts_with_the_rest() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.run("setblock 2 64 0 chest\n player Sam spawn\n give Sam diamond\n player Sam use 2 64 0\n player Sam click 54 shift");
    game.run("player Sam leave\n setblock 99 70 99 gold_block");
    game.call(json!(["repeat", 300, ["entities.spawn", 1, "pig", point(0.0, 64.0, 0.0)]]));
    game.call(json!(["state.set", "kept", "yes"]));
    game.stop();
    let (good, reader) = (folder.read(SAVE), SaveReader::open(&folder.path().join(SAVE)).unwrap());
    let kinds = ["sections", "entities", "person", "chunk", "plugin", "plugin-state"];
    let firsts = kinds.map(|kind| (kind, reader.rows(kind).unwrap().remove(0).0));
    drop(reader);

    for (kind, key) in firsts {
        folder.write(SAVE, &good);
        flip_a_bit_in(&folder, kind, &key);
        assert_has(&mortar(MORTAR, &["repair", &folder.text_of("")], "").stdout, &["Dropped", "Repaired"]);
        let mut game = Game::with_save(&folder);
        let pigs = game.run("tick step 5\n entities @e[type=pig]").as_array().unwrap().len();
        assert!(pigs == 300 || (kind == "entities" && pigs >= 300 - 128), "{pigs} pigs after losing {kind}");
        assert_eq!(game.text("block 99 70 99"), "minecraft:gold_block", "{kind}");
        assert!(game.call(json!(["state.get", "kept"])) == "yes" || kind == "plugin-state", "{kind}");
        game.stop();
        assert_eq!(mortar(MORTAR, &["check", &folder.text_of("")], "").status, Some(0), "{kind}");
    }
}

pub fn flip_a_bit_in(folder: &Folder, kind: &str, key: &str) {
    let row = SaveReader::open(&folder.path().join(SAVE)).unwrap().row(kind, key).unwrap().unwrap();
    let (mut damaged, start) = (folder.read(SAVE), &row[..row.len().min(200)]);
    let places: Vec<usize> = (0..damaged.len()).filter(|&place| damaged[place..].starts_with(start)).collect();
    places.into_iter().for_each(|place| damaged[place + start.len() / 2] ^= 1);
    folder.write(SAVE, damaged);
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
