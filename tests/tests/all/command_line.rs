//! The `mortar` program: `init`, `sim` and `check`, and their exit statuses.

use std::process::Command;

use mortar_tests::{Finished, Folder, Game, mortar};
use serde_json::{Value, json};

use crate::MORTAR;

fn on_folder(folder: &Folder, arguments: &[&str], input: &str) -> Finished {
    mortar(MORTAR, &[arguments, &[folder.path().to_str().unwrap()]].concat(), input)
}

#[test]
fn init_writes_a_folder_that_checks_clean_and_overwrites_nothing() {
    let folder = Folder::empty();
    assert!(Command::new(MORTAR).arg("init").current_dir(folder.path()).output().unwrap().status.success());
    assert!(folder.path().join("plugins/eternal-td.wasm").exists());
    let checked = on_folder(&folder, &["check"], "");
    assert!(checked.status == Some(0) && checked.stdout.ends_with("0 errors, 0 warnings\n"), "{}", checked.stdout);

    folder.write("server.yml", "# mine\n");
    assert_eq!(on_folder(&folder, &["init"], "").status, Some(0));
    assert_eq!(folder.read_text("server.yml"), "# mine\n");
}

#[test]
fn a_new_folder_has_a_map_to_walk_in_beside_its_flat_main_world() {
    let folder = Folder::empty();
    assert_eq!(on_folder(&folder, &["init"], "").status, Some(0));
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("block 0 63 0")["block"], game.run("block 999 63 999 world")["block"]);
    // The lane runs from the green over the bridge to the isle.
    game.run("player Alex spawn\n in hamlet tp Alex 40 8 40\n player Alex walk 63 8 40\n tick step 10s");
    let alex = game.run("entities Alex")[0].take();
    assert_eq!((&alex["world"], &alex["y"]), (&json!("hamlet"), &json!(8.0)));
    assert!(alex["x"].as_f64() > Some(62.0), "{alex}");
}

#[test]
fn without_its_file_a_plugin_has_no_commands() {
    let folder = Folder::bundled();
    assert_eq!(on_folder(&folder, &["sim"], "etd levels").status, Some(0));
    folder.remove("plugins/eternal-td.wasm");
    let finished = on_folder(&folder, &["sim"], "tick step 5\netd levels");
    assert!(finished.status == Some(1) && finished.stdout.contains("unknown command `etd`"), "{}", finished.stdout);
}

#[test]
fn json_has_one_result_for_each_line_and_sim_leaves_the_folder_alone() {
    let folder = Folder::empty().with_plugin("greeter");
    let finished = on_folder(
        &folder,
        &["sim", "--json"],
        "\u{feff}# a comment\r\n\r\n/player Alex spawn\r\n# another\rtick step 2\nsave-all",
    );
    let lines: Vec<Value> = finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary: Vec<Value> =
        lines.iter().map(|line| json!([line["type"], line["tick"], line["command"], line["to"]])).collect();
    assert_eq!(
        summary,
        [
            json!(["message", 0, null, "Alex"]),
            json!(["result", 0, "/player Alex spawn", null]),
            json!(["result", 2, "tick step 2", null]),
            json!(["result", 2, "save-all", null]),
        ]
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn sim_stops_at_a_failed_line_unless_told_to_keep_going() {
    let (folder, script) = (Folder::empty(), "nonsense\nsay &areached \x1b[2J\n");
    let stopped = on_folder(&folder, &["sim"], script);
    assert!(stopped.status == Some(1) && !stopped.stdout.contains("reached") && stopped.stderr.contains("line 1"));
    let went_on = on_folder(&folder, &["sim", "--keep-going"], script);
    assert!(went_on.status == Some(1) && went_on.stdout.contains("&areached"), "{}", went_on.stdout);
    assert!(!went_on.stdout.contains('\x1b'), "a pipe gets no colour, and nobody's escape sequences");
}

#[test]
fn check_names_file_and_line_and_fails_only_on_errors() {
    let folder = Folder::empty().with_file("server.yml", "# settings\nautosave-second: 3\n");
    let warned = on_folder(&folder, &["check"], "");
    assert_eq!(warned.status, Some(0));
    assert!(
        warned.stdout.starts_with("server.yml:2: warning") && warned.stdout.contains("autosave-seconds"),
        "{}",
        warned.stdout
    );

    folder.write("server.yml", "autosave-seconds: often\n");
    folder.write("worlds/broken.schem", [0x1f, 0x8b, 8]);
    let failed = on_folder(&folder, &["check"], "");
    assert_eq!(failed.status, Some(1));
    assert!(
        failed.stdout.contains("server.yml:1: error") && failed.stdout.contains("worlds/broken.schem: error"),
        "{}",
        failed.stdout
    );
    assert!(on_folder(&folder, &["sim"], "").stderr.contains("server.yml:1:"));
}

#[test]
fn check_warns_of_what_would_silently_do_nothing() {
    assert!(on_folder(&Folder::empty(), &["check"], "").stdout.contains("is this the server folder?"));
    let settings = "limits:\n  greter: {memory-mb: 64}\ngrants:\n  greeter: [&aGreen write-files]\n";
    let warnings =
        on_folder(&Folder::empty().with_plugin("greeter").with_file("server.yml", settings), &["check"], "").stdout;
    assert!(
        warnings.contains("did you mean greeter?") && warnings.contains("server.yml:4: warning: YAML takes"),
        "{warnings}"
    );
}

#[test]
fn wrong_usage_is_status_2_and_a_missing_folder_status_1() {
    assert_eq!(mortar(MORTAR, &["sim", "--seed", "many"], "").status, Some(2));
    let absent = Folder::empty().path().join("absent");
    let finished = mortar(MORTAR, &["sim", absent.to_str().unwrap()], "");
    assert!(finished.status == Some(1) && finished.stderr.contains("mortar init"));
}

#[test]
fn the_compile_cache_leaves_the_other_files_in_its_folder_alone() {
    let (folder, cache) = (Folder::probed(), Folder::empty().with_file("notes/mine.txt", "kept"));
    let mut command = std::process::Command::new(MORTAR);
    command.args(["run", "--json", "--listen", "127.0.0.1:0"]).arg(folder.path());
    let server = mortar_tests::Process::start(command.env("MORTAR_CACHE", cache.path()));
    // Wasmtime tidies its folder after the first entry, on a thread of its own, and leaves this mark when it begins.
    while !cache.names_in("mortar-compiled").iter().any(|name| name.starts_with(".cleanup")) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(server.stop(), Some(0));
    assert_eq!(cache.names_in(""), ["mortar-compiled", "notes"]);
    assert_eq!(cache.names_in("notes"), ["mine.txt"]);
}
