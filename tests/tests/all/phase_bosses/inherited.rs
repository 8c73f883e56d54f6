//! One test for each bullet of the brief's inherited mechanics.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

#[test]
fn phase_1_alone_decides_the_chain() {
    let folder = two_phases("", "phases: [c.yml:0.25]");
    write_boss(&folder, "c", "");
    let mut game = with_alex(&folder);
    assert_has(&game.take_log_with("ignored"), &["b.yml:1", "`phases`", "a.yml"]);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    hit(&mut game, 499.0);
    assert_eq!(boss(&mut game)["file"], "b.yml");
}

#[test]
fn the_threat_table_carries_aggro_and_loot_over_a_switch() {
    let folder = two_phases("", "uniqueLootList: [material=DIAMOND]");
    let mut game = with_alex(&folder);
    game.run("player Bo spawn 9 64 0");
    spawn(&mut game, "a");
    hit_by(&mut game, "Bo", 700.0);
    hit(&mut game, 10.0);
    let boss = boss(&mut game);
    assert_eq!(boss["threat"], json!([{ "player": "Bo", "damage": 700.0 }, { "player": "Alex", "damage": 10.0 }]));
    assert_eq!(boss["target"], player(&mut game, "Bo")["id"]);
    hit(&mut game, 490.0);
    assert_eq!(pick_up(&mut game, "Bo"), ["1 diamond"]);
}

#[test]
fn the_share_of_health_is_kept_between_phases_of_different_health() {
    let folder = two_phases("", "healthMultiplier: 40");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 650.0);
    assert_close(&boss(&mut game)["max_health"], 8_000.0);
    assert_close(&boss(&mut game)["health"], 4_000.0);
}

#[test]
fn the_full_heal_out_of_combat_goes_back_to_phase_1() {
    let folder = two_phases("", "");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    game.step(200);
    assert_eq!(boss(&mut game)["phase"], 2, "there is no idle timer");
    walk_away(&mut game);
    let boss = boss(&mut game);
    assert_eq!(
        json!([boss["file"], boss["health"], boss["threat"], boss["in_combat"]]),
        json!(["a.yml", 1000.0, [], false])
    );
}

#[test]
fn a_regional_boss_has_phase_1s_leash_timeout_and_cooldown_in_every_phase() {
    let first =
        "isRegionalBoss: true\nspawnLocations: ['world,0.5,64,0.5']\nleashRadius: 10\ntimeout: 1\nspawnCooldown: 2";
    let folder = two_phases(first, "leashRadius: 100\ntimeout: 60\nspawnCooldown: 0");
    let mut game = with_alex(&folder);
    game.step(1);
    hit(&mut game, 500.0);
    game.run("tp @e[type=husk] -12 64 0");
    game.step_until(120, |game| boss(game)["phase"] == 1);

    hit(&mut game, 500.0);
    game.step(MINUTE - game.tick());
    assert_eq!(boss(&mut game)["phase"], 2);
    game.step(1);
    assert!(living(&mut game).is_empty());

    game.step(2 * MINUTE - 1);
    assert!(living(&mut game).is_empty());
    game.step(1);
    assert_eq!(boss(&mut game)["file"], "a.yml");
}
