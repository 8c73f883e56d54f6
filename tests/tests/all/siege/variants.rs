//! The eight variants, each spawned by hand.

use super::*;

fn hunted(folder: &Folder, lines: &str) -> Game {
    scene(folder, &format!("player Alex spawn 0 64 0\n{lines}"))
}

fn out_of_reach(folder: &Folder, lines: &str) -> Game {
    scene(folder, &format!("{} {} {lines}", hut("bedrock"), villager("0 64 0")))
}

#[test]
fn a_sprinter_outruns_a_plain_zombie_by_the_square_of_its_speed() {
    let folder = folder();
    let mut game = hunted(&folder, "siege spawn 1 45 64 0\n siege spawn 1 -45 64 0 sprinter\n tick step 30");
    let before = zombies(&mut game, "x");
    game.step(40);
    let after = zombies(&mut game, "x");
    let ratio = (after[1] - before[1]) / (before[0] - after[0]);
    assert!((ratio - (1.4f64 * 1.35).powi(2)).abs() < 0.02, "{ratio}");
}

#[test]
fn a_leaper_leaps_from_further_than_8_blocks() {
    let folder = folder();
    let mut game = hunted(&folder, "siege config leapChance 1\n siege spawn 1 24 64 0 leaper");
    game.step_until(200, |game| zombies(game, "y")[0] > 64.0);
    let from = zombies(&mut game, "x")[0];
    game.step(12);
    assert!(from > 8.0 && from - zombies(&mut game, "x")[0] > 6.0, "it leapt from {from}");
}

#[test]
fn a_bomber_stops_blows_up_spares_blocks_and_leaves_ailments() {
    let folder = folder().with_plugin("probe");
    let mut game = hunted(&folder, "setblock 3 64 1 glass\n siege spawn 1 3 64 0 bomber");
    game.step(29);
    assert!(zombies(&mut game, "x")[0] > 3.0 && health(&mut game, "Alex") == 20.0);
    game.step_until(92, |game| count(game, "zombies") == 0);
    assert!(health(&mut game, "Alex") < 20.0);
    assert_eq!([block(&mut game, "3 64 1"), block(&mut game, "3 63 0")], ["glass", "grass_block"]);

    let alex = game.run("entities Alex")[0]["id"].take();
    let ailments = |game: &mut Game| game.call(serde_json::json!(["entities.effects", alex])).as_array().unwrap().len();
    assert_eq!(ailments(&mut game), 1);
    game.run("effect clear Alex\n tp Alex 3 64 0\n tick step 21");
    assert!(ailments(&mut game) > 0, "the puddle should sicken too");
}

#[test]
fn a_bomber_that_is_killed_in_time_does_not_go_off() {
    let folder = folder();
    let mut game = hunted(&folder, "siege spawn 1 2 64 0 bomber\n tick step 10\n kill @e[type=zombie]\n tick step 130");
    assert_eq!(health(&mut game, "Alex"), 20.0);
}

#[test]
fn a_screamer_sets_idle_zombies_on_its_target() {
    let folder = folder();
    let mut game =
        hunted(&folder, "siege start\n time set night\n tick step 1\n tp @e[type=zombie] 0 64 100\n tick step 100");
    let nearest = |game: &mut Game| zombies(game, "z")[..10].iter().copied().fold(f64::MAX, f64::min);
    assert!(nearest(&mut game) > 96.0, "a wave that has lost its goal stands idle");
    game.run("siege spawn 1 0 64 115 screamer\n tick step 200");
    assert!(zombies(&mut game, "z")[..10].iter().all(|&z| z < 92.0));
}

#[test]
fn a_healer_gives_others_2_health_a_pulse() {
    let folder = folder();
    let mut game = scene(&folder, "siege spawn 1 0 64 0 healer\n siege spawn 1 7 64 0\n siege spawn 1 0 64 10");
    game.run("damage @e[type=zombie] 10 magic\n tick step 100");
    assert_eq!(zombies(&mut game, "health"), [10.0, 14.0, 10.0]);
}

#[test]
fn a_juggernaut_is_tough_and_stoops_through_a_breach() {
    let folder = folder();
    let mut game = scene(&folder, &format!("{} {} siege spawn 1 0 64 8 juggernaut", hut("stone"), villager("0 64 0")));
    game.run("damage @e[type=zombie] 10 magic");
    assert_eq!([zombies(&mut game, "max_health"), zombies(&mut game, "health")], [[40.0], [34.0]]);
    game.step_until(300, villager_is_hurt);
}

#[test]
fn a_necromancer_summons_while_it_has_a_target_until_the_place_is_crowded() {
    let folder = folder();
    let mut game = scene(&folder, "siege spawn 1 0 64 0 necromancer\n tick step 100");
    assert_eq!(count(&mut game, "zombies"), 1);

    let mut game = out_of_reach(&folder, "siege spawn 1 0 64 5 necromancer\n tick step 50");
    assert!((2..=3).contains(&count(&mut game, "zombies")));
    game.run("siege config specialActionInterval 1\n tick step 300");
    assert!((41..=42).contains(&count(&mut game, "zombies")));
    assert!(!villager_is_hurt(&mut game), "none is summoned through the wall");
}

#[test]
fn no_variant_or_offspring_gets_through_a_wall_that_it_starts_against() {
    let folder = folder();
    let mut game = out_of_reach(&folder, "siege config specialActionInterval 1\n siege spawn 2 0 64 4 juggernaut");
    game.run("siege spawn 1 0.5 64 4.01 necromancer\n siege spawn 1 4.01 64 0.5 splitter\n tick step 100");
    game.run("damage @e[type=zombie] 25 magic\n tick step 100");
    assert!(count(&mut game, "zombies") > 2 && !villager_is_hurt(&mut game));
}

#[test]
fn a_splitter_leaves_two_zombies_that_do_not_split() {
    let folder = folder();
    let mut game = scene(&folder, "siege spawn 1 0 64 0 splitter\n damage @e[type=zombie] 100 magic\n tick step 1");
    assert_eq!(count(&mut game, "zombies"), 2);
    assert!(zombies(&mut game, "x").iter().all(|x| (x - 0.5).abs() <= 1.0));
    game.run("damage @e[type=zombie] 100 magic\n tick step 1");
    assert_eq!(count(&mut game, "zombies"), 0);
}
