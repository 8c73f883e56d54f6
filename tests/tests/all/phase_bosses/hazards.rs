//! What must not be the end of a boss: its own blast, the void, and a change of body.

use mortar_tests::{assert_has, assert_reloads_change_nothing};
use serde_json::json;

use super::*;

#[test]
fn a_creeper_blasts_again_and_again_and_lives_on() {
    for body in ["entityType: CREEPER", "entityType: COW\ndisguise: CREEPER"] {
        let folder = two_phases(&format!("{body}\nonDeathCommands: [say DEAD]"), "");
        let folder = folder.with_settings("", &format!("{GRANTS}\nregeneration-ticks: 0"));
        assert_reloads_change_nothing(&folder, "phase-bosses", |game| {
            game.run("player Alex spawn 2 64 0");
            spawn(game, "a");
            hit(game, 1.0);
            for health in [16.0, 12.0] {
                game.step_until(100, |game| {
                    game.run("tp Alex 2 64 0");
                    number(&player(game, "Alex")["health"]) <= health
                });
                assert_close(&player(game, "Alex")["health"], health);
            }
            assert_close(&boss(game)["health"], number(&boss(game)["max_health"]) - 1.0);
            assert!(!heard(game).contains("DEAD") && block(game, "0 63 0").starts_with("grass_block"));
        });
    }
}

#[test]
fn a_leashed_boss_that_falls_off_its_island_is_brought_home() {
    for (y, more) in [(100, "leashRadius: 10"), (-60, "leashRadius: 500"), (0, "leashRadius: 10\nmountedEntity: PIG")] {
        let file =
            format!("isRegionalBoss: true\nspawnCooldown: 30\nspawnLocations: ['sky,0.5,{},0.5']\n{more}", y + 1);
        let folder = bosses(&[("a", &file)]);
        let mut game = Game::sim(&folder);
        game.run(&format!("world create sky empty\nin sky fill -3 {y} -3 3 {y} 3 stone\ntick step 30"));
        let (before, carrier) = (body(&mut game), if more.contains("PIG") { "pig" } else { "zombie" });
        game.run(&format!("in sky tp @e[type={carrier}] 9 {y} 0\ntick step 260"));
        assert_eq!(body(&mut game), before, "{more}");
    }
}

#[test]
fn a_boss_that_walks_is_raised_out_of_the_floor_in_every_phase() {
    let first = "frozen: false\nisRegionalBoss: true\nspawnLocations: ['world,0.5,61,0.5']";
    let folder = two_phases(first, "frozen: false\nphaseSpawnLocation: same_as_boss,9.5,62,9.5,0,0");
    let mut game = with_alex(&folder);
    game.step(1);
    assert_has(&game.take_log_with("inside blocks"), &["a.yml"]);
    assert_close(&body(&mut game)["y"], 64.0);
    hit(&mut game, 500.0);
    assert_at(&body(&mut game), [9.5, 64.0, 9.5]);
    walk_away(&mut game);
    assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
}

#[test]
fn a_hit_that_changes_the_phase_answers_with_the_new_phases_health() {
    let folder = two_phases(
        "",
        "healthMultiplier: 10\nmountedEntity: PIG\npowers: ['summonable:summonType=ON_DEATH:filename=a.yml']",
    );
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    let result = game.attempt("damage @e[type=zombie] 700");
    assert_eq!(result["data"], json!({ "dealt": 700.0, "health": 1000.0 }));
    assert_has(result["text"].as_str().unwrap(), &["1000 health left"]);
    // What its death summons is no successor.
    assert_eq!(game.run("damage @e[type=husk] 5000"), json!({ "dealt": 1000.0, "health": 0.0 }));
}
