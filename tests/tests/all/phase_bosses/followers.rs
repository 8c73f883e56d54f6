//! Reinforcements in their three syntaxes, and mounts.

use mortar_tests::assert_has;

use super::*;

fn summoner(first: &str, second: &str) -> Folder {
    let folder = two_phases(first, second);
    write_boss(&folder, "imp", "entityType: PIG\nlevel: 1\nai: false");
    folder
}

#[test]
fn the_three_syntaxes_summon_alike() {
    let entries = [
        "summon:onCombatEnter:3,0,-2:imp.yml",
        "SUMMON:oncombatenter: 3, 0, -2 :imp.yml",
        "summonable:summonType=ON_COMBAT_ENTER:FILENAME=imp.yml:location=3,0,-2",
        "summonType: on_combat_enter\n  filename: imp.yml\n  location: 3,0,-2",
    ];
    for entry in entries {
        let folder = summoner(&format!("powers:\n- {entry}"), "");
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        assert_eq!(count(&mut game, "pig"), 0);
        (0..2).for_each(|_| hit(&mut game, 1.0));
        assert_eq!(count(&mut game, "pig"), 1, "{entry}");
        assert_at(&of_type(&mut game, "pig")[0], [3.5, 64.0, -1.5]);
    }
}

#[test]
fn on_hit_needs_three_damage_and_can_scatter_and_pass_the_level_on() {
    let entry = "summonable:summonType=ON_HIT:filename=imp.yml:amount=20:spawnNearby=true:inheritLevel=true";
    let folder = summoner(&format!("powers: ['{entry}', 'summon:onHit:0:imp.yml']"), "");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 2.9);
    assert_eq!(count(&mut game, "pig"), 0);
    hit(&mut game, 3.0);
    let pigs = of_type(&mut game, "pig");
    assert_eq!(pigs.len(), 20);
    assert!(pigs.iter().all(|pig| ["x", "z"].iter().all(|axis| (-14.5..=14.5).contains(&number(&pig[axis])))));
    assert!(pigs.iter().any(|pig| pig["x"] != pigs[0]["x"]));
    assert_close(&pigs[0]["max_health"], (3.0 * 60.0 + 10.0) * 5.0);
}

#[test]
fn reinforcements_survive_a_switch_unless_culled_and_go_on_a_reset() {
    for (setting, after_switch) in [("", 1), ("cullReinforcements: false", 1), ("cullReinforcements: true", 0)] {
        let folder = summoner(&format!("{setting}\npowers: ['summon:once:imp.yml']"), setting);
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        hit(&mut game, 5.0);
        hit(&mut game, 495.0);
        assert_eq!(count(&mut game, "pig"), after_switch, "{setting}");
        walk_away(&mut game);
        assert_eq!(count(&mut game, "pig"), 0);
    }
}

#[test]
fn a_new_phase_enters_combat_anew_and_a_death_can_summon() {
    let second = "powers:\n- summon:onCombatEnterPlaceCrystal:0,5,0:false\n- {summonType: ON_DEATH, filename: imp.yml, amount: 2}";
    let folder = summoner("", second);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    assert_at(&of_type(&mut game, "end_crystal")[0], [0.5, 69.0, 0.5]);
    hit(&mut game, 500.0);
    assert_eq!((count(&mut game, "end_crystal"), count(&mut game, "pig")), (0, 2));
}

#[test]
fn global_reinforcements_come_every_200_ticks_up_to_30_a_player() {
    let folder = summoner("neutral: true\npowers: [{summonType: GLOBAL, filename: imp.yml, amount: 15}]", "");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    for (ticks, pigs) in [(199, 0), (1, 15), (200, 30), (200, 30)] {
        game.step(ticks);
        assert_eq!(count(&mut game, "pig"), pigs);
    }
}

#[test]
fn files_that_summon_and_ride_each_other_stay_within_bounds() {
    let file = |other: &str| {
        format!("mountedEntity: {other}.yml\npowers: [{{summonType: ON_COMBAT_ENTER, filename: a.yml, amount: 100}}]")
    };
    let folder = bosses(&[("a", &file("b")), ("b", &file("a"))]);
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    game.step(40);
    assert!((100..=110).contains(&count(&mut game, "zombie")), "{}", count(&mut game, "zombie"));
    game.run("em kill");
    assert_eq!((count(&mut game, "zombie"), game.faults()), (0, 0));
}

#[test]
fn a_boss_steers_its_mount_and_cannot_ride_itself() {
    let folder = bosses(&[("a", "frozen: false\nmountedEntity: HORSE"), ("vain", "mountedEntity: vain.yml")]);
    let mut game = Game::sim(&folder);
    assert_has(&game.take_log_with("vain.yml:1"), &["cannot ride itself"]);
    game.run("player Alex spawn 15 64 0");
    spawn(&mut game, "a");
    game.step_until(300, |game| player(game, "Alex")["health"] != 20.0);
    assert!(number(&of_type(&mut game, "horse")[0]["x"]) > 10.0);
}
