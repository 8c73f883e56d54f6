//! `boss: FILE`, with the real phase-bosses plugin and without it.

use super::*;

const REWARDS: &str = "onDeath: {event: 't:death'}, onCleared: {event: 't:cleared'}";

fn with_boss(fields: &str) -> Folder {
    pit(&format!("{SLOTS}{}", pack(&format!("{fields}, {REWARDS}"))))
}

fn of_bosses(game: &mut Game) -> Vec<Value> {
    let bodies = list(game, "entities @e[owner=phase-bosses]").into_iter();
    bodies.filter(|body| body["max_health"].as_f64().unwrap() > 1.0).collect()
}

#[test]
fn a_boss_belongs_to_the_run_through_its_phases_and_counts_as_one_mob() {
    let folder = with_boss("boss: phase_1_boss.yml, entityType: PIG");
    let mut game = in_hall(&folder);
    enter(&mut game, "pit", &["Sam"]);
    game.run("effect clear Sam\nin pit_shared tp Sam 25 64 10");
    let mut bodies = Vec::new();
    while let Some(boss) = of_bosses(&mut game).pop() {
        assert_eq!((first_run(&mut game)["mobs_alive"].take(), fired(&mut game).len()), (json!(1), 0));
        game.step(45);
        let id = boss["id"].to_string();
        let health = body(&mut game, &id)["health"].take();
        game.attempt(&format!("damage {id} 50 player_attack by Sam"));
        assert_eq!(
            [body(&mut game, &id)["health"].take(), body(&mut game, "Sam")["health"].take()],
            [health, json!(20.0)]
        );
        while game.attempt(&format!("damage {id} 100 player_attack by Alex"))["ok"] == true && game.tick() < 2_000 {
            game.step(1);
        }
        bodies.push(id);
    }
    assert_eq!((bodies.len(), count(&mut game, "pig")), (3, 0));
    assert_eq!(fired(&mut game), ["death Alex", "cleared Alex"]);
    assert_eq!((first_run(&mut game)["mobs_alive"].take(), game.faults()), (json!(0), 0));
}

#[test]
fn a_boss_and_its_mount_go_with_the_run() {
    let folder = with_boss("boss: cinder_marshal.yml");
    let mut game = in_hall(&folder);
    enter(&mut game, "pit", &["Sam"]);
    let company = of_bosses(&mut game);
    assert!(company.len() > 1 && first_run(&mut game)["mobs_alive"] == 1, "{company:?}");
    for one in &company {
        game.attempt(&format!("damage {} 5 player_attack by Sam", one["id"]));
    }
    assert_eq!(of_bosses(&mut game), company);
    game.run("as Alex dungeon leave");
    game.step(1);
    assert_eq!((list(&mut game, "entities @e[owner=phase-bosses]").len(), fired(&mut game).len()), (0, 0));
}

#[test]
fn the_entity_type_stands_in_for_a_boss_that_cannot_be_had() {
    for (file, before, during, reason) in [
        ("phase_1_boss.yml", "plugin disable phase-bosses", "", "phase-bosses is not running"),
        ("phase_1_boss.yml", "", "plugin disable phase-bosses", "phase-bosses has stopped"),
        ("nobody.yml", "", "", "nobody"),
    ] {
        let folder = with_boss(&format!("boss: {file}, entityType: PIG"));
        let mut game = party(&folder, &["Alex"]);
        game.run(before);
        go(&mut game, "Alex", HALL);
        game.run(during);
        game.step(1);
        assert_has(&game.take_log_with("has no boss for `pack`"), &[reason]);
        kill_one(&mut game, "pig");
        assert_eq!(fired(&mut game), ["death Alex", "cleared Alex"]);
    }
}

#[test]
fn a_missing_boss_without_a_stand_in_does_not_hold_up_the_run() {
    let folder = with_boss("boss: nobody.yml");
    assert_eq!(fired(&mut in_hall(&folder)), ["cleared Alex"]);
}
