//! Distance fields, through the WIT. `host/nav` tests the solvers themselves.

use std::{env, process::Command};

use mortar_save::SaveReader;
use mortar_tests::{Folder, Game, Process, assert_has, block};
use serde_json::{Value, json};

use crate::MORTAR;

const NO_WAY: u32 = u32::MAX;
const WEST: u8 = 1;
const EAST: u8 = 2;
/// A box of 5 x 1 x 1 counts as 21 x 5 x 17 cells, whose root is under 128.
const DELAY_TICKS: u64 = 2;

#[test]
fn a_solution_appears_at_its_tick_with_the_costs_of_when_it_was_asked_for() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.step(10);
    make_corridor(&mut game);
    assert_eq!(game.call(json!(["fields.solve", "way", [at(-2), at(2), at(3)]])), 10 + DELAY_TICKS);
    assert_has(&game.error_of(solve(0)), &["OverLimit", "until tick 12"]);
    game.call(set_costs(-2, 2, &[9; 5], &[]));
    game.step(DELAY_TICKS - 1);
    assert_eq!(sample(&mut game), json!({ "distances": ([NO_WAY; 6]), "steps": ([0; 6]) }));
    game.step(1);
    let first = json!({ "distances": [0, 3, 6, 3, 0, NO_WAY], "steps": [0, WEST, WEST | EAST, EAST, 0, 0] });
    assert_eq!(sample(&mut game), first);

    game.call(json!(["fields.set-box", "way", at(3), at(-1)]));
    game.call(solve(0));
    assert_eq!(sample(&mut game), first, "a new box keeps the solution");
    game.step(DELAY_TICKS);
    assert_eq!(sample(&mut game)["distances"], json!([NO_WAY, NO_WAY, 0, 9, 18, NO_WAY]));
    game.call(json!(["fields.remove", "way"]));
    game.call(json!(["fields.remove", "way"]));
    assert_has(&game.error_of(solve(0)), &["NotFound", "`way`"]);
}

#[test]
fn the_delay_follows_from_the_size() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    // They count as 208 x 5 x 208 and 144 x 52 x 144 cells, whose roots are 465 and 1,038.
    for (key, opposite, due_tick) in [("flat", block(191, 0, 191), 2 + 3), ("tall", block(127, 47, 127), 2 + 8)] {
        game.call(json!(["fields.set-box", key, block(0, 0, 0), opposite]));
        assert_eq!(game.call(json!(["fields.solve", key, []])), due_tick);
    }
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    make_corridor(&mut game);
    let before = game.hash();
    for (step, cause) in [
        (set_costs(0, 3, &[], &[]), "is not all in the box"),
        (set_costs(0, 2, &[1; 3], &[1; 2]), "has 3 cells, and a list of costs has 2"),
        (json!(["fields.set-box", "way", at(0), at(4_096)]), "at most 4096 cells, not 4097"),
        (json!(["fields.set-box", "way", at(i32::MIN), at(i32::MAX)]), "a corner is within"),
        (json!(["fields.set-box", "w".repeat(257), at(0), at(0)]), "at most 256 bytes"),
        (json!(["fields.sample", "way", { "xs": [1], "ys": [], "zs": [1] }]), "differ in length"),
    ] {
        assert_has(&game.error_of(step), &["Invalid", cause]);
    }
    assert_eq!(game.hash(), before);
}

#[test]
fn field_cells_counts_each_box_that_is_still_in_use() {
    // A box of 4 x 1 x 4 counts as 20 x 5 x 20 = 2,000 cells, and one of 24 x 1 x 4 as 4,000.
    let folder = Folder::probed().with_settings("field-cells: 5000", "");
    let mut game = Game::sim(&folder);
    let set_box = |key: &str, width: i32| json!(["fields.set-box", key, block(1, 0, 1), block(width, 0, 4)]);
    game.call(set_box("way", 24));
    game.call(solve(0));
    game.call(set_box("way", 4));
    game.step(DELAY_TICKS);
    assert_has(&game.error_of(set_box("other", 4)), &["OverLimit", "`field-cells` is 5000"]);
    game.call(solve(0));
    game.step(DELAY_TICKS);
    game.call(set_box("other", 4));
    assert_eq!(game.run("plugin info probe")["field_cells"], 4_000);

    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    (0..16).for_each(|number| drop(game.call(set_box(&number.to_string(), 4))));
    assert_has(&game.error_of(set_box("more", 4)), &["at most 16 fields"]);
}

#[test]
fn each_change_is_in_the_hash_and_a_trap_undoes_it() {
    let folder = Folder::probed().with_settings("faults-per-minute: 100", "");
    let mut game = Game::sim(&folder);
    let set_box = |end: i32| json!(["fields.set-box", "way", at(-2), at(end)]);
    for step in [set_box(2), set_costs(0, 0, &[1], &[]), solve(0), set_box(1), json!(["fields.remove", "way"])] {
        let before = game.hash();
        game.refused(&format!("probe call {}", json!([step, ["panic"]])));
        assert_eq!(game.hash(), before, "{step}");
        game.call(step.clone());
        assert_ne!(game.hash(), before, "{step}");
    }
}

