//! One file restores the server.

use std::io::{Cursor, Write as _};

use mortar_tests::{Finished, Folder, Game, Process, all_plugins, assert_has, maps::region, mortar};
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::SAVE;
use crate::MORTAR;

const REGION: &str = "worlds/land/region/r.0.0.mca";

fn restore(file: &str, into: &Folder) -> Finished {
    mortar(MORTAR, &["restore", file, &into.text_of("")], "")
}

fn back_up(game: &mut Game, folder: &Folder) -> String {
    folder.text_of(game.run("backup")["file"].as_str().unwrap())
}

#[test]
fn a_backup_from_mid_game_restores_into_an_empty_folder_with_the_same_hash() {
    let folder = Folder::bundled().with_settings("", "motd: Mine").with_file(REGION, region(0, "stone"));
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.command(&format!("tick freeze\n{}\n{}", all_plugins::OPENING, all_plugins::new_games(0)));
    let hash = server.command("in land setblock 1 16 1 gold_block\n tick step 200\n hash");
    let file = folder.text_of(server.command("backup")["file"].as_str().unwrap());
    let elsewhere = Folder::empty().with_file("backup.zip", std::fs::read(file).unwrap());
    let later_hash = server.command("tick step 100\n hash");
    drop((server, folder));

    let empty = Folder::empty();
    assert_eq!(restore(&elsewhere.text_of("backup.zip"), &empty).status, Some(0));
    assert_has(&empty.read_text("server.yml"), &["motd: Mine"]);
    let mut game = Game::with_save(&empty);
    assert_eq!(game.run("hash"), hash);
    assert_eq!(game.run("tick step 100\n hash"), later_hash);
    assert_eq!(game.text("block 100 0 100 land"), "minecraft:stone");
}

#[test]
fn present_bans_operators_and_the_whitelist_outlive_a_restore_and_the_rest_is_kept_aside() {
    let folder = Folder::empty().with_file("plugins/Notes/a.txt", "yesterday");
    let mut game = Game::with_save(&folder);
    game.run("op Griefer\n ban Reformed\n setblock 0 70 0 gold_block");
    let file = back_up(&mut game, &folder);
    game.run("setblock 0 70 0 tnt\n deop Griefer\n ban Griefer\n pardon Reformed\n op Kim\n whitelist add Kim\n whitelist on");
    folder.write("plugins/Notes/a.txt", "today");
    assert_has(&restore(&file, &folder).stderr, &["another server is using"]);
    game.stop();

    assert_has(&restore(&file, &folder).stdout, &["Bans, operators", "saves/kept/"]);
    let mut game = Game::with_save(&folder);
    assert_eq!(game.text("block 0 70 0"), "minecraft:gold_block");
    let ban = json!({ "name": "griefer", "reason": "Banned by an operator", "expires": null });
    assert_eq!(
        [game.run("banlist"), game.run("whitelist list")],
        [json!({ "players": ["griefer"], "bans": [ban] }), json!({ "players": ["kim"] })]
    );
    assert_eq!(
        ["Griefer", "Kim"].map(|name| game.run(&format!("permission list {name}"))["operator"].take()),
        [false, true]
    );
    assert!(game.server.universe().players.access().is_whitelist_on);
    let kept = format!("saves/kept/{}", folder.names_in("saves/kept")[0]);
    assert_eq!(
        ["".to_owned(), kept.clone() + "/"].map(|at| folder.read_text(&format!("{at}plugins/Notes/a.txt"))),
        ["yesterday", "today"]
    );
    assert!(folder.has(&format!("{kept}/{SAVE}")));
}

#[test]
fn a_backup_that_lacks_what_the_game_runs_on_says_so() {
    let folder = Folder::probed().with_file(REGION, region(0, "stone"));
    let mut game = Game::with_save(&folder);
    for path in ["worlds/land", "plugins/probe.wasm", "plugins/Probe", "server.yml"] {
        folder.rename(path, "away");
        assert_has(&game.refused("backup"), &[&format!("{path} is missing"), "-incomplete.zip"]);
        folder.rename("away", path);
    }
    game.run("backup");
    folder.write(REGION, region(0, "sand"));
    assert_has(&game.refused("backup"), &["worlds/land is not what the server is running on"]);
}

