//! Parties, and the ways into and out of a run.

use super::*;
use crate::games::{put_sign, sign_at};

const SPAWN: [f64; 3] = [2.5, 64.0, 10.5];

fn at_spawn_of(world: &str) -> Value {
    json!([world, SPAWN[0], SPAWN[1], SPAWN[2]])
}

#[test]
fn only_those_who_accept_come_along_and_each_leaves_to_where_they_were() {
    let folder = pit("");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 100 64 100\nplayer Sam spawn 200 64 200\nplayer Kim spawn");
    assert_has(&game.refused("as Sam dungeon accept"), &["Nobody has invited you"]);
    game.run("as Alex dungeon invite Sam\nas Alex dungeon invite Kim\nas Sam dungeon accept");
    assert_has(&game.refused("as Sam dungeon enter pit"), &["Alex leads your party"]);
    assert_eq!(game.run("as Alex dungeon enter pit")["members"], json!(["Alex", "Sam"]));
    assert_eq!([place_of(&mut game, "Alex"), place_of(&mut game, "Sam")], [(); 2].map(|()| at_spawn_of("pit_run_1")));
    assert_eq!(fact(&mut game, "indungeon_instance/sam"), json!({ "dungeon": "pit", "run": 1 }));

    // An invitation holds for a run that is under way, and entering its dungeon accepts it.
    assert_eq!(game.run("as Kim dungeon enter pit")["members"], json!(["Alex", "Sam", "Kim"]));
    game.run("as Alex dungeon leave\nas Sam dungeon leave");
    assert_eq!(place_of(&mut game, "Alex"), json!(["world", 100.5, 64.0, 100.5]));
    assert_eq!(place_of(&mut game, "Sam"), json!(["world", 200.5, 64.0, 200.5]));
    assert_eq!(["sam", "kim"].map(|name| fact(&mut game, &format!("indungeon/{name}"))), [Value::Null, json!(1)]);
}

#[test]
fn a_refusal_says_why_and_what_to_do() {
    let folder = pit("minPlayers: 2\nmaxPlayers: 2");
    let mut game = party(&folder, &["Alex", "Sam"]);
    game.run("player Kim spawn\nplayer Lee spawn\nas Alex dungeon invite Kim");
    for (line, reason) in [
        ("as Kim dungeon accept", "That run is full"),
        ("as Lee dungeon enter pit", "is for 2 to 2 players, and your party has 1"),
        ("as Lee dungeon enter cript", "Did you mean `crypt`?"),
        ("as Lee dungeon leave", "/dungeon list"),
        ("as Lee dungeon rooms", "/dungeon list"),
        ("as Lee dungeon rooms 1", "Only an admin"),
        ("as Lee dungeon invite Lee", "Name another player"),
        ("as Lee dungeon invite Sam", "Sam is in a dungeon already"),
        ("as Alex dungeon enter crypt", "/dungeon leave"),
        ("as Alex dungeon close", "you may not use"),
        ("as Alex dungeon spawnmobs pack", "you may not use"),
        ("as Alex dungeon reload", "you may not use"),
        ("dungeon close 7", "There is no run 7"),
    ] {
        assert_has(&game.refused(line), &[reason]);
    }
    game.run("dungeon close 1");
    assert_eq!((world_of(&mut game, "Sam"), list(&mut game, "worlds").len()), ("world".into(), 1));
}

#[test]
fn a_completed_run_closes_after_its_delay_and_is_recorded() {
    let folder = pit(&format!("exitDelayTicks: 60\n{}", pack("entityType: PIG, count: 2, onDeath: complete")));
    let mut game = in_hall(&folder);
    game.step(39);
    kill_one(&mut game, "pig");
    let completion = json!({ "run": 1, "dungeon": "pit", "members": ["Alex"], "ticks": 40 });
    assert_eq!(published(&mut game, "dungeon:run-completed"), [completion]);
    assert_eq!(game.step_until(100, |game| world_of(game, "Alex") == "world"), 60);
    assert_eq!((count(&mut game, "pig"), game.run("dungeon status")), (0, json!([])));
    let record = list(&mut game, "dungeon list").pop().unwrap();
    assert_eq!(
        json!([record["id"], record["attempts"], record["completions"], record["best_ticks"]]),
        json!(["pit", 1, 1, 40])
    );
}

#[test]
fn a_member_who_dies_comes_back_at_the_spawn_point_and_one_who_is_taken_away_has_left() {
    let folder = pit(SLOTS);
    let mut game = party(&folder, &["Alex", "Sam"]);
    go(&mut game, "Alex", VAULT);
    game.run("kill Alex\nin world tp Sam 7 64 7");
    game.step(30);
    assert_eq!(place_of(&mut game, "Alex"), at_spawn_of("pit_shared"));
    assert_eq!(place_of(&mut game, "Sam"), json!(["world", 7.5, 64.0, 7.5]));
    assert_eq!(first_run(&mut game)["members"], json!(["Alex"]));
}

#[test]
fn a_player_who_logs_off_before_a_restart_returns_to_their_own_run_or_to_the_exit() {
    let folder = pit(&format!("rejoinTicks: 100\n{}", pack("entityType: PIG, count: 2")));
    let mut game = Game::with_save(&folder);
    game.run("player Kim spawn 300 64 300\nas Kim dungeon enter pit\nplayer Kim leave");
    game.step(60);
    for name in ["Alex", "Sam"] {
        enter(&mut game, "pit", &[name]);
        go(&mut game, name, HALL);
    }
    game.run("player Alex leave");
    game.stop();

    let mut game = Game::with_save(&folder);
    game.step(60);
    game.run("player Alex spawn\nplayer Kim spawn");
    assert_eq!(place_of(&mut game, "Alex"), at_spawn_of("pit_run_2"));
    assert_eq!(place_of(&mut game, "Kim"), json!(["world", 300.5, 64.0, 300.5]));
    go(&mut game, "Alex", HALL);
    assert_eq!(game.run("as Kim dungeon enter pit")["run"], 4);
    let runs: Vec<Value> =
        list(&mut game, "dungeon status").iter().map(|run| json!([run["members"], run["mobs_alive"]])).collect();
    assert_eq!(runs, [json!([["Alex"], 2]), json!([["Sam"], 2]), json!([["Kim"], 0])]);
    assert_eq!(count(&mut game, "pig"), 4);
    game.stop();
}

#[test]
fn runs_go_on_after_the_plugin_was_off() {
    let folder = pit(&pack("entityType: PIG, waves: [{count: 1}, {count: 2}]"));
    let mut game = party(&folder, &["Alex", "Sam"]);
    go(&mut game, "Alex", HALL);
    game.run("plugin disable dungeons\nplayer Sam leave\ntick step 5\nplugin enable dungeons");
    assert_eq!((world_of(&mut game, "Alex"), &first_run(&mut game)["away"]), ("pit_run_1".into(), &json!(["Sam"])));
    kill_all(&mut game, "pig");
    assert_eq!((count(&mut game, "pig"), game.faults()), (2, 0));
}

#[test]
fn a_sign_of_the_template_says_the_same_in_a_run() {
    for (isolation, world) in [("", "pit_run_1"), (SLOTS, "pit_shared")] {
        let folder = pit(isolation);
        let mut game = Game::sim(&folder);
        let sign = put_sign(&mut game, [5, 64, 7]);
        enter(&mut game, "pit", &["Alex"]);
        assert_eq!(sign_at(&mut game, world, [5, 64, 7]), sign);
    }
}