#[test]
fn a_restart_keeps_the_solution_the_one_on_its_way_and_the_costs_set_since() {
    let [undisturbed, restarted] = [false, true].map(|restarts| {
        let folder = Folder::probed();
        let mut game = Game::with_save(&folder);
        make_corridor(&mut game);
        game.call(json!(["fields.set-box", "doomed", at(0), at(0)]));
        game.call(solve(-2));
        game.run("tick step 2\n save-all");
        for step in [set_costs(-2, 2, &[], &[5; 5]), solve(2), set_costs(-2, 2, &[7; 5], &[7; 5])] {
            game.call(step);
        }
        game.call(json!(["fields.remove", "doomed"]));
        if restarts {
            game.stop();
            game = Game::with_save(&folder);
        }
        let mut seen = vec![sample(&mut game)["distances"].take()];
        for _ in 0..2 {
            game.step(DELAY_TICKS);
            seen.push(sample(&mut game)["distances"].take());
            game.call(solve(0));
        }
        (json!(seen), game.hash())
    });
    assert_eq!(restarted.0, json!([[0, 3, 6, 9, 12, NO_WAY], [20, 15, 10, 5, 0, NO_WAY], [14, 7, 0, 7, 14, NO_WAY]]));
    assert_eq!(restarted, undisturbed);
}

#[test]
fn a_save_holds_each_distinct_tile_once_and_only_while_it_is_in_use() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    let tiles_after = |game: &mut Game, step: Value| {
        game.call(step);
        game.run("save-all");
        SaveReader::open(&folder.path().join("saves/game.db")).unwrap().rows("field-tile").unwrap().len()
    };
    assert_eq!(tiles_after(&mut game, json!(["fields.set-box", "way", at(0), at(159)])), 1, "ten, all closed");
    assert_eq!(tiles_after(&mut game, set_costs(0, 31, &[3; 32], &[])), 2, "two of them are open alike");
    assert_eq!(tiles_after(&mut game, set_costs(0, 31, &[4; 32], &[])), 2);
    assert_eq!(tiles_after(&mut game, json!(["fields.remove", "way"])), 0);
}

#[test]
fn fields_wait_for_a_disabled_plugin_and_go_with_a_purged_one() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    make_corridor(&mut game);
    game.call(solve(-2));
    game.run("plugin disable probe\n tick step 5\n plugin enable probe");
    assert_eq!(sample(&mut game)["distances"][1], 3);

    game.run("plugin purge probe");
    assert_has(&game.error_of(solve(0)), &["NotFound"]);
}

#[test]
fn a_game_saved_in_mid_solve_replays_the_same_with_either_solver() {
    let (folder, elsewhere) = (Folder::probed(), Folder::empty());
    let mut earlier = Game::with_save(&folder);
    make_corridor(&mut earlier);
    earlier.call(solve(-2));
    // The samples are put in the store, so that the hash covers what the solver said.
    earlier.on("probe", "tick", json!([["keep", "seen", sample_step()], solve(1)]));
    earlier.stop();

    let file = elsewhere.path().join("game.recording");
    let mut server = Process::run(MORTAR, folder.path(), &["--record", file.to_str().unwrap()]);
    server.command("tick freeze\n tick step 10");
    let seen = server.command(r#"probe call [["state.get", "seen"]]"#);
    assert_has(seen[0].as_str().unwrap(), &["[9,6,3,0,3,"]);
    assert_eq!(server.stop(), Some(0));

    let replay = |solver: &str| {
        let output =
            Command::new(MORTAR).args(["replay", "--verbose"]).arg(&file).env("MORTAR_SOLVER", solver).output();
        output.map(|output| String::from_utf8([output.stdout, output.stderr].concat()).unwrap()).unwrap()
    };
    let [on_cpu, on_gpu] = ["cpu", "gpu"].map(replay);
    assert_has(&on_cpu, &["Every hash matches"]);
    assert_has(&on_gpu, &["Every hash matches", "distance fields are solved on"]);
    assert!(env::var_os("MORTAR_REQUIRE_GPU").is_none() || !on_gpu.contains("on the CPU"), "{on_gpu}");
    assert_has(&replay("abacus"), &["MORTAR_SOLVER: `abacus` is not one of cpu, gpu and auto"]);
}

/// From x = -2 to 2, at 3 a step.
fn make_corridor(game: &mut Game) {
    game.call(json!(["fields.set-box", "way", at(-2), at(2)]));
    game.call(set_costs(-2, 2, &[3; 5], &[3; 5]));
}

fn at(x: i32) -> Value {
    block(x, 64, -1)
}

fn set_costs(from_x: i32, to_x: i32, west: &[u16], east: &[u16]) -> Value {
    let costs = json!({ "west": west, "east": east, "down": [], "up": [], "north": [], "south": [] });
    json!(["fields.set-costs", "way", at(from_x), at(to_x), costs])
}

fn solve(goal_x: i32) -> Value {
    json!(["fields.solve", "way", [at(goal_x)]])
}

/// In the cells from x = -2 to 3.
fn sample_step() -> Value {
    json!(["fields.sample", "way", { "xs": [-1.5, -0.1, 0, 1.9, 2.5, 3], "ys": ([64.5; 6]), "zs": ([-0.5; 6]) }])
}

fn sample(game: &mut Game) -> Value {
    game.call(sample_step())
}
