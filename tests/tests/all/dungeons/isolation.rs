//! Runs that must not touch each other.

use super::*;
use crate::games::{change_chunks, saved_rows};

#[test]
fn each_run_has_a_world_of_its_own_by_default_and_ids_are_never_reused() {
    let folder = pit("");
    let mut game = party(&folder, &["Alex"]);
    enter(&mut game, "pit", &["Sam"]);
    game.run("as Sam dungeon leave\nplugin reload dungeons\nas Sam dungeon enter pit");
    let runs: Vec<Value> = (list(&mut game, "dungeon status").iter())
        .map(|run| json!([run["run"], run["dungeon"], run["world"], run["members"], run["mobs_alive"]]))
        .collect();
    assert_eq!(runs, [json!([1, "pit", "pit_run_1", ["Alex"], 0]), json!([3, "pit", "pit_run_3", ["Sam"], 0])]);
    assert_eq!(list(&mut game, "worlds").len(), 3);
}

#[test]
fn mobs_neither_target_nor_hurt_nor_are_hurt_by_players_of_another_run() {
    let folder = pit(&format!("{SLOTS}{}", pack("entityType: ZOMBIE")));
    let mut game = in_hall(&folder);
    enter(&mut game, "pit", &["Sam"]);
    game.run("player Visitor spawn\neffect clear @a\ngamemode creative Alex");
    game.run("in pit_shared tp Sam 25 64 10\nin pit_shared tp Visitor 23 64 10");
    let zombie = one(&mut game, "zombie");
    for stranger in ["Sam", "Visitor"] {
        game.attempt(&format!("player {stranger} attack {zombie}"));
        game.attempt(&format!("damage {stranger} 5 mob_attack by {zombie}"));
    }
    game.step(100);
    assert_eq!(["Sam", "Visitor", &zombie].map(|target| body(&mut game, target)["health"].take()), [20.0; 3]);
    let id = body(&mut game, &zombie)["id"].take();
    assert_eq!(game.call(json!(["mobs.target", id])), Value::Null);

    game.run("gamemode survival Alex");
    game.attempt("player Sam attack Alex");
    assert_eq!(body(&mut game, "Alex")["health"], 20.0);
    game.step_until(200, |game| body(game, "Alex")["health"] != 20.0);
    assert_eq!(game.run(&format!("player Alex attack {zombie}"))["dealt"], 1.0);
}

#[test]
fn a_runs_blocks_and_chests_are_its_members() {
    let chest = "chests:\n  prize: {location: [4, 64, 10], lootTable: [diamond]}\n";
    for (setting, may_build) in [("", false), ("allowBuilding: true\n", true)] {
        let folder = pit(&format!("{SLOTS}{setting}{chest}"));
        let mut game = party(&folder, &["Alex"]);
        enter(&mut game, "pit", &["Sam"]);
        put(&mut game, "Sam", "3 64 10");
        let broken = ["Sam", "Alex"].map(|name| game.run(&format!("player {name} break 6 63 10"))["broken"].take());
        assert_eq!(broken, [false, may_build]);
        let slots = game.call(json!(["worlds.find", "pit_shared"]));
        let slots = game.call(json!(["blocks.chest-items", slots, block(4, 64, 10)]));
        let slot = slots.as_array().unwrap().iter().position(|slot| !slot.is_null()).unwrap();
        for (name, taken) in [("Sam", 0), ("Alex", 1)] {
            game.run(&format!("player {name} use 4 64 10"));
            game.attempt(&format!("player {name} click {slot} shift"));
            let carried = stacks(&game.run(&format!("player {name} status"))["inventory"]);
            assert_eq!(carried.iter().filter(|stack| *stack == "1 diamond").count(), taken, "{name}");
        }
    }
}

