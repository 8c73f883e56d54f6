//! The brief's example, and the rules of a switch.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

const EXAMPLE: [(&str, &str); 3] = [
    (
        "phase_1_boss",
        "entityType: STRAY\npowers:\n- attack_gravity.yml\nphases:\n- phase_2_boss.yml:0.60\n- phase_3_boss.yml:0.30",
    ),
    ("phase_2_boss", "entityType: SKELETON\npowers:\n- attack_gravity.yml\n- arrow_fireworks.yml"),
    ("phase_3_boss", "entityType: WITHER_SKELETON\npowers:\n- arrow_rain.yml"),
];

fn example() -> Folder {
    let file = |folder: Folder, (name, text)| {
        folder.with_file(
            &format!("{BOSSES}/{name}.yml"),
            format!("isEnabled: true\nlevel: 50\nhealthMultiplier: 10\n{text}\n"),
        )
    };
    EXAMPLE.into_iter().fold(bosses(&[]), file)
}

#[test]
fn the_briefs_example_and_the_bundled_one_go_stray_skeleton_wither_skeleton() {
    for folder in [example(), Folder::bundled()] {
        let mut game = Game::sim(&folder);
        spawn(&mut game, "phase_1_boss");
        let steps = [
            (0, "stray", 1700.0),
            (679, "stray", 1021.0),
            (1, "skeleton", 1020.0),
            (509, "skeleton", 511.0),
            (1, "wither_skeleton", 510.0),
        ];
        for (amount, kind, health) in steps {
            game.run(&format!("damage @e[owner=phase-bosses] {amount}"));
            let body = body(&mut game);
            assert_eq!(body["type"], format!("minecraft:{kind}"));
            assert_close(&body["health"], health);
            assert_close(&body["max_health"], 1700.0);
            assert_at(&body, [0.5, 64.0, 0.5]);
        }
        game.run("damage @e[owner=phase-bosses] 510");
        assert_eq!(game.run("entities"), json!([]));
    }
}

#[test]
fn a_player_with_a_sword_fights_the_briefs_example_to_its_death() {
    let folder = example();
    let mut game = with_alex(&folder);
    spawn(&mut game, "phase_1_boss");
    game.run(
        "effect give Alex resistance 9999 4\n player Alex equip iron_sword\n player Alex fight @e[owner=phase-bosses]",
    );
    game.step_until(4_000, |game| living(game).is_empty());
    let switches = events(&mut game, "boss:phase-switch");
    assert_eq!(
        switches.iter().map(|switch| &switch["new_file"]).collect::<Vec<_>>(),
        ["phase_2_boss.yml", "phase_3_boss.yml"]
    );
}

#[test]
fn a_hit_that_crosses_two_thresholds_advances_one_phase_at_its_threshold() {
    let folder = example();
    let mut game = Game::sim(&folder);
    let id = spawn(&mut game, "phase_1_boss");
    game.run(&format!("damage {id} 1699"));
    game.step(40);
    assert_eq!(boss(&mut game)["phase"], 2);
    assert_close(&boss(&mut game)["health"], 1020.0);
}

#[test]
fn a_second_hit_of_the_same_round_does_not_kill_the_phase_that_is_leaving() {
    let folder = two_phases("", "").with_plugin("probe");
    let mut game = Game::sim(&folder);
    let hit = json!(["combat.request-damage", { "target": spawn(&mut game, "a"), "amount": 600, "cause": "magic" }]);
    game.run(&format!("probe call [{hit}, {hit}]"));
    assert_eq!(boss(&mut game)["file"], "b.yml");
}

#[test]
fn thresholds_are_sorted_and_equal_ones_each_take_a_hit() {
    let folder = bosses(&[("a", "phases: [d.yml:.25, b.yml:0.5, c.yml:0.5]"), ("b", ""), ("c", ""), ("d", "")]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    for (amount, file, health) in [(500.0, "b.yml", 500.0), (1.0, "c.yml", 500.0), (250.0, "d.yml", 250.0)] {
        hit(&mut game, amount);
        game.step(30);
        assert_eq!(boss(&mut game)["file"], file);
        assert_close(&boss(&mut game)["health"], health);
    }
}

#[test]
fn one_shot_protection_turns_a_lethal_hit_into_a_switch() {
    let folder = two_phases("chestplate: DIAMOND_CHESTPLATE", "").with_file(CONFIG, "oneShotProtection: true");
    let mut game = with_alex(&folder);
    let id = spawn(&mut game, "a");
    game.run(&format!("damage {id} 99999 mob_attack"));
    assert_close(&boss(&mut game)["health"], 500.0);
    hit(&mut game, 99_999.0);
    assert!(living(&mut game).is_empty());
}

#[test]
fn in_the_grace_second_a_boss_can_be_hurt_but_cannot_reset() {
    let folder = two_phases("", "");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 1.0);
    // Without the switch, combat would end in the next tick.
    game.step(19);
    game.run("tp Alex 500 64 0");
    hit(&mut game, 499.0);
    hit(&mut game, 100.0);
    game.step(19);
    assert_close(&boss(&mut game)["health"], 400.0);
    game.step(1);
    assert_eq!(boss(&mut game)["phase"], 1);
}

#[test]
fn a_phase_can_appear_elsewhere_in_its_world_or_in_another() {
    let cases = [
        ("same_as_boss,100,64,100,0,0", "world", [100.0, 64.0, 100.0]),
        ("arena,-7.5,70,3,90,0", "arena", [-7.5, 70.0, 3.0]),
        ("nowhere,100,64,100,0,0", "world", [0.5, 64.0, 0.5]),
        ("over there", "world", [0.5, 64.0, 0.5]),
    ];
    for (location, world, position) in cases {
        let folder = two_phases("", &format!("phaseSpawnLocation: {location}"));
        let mut game = with_alex(&folder);
        game.run("world create arena");
        spawn(&mut game, "a");
        hit(&mut game, 500.0);
        assert_eq!(body(&mut game)["world"], world, "{location}");
        assert_at(&body(&mut game), position);
        walk_away(&mut game);
        assert_eq!(body(&mut game)["world"], "world");
        assert_at(&body(&mut game), [0.5, 64.0, 0.5]);
    }
}

#[test]
fn a_later_files_level_applies_and_a_dynamic_one_keeps_the_level() {
    let folder = bosses(&[
        ("a", "level: dynamic\nphases: [b.yml:0.6, c.yml:0.3]"),
        ("b", "level: '30'"),
        ("c", "level: dynamic"),
    ]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    for (level, amount) in [(10, 100.0), (30, 165.0), (30, 0.0)] {
        assert_eq!(boss(&mut game)["level"], level);
        hit(&mut game, amount);
    }
    assert_has(&game.text("em status"), &["phase 3 of 3", "165 of 550 health"]);
}

#[test]
fn partial_healing_never_moves_a_phase_back() {
    let folder = two_phases("", "");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    // That heals the undead.
    game.run("effect give @e[type=husk] instant_damage 1 6");
    game.step(40);
    assert_close(&boss(&mut game)["health"], 756.0);
    assert_eq!(boss(&mut game)["phase"], 2);
}
