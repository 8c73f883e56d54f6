//! One test for each fault that users of EliteMobs reported. The one about music is in `tests/clients/`.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

const REGIONAL: &str = "isRegionalBoss: true\nspawnLocations: ['world,0.5,64,0.5,0,0']\nspawnCooldown: 1";

fn regional_in_phase_2(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    game.step(1);
    hit(&mut game, 500.0);
    game
}

#[test]
fn a_switch_applies_the_outgoing_phases_block_changes() {
    let gate = "onSpawnBlockStates: ['3,0,2/minecraft:iron_bars']\nonRemoveBlockStates: ['3,0,2/minecraft:air']";
    let folder = two_phases(&format!("{REGIONAL}\n{gate}"), "onSpawnBlockStates: ['-3,1,0/minecraft:oak_log[axis=x]']");
    let mut game = with_alex(&folder);
    game.step(1);
    assert_has(&block(&mut game, "3 64 2"), &["iron_bars"]);
    hit(&mut game, 500.0);
    assert_eq!([block(&mut game, "3 64 2"), block(&mut game, "-3 65 0")], ["air", "oak_log[axis=x]"]);
}

#[test]
fn the_level_of_the_spawn_command_overrides_every_phases_file() {
    let folder = two_phases("", "level: 99");
    let mut game = with_alex(&folder);
    game.run("em spawn bossAt a.yml world 0 64 0 20");
    assert_close(&boss(&mut game)["max_health"], 400.0);
    hit(&mut game, 200.0);
    assert_eq!(json!([boss(&mut game)["phase"], boss(&mut game)["level"]]), json!([2, 20]));
}