#[test]
fn a_freed_slot_is_wiped_before_it_is_used_again() {
    let chest = "chests:\n  prize: {location: [15, 64, 5], manualMode: true, lootTable: [diamond]}\n";
    let fields = "entityType: PIG, dropVanillaLoot: true, onCleared: {lootChest: prize}";
    let folder = pit(&format!("{SLOTS}{chest}{}", pack(fields)));
    let mut game = in_hall(&folder);
    enter(&mut game, "pit", &["Sam"]);
    kill_all(&mut game, "pig");
    assert_eq!(count(&mut game, "item"), 1);
    game.run("in pit_shared summon chicken 30 64 10\nas Alex dungeon leave");
    assert_eq!([count(&mut game, "item"), count(&mut game, "chicken")], [0, 0]);
    assert_eq!(
        ["15 64 5", "15 63 5", "2063 62 5"].map(|at| block_at(&mut game, at, "pit_shared")),
        ["air", "air", "dirt"]
    );

    game.run("as Alex dungeon enter pit");
    assert_eq!(place_of(&mut game, "Alex"), json!(["pit_shared", 2.5, 64.0, 10.5]));
    assert_eq!(["15 64 5", "15 62 5"].map(|at| block_at(&mut game, at, "pit_shared")), ["air", "dirt"]);
    game.run("as Alex dungeon leave\nas Sam dungeon leave");
    assert_eq!(list(&mut game, "worlds").len(), 1);
}

#[test]
fn a_large_dungeon_is_built_over_several_ticks_before_anyone_is_taken_there() {
    let file = format!("{SLOTS}template: world\norigin: [0, 56, 0]\nsize: [256, 16, 192]\nspawnPoint: [250, 64, 190]");
    let folder = bundled().with_file(PIT, file);
    let mut game = party(&folder, &["Alex"]);
    let arrive = |game: &mut Game, name: &str| {
        let home = place_of(game, name);
        let is_playing = |game: &mut Game| list(game, "dungeon status").last().unwrap()["state"] == "playing";
        game.step_until(20, |game| {
            is_playing(game) || {
                assert_eq!(place_of(game, name), home);
                false
            }
        })
    };
    assert!(arrive(&mut game, "Alex") > 1);
    game.step(20);
    assert_eq!(place_of(&mut game, "Alex"), json!(["pit_shared", 250.5, 64.0, 190.5]));

    // A slot that is still being wiped is not handed out.
    enter(&mut game, "pit", &["Sam"]);
    arrive(&mut game, "Sam");
    game.run("as Alex dungeon leave");
    assert_eq!(game.run("as Alex dungeon enter pit")["slot"], 2);
    game.step(20);
    assert_eq!(block_at(&mut game, "0 63 0", "pit_shared"), "air");
    game.run("player Kim spawn");
    assert_eq!(game.run("as Kim dungeon enter pit")["slot"], 0);
}

#[test]
fn runs_that_have_ended_leave_nothing_behind() {
    let folder = bundled();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nplayer Sam spawn");
    let mut after_a_round = || {
        for dungeon in ["crypt", "catacombs"] {
            game.run(&format!("as Alex dungeon enter {dungeon}\nas Sam dungeon enter {dungeon}"));
            for room in list(&mut game, "as Alex dungeon rooms") {
                put(&mut game, "Alex", &format!("{} {} {}", room["x"], room["y"], room["z"]));
                game.step(2);
            }
            game.run("as Alex dungeon leave\nas Sam dungeon leave");
        }
        game.step(2);
        let plugin = game.run("plugin info dungeons");
        assert_eq!([list(&mut game, "entities").len(), list(&mut game, "worlds").len()], [2, 1]);
        game.step(50);
        assert_eq!(game.run("plugin info dungeons")["calls"], plugin["calls"], "an idle plugin is not called");
        plugin["stored_bytes"].clone()
    };
    let first = after_a_round();
    (0..3).for_each(|_| assert_eq!(after_a_round(), first));
}

#[test]
fn a_run_copies_only_its_box_of_a_servers_world_with_what_the_chests_hold() {
    let folder = pit("");
    let mut game = Game::with_save(&folder);
    change_chunks(&mut game, 8_100);
    game.run("setblock 70 65 20 chest");
    let bread = json!({ "item": "bread", "count": 2, "name": null, "lore": [] });
    let world = game.call(json!(["worlds.find", "world"]));
    game.call(json!(["blocks.set-chest-items", world, block(70, 65, 20), [bread]]));
    ["Alex", "Sam", "Kim"].into_iter().for_each(|name| enter(&mut game, "pit", &[name]));
    assert_eq!(loot_at(&mut game, "pit_run_3", [70, 65, 20]), ["2 bread"]);
    game.stop();
    // The pit is 96 by 32 blocks.
    assert_eq!(saved_rows(&folder, "chunk").len(), 8_101 + 3 * 6 * 2);
}
