//! Digging: its pace, its crowd, and where the horde chooses to do it.

use std::collections::BTreeSet;

use mortar_tests::block as block_pos;
use serde_json::json;

use super::*;

/// A stone wall along z = 3, too high to be worth a climb, with the villager behind it.
fn wall(half_length: i32) -> String {
    format!("fill -{half_length} 64 3 {half_length} 69 3 stone\n {}", villager("0 64 0"))
}

/// Counts from the first tick of work to the one in which both blocks at 0 64 3 go, and gives the largest crowd.
fn time_the_breach(game: &mut Game) -> (u64, u64) {
    game.step_until(300, |game| !breaches(game).is_empty());
    let mut crowd = 0;
    let rest = game.step_until(2_000, |game| {
        crowd = breaches(game).iter().map(|breach| breach["zombies"].as_u64().unwrap()).fold(crowd, u64::max);
        block(game, "0 64 3") == "air"
    });
    assert_eq!(block(game, "0 65 3"), "air", "both blocks of an opening go together");
    (1 + rest, crowd)
}

#[test]
fn one_zombie_opens_stone_in_38_ticks_and_six_and_ten_both_in_10() {
    let folder = folder();
    for (zombies, expected) in [(1, (38, 1)), (2, (24, 2)), (6, (10, 6)), (10, (10, 8))] {
        let mut game = scene(&folder, &format!("{} siege spawn {zombies} 0 64 4", wall(20)));
        assert_eq!(time_the_breach(&mut game), expected, "with {zombies} zombies");
        game.step_until(100, villager_is_hurt);
    }
}

#[test]
fn a_corridor_one_block_wide_admits_one_breaker() {
    let folder = folder();
    let corridor = "fill -1 63 4 1 66 12 bedrock\n fill 0 64 4 0 65 11 air";
    let mut game = scene(&folder, &format!("{} {corridor}\n siege spawn 10 0 64 4", wall(20)));
    assert_eq!(time_the_breach(&mut game), (38, 1));
}

#[test]
fn a_wall_of_40_blocks_is_attacked_at_one_point() {
    let folder = folder();
    let yard = "fill -21 63 -12 20 70 3 bedrock\n fill -20 64 -11 19 69 2 air\n fill -20 64 3 19 69 3 stone\n";
    let mut game = scene(&folder, &format!("{yard} {}", villager("0 64 -6")));
    for x in (-19..20).step_by(2) {
        game.run(&format!("siege spawn 1 {x} 64 {}", 5 + (x + 19) % 3));
    }
    let mut attacked = BTreeSet::new();
    game.step_until(600, |game| {
        attacked.extend(breaches(game).iter().map(|breach| breach["x"].as_i64()));
        villager_is_hurt(game)
    });
    assert_eq!((attacked.len(), count(&mut game, "blocks_broken")), (1, 2));
}

#[test]
fn a_soft_patch_draws_the_horde_and_an_open_door_beats_it() {
    let folder = folder();
    let patch = format!("{} fill 2 64 3 2 65 3 dirt\n", wall(20));
    let mut game = scene(&folder, &format!("{patch} siege spawn 3 0 64 8"));
    game.step_until(400, villager_is_hurt);
    assert_eq!([block(&mut game, "2 64 3"), block(&mut game, "0 64 3")], ["air", "stone"]);

    let door = "setblock -7 64 3 oak_door[facing=south,open=true]\n setblock -7 65 3 oak_door[facing=south,open=true,half=upper]";
    let mut game = scene(&folder, &format!("{patch} {door}\n siege spawn 3 0 64 8"));
    game.step_until(500, villager_is_hurt);
    assert_eq!(count(&mut game, "blocks_broken"), 0);
}

#[test]
fn obsidian_is_eaten_and_a_dropped_pickaxe_is_picked_up_used_and_given_back() {
    let folder = folder();
    let mut game = scene(&folder, &format!("{} {} siege spawn 6 0 64 4", hut("obsidian"), villager("0 64 0")));
    assert_eq!(time_the_breach(&mut game), (313, 6));

    let chest = "setblock 0 64 8 chest\n player Alex spawn 0 64 9\n gamemode creative Alex";
    let folder = folder.with_plugin("probe");
    let mut game = scene(&folder, &format!("{} {} {chest}", hut("obsidian"), villager("0 64 0")));
    let pickaxe = json!({ "item": "diamond_pickaxe", "count": 1, "name": "Old Faithful", "lore": [] });
    let world = game.call(json!(["worlds.main-world"]));
    game.call(json!(["blocks.set-chest-items", world, block_pos(0, 64, 8), [pickaxe]]));
    game.run("player Alex break 0 64 8\n tp Alex 0 64 40\n siege spawn 1 0 64 12");
    // 50 / (0.04 x 8), rounded up.
    assert_eq!(time_the_breach(&mut game), (157, 1));

    game.run("kill @e[type=item]\n kill @e[type=zombie]");
    let item = entities(&mut game, "item")[0]["id"].take();
    assert_eq!(game.call(json!(["entities.dropped-items", item]))["name"], "Old Faithful");
}

