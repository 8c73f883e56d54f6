//! What was built against a release, or saved by one, must work in every later version. See `tests/released/`.

use mortar_tests::{Folder, Game, all_plugins};
use serde_json::{Value, json};

fn kept(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/released/1.0.0/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn assert_is_staged(game: &mut Game) -> Value {
    let mut report = game.run("released report");
    // Three steps of 5 along the lane.
    assert_eq!((&report["note"], &report["marks"], &report["distance"]), (&json!("kept"), &json!([7.0]), &json!(15)));
    assert_eq!(report["fact"], 1);
    assert_eq!(game.run("block 9 64 9 released")["block"], "minecraft:oak_log[axis=x]");
    assert_eq!(game.run("block 9 63 9 released")["block"], "minecraft:air");
    // The hook made the arrow's 9 into 2.
    assert_eq!(game.run("entities @e[owner=released]")[0]["health"], 18.0);
    assert_eq!(game.run("player Alex status")["inventory"], json!([{ "item": "minecraft:bread", "count": 1 }]));
    report["heard"].take()
}

#[test]
fn the_plugin_of_1_0_0_runs_as_compiled_then_and_as_compiled_now() {
    for folder in [
        Folder::empty().with_file("plugins/released.wasm", kept("released.wasm")),
        Folder::empty().with_plugin("released"),
    ] {
        let mut game = Game::sim(&folder);
        game.run(
            "player Alex spawn\n as Alex released stage\n tick step 20\n player Alex click 0\n player Alex use 0 63 0",
        );
        let heard = assert_is_staged(&mut game);
        // Only a game client swings. That export's type is still checked, on loading.
        let families = "block-events block-hooks damage-hooks entity-events interact-hooks lifecycle menu-events named-events \
                        player-events projectile-events target-hooks tick-events timer-events";
        assert_eq!(
            heard.as_object().unwrap().keys().collect::<Vec<_>>(),
            families.split_whitespace().collect::<Vec<_>>()
        );
        assert_eq!(game.faults(), 0);
    }
}

#[test]
fn the_save_of_1_0_0_opens_whole_and_every_game_in_it_goes_on() {
    let folder = Folder::bundled().with_settings("", "").with_file("plugins/released.wasm", kept("released.wasm"));
    let folder = folder.with_file("saves/game.db", kept("game.db"));
    let mut game = Game::with_save(&folder);
    assert_eq!(game.tick(), 300);
    assert_eq!(assert_is_staged(&mut game)["timer-events"], 30);
    assert_eq!(game.run("as Towers etd status")["state"], "DEFENSIVE_PHASE");
    // Slayer had fought it down to its last phase.
    assert_eq!(game.run("em status")[0]["file"], "phase_3_boss.yml");
    assert_eq!(game.run("dungeon status")[0]["members"], json!(["Delver"]));
    assert_eq!(game.run("as Hero tourments status")["state"], "playing");
    let siege = game.run("siege status");
    assert!(siege["phase"] == 11 && siege["zombies"].as_u64() > Some(0), "{siege}");

    for _ in 0..10 {
        all_plugins::MOVES.into_iter().for_each(|line| drop(game.attempt(line)));
        game.step(40);
    }
    assert_eq!(game.run("released report")["heard"]["timer-events"], 70);
    assert!(game.run("plugins").as_array().unwrap().iter().all(|plugin| plugin["state"] == "running"));
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
}