#[test]
fn files_in_subfolders_with_spaces_are_found_by_their_bare_names() {
    let folder = bosses(&[("my pack/act one/a", "phases: [b.yml:0.5]"), ("other pack/b", "")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    assert_eq!(boss(&mut game)["file"], "b.yml");
}

#[test]
fn keys_for_absent_plugins_are_skipped_and_a_broken_file_affects_no_other() {
    let folder = bosses(&[("a", "customModel: dragon\ncustomModelMountPointID: seat"), ("broken", "name: [")]);
    let mut game = Game::sim(&folder);
    assert_has(
        &game.take_logs().join("\n"),
        &["a.yml:1: not supported, and skipped: the `customModel` `dragon`", "broken.yml:"],
    );
    spawn(&mut game, "a");
    assert_eq!(count(&mut game, "zombie"), 1);
}

#[test]
fn a_custom_disguise_is_named_in_a_warning_and_the_boss_spawns_without_it() {
    let folder =
        bosses(&[("a", "entityType: HUSK\ndisguise: custom:king"), ("b", "entityType: RAVAGER\ndisguise: COW")]);
    let mut game = Game::sim(&folder);
    assert_has(&game.take_log_with("king"), &["a.yml:2", "`disguise`", "no file has its `customDisguiseData`"]);
    spawn(&mut game, "a");
    spawn(&mut game, "b");
    assert_eq!(count(&mut game, "husk"), 1);
    // A ravager's own 100, not a cow's 10.
    assert_close(&of_type(&mut game, "cow")[0]["max_health"], 1_400.0);
}

#[test]
fn zero_health_from_any_source_is_one_death() {
    let folder = bosses(&[("a", "")]).with_plugin("probe");
    let mut game = with_alex(&folder);
    let hit = json!(["combat.request-damage", { "target": spawn(&mut game, "a"), "amount": 600, "cause": "spell" }]);
    game.run(&format!("probe call [{hit}, {hit}, {hit}]"));
    assert_eq!(events(&mut game, "boss:death").len(), 1);
    // Another plugin adds to a blow after this one has judged it.
    game.on("probe", "allow-damage", json!([["answer", { "Change": 5000 }]]));
    for line in ["player Alex attack", "kill"] {
        let id = spawn(&mut game, "a");
        game.run(&format!("{line} {id}"));
        assert_eq!(events(&mut game, "boss:death").len(), 1);
    }
    assert_eq!((count(&mut game, "zombie"), living(&mut game).len()), (0, 0));
}

#[test]
fn a_restart_restores_a_boss_whole_or_removes_it() {
    let folder = two_phases("", "powers: [attack_poison.yml]\nuniqueLootList: [material=DIAMOND]");
    write_boss(&folder, "doomed", "entityType: PIG");
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn 5 64 0");
    spawn(&mut game, "a");
    hit(&mut game, 600.0);
    game.run("em spawn bossAt doomed.yml world 900 64 0");
    game.stop();

    write_boss(&folder, "doomed", "isEnabled: false");
    let mut game = Game::with_save(&folder);
    assert_eq!(count(&mut game, "pig"), 0);
    game.run("damage Alex 1 mob_attack by @e[type=husk]");
    assert_eq!(player(&mut game, "Alex")["effects"], json!(["minecraft:poison"]));
    game.run("damage @e[type=husk] 500");
    assert_eq!(pick_up(&mut game, "Alex"), ["1 diamond"]);
}

#[test]
fn area_powers_and_tracking_arrows_hurt_everyone_that_they_reach() {
    for power in ["attack_lightning", "skeleton_tracking_arrow"] {
        let folder = bosses(&[("a", &format!("powers: [{power}.yml]\ndamageMultiplier: 0.5"))]);
        let mut game = with_alex(&folder);
        game.run("player Bo spawn -9 64 0");
        spawn(&mut game, "a");
        hit(&mut game, 1.0);
        game.step_until(900, |game| number(&player(game, "Bo")["health"]) < 20.0);
        assert_eq!(boss(&mut game)["target"], player(&mut game, "Alex")["id"]);
    }
}

#[test]
fn a_refused_reinforcement_is_an_ordinary_result() {
    let folder = bosses(&[("a", "powers: ['summonable:summonType=ON_HIT:filename=b.yml:amount=5']"), ("b", "")]);
    let folder = folder.with_settings("entities: 3", GRANTS);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 10.0);
    game.step(30);
    assert_eq!((count(&mut game, "zombie"), game.faults()), (3, 0));
    hit(&mut game, 990.0);
    assert_eq!(count(&mut game, "zombie"), 0);
}

#[test]
fn a_rider_whose_mount_is_refused_goes_on_foot_with_one_warning() {
    let folder = bosses(&[("a", "mountedEntity: HORSE")]).with_settings("entities: 1", GRANTS);
    let mut game = Game::sim(&folder);
    for _ in 0..3 {
        spawn(&mut game, "a");
        assert_eq!((count(&mut game, "zombie"), count(&mut game, "horse")), (1, 0));
        game.run("em kill");
    }
    assert_eq!(game.take_logs().iter().filter(|line| line.contains("a.yml goes on foot")).count(), 1);
}

#[test]
fn a_removed_bosss_bars_and_timers_stop() {
    let folder = bosses(&[("a", "locationMessage: $distance away\npowers: [attack_lightning.yml]")]);
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("op Alex\n as Alex em track boss {id}"));
    hit(&mut game, 1.0);
    assert_eq!(player(&mut game, "Alex")["boss_bars"].as_array().unwrap().len(), 2);
    game.run("em kill");
    let calls = game.run("plugin info phase-bosses")["calls"].take();
    game.step(100);
    assert_eq!(game.run("plugin info phase-bosses")["calls"], calls);
    let alex = player(&mut game, "Alex");
    assert_eq!(json!([alex["boss_bars"], alex["health"]]), json!([[], 20.0]));
}

#[test]
fn a_push_copes_with_two_entities_at_the_same_spot() {
    let folder =
        bosses(&[("a", "ai: false\npowers: [attack_push.yml]"), ("b", "ai: false\npowers: [ground_pound.yml]")]);
    for file in ["a", "b"] {
        let mut game = Game::sim(&folder);
        game.run("player Alex spawn 0 64 0\n effect give Alex resistance 999 4");
        let id = spawn(&mut game, file);
        game.step_until(600, |game| {
            game.run(&format!("damage Alex 1 magic by {id}\n damage {id} 0.1 magic by Alex"));
            (number(&player(game, "Alex")["x"]) - 0.5).abs() > 3.0
        });
        assert_eq!(game.faults(), 0);
    }
}

#[test]
fn every_phase_of_a_long_chain_is_reached() {
    let chain: String = (1..20).map(|phase| format!("\n- p{phase}.yml:{}", f64::from(20 - phase) / 20.0)).collect();
    let folder = bosses(&[("p0", &format!("phases:{chain}"))]);
    (1..20).for_each(|phase| write_boss(&folder, &format!("p{phase}"), ""));
    let mut game = with_alex(&folder);
    spawn(&mut game, "p0");
    for phase in 0..20 {
        assert_eq!(boss(&mut game)["file"], format!("p{phase}.yml"));
        hit(&mut game, 50.0);
    }
    assert!(living(&mut game).is_empty());
}

