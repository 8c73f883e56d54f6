//! A folder of 1.0.0 runs as it is, and `mortar upgrade` brings its plugins up to date in mid-game.

use std::fs::File;

use mortar_tests::{Folder, Game, Process, all_plugins, assert_has, mortar};
use serde_json::Value;

use crate::MORTAR;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/released/1.0.0");
const STATUSES: [&str; 4] = ["as Towers etd status", "em status", "dungeon status", "as Hero tourments status"];

/// As `mortar init` of 1.0.0 wrote it.
pub fn folder_of_1_0_0() -> Folder {
    let folder = Folder::empty();
    zip::ZipArchive::new(File::open(format!("{RELEASED}/folder.zip")).unwrap())
        .unwrap()
        .extract(folder.path())
        .unwrap();
    folder.with_settings("", "")
}

fn versions(plugins: &Value) -> Vec<&str> {
    let running = plugins.as_array().unwrap().iter().filter(|plugin| plugin["state"] == "running");
    running.filter(|plugin| plugin["name"] != "released").map(|plugin| plugin["version"].as_str().unwrap()).collect()
}

#[test]
fn a_folder_of_1_0_0_runs_unchanged_and_its_games_go_on_after_an_upgrade() {
    let folder = folder_of_1_0_0()
        .with_file("plugins/released.wasm", std::fs::read(format!("{RELEASED}/released.wasm")).unwrap());
    // A backup of 1.0.0 was a copy of its save.
    assert_eq!(mortar(MORTAR, &["restore", &format!("{RELEASED}/game.db"), &folder.text_of("")], "").status, Some(0));
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    assert_has(&server.wait_for_log("`mortar upgrade`"), &["eternal-td 1.0.0", "tourments 1.0.0"]);
    assert_eq!(versions(&server.command("tick step 20\n plugins")), ["1.0.0"; 5]);
    assert_eq!(server.command("as Towers etd status")["state"], "DEFENSIVE_PHASE");
    let before = STATUSES.map(|line| server.command(line));
    assert!(!format!("{:?}", server.passed_over).contains("mortar upgrade"), "it says so once");
    assert_eq!(server.stop(), Some(0));

    assert_eq!(mortar(MORTAR, &["upgrade", &folder.text_of("")], "").status, Some(0));
    let mut game = Game::with_save(&folder);
    assert_eq!(versions(&game.run("plugins")), [env!("CARGO_PKG_VERSION"); 5]);
    assert_eq!(STATUSES.map(|line| game.run(line)), before);
    for _ in 0..10 {
        all_plugins::MOVES.into_iter().for_each(|line| drop(game.attempt(line)));
        game.step(40);
    }
    assert_eq!((game.faults(), &game.run("siege status")["phase"]), (0, &11.into()), "{:#?}", game.take_logs());
}

#[test]
fn an_upgrade_keeps_edits_and_what_it_replaces_and_names_what_the_folder_lacks() {
    let (folder, new) = (folder_of_1_0_0(), Folder::bundled());
    let (edited, old_siege) = ("plugins/EternalTD/towers.yml", folder.read("plugins/siege.wasm"));
    folder.write(edited, "# Mine\n");
    folder.rename("plugins/siege.wasm", "plugins/horde.wasm");
    folder.remove("plugins/dungeons.wasm");
    folder.remove("plugins/EternalTD/levels");

    let said = mortar(MORTAR, &["upgrade", &folder.text_of("")], "").stdout;
    assert_has(&said, &["This folder lacks dungeons", &format!("{edited} stays")]);
    assert_eq!(folder.read_text(edited), "# Mine\n");
    assert!(folder.read("plugins/horde.wasm") == new.read("plugins/siege.wasm"));
    assert!(
        ["siege.wasm", "dungeons.wasm", "EternalTD/levels"].iter().all(|name| !folder.has(&format!("plugins/{name}")))
    );
    assert!(folder.read(&format!("saves/kept/{}/plugins/horde.wasm", folder.names_in("saves/kept")[0])) == old_siege);
    assert_has(&mortar(MORTAR, &["upgrade", &folder.text_of("")], "").stdout, &["Nothing was replaced"]);
}

#[test]
fn an_upgrade_adds_the_sample_map_once_and_never_beside_a_map_of_its_name() {
    let upgrade = |folder: &Folder| mortar(MORTAR, &["upgrade", &folder.text_of("")], "").stdout;
    let folder = folder_of_1_0_0().with_file("worlds/notes.txt", "");
    assert_has(&upgrade(&folder), &["worlds/hamlet.schem is new"]);
    folder.remove("worlds/hamlet.schem");
    upgrade(&folder);
    assert_eq!(folder.names_in("worlds"), ["notes.txt"]);

    let folder = folder_of_1_0_0().with_file("worlds/Hamlet.zip", "");
    upgrade(&folder);
    assert_eq!(folder.names_in("worlds"), ["Hamlet.zip"]);
}
