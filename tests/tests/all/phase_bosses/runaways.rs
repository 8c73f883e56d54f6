//! Scripts that ask for too much are slowed, with a word to the admin, and cause no fault.

use mortar_tests::assert_has;

use super::*;

const SPAWN: &str = "EliteMobSpawnEvent";
const EACH_TICK: &str = "repeatEvery: 1, Target: {targetType: ZONE_FULL, coverage: 1}";

/// Returns what was logged.
#[track_caller]
fn survive(boss: &str, copies: usize) -> String {
    let folder = bosses(&[("a", boss), ("b", "")]);
    let mut game = with_alex(&folder);
    game.run("effect give Alex resistance 9999 4");
    (0..copies).for_each(|_| _ = spawn(&mut game, "a"));
    game.step(130);
    game.run("em kill\n tick step 5");
    assert_eq!(living(&mut game), [Value::Null; 0]);
    let logs = game.take_logs().join("\n");
    assert_eq!(game.faults(), 0, "{logs}");
    logs
}

#[test]
fn scripts_that_call_each_other_for_ever() {
    let both = script(SPAWN, "{action: RUN_SCRIPT, scripts: [B, B]}", "")
        + "\n  B: {Actions: [{action: HEAL, scripts: [A, A]}]}";
    assert_has(&survive(&both, 1), &["a.yml, `", "scripts call each other without end"]);
    let doubling = script(SPAWN, "{action: RUN_SCRIPT, scripts: [A, A], wait: 1}", "");
    assert_has(&survive(&doubling, 10), &["too many actions wait", "a.yml is slowed"]);
}

#[test]
fn a_zone_of_radius_10000() {
    for action in [
        "SPAWN_PARTICLE, particles: [{particle: FLAME}]",
        "PLACE_BLOCK, material: STONE, duration: 20",
        "STRIKE_LIGHTNING",
        "DAMAGE",
    ] {
        let boss = script(
            SPAWN,
            &format!("{{action: {action}, {EACH_TICK}}}"),
            "Zone: {shape: SPHERE, radius: 10000, filter: LIVING}",
        );
        assert_has(&survive(&boss, 3), &["a.yml:2", "has places only within 100 blocks"]);
    }
}

#[test]
fn a_summon_at_every_place_of_a_zone() {
    for action in [
        "SUMMON_REINFORCEMENT, sValue: b.yml",
        "SUMMON_ENTITY, sValue: ZOMBIE",
        "SUMMON_ENTITY, sValue: ARROW, vValue: '0,3,0'",
    ] {
        let boss = script(SPAWN, &format!("{{action: {action}, {EACH_TICK}}}"), "Zone: {radius: 40}");
        assert_has(&survive(&boss, 3), &["only 256 places of its zone", "it summons no more"]);
    }
}

#[test]
fn reinforcements_that_summon_their_like_and_vanish() {
    let boss = script(
        SPAWN,
        "{action: SUMMON_REINFORCEMENT, sValue: a.yml}, {action: SUMMON_REINFORCEMENT, sValue: a.yml}, {action: REMOVE_ELITE}",
        "",
    );
    survive(&boss, 2);
}
