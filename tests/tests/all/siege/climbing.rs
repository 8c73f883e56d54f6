//! Columns, and the ledge that defeats them.

use super::*;

/// Three blocks wide, with the villager at y = 74.
fn tower() -> String {
    format!("fill -1 64 -1 1 73 1 obsidian\n {}", villager("0 74 0"))
}

#[test]
fn a_villager_on_an_obsidian_tower_is_reached_by_pillaring() {
    let folder = folder();
    for horde in [1, 30] {
        let mut game = scene(&folder, &format!("{} siege spawn {horde} 10 64 0", tower()));
        game.step_until(600, villager_is_hurt);
        assert!(count(&mut game, "blocks_placed") >= 9, "a climb of 10 needs 9 rungs");
        assert_eq!(count(&mut game, "blocks_broken"), 0);
    }
}

#[test]
fn a_villager_is_not_reached_past_an_overhang() {
    let folder = folder();
    for ledge in ["obsidian", "dirt"] {
        let mut game = scene(&folder, &format!("{} fill -2 73 -2 2 73 2 {ledge}\n siege spawn 12 10 64 0", tower()));
        let (mut highest, mut weakest) = (0.0, 20.0);
        for _ in 0..300 {
            game.step(5);
            highest = zombies(&mut game, "y").into_iter().fold(highest, f64::max);
            weakest = zombies(&mut game, "health").into_iter().fold(weakest, f64::min);
        }
        assert!((71.0..73.0).contains(&highest), "they should climb to the ledge and no further, not to {highest}");
        assert!(weakest < 20.0, "a builder should have fallen with its shifted column");
        assert!(!villager_is_hurt(&mut game));
    }
}

#[test]
fn a_high_wall_that_cannot_be_dug_is_climbed() {
    let folder = folder();
    let yard = "fill -5 63 -5 5 69 5 bedrock\n fill -4 64 -4 4 69 4 air\n";
    let mut game = scene(&folder, &format!("{yard} {} siege spawn 5 12 64 0", villager("0 64 0")));
    game.step_until(600, villager_is_hurt);
}

#[test]
fn steps_and_slabs_are_walked_up_without_building() {
    let folder = folder();
    let hill = "fill -6 64 -6 6 64 6 stone_slab\n fill -4 64 -4 4 64 4 stone\n fill -2 65 -2 2 65 2 stone\n fill -1 66 -1 1 66 1 stone\n";
    let mut game = scene(&folder, &format!("{hill} {} siege spawn 1 12 64 5", villager("0 67 0")));
    game.step_until(300, villager_is_hurt);
    assert_eq!([count(&mut game, "blocks_placed"), count(&mut game, "blocks_broken")], [0, 0]);
}

#[test]
fn a_bare_pillar_of_any_height_is_climbed() {
    let folder = folder();
    for (height, horde) in [(47, 10), (56, 10), (56, 1), (250, 4)] {
        let pillar = format!("fill 0 64 0 0 {} 0 dirt\n player Alex spawn 0 {} 0", 63 + height, 64 + height);
        let mut game = scene(&folder, &format!("{pillar}\n siege spawn {horde} 10 64 3"));
        game.step_until(300 + 20 * height, |game| health(game, "Alex") < 20.0);
    }
}

#[test]
fn while_some_pillar_up_a_wall_those_at_its_foot_dig_at_one_place() {
    let folder = folder();
    let mut game =
        scene(&folder, &format!("fill 0 64 -20 3 73 20 obsidian\n {} siege spawn 40 -10 64 0", villager("1 74 0")));
    let (mut places, mut both_at_once) = (std::collections::BTreeSet::new(), false);
    game.step_until(600, |game| {
        let dug = breaches(game);
        places.extend(dug.iter().map(|breach| ["x", "y", "z"].map(|axis| breach[axis].as_i64().unwrap())));
        both_at_once |= dug.iter().any(|breach| breach["zombies"].as_u64() > Some(1))
            && zombies(game, "y").iter().any(|&y| y > 67.0);
        villager_is_hurt(game)
    });
    assert!(both_at_once && places.len() == 1 && places.iter().all(|place| place[..2] == [0, 64]), "{places:?}");
}

#[test]
fn jump_boost_speeds_a_climb() {
    let folder = folder();
    let [plain, boosted] = ["", "effect give @e[type=zombie] jump_boost 1000 2"].map(|effect| {
        scene(&folder, &format!("{} siege spawn 1 2 64 0\n {effect}", tower())).step_until(600, villager_is_hurt)
    });
    assert!(boosted < plain, "{boosted} ticks against {plain}");
}
