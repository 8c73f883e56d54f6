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
