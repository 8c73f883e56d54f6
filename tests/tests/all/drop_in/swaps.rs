use std::fs;

use mortar_tests::{Folder, Game, assert_has, guest, point};
use serde_json::json;

const LEDGER: &str = "plugins/ledger.wasm";

#[test]
fn a_new_version_migrates_the_state_and_an_older_one_is_refused() {
    let folder = Folder::empty().with_plugin("ledger").with_settings("", "");
    let mut game = Game::sim(&folder);
    game.run("ledger pay Alex 3\n ledger pay Sam 4\n ledger pay Alex 2\n ledger close Sam");
    swap(&mut game, &folder, "ledger-next");
    let in_cents = json!({ "total": { "cents": 900 }, "accounts": { "Alex": { "cents": 500 } } });
    assert_eq!(game.run("ledger show"), in_cents);
    game.refused("ledger pay Alex 1");
    assert_eq!(game.run("plugin reload ledger\n ledger show"), in_cents, "it migrates once");

    swap(&mut game, &folder, "ledger");
    assert_has(&game.take_log_with(LEDGER), &["state is at version 2", "ledger 2.0.0 keeps running"]);
    assert_eq!(game.run("ledger show"), in_cents);
}

#[test]
fn a_version_that_cannot_read_the_state_leaves_no_trace() {
    let folder = Folder::empty().with_plugin("ledger").with_settings("", "");
    let mut game = Game::sim(&folder);
    game.run("ledger pay Alex 3\n ledger scribble");
    let before = game.hash();
    swap(&mut game, &folder, "ledger-next");
    let refusal = game.take_log_with(LEDGER);
    assert_has(&refusal, &["cannot read the stored state \"accounts/scribble\"", "ledger 1.0.0 keeps running"]);
    assert_eq!(game.hash(), before);
    assert_eq!(game.run("ledger pay Alex 1\n ledger show")["total"], 4);
}

#[test]
fn renaming_a_file_keeps_all_that_its_plugin_made() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.call(json!(["worlds.create", "arena", "Flat"]));
    let before = game.hash();
    fs::rename(folder.path().join("plugins/probe.wasm"), folder.path().join("plugins/probe-1.0.wasm")).unwrap();
    game.server.rescan_plugins();
    assert_eq!((game.hash(), &game.run("plugin info probe")["file"]), (before, &json!("probe-1.0.wasm")));
}

#[test]
fn a_file_that_is_broken_at_a_restart_costs_its_plugin_nothing() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    let zombie = game.call(json!(["entities.spawn", 1, "zombie", point(0.0, 64.0, 0.0)]));
    game.stop();
    folder.write("plugins/probe.wasm", &guest("probe")[..1_000]);
    let mut game = Game::with_save(&folder);
    assert_eq!(game.state_of("probe"), "disabled");
    folder.write("plugins/probe.wasm", guest("probe"));
    game.server.rescan_plugins();
    assert_eq!(game.call(json!(["entities.owned"])), json!([zombie]));
}

#[test]
fn default_files_are_unpacked_only_when_the_data_folder_is_absent() {
    let folder = Folder::probed();
    assert_eq!(Game::sim(&folder).call(json!(["files.read", "config.yml"])), "greeting: hello\n");
    assert!(!folder.path().join("plugins/Probe").exists(), "a simulation writes nothing");
    Game::with_save(&folder).stop();
    assert_eq!(folder.read_text("plugins/Probe/notes/hello.txt"), "Hello from the probe\n");
    folder.remove("plugins/Probe/notes");
    Game::with_save(&folder).stop();
    assert!(!folder.path().join("plugins/Probe/notes").exists());
}

fn swap(game: &mut Game, folder: &Folder, version: &str) {
    folder.write(LEDGER, guest(version));
    game.server.rescan_plugins();
}
