//! The bundled dungeons, played on foot from the way in to the last chest.

use super::*;

const FOES: &str = "@e[type=!player,type=!villager,type=!wandering_trader]";

fn walk(game: &mut Game, x: &Value, z: &Value) {
    let (world, y) = (world_of(game, "Alex"), body(game, "Alex")["y"].take());
    let [x, z] = [x, z].map(|axis| axis.as_f64().unwrap() + 0.5);
    // A stand-in walks straight at its goal, so mobs are met where they stand rather than chased.
    for _ in 0..100 {
        game.run(&format!("in {world} player Alex walk {x} {y} {z}"));
        game.step(10);
        fight(game);
        let alex = body(game, "Alex");
        if (alex["x"].as_f64().unwrap() - x).hypot(alex["z"].as_f64().unwrap() - z) < 0.5 {
            return;
        }
    }
    panic!("Alex cannot get to {x} {z}: {}", body(game, "Alex"));
}

fn fight(game: &mut Game) {
    let foes = list(game, &format!("entities {FOES}")).into_iter();
    for foe in foes.filter(|foe| foe["max_health"].as_f64().unwrap() > 1.0 || foe["type"] == "minecraft:slime") {
        game.attempt(&format!("damage {} 30 player_attack by Alex", foe["id"]));
    }
}

fn fight_until(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) {
    game.step_until(100, |game| {
        fight(game);
        game.step(9);
        is_done(game)
    });
}

#[test]
fn the_samples_have_no_problem_and_do_nothing_until_entered() {
    let folder = bundled();
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("dungeon reload"), json!({ "dungeons": 2, "errors": 0, "warnings": 0 }));
    let kinds: Vec<Value> = list(&mut game, "dungeon list").iter().map(|row| json!([row["id"], row["kind"]])).collect();
    assert_eq!(kinds, [json!(["catacombs", "generated"]), json!(["crypt", "fixed"])]);
    assert_eq!([list(&mut game, "worlds").len(), list(&mut game, "entities").len()], [1, 0]);
}

#[test]
fn the_crypt_can_be_completed_with_phase_bosses_and_without() {
    for has_bosses in [true, false] {
        let folder = bundled();
        if !has_bosses {
            folder.remove("plugins/phase-bosses.wasm");
        }
        let mut game = Game::sim(&folder);
        enter(&mut game, "crypt", &["Alex"]);
        let sexton = one(&mut game, "villager");
        game.run(&format!("player Alex use {sexton}\nplayer Alex click 0"));
        assert_eq!(stacks(&game.run("player Alex status")["inventory"]), ["1 stone_sword"]);

        for (id, z) in [("nave", 28), ("ossuary", 53), ("tomb", 79)] {
            assert_eq!(block_at(&mut game, "15 1 65", "crypt_run_1").starts_with("iron_bars"), id != "tomb");
            walk(&mut game, &json!(15), &json!(z));
            fight_until(&mut game, |game| room(game, id)["cleared"] == true);
        }
        assert_eq!(first_run(&mut game)["state"], "completed");
        assert_eq!(published(&mut game, "boss:phase-switch").len(), if has_bosses { 2 } else { 0 });
        assert_has(&loot_at(&mut game, "crypt_run_1", [18, 1, 60]).join(", "), &["iron_sword"]);
        assert_has(&loot_at(&mut game, "crypt_run_1", [15, 1, 85]).join(", "), &["diamond"]);
        game.run("as Alex dungeon leave");
        assert_eq!((list(&mut game, "entities").len(), game.faults()), (1, 0));
    }
}

#[test]
fn the_catacombs_can_be_completed_by_following_the_doors() {
    let folder = bundled();
    let mut game = Game::sim(&folder);
    enter(&mut game, "catacombs", &["Alex"]);
    let rooms = list(&mut game, "as Alex dungeon rooms");
    let before = |room: &&Value| rooms.get(room["entrance"]["from"].as_u64()? as usize);
    let way_back: Vec<&Value> = std::iter::successors(rooms.last(), before).collect();
    for room in way_back.into_iter().rev().skip(1) {
        for place in [&room["entrance"]["door"], room] {
            walk(&mut game, &place["x"], &place["z"]);
        }
    }
    fight_until(&mut game, |game| first_run(game)["state"] == "completed");
    assert_eq!(room(&mut game, "bone_throne")["chests"][0]["present"], true);
}
