use mortar_tests::{Folder, Process, assert_has, guest, hostile::TO_MID_WAVE};
use serde_json::json;

use super::reworded;
use crate::MORTAR;

const FILE: &str = "plugins/eternal-td.wasm";

#[test]
fn a_changed_file_takes_over_in_mid_wave_and_half_of_one_does_not() {
    let folder = Folder::bundled().with_settings("", "");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.command(TO_MID_WAVE);
    let (before, changed) = (server.command("hash"), reworded(&folder.read(FILE)));

    folder.write(FILE, &changed[..changed.len() / 2]);
    assert_has(
        &server.wait_for_log("is cut short or damaged"),
        &[FILE, "copy it again", "eternal-td 1.1.0 keeps running"],
    );
    assert_eq!(server.command("hash"), before);
    server.command("player Old spawn\n player New spawn");
    assert_has(server.attempt("as Old etd join tutorial")["text"].as_str().unwrap(), &["Welcome to"]);

    let before = server.command("hash");
    folder.write(FILE, &changed);
    server.wait_for_log("swapped in eternal-td");
    assert_eq!(server.command("hash"), before);
    assert_has(server.attempt("as New etd join tutorial")["text"].as_str().unwrap(), &["Hello from"]);

    assert_eq!(server.command("etd status")["state"], "DEFENSIVE_PHASE");
    let enemies = server.command("entities @e[type=skeleton]");
    assert_ne!(server.command("tick step 5\n entities @e[type=skeleton]"), enemies);
    assert_eq!(server.command("plugin info eternal-td")["faults"], 0);
}

#[test]
fn a_plugin_is_added_renamed_and_removed() {
    let folder = Folder::empty().with_settings("", "");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    folder.write("plugins/ledger.wasm", guest("ledger"));
    server.wait_for_log("loaded ledger 1.0.0 from ledger.wasm");
    server.command("ledger pay Alex 3");

    folder.write("plugins/ledger-2.wasm", guest("ledger-next"));
    server.wait_for_log("is a second copy of ledger");
    folder.remove("plugins/ledger.wasm");
    server.wait_for_log("swapped in ledger 2.0.0 from ledger-2.wasm");
    assert_eq!(server.command("ledger show")["total"], json!({ "cents": 300 }));

    folder.remove("plugins/ledger-2.wasm");
    server.wait_for_log("ledger is disabled, and keeps everything");
    assert_eq!(server.command("plugin purge ledger\n plugins"), json!([]));
}

#[test]
fn a_file_that_a_limit_refused_loads_once_the_limit_is_raised() {
    let folder = Folder::empty().with_plugin("ledger").with_settings("memory-mb: 1", "");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    server.wait_for_log("the limit `memory-mb`");
    let _folder = folder.with_settings("memory-mb: 8", "").with_plugin("ledger");
    server.wait_for_log("loaded ledger");
}
