//! Grants, the walls of the data folder, and what WASI can reach.

use mortar_tests::{Folder, Game, assert_has};
use serde_json::json;

const WRITE_FILES: &str = "grants: {probe: [write-files]}";

#[test]
fn a_missing_grant_names_the_line_to_add_and_that_line_works() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.take_log_with("put `probe: [run-commands]` under `grants:` in server.yml");
    let write = json!(["files.write", "notes/new/today.txt", "written"]);
    assert_has(&game.error_of(write.clone()), &["Denied", "write-files"]);
    let advice = game.take_log_with("lacks the write-files grant");
    assert!(!folder.path().join("plugins/Probe/notes/new").exists());

    let folder = folder.with_settings("", &format!("grants:\n  {}", advice.split('`').nth(1).unwrap()));
    game.run("plugin reload probe");
    game.call(write);
    assert_eq!(folder.read_text("plugins/Probe/notes/new/today.txt"), "written");
    assert_has(&game.error_of(json!(["commands.run-as-console", "say hi"])), &["`probe: [write-files, run-commands]`"]);
}

#[test]
fn granted_console_lines_run_after_the_call_and_cannot_renew_a_budget() {
    let folder = Folder::probed().with_settings("", "grants: {probe: [run-commands]}");
    let mut game = Game::sim(&folder);
    let results = game.run(r#"probe call [["commands.run-as-console", "world create hub"], ["worlds.find", "hub"]]"#);
    assert_eq!((&results[1], game.call(json!(["worlds.find", "hub"]))), (&json!(null), json!(2)));
    for (line, refusal) in [("tick step 5", "cannot run ticks"), ("plugin reload probe", "cannot start or stop")] {
        game.call(json!(["commands.run-as-console", line]));
        game.take_log_with(refusal);
    }
    game.call(json!(["commands.run-as-console", "say again"]));
    assert_has(&game.error_of(json!(["repeat", 257, ["commands.run-as-console", "list"]])), &["OverLimit"]);
}

#[test]
fn files_are_read_listed_and_written_inside_the_data_folder() {
    let folder = Folder::probed().with_settings("", WRITE_FILES);
    let mut game = Game::sim(&folder);
    let results = game.run(r#"probe call [["files.write", "a.txt", "one"], ["files.read", "./a.txt"]]"#);
    assert_eq!(results[1]["Ok"], "one");
    let entry = |name, is_folder| json!({ "name": name, "is_folder": is_folder });
    let entries = json!([entry("a.txt", false), entry("config.yml", false), entry("notes", true)]);
    assert_eq!(game.call(json!(["files.entries", ""])), entries);
    assert_has(&game.error_of(json!(["files.read", "b.txt"])), &["NotFound", "plugins/Probe/b.txt"]);
    assert_has(&game.error_of(json!(["files.read", "notes"])), &["Invalid"]);
    folder.write("plugins/Probe/huge", vec![0; (8 << 20) + 1]);
    assert_has(&game.error_of(json!(["files.read", "huge"])), &["OverLimit", "8 MiB"]);
}

#[cfg(unix)]
#[test]
fn no_path_or_link_leaves_the_data_folder() {
    let schematic = Folder::bundled().read("plugins/EternalTD/worlds/etd_tutorial.schem");
    let folder = Folder::probed().with_settings("", WRITE_FILES).with_file("plugins/Other/secret.schem", &schematic);
    folder.write("plugins/Probe/own.schem", &schematic);
    let (other, data) = (folder.path().join("plugins/Other"), folder.path().join("plugins/Probe"));
    for (target, link) in [("../Other", "door"), ("../Other/secret.schem", "window"), ("own.schem", "inner.schem")] {
        std::os::unix::fs::symlink(target, data.join(link)).unwrap();
    }

    let absolute = other.join("secret.schem").display().to_string();
    let ways_out = [
        "..",
        "../Other/secret.schem",
        "a/../../Other/secret.schem",
        "..\\Other\\secret.schem",
        &absolute,
        "door",
        "door/secret.schem",
        "door/new/file",
        "window",
    ];
    for mut game in [Game::with_save(&folder), Game::sim(&folder)] {
        for path in ways_out {
            let (write, create) = (json!(["files.write", path, "x"]), json!(["worlds.create", "w", { "File": path }]));
            for step in [json!(["files.read", path]), json!(["files.entries", path]), write, create] {
                assert!(game.error_of(step.clone()).starts_with("Denied"), "{step}");
            }
        }
        let names = game.call(json!(["files.entries", ""]));
        assert_eq!(
            (&names[0]["name"], &names[1]["name"], &names[2]),
            (&json!("inner.schem"), &json!("own.schem"), &json!(null))
        );
        game.call(json!(["worlds.create", "w", { "File": "inner" }]));
    }
    assert_eq!((folder.read("plugins/Other/secret.schem"), other.read_dir().unwrap().count()), (schematic, 1));
}

#[test]
fn wasi_gives_tick_time_seeded_randomness_and_no_environment() {
    let folder = Folder::empty().with_plugin("hostile").with_settings("", "");
    let [first, again, other] = [1, 1, 2].map(|seed| Game::sim_with_seed(&folder, seed).run("tick step 50\n wasi"));
    assert_eq!((&first["nanoseconds"], &first["seconds"]), (&json!(2_500_000_000u64), &json!(2)));
    assert_eq!((&first["variables"], &first), (&json!([]), &again));
    assert_ne!(first["random"], other["random"]);
}

#[test]
fn plugin_info_shows_what_a_plugin_can_do_and_what_it_has_cost() {
    let folder = Folder::probed().with_settings("worlds: 7", WRITE_FILES);
    let mut game = Game::sim(&folder);
    game.run(r#"probe call [["worlds.create", "a", "Empty"], ["store-zeroes", "a", 100000], ["spin", 1000000]]"#);
    let info = game.run("plugin info probe");
    assert_eq!((&info["grants"], &info["missing_grants"]), (&json!(["write-files"]), &json!(["run-commands"])));
    assert_eq!(
        (&info["commands"], &info["worlds"], &info["limits"]["worlds"]),
        (&json!(["probe"]), &json!(1), &json!(7))
    );
    for (cost, least) in [("peak_fuel", 1_000_000), ("stored_bytes", 100_000), ("memory_bytes", 100_000), ("calls", 2)]
    {
        assert!(info[cost].as_u64().unwrap() >= least, "{cost} in {info}");
    }
    assert_has(&game.text("plugin info probe"), &["plugins/Probe/", "DamageHook", "1 of 7", "its hooks allow"]);
}