#[test]
fn a_backup_without_what_the_server_is_waiting_for_is_incomplete_too_and_check_names_it() {
    let folder = Folder::probed().with_file(REGION, region(0, "stone"));
    Game::with_save(&folder).stop();
    for path in ["worlds/land", "plugins/probe.wasm", "plugins/Probe"] {
        folder.rename(path, "away");
        assert_has(&Game::with_save(&folder).refused("backup"), &[&format!("{path} is missing"), "-incomplete.zip"]);
        assert_has(&mortar(MORTAR, &["check", &folder.text_of("")], "").stdout, &[&format!("{path}: ")]);
        folder.rename("away", path);
    }
}

#[test]
fn a_crashed_servers_save_is_restored_with_its_log() {
    let (folder, other) = (Folder::empty(), Folder::empty());
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    let hash = server.command("tick step 5\n setblock 3 70 3 gold_block\n save-all\n hash");
    drop(server);
    assert_eq!(restore(&folder.text_of(SAVE), &other).status, Some(0));
    assert_eq!(Game::with_save(&other).run("hash"), hash);
}

#[test]
fn a_new_game_beside_old_backups_says_so() {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    game.run("backup");
    game.stop();
    folder.remove(SAVE);
    assert_has(&Game::with_save(&folder).take_log_with("a new game begins"), &["`mortar restore`"]);
}

#[test]
fn a_hostile_or_damaged_archive_is_refused_and_changes_nothing() {
    let folder = Folder::empty().with_file("server.yml", "motd: Mine");
    let mut game = Game::with_save(&folder);
    let whole = std::fs::read(back_up(&mut game, &folder)).unwrap();
    game.stop();
    let save = folder.read(SAVE);
    let with = |name: &str, mebibytes: usize| {
        let (mut zip, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        zip.start_file(SAVE, options).unwrap();
        zip.write_all(&save).unwrap();
        zip.start_file(name, options).unwrap();
        (0..mebibytes).for_each(|_| zip.write_all(&vec![0; 1 << 20]).unwrap());
        zip.finish().unwrap().into_inner()
    };
    // Its list of entries says that the last file has one byte.
    let mut liar = with("worlds/bomb", 20);
    let entry = liar.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    liar[entry + 24..entry + 28].copy_from_slice(&1u32.to_le_bytes());
    // The save, which is the last entry, fails its checksum. A flipped bit of its packed zeroes might change nothing.
    let mut flipped = whole.clone();
    flipped[whole.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 16] ^= 1;

    for (archive, cause) in [
        (with("plugins/../../escaped", 0), "leads out"),
        (with("/escaped", 0), "leads out"),
        (with(".bashrc", 0), "no part of a backup"),
        (with("worlds/bomb", 400), "would unpack to"),
        (liar, "worlds/bomb"),
        (flipped, SAVE),
        (whole[..whole.len() / 2].to_vec(), "cannot restore"),
        (b"notes".to_vec(), "not a backup"),
    ] {
        folder.write("given.zip", archive);
        let refused = restore(&folder.text_of("given.zip"), &folder);
        assert_eq!(refused.status, Some(1), "{cause}");
        assert_has(&refused.stderr, &["given.zip", cause]);
        assert_eq!(folder.names_in(""), ["given.zip", "saves", "server.yml"]);
        assert_eq!(folder.names_in("saves"), ["backups", "game.db", "game.lock"]);
        assert!(folder.read(SAVE) == save);
    }
}

#[test]
fn the_schedule_is_on_in_a_new_folder_and_deletes_only_its_own_old_backups() {
    assert_has(&Folder::bundled().read_text("server.yml"), &["\nbackup-minutes: 60\n"]);
    let folder = Folder::empty().with_settings("", "backup-minutes: 0.01\nbackups-kept: 2\nbackup-days-kept: 0");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    let mine = server.command("backup")["file"].as_str().unwrap().to_owned();
    (0..4).for_each(|_| drop(server.wait_for_log("-auto.zip")));
    assert_eq!(server.stop(), Some(0));
    let names = folder.names_in("saves/backups");
    assert!(folder.has(&mine) && names.len() == 3, "{names:?}");
}

#[test]
fn lines_after_a_backup_wait_for_its_answer() {
    let folder = Folder::empty();
    let arguments = ["run", &folder.text_of(""), "--listen", "0", "--web", "off"];
    let said = mortar(MORTAR, &arguments, "backup\ntick query\nstop\n").stdout;
    assert!(said.find("Backed up to saves/backups/").unwrap() < said.find("time runs").unwrap(), "{said}");
}
