//! Mobs that come and go by themselves, and the animals that players keep.

use mortar_tests::{Folder, Game};

use super::{count, entities, folder, folder_with, status, with_alex};

fn at_midnight(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    game.run("gamemode creative Alex\ntime set midnight");
    game
}

fn counted(game: &mut Game, what: &str) -> u64 {
    game.run("survival status")["worlds"][0][what].as_u64().unwrap()
}

#[test]
fn monsters_come_at_night_at_a_distance_up_to_the_cap_and_leave_with_the_player() {
    let folder = folder_with("animals-per-player: 0");
    let mut game = at_midnight(&folder);
    game.step_until(400, |game| counted(game, "monsters") > 0);
    assert_eq!(entities(&mut game, "owner=survival,x=0,y=64,z=0,distance=..23").len(), 0);
    game.step(1_000);
    assert!((8..=15).contains(&counted(&mut game, "monsters")));
    game.run("player Alex leave\ntick step 20");
    assert_eq!((entities(&mut game, "owner=survival").len(), game.faults()), (0, 0));
}

#[test]
fn daylight_lamps_peaceful_and_the_rule_each_stop_monsters() {
    let folder = folder_with("animals-per-player: 0");
    let lamps = "fill -50 63 -50 50 63 50 glowstone";
    for line in ["time set noon", lamps, "difficulty peaceful", "gamerule spawn_mobs false"] {
        let mut game = at_midnight(&folder);
        game.run(line);
        for _ in 0..20 {
            game.step(20);
            assert_eq!(counted(&mut game, "monsters"), 0, "{line}");
        }
    }
}

#[test]
fn the_undead_burn_by_day_unless_they_have_a_roof() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run(
        "time set noon
         setblock 0 68 9 stone
         summon zombie 9 64 0 {NoAI:1}
         summon skeleton 0 64 9 {NoAI:1}
         summon husk -9 64 0 {NoAI:1}
         tick step 100",
    );
    let is_hurt = |kind| entities(&mut game, &format!("type={kind}"))[0]["health"] != 20.0;
    assert_eq!(["zombie", "skeleton", "husk"].map(is_hurt), [true, false, false]);
}

#[test]
fn wild_animals_are_forgotten_and_penned_ones_come_back() {
    let folder = folder_with("monsters-per-player: 0");
    let mut game = with_alex(&folder);
    game.step_until(2_000, |game| counted(game, "animals") == 10);
    game.run(
        "gamerule spawn_mobs false
         fill 2 64 2 8 64 8 oak_fence
         fill 3 64 3 7 64 7 air
         tp @e[owner=survival] -30 64 -30
         tp @e[owner=survival,limit=2] 5 64 5
         tp Alex 500 64 0
         tick step 40",
    );
    assert_eq!(counted(&mut game, "animals"), 0);
    game.run("tp Alex 0 64 0\ntick step 40");
    assert_eq!(
        (counted(&mut game, "animals"), entities(&mut game, "owner=survival,x=5,y=64,z=5,distance=..4").len()),
        (2, 2)
    );
}

#[test]
fn two_fed_cows_have_a_calf_that_drops_nothing_until_it_is_grown() {
    for (ticks, has_beef) in [(100, false), (24_000, true)] {
        let folder = folder();
        let mut game = with_alex(&folder);
        let cows = ["summon cow 2 64 0", "summon cow 0 64 2"].map(|line| game.run(line)["id"].take());
        game.run("give Alex wheat 9");
        for _ in 0..2 {
            cows.iter().for_each(|cow| drop(game.run(&format!("player Alex use {cow}"))));
            game.step(20);
        }
        assert_eq!((count(&mut game, "wheat"), entities(&mut game, "type=cow").len()), (7, 3));
        game.run(&format!("player Alex leave\ntick step {ticks}\nplayer Alex spawn 0 64 0\ntick step 40"));
        game.run("kill @e[owner=survival]\ntick step 1");
        assert_eq!(!entities(&mut game, "type=item").is_empty(), has_beef);
    }
}

#[test]
fn animals_follow_their_food_and_do_no_harm() {
    let folder = folder_with("monsters-per-player: 0");
    let mut game = with_alex(&folder);
    game.step_until(2_000, |game| counted(game, "animals") > 0);
    let animal = entities(&mut game, "owner=survival").remove(0);
    let food = match animal["type"].as_str().unwrap() {
        "minecraft:pig" => "carrot",
        "minecraft:chicken" => "wheat_seeds",
        _ => "wheat",
    };
    game.run(&format!("give Alex {food}\ntp {} 8 64 0\ntick step 200", animal["id"]));
    assert_eq!(entities(&mut game, "owner=survival,x=0,y=64,z=0,distance=..3")[0]["id"], animal["id"]);
    assert_eq!(status(&mut game)["health"], 20.0);
}
