use mortar_tests::{Folder, Game, Process, all_plugins, assert_has, block, hostile::TO_MID_WAVE, mortar, point};
use serde_json::json;

use super::SAVE;
use crate::MORTAR;

#[test]
fn a_restart_keeps_all_that_the_hash_covers() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::with_save(&folder);
    let alex = game.run("player Sam spawn\n player Sam leave\n op Alex\n player Alex spawn")["id"].take();
    let [gone, zombie] = [(); 2].map(|()| game.call(json!(["entities.spawn", 1, "zombie", point(0.0, 99.0, 0.0)])));
    game.run(&format!(
        "probe call {}",
        json!([
            ["blocks.fill", 1, block(-20, 60, -20), block(20, 62, 20), 5], ["worlds.create", "copy", { "CopyOf": 1 }],
            ["worlds.create", "doomed", { "CopyOf": 1 }], ["state.set", "doomed", "x"], ["state.set", "kept", "yes"],
            ["columns.set-numbers", "rage", [zombie], [7]], ["timers.set", "later", 30], ["random.next"],
            ["entities.set-effect", zombie, { "effect": "slow_falling", "amplifier": 0, "duration_ticks": 500 }],
            ["display.set-sidebar", alex, { "title": "Score", "lines": [] }],
        ])
    ));
    game.run("give Alex bread 5\n player Alex walk 30 64 0\n tick step 10\n save-all");
    game.run(&format!(
        "probe call {}",
        json!([["worlds.remove", 3], ["state.delete", "doomed"], ["entities.remove", gone]])
    ));
    game.run("plugin disable guard");
    let before = game.hash();
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(game.hash(), before);
    assert_eq!(game.call(json!(["blocks.get-block", 2, block(-20, 60, 20)])), 5);
    assert_ne!(
        game.call(json!(["entities.spawn", 1, "pig", point(0.0, 64.0, 0.0)])),
        gone,
        "an id is never valid again"
    );
    game.step(20);
    assert_eq!(game.take_heard_of("timer"), [json!(["later", 30])]);
}

#[test]
fn a_game_restarted_in_mid_wave_ends_as_one_that_was_not() {
    let [undisturbed, restarted] = [false, true].map(|restarts| {
        let folder = Folder::bundled().with_settings("", "");
        let mut game = Game::with_save(&folder);
        assert_eq!(game.run(&format!("{TO_MID_WAVE}\n etd status"))["state"], "DEFENSIVE_PHASE");
        if restarts {
            game.stop();
            game = Game::with_save(&folder);
        }
        (game.run("tick step 600\n etd status"), game.hash())
    });
    assert_eq!(restarted, undisturbed);
}

#[test]
fn a_restart_at_any_moment_of_the_five_games_keeps_the_hash() {
    let folder = Folder::bundled().with_settings("", "");
    let mut game = Game::with_save(&folder);
    game.run(&format!("{}\n{}", all_plugins::OPENING, all_plugins::new_games(0)));
    for _ in 0..40 {
        all_plugins::MOVES.into_iter().for_each(|line| drop(game.attempt(line)));
        game.step(23);
        let before = (game.tick(), game.hash());
        game.stop();
        game = Game::with_save(&folder);
        assert_eq!((game.tick(), game.hash()), before);
    }
}

#[test]
fn a_stopped_servers_save_is_one_file() {
    let folder = Folder::empty();
    Game::with_save(&folder).stop();
    assert_eq!(folder.names_in("saves"), ["game.db", "game.lock"]);
}

#[test]
fn chunks_load_on_demand_and_unload_unseen() {
    let folder = Folder::empty();
    let (mut game, mut unsaved) = (Game::with_save(&folder), Game::sim(&folder));
    let loaded = |game: &mut Game| game.run("worlds")[0]["loaded_chunks"].take();
    for game in [&mut game, &mut unsaved] {
        game.run("fill 0 70 0 159 70 159 gold_block\n tick step 700");
        assert_eq!(loaded(game), 100, "changed chunks stay until they are saved");
        game.run("save-all\n tick step 20");
    }
    assert_eq!((loaded(&mut game), game.hash()), (json!(0), unsaved.hash()));
    for game in [&mut game, &mut unsaved] {
        game.run("setblock 150 70 150 air");
        // `block` would load the chunks around too, for their light.
        assert!(game.refused("setblock 151 70 150 stone keep").contains("keeps its gold_block"));
    }
    assert_eq!((loaded(&mut game), game.hash()), (json!(1), unsaved.hash()));
    game.stop();
    assert_eq!(loaded(&mut Game::with_save(&folder)), 0);
}

#[test]
fn a_save_writes_only_what_changed() {
    let folder = Folder::probed().with_settings("fuel-per-tick: 100000000000", "");
    let mut game = Game::with_save(&folder);
    let at: Vec<i32> = (0..1_000).collect();
    game.call(json!(["repeat", 10, ["columns.spawn", 1, "zombie", { "xs": at, "ys": at, "zs": at }]]));
    game.call(json!(["blocks.fill", 1, block(0, 70, 0), block(799, 70, 799), 1]));
    (0..500).for_each(|key| drop(game.call(json!(["store-zeroes", key.to_string(), 10]))));
    game.stop();

    // SQLite's log starts empty, and then holds each page that was written.
    let mut game = Game::with_save(&folder);
    game.run("save-all");
    let logged = || folder.path().join("saves/game.db-wal").metadata().unwrap().len();
    let before = logged();
    game.run(r#"probe call [["state.set", "7", "new"], ["entities.set-health", 5000, 1]]"#);
    game.run("setblock 5 70 5 air\n save-all");
    let (written, whole) = (logged() - before, folder.read(SAVE).len() as u64);
    assert!(written > 0 && written < whole / 10, "{written} bytes were written to a save of {whole}");
}

#[test]
fn a_second_server_is_locked_out() {
    let folder = Folder::empty();
    let game = Game::with_save(&folder);
    let second = mortar(MORTAR, &["run", folder.path().to_str().unwrap()], "stop\n");
    assert_eq!(second.status, Some(1));
    assert_has(&second.stderr, &["another server is using this folder"]);
    game.stop();
}

#[cfg(unix)]
#[test]
fn signals_save_and_stop_but_the_end_of_input_does_not() {
    for signal in ["-INT", "-TERM"] {
        let folder = Folder::empty().with_settings("", "autosave-seconds: 100000");
        let mut server = Process::run(MORTAR, folder.path(), &[]);
        let hash = server.command("tick step 5\n setblock 0 70 0 stone\n hash");
        server.close_input();
        folder.write("plugins/still-there.jar", "PK");
        server.wait_for_log("still-there.jar");
        let kill = format!("kill {signal} {}", server.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(server.wait(), Some(0));
        assert_eq!(Game::with_save(&folder).run("hash"), hash);
    }
}
