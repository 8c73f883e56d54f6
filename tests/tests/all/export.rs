//! `world export`: what it holds, who may run it, and where it may write.

use mortar_server::{Mode, Options};
use mortar_tests::{Folder, Game, Process, assert_has, maps::region, mortar, samples, sockets::Rcon};
use serde_json::{Value, json};

use crate::MORTAR;

const FAR: &str = "worlds/land/region/r.1.0.mca";
/// Each region of `land` has 8 x 8 chunks with one solid section.
const REGION_BLOCKS: u64 = 64 * 4_096;
/// A chunk of the plain is solid from y = -64 to 63.
const PLAIN_CHUNK_BLOCKS: u64 = 256 * 128;

/// The main world has stone from x = 0, and sand from x = 512.
fn land() -> Folder {
    let folder = Folder::empty().with_file("server.yml", "main-world: land");
    folder.with_file("worlds/land/region/r.0.0.mca", region(0, "stone")).with_file(FAR, region(1, "sand"))
}

/// Adds a chest with a sword at 2 16 2, a sign at 4 16 2 and gold outside the map, and digs one block out.
fn build(game: &mut Game) {
    game.run(
        "setblock 2 16 2 chest\n setblock -700 200 -700 gold_block\n setblock 5 15 5 air
        player Alex spawn 3 16 3\n give Alex iron_sword[enchantments={sharpness:5}]
        player Alex use 2 16 2\n player Alex click 54 shift\n player Alex close
        setblock 4 16 2 oak_sign\n player Alex write 4 16 2 Sold|R&D",
    );
}

fn contents(game: &mut Game, at: &str) -> [Value; 4] {
    let mut block = game.run(&format!("block {at}"));
    ["block", "biome", "items", "lines"].map(|field| block[field].take())
}

#[test]
fn a_world_folder_has_the_template_and_the_changes_even_those_that_are_only_in_the_save() {
    let folder = land();
    let mut game = Game::with_save(&folder);
    build(&mut game);
    game.stop();
    let mut game = Game::with_save(&folder);
    let hash = game.hash();
    assert_eq!(game.run("world export land out/copy")["blocks"], 2 * REGION_BLOCKS + 2);
    assert_eq!(game.hash(), hash);
    assert_eq!(folder.names_in("out/copy"), ["level.dat", "region"]);

    assert_eq!(game.run("world import copy out/copy")["blocks"], 2 * REGION_BLOCKS + 2);
    for at in ["2 16 2", "4 16 2", "-700 200 -700", "5 15 5", "600 3 100"] {
        assert_eq!(contents(&mut game, &format!("{at} copy")), contents(&mut game, &format!("{at} land")), "at {at}");
    }
    assert_has(&contents(&mut game, "2 16 2 copy")[2].to_string(), &["iron_sword[enchantments={sharpness:5}]"]);
    assert_eq!(contents(&mut game, "4 16 2 copy")[3], json!(["Sold", "R&D", "", ""]));
}

#[test]
fn a_box_is_moved_to_the_origin_in_a_schematic_and_stays_in_place_in_a_folder() {
    let folder = land();
    let mut game = Game::with_save(&folder);
    build(&mut game);
    for (path, chest, outside) in [("box.schem", "1 2 1", "20 0 0"), ("box", "2 16 2", "21 15 1")] {
        assert_eq!(game.run(&format!("world export land {path} 20 16 10 1 14 1"))["blocks"], 20 * 2 * 10 + 1);
        assert_eq!(game.run(&format!("world import copy {path}"))["blocks"], 20 * 2 * 10 + 1);
        assert_eq!(contents(&mut game, &format!("{chest} copy")), contents(&mut game, "2 16 2 land"));
        assert_eq!(game.text(&format!("block {outside} copy")), "minecraft:air");
        game.run("world delete copy confirm");
    }
}

#[test]
fn without_a_box_a_schematic_is_as_large_as_the_blocks_and_a_plain_gives_what_is_near_its_changes() {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    game.run("world create sky empty");
    assert_has(&game.refused("world export sky sky.schem"), &["only air"]);
    assert_eq!(game.run("world export sky void\n world import void void")["blocks"], 0);
    game.run("in sky setblock -20 -5 3 stone\n in sky setblock 30 9 -4 dirt");
    assert_has(&game.text("world export sky sky.schem"), &["2 blocks", "from -20 -5 -4 to 30 9 3"]);
    assert_eq!(game.text("world import copy sky.schem\n block 50 14 0 copy"), "minecraft:dirt");

    assert_has(&game.refused("world export world plain.schem"), &["has no end", "two corners"]);
    assert_eq!(game.run("setblock 1000 64 0 stone\n world export world plain")["blocks"], 18 * PLAIN_CHUNK_BLOCKS + 1);
}

#[test]
fn a_real_map_and_its_export_hold_the_same() {
    let Some(samples) = samples() else { return };
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    let map = samples.join("worlds/schem/new_chest_test.schem");
    let blocks = game.run(&format!("world import map {}", map.display()));
    for (name, path) in [("a", "out"), ("b", "out.schem 0 0 0 6 4 11")] {
        assert_eq!(game.run(&format!("world export map {path}")), blocks);
        assert_eq!(game.run(&format!("world import {name} {}", path.split(' ').next().unwrap())), blocks);
        for at in ["0 1 0", "0 1 4"] {
            let original = contents(&mut game, &format!("{at} map"));
            assert!(!original[2].as_array().unwrap().is_empty());
            assert_eq!(contents(&mut game, &format!("{at} {name}")), original);
        }
    }
}