#[test]
fn powers_do_not_leak_between_phases_and_a_switch_keeps_the_spawn_point() {
    let first = format!("{REGIONAL}\npowers: [attack_lightning.yml, attack_poison.yml]");
    let folder = two_phases(&first, "phaseSpawnLocation: same_as_boss,9,64,9,0,0\npowers: [attack_wither.yml]");
    let mut game = with_alex(&folder);
    game.step(1);
    hit(&mut game, 1.0);
    hit(&mut game, 499.0);
    game.step(61);
    assert_eq!(player(&mut game, "Alex")["health"], 20.0, "phase 1's lightning never lands");
    let effects_of_a_blow = |game: &mut Game| {
        game.run("effect clear Alex\n damage Alex 1 mob_attack by @e[owner=phase-bosses,limit=1]");
        player(game, "Alex")["effects"].take()
    };
    assert_eq!(effects_of_a_blow(&mut game), json!(["minecraft:wither"]));
    walk_away(&mut game);
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
    assert_eq!(effects_of_a_blow(&mut game), json!(["minecraft:poison"]));
}

#[test]
fn a_spawn_point_has_one_boss_whatever_happens() {
    let folder = two_phases(REGIONAL, "");
    let mut game = regional_in_phase_2(&folder);
    game.run("em reload\n em respawn all\n plugin disable phase-bosses\n plugin enable phase-bosses");
    game.step(2 * MINUTE);
    assert_eq!((boss(&mut game)["phase"].take(), count(&mut game, "zombie")), (json!(2), 0));
}

#[test]
fn a_later_phase_lasts_as_long_as_the_first() {
    let folder = two_phases("", "");
    let mut game = Game::sim(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("damage {id} 500"));
    game.step(6 * MINUTE);
    assert_eq!(boss(&mut game)["phase"], 2);
}

#[test]
fn a_death_or_a_removal_in_a_later_phase_is_kept_under_phase_1() {
    let folder = two_phases(REGIONAL, "");
    let mut game = regional_in_phase_2(&folder);
    hit(&mut game, 500.0);
    assert_has(&game.text("em info a"), &["back in 60 s"]);
    game.step(MINUTE);
    hit(&mut game, 500.0);
    game.run("op Alex\n as Alex em remove\n player Alex attack @e[type=husk]\n em reload\n em respawn all");
    game.step(2 * MINUTE);
    assert!(living(&mut game).is_empty());
    assert_has(&game.text("em info a"), &["removed for good"]);
}

#[test]
fn the_maximum_is_worked_out_anew_when_the_entity_type_changes() {
    let folder = bosses(&[("a", "phases: [b.yml:0.5]"), ("b", "entityType: IRON_GOLEM")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    assert_close(&body(&mut game)["max_health"], 1_400.0);
    assert_close(&body(&mut game)["health"], 700.0);
}

#[test]
fn later_phases_take_blows_as_phase_1_does() {
    let folder = two_phases("normalizedCombat: true", "normalizedCombat: false");
    let mut game = with_alex(&folder);
    game.run("player Alex equip iron_sword");
    spawn(&mut game, "a");
    for (kind, before) in [("zombie", 1_000.0), ("husk", 500.0)] {
        game.run(&format!("tick step 20\n player Alex attack @e[type={kind}]"));
        assert_close(&boss(&mut game)["health"], before - 1_000.0 / 15.0);
        hit(&mut game, 440.0);
    }
}

#[test]
fn a_phase_can_move_to_where_no_chunk_is_loaded() {
    let folder = two_phases("", "phaseSpawnLocation: same_as_boss,200000.5,70,-200000.5,0,0");
    let mut game = Game::sim(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("damage {id} 500\n tick step 40"));
    assert_at(&body(&mut game), [200_000.5, 64.0, -200_000.5]);
}

#[test]
fn a_dungeons_boss_keeps_its_level_for_the_whole_fight() {
    let folder = two_phases("level: dynamic\ninstanced: true", "level: dynamic").with_plugin("probe");
    let mut game = with_alex(&folder);
    events::request(&mut game, "a.yml", json!({ "level": 60 }));
    hit(&mut game, 500.0);
    assert_eq!(json!([boss(&mut game)["phase"], boss(&mut game)["level"]]), json!([2, 60]));
}

#[test]
fn the_next_spawn_after_a_death_or_a_removal_is_phase_1() {
    for ending in ["kill @e[type=husk]", "em kill"] {
        let folder = two_phases(REGIONAL, "");
        let mut game = regional_in_phase_2(&folder);
        game.run(&format!("{ending}\n em respawn all"));
        assert_eq!(json!([boss(&mut game)["file"], boss(&mut game)["health"]]), json!(["a.yml", 1000.0]));
    }
}
