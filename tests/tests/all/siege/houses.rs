//! Ordinary buildings: carpets, doors and chests.

use mortar_tests::block as block_pos;
use serde_json::json;

use super::*;

const HOUSE: &str = "player Alex spawn 0 64 0\n fill -4 63 -4 4 67 4 oak_planks\n fill -3 64 -3 3 66 3 air\n";

fn is_entered(lines: &str) {
    for horde in [1, 20] {
        let folder = folder();
        let mut game = scene(&folder, &format!("{HOUSE} {lines}\n siege spawn {horde} 18 64 0"));
        game.step_until(400, |game| health(game, "Alex") < 20.0);
    }
}

#[test]
fn a_doormat_does_not_stop_the_horde() {
    is_entered("fill 4 64 0 4 65 0 air\n setblock 5 64 0 red_carpet");
}

#[test]
fn a_carpeted_room_does_not_stop_the_horde() {
    is_entered("fill -3 64 -3 3 64 3 red_carpet\n tp Alex 0.5 64.0625 0.5");
}

#[test]
fn a_flooded_floor_does_not_stop_the_horde() {
    is_entered("fill -3 64 -3 3 64 3 water");
    is_entered("fill -3 64 -3 3 64 3 water\n fill 4 64 0 4 65 0 air");
    is_entered("fill -4 63 -4 4 67 4 bedrock hollow\n setblock 4 64 0 water\n setblock 4 65 0 air");
}

#[test]
fn no_door_stops_the_horde_however_it_hangs() {
    for facing in ["north", "east", "south", "west"] {
        for open in [true, false] {
            let door = format!("oak_door[facing={facing},open={open}");
            is_entered(&format!("setblock 4 64 0 {door}]\n setblock 4 65 0 {door},half=upper]"));
        }
    }
}

#[test]
fn a_tower_is_climbed_from_among_carpets_and_torches() {
    for litter in ["red_carpet", "torch"] {
        let folder = folder();
        let tower = format!("fill -3 64 -3 3 64 3 {litter}\n fill 0 64 0 0 69 0 bedrock\n {}", villager("0 70 0"));
        scene(&folder, &format!("{tower} siege spawn 1 8 64 0")).step_until(400, villager_is_hurt);
    }
}

#[test]
fn a_chest_is_dug_and_spills_unless_block_entities_are_protected() {
    for is_protected in [false, true] {
        let settings = json!({ "breakProtectBlockEntities": is_protected }).to_string();
        let folder = folder().with_plugin("probe").with_file(CONFIG, settings);
        let doorway = "setblock 0 64 3 chest\n setblock 0 65 3 air";
        let mut game = scene(&folder, &format!("{} {doorway}\n {}", hut("bedrock"), villager("0 64 0")));
        let (world, bread) =
            (game.call(json!(["worlds.main-world"])), json!({ "item": "bread", "count": 1, "lore": [] }));
        game.call(json!(["blocks.set-chest-items", world, block_pos(0, 64, 3), [bread]]));
        game.run("siege spawn 3 0 64 6\n tick step 200");
        assert_eq!(block(&mut game, "0 64 3") == "chest", is_protected);
        assert_eq!(entities(&mut game, "item").len(), if is_protected { 0 } else { 2 });
        assert_eq!(game.run("siege breach chest 1")["ticks"].is_null(), is_protected);
    }
}

#[test]
fn a_doorway_where_zombies_died_is_avoided_until_that_is_forgotten() {
    let folder = folder();
    let doorways = "fill -2 64 3 -2 65 3 air\n fill 2 64 3 2 65 3 air\n player Alex spawn 0 64 -2\n effect give Alex resistance 1000 4";
    // A zombie in a sealed pit keeps the field alive.
    let pit = "fill 9 63 9 11 66 11 bedrock\n fill 10 64 10 10 65 10 air\n siege spawn 1 10 64 10";
    let mut game = scene(&folder, &format!("{} {doorways}\n {pit}\n tick step 40", hut("bedrock")));
    let enters_by_the_east = |game: &mut Game| {
        let zombie = game.run("siege spawn 1 2 64 9")["id"].take();
        let place = |game: &mut Game, axis: &str| number(&game.run(&format!("entities {zombie}"))[0][axis]);
        game.step_until(300, |game| place(game, "z") < 3.6);
        let x = place(game, "x");
        game.run(&format!("kill {zombie}"));
        x > 0.0
    };
    assert!(enters_by_the_east(&mut game));
    for _ in 0..3 {
        let zombie = game.run("siege spawn 1 2 64 3")["id"].take();
        game.run(&format!("damage {zombie} 100 magic\n tick step 10"));
    }
    assert!(!enters_by_the_east(&mut game));
    game.step(2_400);
    assert!(enters_by_the_east(&mut game));
}