#[test]
fn land_that_cannot_be_read_fails_the_export_and_leaves_nothing() {
    let folder = land();
    let mut game = Game::with_save(&folder);
    folder.rename(FAR, "away");
    let before = folder.names_in("");
    for _ in ["while the game has not tried it", "once it is closed"] {
        for path in ["out/copy", "out/copy.schem 500 0 0 520 5 5", "all.schem"] {
            assert_has(&game.refused(&format!("world export land {path}")), &["x=512 z=0", "cannot be read", FAR]);
            assert_eq!(folder.names_in(""), before);
        }
        game.attempt("block 512 0 0");
    }
    assert_eq!(game.run("world export land near 0 -64 0 511 319 511")["blocks"], REGION_BLOCKS);
}

#[test]
fn nothing_is_overwritten_and_no_template_or_save_is_written_to() {
    let folder = land().with_file("old.schem", "mine").with_file("old/notes.txt", "mine");
    let mut game = Game::with_save(&folder);
    for (path, cause) in [
        ("old.schem 0 0 0 1 1 1", "is there already"),
        ("old", "is there already"),
        (".", "is there already"),
        ("old.schem/inside", "is a file"),
        ("new/../old", "`..`"),
        ("saves/copy", "server's own"),
        ("old/../saves/copy", "server's own"),
        ("worlds/land/copy.schem 0 0 0 1 1 1", "inside a template"),
        ("\"\"", "empty"),
        ("new 0 0 0", "two corners"),
        ("new.schem 0 0 0 9999 100 9999", "limit"),
        ("new.schem 0 -64 0 1 319 1", "320"),
    ] {
        assert_has(&game.refused(&format!("world export land {path}")), &[cause]);
    }
    game.run("world create plain");
    assert_has(&game.refused("world export plain new -9999999 0 -9999999 9999999 0 9999999"), &["1048576"]);
    assert_eq!(folder.names_in(""), ["old", "old.schem", "saves", "server.yml", "worlds"]);
    assert_eq!([folder.read_text("old.schem"), folder.read_text("old/notes.txt")], ["mine"; 2]);

    game.run("world export land \"worlds/my map.schem\" 0 0 0 1 1 1\n world load my_map");
    let empty = Folder::empty();
    game.run(&format!("world export land {}", empty.text_of("")));
    assert!(empty.has("level.dat"));
}

#[test]
fn no_player_or_plugin_may_export() {
    let folder = Folder::probed().with_settings("", "grants: {probe: [run-commands]}");
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\n op Alex");
    assert_has(&game.refused("as Alex world export world out"), &["only the console"]);
    game.call(json!(["commands.run-as-console", "world export world out"]));
    game.take_log_with("only the console");
    assert!(!folder.has("out"));
}

#[test]
fn a_simulation_writes_only_to_an_absolute_path_and_its_replay_writes_nothing() {
    let (folder, outside) = (land(), Folder::empty());
    let record = Some(outside.path().join("game.rec"));
    let mut game =
        Game::start(&Options { folder: folder.path().to_owned(), mode: Mode::Sim, seed: 0, record }).unwrap();
    assert_has(&game.text("world export land passing"), &["ends with this simulation"]);
    assert_has(&game.refused("world export land worlds/../../up"), &["absolute path"]);
    game.run("world import copy passing\n tick step 3");
    game.run(&format!("world export land {}\n tick step 3", outside.text_of("kept")));
    game.stop();
    assert_eq!(folder.names_in(""), ["server.yml", "worlds"]);

    outside.remove("kept");
    assert_has(&mortar(MORTAR, &["replay", &outside.text_of("game.rec")], "").stdout, &["Every hash matches"]);
    assert_eq!(outside.names_in(""), ["game.rec"]);
}

#[test]
fn the_game_goes_on_during_an_export_and_stop_gives_it_up() {
    let folder = Folder::empty().with_settings("", "rcon-password: sesame\nrcon-listen: 127.0.0.1:0");
    let mut server = Process::run(MORTAR, folder.path(), &[]);
    let mut admin = Rcon::log_in(server.address("RCON is at"), "sesame");
    assert_has(&admin.run("world export world small.schem 0 63 0 1 64 1"), &["Exported 4 blocks"]);
    assert_eq!(server.command("world export world small 0 63 0 1 64 1")["blocks"], 4);

    // A million chunks take many minutes.
    server.send("world export world huge 0 0 0 15999 63 15999");
    while !folder.names_in("").iter().any(|name| name.starts_with(".writing-")) {
        admin.run("tick query");
    }
    assert_has(&admin.run("world export world other"), &["another export"]);
    assert_has(&admin.run("tick step 5"), &["Ran 5 ticks"]);
    admin.run("save-all");
    assert!(std::process::Command::new("kill").arg(server.id().to_string()).status().unwrap().success());
    let result = server.wait_for(|said| said["type"] == "result");
    assert_eq!(
        (&result["ok"], &result["text"]),
        (&json!(false), &json!("nothing was exported: the server is stopping"))
    );
    assert_eq!(server.wait(), Some(0));
    assert_eq!(folder.names_in(""), ["logs", "saves", "server.yml", "small", "small.schem"]);
}

#[test]
fn a_full_disk_fails_the_export_and_leaves_nothing() {
    let (folder, outside) = (Folder::empty(), Folder::empty());
    let script = r#"ulimit -f 400 && exec "$0" run --listen 127.0.0.1:0 --web off "$1" --json"#;
    let mut server = Process::start(std::process::Command::new("sh").args(["-c", script, MORTAR]).arg(folder.path()));
    let result = server.attempt(&format!("world export world {} 0 0 0 511 63 511", outside.text_of("out")));
    assert_has(result["text"].as_str().unwrap(), &["nothing was exported", "too large"]);
    assert!(outside.names_in("").is_empty());
}