#[test]
fn work_that_is_left_for_more_than_10_ticks_is_lost() {
    let folder = folder();
    let mut game = scene(&folder, &format!("{} siege spawn 1 0 64 4", wall(20)));
    game.step_until(300, |game| !breaches(game).is_empty());
    game.run("tick step 30\n tp @e[type=zombie] 0 64 12\n tick step 11");
    assert!(breaches(&mut game).is_empty());
    assert_eq!(time_the_breach(&mut game), (38, 1));
}

#[test]
fn zombies_dig_down_to_a_cellar_and_under_a_wall_that_they_cannot_break() {
    let folder = folder();
    let mut game = scene(&folder, &format!("fill -1 56 -1 1 57 1 air\n {} siege spawn 4 8 64 0", villager("0 56 0")));
    game.step_until(900, villager_is_hurt);

    let floorless = "fill -3 64 -3 3 67 3 bedrock\n fill -2 64 -2 2 66 2 air\n";
    let mut game = scene(&folder, &format!("{floorless} {} siege spawn 4 8 64 0", villager("0 64 0")));
    game.step_until(900, villager_is_hurt);
}

#[test]
fn a_closed_door_is_broken_from_whichever_side_it_hangs() {
    let folder = folder();
    for facing in ["north", "south"] {
        let door = format!(
            "setblock 0 64 3 oak_door[facing={facing}]\n setblock 0 65 3 oak_door[facing={facing},half=upper]\n"
        );
        let mut game =
            scene(&folder, &format!("{} {door} {} siege spawn 1 0 64 8", hut("bedrock"), villager("0 64 2")));
        game.step_until(300, villager_is_hurt);
        assert_eq!(block(&mut game, "0 64 3"), "air");
    }
}

#[test]
fn a_fence_is_broken_rather_than_jumped_at() {
    let folder = folder();
    let pen = "fill -3 64 -3 3 64 3 oak_fence\n fill -2 64 -2 2 64 2 air\n";
    let mut game = scene(&folder, &format!("{pen} {} siege spawn 1 0 64 8", villager("0 64 0")));
    game.step_until(300, villager_is_hurt);
    assert_eq!(count(&mut game, "blocks_broken"), 1);
}

#[test]
fn haste_adds_a_fifth_to_the_pace_for_each_level() {
    let folder = folder();
    let mut game =
        scene(&folder, &format!("{} siege spawn 1 0 64 4\n effect give @e[type=zombie] haste 1000 1", wall(20)));
    // 1.5 / (0.04 x 1.4), rounded up.
    assert_eq!(time_the_breach(&mut game), (27, 1));
}

#[test]
fn a_horde_takes_as_long_through_a_thick_wall_as_the_calculator_says() {
    let folder = folder();
    for (material, thickness, horde) in [("stone", 32, 40), ("dirt", 12, 6), ("oak_planks", 8, 1)] {
        let wall = format!("fill 0 63 -12 38 69 12 bedrock\n fill 0 64 -11 {} 68 11 {material}", thickness - 1);
        let cell = format!(
            "fill {thickness} 64 -1 {} 66 1 air\n {}",
            thickness + 3,
            villager(&format!("{} 64 0", thickness + 2))
        );
        let mut game = scene(&folder, &format!("{wall}\n {cell} siege spawn {horde} -1 64 0"));
        let told = number(&game.run(&format!("siege breach {material} {horde} {thickness}"))["tunnel_ticks"]);
        game.step_until(300, |game| !breaches(game).is_empty());
        let taken = game.step_until(2_000, |game| block(game, &format!("{} 64 0", thickness - 1)) == "air") as f64;
        assert!((taken / told - 1.0).abs() < 0.05, "{material}: {taken} ticks, where {told} were told");
    }
}
