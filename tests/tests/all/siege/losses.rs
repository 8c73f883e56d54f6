//! What kills zombies, what they leave, and what the horde learns from it.

use serde_json::json;

use super::*;

fn stacks_on_the_ground(game: &mut Game) -> usize {
    entities(game, "item").len()
}

#[test]
fn a_slain_zombie_leaves_flesh_and_five_points_unless_the_rule_is_off() {
    let folder = folder().with_plugin("probe");
    for (rule, points) in [(true, 100), (false, 0)] {
        let mut game = scene(&folder, &format!("gamerule mob_drops {rule}\n player Alex spawn 0 64 0"));
        game.run("effect give Alex resistance 1000 4\n player Alex equip netherite_sword[enchantments={sharpness:30}]");
        game.run("siege spawn 20 0 64 0\n player Alex fight @e[type=zombie]");
        game.step_until(600, |game| count(game, "zombies") == 0);
        game.step(20);
        let alex = game.run("entities Alex")[0]["id"].take();
        assert_eq!(game.call(json!(["players.experience", alex])), points);
        assert_eq!(game.run("player Alex status").to_string().contains("rotten_flesh"), rule);
    }
}

#[test]
fn a_huge_horde_that_dies_at_once_leaves_a_bounded_heap() {
    let folder = folder();
    let mut game = scene(&folder, "siege spawn 3000 0 64 0\n kill @e[type=zombie,limit=100]");
    assert_eq!(stacks_on_the_ground(&mut game), 0, "an admin's `kill` leaves nothing");
    game.run("damage @e[type=zombie] 100 magic");
    assert_eq!((stacks_on_the_ground(&mut game), count(&mut game, "zombies"), game.faults()), (256, 0, 0));
}

#[test]
fn lava_kills_a_zombie_that_is_in_it() {
    let folder = folder();
    let mut game = scene(&folder, "fill -2 63 -2 2 63 2 lava\n siege spawn 1 0 63 0");
    // It deals 4 every half second.
    game.step_until(60, |game| count(game, "zombies") == 0);
}

#[test]
fn a_moat_of_lava_is_filled_and_crossed_and_lava_under_a_roof_is_not_waded() {
    let folder = folder();
    let moat = "fill -6 63 -6 6 63 6 lava\n fill -3 63 -3 3 63 3 stone";
    let mut game = scene(&folder, &format!("{moat}\n {} siege spawn 1 14 64 0", villager("0 64 0")));
    game.step_until(400, villager_is_hurt);
    assert_eq!((count(&mut game, "blocks_placed"), zombies(&mut game, "health")), (3, vec![20.0]));

    let passage = "fill -1 63 -1 9 67 1 bedrock\n fill 0 64 0 9 66 0 air\n setblock 4 64 0 lava";
    let mut game = scene(&folder, &format!("{passage}\n {} siege spawn 1 14 64 0", villager("0 64 0")));
    game.step(100);
    assert_eq!(zombies(&mut game, "health"), [20.0]);
}

#[test]
fn a_golem_kills_zombies_and_those_that_meet_it_fight_back() {
    let folder = folder();
    let scenery = format!("{} {} summon iron_golem 10 64 0", hut("bedrock"), villager("0 64 0"));
    let mut game = scene(&folder, &format!("{scenery}\n siege spawn 4 18 64 0"));
    game.step_until(600, |game| count(game, "zombies") == 0);
    assert!(health(&mut game, "@e[type=iron_golem]") < 100.0);

    game.run("siege spawn 60 18 64 0");
    game.step_until(900, |game| entities(game, "iron_golem").is_empty());
}

/// A villager in a long hall of bedrock, with a door 3 blocks to the east and another 12 to the west.
fn hall() -> String {
    let shell = "fill -12 63 -2 3 67 2 bedrock\n fill -11 64 -1 2 66 1 air";
    format!("{shell}\n fill 3 64 0 3 65 0 air\n fill -12 64 0 -12 65 0 air\n {}", villager("0 64 0"))
}

/// Sends a wave, which is slain at the door that it comes to. Returns that door's x.
fn door_taken(game: &mut Game) -> i32 {
    game.run("siege spawn 4 0 64 10");
    let mut doors = Vec::new();
    game.step_until(400, |game| {
        for zombie in entities(game, "zombie") {
            let (x, z) = (number(&zombie["x"]).floor() as i32, number(&zombie["z"]).floor() as i32);
            if z == 0 && [3, -12].contains(&x) {
                game.run(&format!("damage {} 100 magic", zombie["id"]));
                doors.push(x);
            }
        }
        doors.len() == 4
    });
    doors[0]
}

#[test]
fn a_second_wave_shuns_the_door_where_the_first_died_until_that_is_forgotten() {
    let folder = folder().with_file(CONFIG, r#"{"learnMemoryTicks": 300}"#);
    let mut game = Game::with_save(&folder);
    game.run(&hall());
    assert_eq!(door_taken(&mut game), 3);
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(door_taken(&mut game), -12);
    game.step(300);
    assert_eq!(door_taken(&mut game), 3);
}

#[test]
fn a_horde_that_may_not_learn_keeps_to_the_deadly_door() {
    let folder = folder().with_file(CONFIG, r#"{"learnEnabled": false}"#);
    let mut game = scene(&folder, &hall());
    assert_eq!([door_taken(&mut game), door_taken(&mut game)], [3, 3]);
}
