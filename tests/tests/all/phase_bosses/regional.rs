//! Spawn points, leashes and cooldowns.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

fn regional(more: &str) -> Folder {
    bosses(&[(
        "a",
        &format!("isRegionalBoss: true\nspawnLocations:\n- world,0.5,64,0.5,0.0,0.0:1667480322865\n{more}"),
    )])
}

fn started(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    game.step(1);
    game
}

#[test]
fn a_cooldown_survives_a_restart_and_the_file_is_never_rewritten() {
    let folder = regional("spawnCooldown: 1");
    let file = folder.read(&format!("{BOSSES}/a.yml"));
    let mut game = Game::with_save(&folder);
    game.run("tick step 1\n kill @e[type=zombie]\n tick step 200");
    game.stop();

    let mut game = Game::with_save(&folder);
    game.step(MINUTE - 201);
    assert!(living(&mut game).is_empty());
    game.step(1);
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
    game.stop();
    assert_eq!(count(&mut Game::with_save(&folder), "zombie"), 1);
    assert_eq!(folder.read(&format!("{BOSSES}/a.yml")), file);
}

#[test]
fn a_cooldown_of_0_is_at_once_a_negative_one_is_never_and_some_points_go_with_their_boss() {
    for (setting, by_itself, on_command) in [("", 1, 1), ("spawnCooldown: -1", 0, 1), ("removeAfterDeath: true", 0, 0)]
    {
        let folder = regional(setting);
        let mut game = started(&folder);
        game.run("kill @e[type=zombie]\n em reload\n tick step 1");
        assert_eq!(count(&mut game, "zombie"), by_itself, "{setting}");
        game.run("em respawn all");
        assert_eq!(count(&mut game, "zombie"), on_command, "{setting}");
    }
}

#[test]
fn past_its_leash_a_boss_runs_home_unhurt_and_arrives_healed() {
    let folder = regional("leashRadius: 8\nfrozen: false\nmovementSpeedAttribute: 0.35");
    let mut game = started(&folder);
    hit(&mut game, 300.0);
    game.run("tp Alex 25 64 0");
    game.step_until(200, |game| boss(game)["in_combat"] == false);
    assert!(number(&body(&mut game)["x"]) > 8.0);
    hit(&mut game, 100.0);
    assert_close(&boss(&mut game)["health"], 700.0);
    assert!(game.step_until(99, |game| boss(game)["health"] == 1000.0) > 15, "it walks");
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
}

#[test]
fn a_boss_that_cannot_get_home_in_100_ticks_is_teleported() {
    let folder = regional("leashRadius: 8");
    let mut game = started(&folder);
    game.run("player Alex leave\n tp @e[type=zombie] 30 64 0");
    let ticks = game.step_until(200, |game| body(game)["x"] == 0.5);
    assert!((100..=110).contains(&ticks), "{ticks}");
}

#[test]
fn an_idle_boss_strolls_back_from_half_its_leash_and_sees_a_third_as_far() {
    for (alert, sees_alex) in [(false, false), (true, true)] {
        let folder = regional(&format!("leashRadius: 10\nfollowDistance: 30\nfrozen: false\nalert: {alert}"));
        let mut game = Game::sim(&folder);
        game.run("tick step 1\n tp @e[type=zombie] 7 64 0\n tick step 110");
        assert_eq!(number(&body(&mut game)["x"]) < 2.0, alert, "{}", body(&mut game));
        assert!(number(&body(&mut game)["x"]) < 5.5);
        game.run("player Alex spawn -15 64 0\n tick step 11");
        assert_eq!(boss(&mut game)["in_combat"], sees_alex);
    }
}

#[test]
fn a_point_in_an_absent_world_warns_and_waits() {
    let folder = bosses(&[("a", "isRegionalBoss: true\nspawnLocations: ['keep,1,64,1,0,0', 'keep,9,64,9,0,0']")]);
    let mut game = Game::sim(&folder);
    assert_has(&game.take_log_with("keep"), &["a.yml:2", "wait"]);
    game.step(50);
    assert!(living(&mut game).is_empty());
    game.run("world create keep\n tick step 21");
    assert_eq!(count(&mut game, "zombie"), 2);
}

#[test]
fn instanced_and_reinforcement_files_spawn_only_when_asked() {
    for setting in ["instanced: true", "reinforcement: true"] {
        let folder = regional(setting);
        let mut game = started(&folder);
        assert!(living(&mut game).is_empty());
        spawn(&mut game, "a");
        assert_eq!(count(&mut game, "zombie"), 1);
    }
}

#[test]
fn a_reload_follows_the_files_list_of_points() {
    let folder = regional("");
    let mut game = started(&folder);
    write_boss(&folder, "a", "isRegionalBoss: true\nspawnLocations: ['world,-9,64,9']");
    game.run("em reload\n tick step 5");
    assert_at(&body(&mut game), [-9.0, 64.0, 9.0]);
    assert_eq!(game.run("em info a")["spawn_points"].as_array().unwrap().len(), 1);
}

#[test]
fn a_boss_comes_back_when_the_plugins_file_does() {
    let folder = regional("");
    let mut game = Game::with_save(&folder);
    game.step(1);
    game.stop();
    folder.remove("plugins/phase-bosses.wasm");
    Game::with_save(&folder).stop();
    let folder = folder.with_plugin("phase-bosses");
    let mut game = Game::with_save(&folder);
    game.step(2);
    assert_eq!(boss(&mut game)["health"], 1000.0);
}

#[test]
fn the_bundled_regional_boss_has_a_mount_and_an_arena_and_comes_back() {
    let folder = Folder::bundled();
    let mut game = with_alex(&folder);
    game.step(20);
    assert!(living(&mut game).is_empty(), "nothing acts in a new folder");
    game.run("em place boss cinder_marshal.yml\n player console leave\n tick step 6");
    assert!(number(&body(&mut game)["y"]) > 65.0 && count(&mut game, "skeleton_horse") == 1);
    assert_eq!(block(&mut game, "10 65 0"), "shroomlight");
    hit(&mut game, 240.0);
    assert_has(&block(&mut game, "10 65 0"), &["soul_lantern"]);
    assert_eq!(count(&mut game, "zombified_piglin"), 2);
    hit(&mut game, 240.0);
    assert_eq!((block(&mut game, "10 65 0").as_str(), count(&mut game, "item")), ("air", 2));
    game.run("em respawn all");
    assert_eq!((boss(&mut game)["phase"].take(), count(&mut game, "skeleton_horse")), (json!(1), 1));
}
