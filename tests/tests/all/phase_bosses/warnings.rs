//! One test for each bullet of the brief's warnings.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

#[test]
fn a_boss_drops_the_loot_of_the_phase_that_it_dies_in() {
    let folder = two_phases("uniqueLootList: [material=COAL]", "uniqueLootList: [material=DIAMOND]");
    for (hits, loot) in [(&[1_000.0][..], "1 coal"), (&[500.0, 500.0][..], "1 diamond")] {
        let mut game = with_alex(&folder);
        spawn(&mut game, "a");
        hits.iter().for_each(|&amount| hit(&mut game, amount));
        assert!(living(&mut game).is_empty());
        assert_eq!(pick_up(&mut game, "Alex"), [loot]);
    }
}

#[test]
fn every_phase_runs_its_spawn_routine_and_only_a_death_runs_death_commands() {
    let routine = |name: &str| {
        format!(
            "spawnMessage: {name} is here\nonSpawnCommands: [say {name} spawned]\nonDeathCommands: [say {name} died]"
        )
    };
    let regional = "\nisRegionalBoss: true\nspawnLocations: ['world,0.5,64,0.5']\nspawnCooldown: 0.05";
    let folder = two_phases(&(routine("A") + regional), &routine("B"));
    let mut game = with_alex(&folder);
    let said = |game: &mut Game| {
        game.step(1);
        let mut lines: Vec<String> =
            game.take_messages().iter().map(|line| line.rsplit("] ").next().unwrap().into()).collect();
        lines.sort();
        lines
    };
    assert_eq!(said(&mut game), ["A is here", "A spawned"]);
    hit(&mut game, 500.0);
    assert_eq!(said(&mut game), ["B is here", "B spawned"]);
    walk_away(&mut game);
    assert_eq!(said(&mut game), ["A spawned"], "a reset sends no spawn message");
    hit(&mut game, 1_000.0);
    assert_eq!(said(&mut game), ["A died"]);
    game.step(60);
    assert_eq!(said(&mut game), ["A is here", "A spawned"]);
    hit(&mut game, 500.0);
    said(&mut game);
    hit(&mut game, 500.0);
    assert_eq!(said(&mut game), ["B died"]);
}

#[test]
fn a_mount_outlives_a_switch_and_a_death_and_goes_on_a_reset() {
    let folder = two_phases("mountedEntity: HORSE", "").with_plugin("probe");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    let horse = of_type(&mut game, "horse")[0]["id"].take();
    assert_eq!(ask(&mut game, "entities.vehicle"), horse);
    hit(&mut game, 500.0);
    assert_eq!(ask(&mut game, "entities.vehicle"), json!(null));
    assert_eq!(of_type(&mut game, "horse")[0]["id"], horse);

    walk_away(&mut game);
    let horses = of_type(&mut game, "horse");
    assert!(horses.len() == 1 && horses[0]["id"] != horse, "{horses:?}");
    assert_eq!(ask(&mut game, "entities.vehicle"), horses[0]["id"]);
    hit(&mut game, 1_000.0);
    assert_eq!(count(&mut game, "horse"), 1);
}

#[test]
fn a_boss_that_arrives_mounted_is_on_foot_again_after_a_reset() {
    let folder = two_phases("", "mountedEntity: steed.yml").with_plugin("probe");
    write_boss(&folder, "steed", "entityType: RAVAGER");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    hit(&mut game, 500.0);
    game.step(4);
    assert_eq!(ask(&mut game, "entities.vehicle"), json!(null));
    game.step(1);
    assert_eq!(ask(&mut game, "entities.vehicle"), of_type(&mut game, "ravager")[0]["id"]);
    walk_away(&mut game);
    assert_eq!((count(&mut game, "ravager"), ask(&mut game, "entities.vehicle")), (0, json!(null)));
}

#[test]
fn one_time_summons_are_armed_again_by_a_switch_and_by_a_full_heal() {
    let once = "powers: ['summon:once:imp.yml']";
    let folder = two_phases(once, once);
    write_boss(&folder, "imp", "entityType: PIG\nai: false");
    let mut game = with_alex(&folder);
    spawn(&mut game, "a");
    let summons_of_two_hits = |game: &mut Game| {
        game.take("event");
        (0..2).for_each(|_| hit(game, 5.0));
        events(game, "boss:summon").len()
    };
    assert_eq!(summons_of_two_hits(&mut game), 1);
    walk_away(&mut game);
    assert_eq!(summons_of_two_hits(&mut game), 1, "after a heal in phase 1");
    hit(&mut game, 490.0);
    assert_eq!(summons_of_two_hits(&mut game), 1, "after a switch");
    walk_away(&mut game);
    assert_has(&game.text("em status"), &["1 boss alive", "phase 1"]);
    assert_eq!(summons_of_two_hits(&mut game), 1, "after a reset");
}
