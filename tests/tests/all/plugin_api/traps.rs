//! What a modder meets who writes the obvious thing.

use mortar_tests::{Folder, Game, assert_has, guest, point};
use serde_json::{Value, json};

use super::{WORLD, listening};

fn folder() -> Folder {
    Folder::probed().with_plugin("traps")
}

#[test]
fn a_map_of_300_000_rows_starts_on_no_more_fuel_than_a_tick_has() {
    let folder = folder().with_settings("fuel-per-tick: 2000000000, start-fuel: 100000000", "");
    let mut game = Game::with_save(&folder);
    (0..30).for_each(|batch| drop(game.run(&format!("rows add {}", 100_000 + batch * 10_000))));
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("rows bump 250000\n plugin reload traps");
    assert_eq!(game.run("rows bump 250000"), json!([250_002, [[250_001, 250_001], [250_002, 250_002]]]));
    assert_eq!((game.run("rows bump 7")[0].take(), game.faults()), (json!(null), 0));
}

#[test]
fn two_handlers_both_run_each_at_its_priority_and_in_its_scope() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn");
    game.take_heard();
    game.run("player Alex break 3 63 3");
    let order: Vec<Value> = game.take_heard().iter().map(|heard| heard[1].clone()).take(3).collect();
    assert_eq!(order, ["high", "allow-break", "low"]);
}

#[test]
fn the_hooks_are_asked_about_both_halves_of_a_bed() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    // Alex faces south, so the bed's head would lie at z = 6, where nothing may be placed.
    game.run("player Alex spawn 0.5 64 2.5\n give Alex red_bed\n player Alex use 0 63 5");
    assert_eq!([5, 6].map(|z| game.run(&format!("block 0 64 {z}"))["block"].take()), ["minecraft:air"; 2]);
    game.run("player Alex use 0 63 4");
    game.take_heard();
    game.run("player Alex break 0 64 4");
    assert_eq!(game.take_heard_of("allow-break").iter().map(|it| &it["position"]["z"]).collect::<Vec<_>>(), [4, 5]);
}

#[test]
fn one_blast_is_one_fault_that_names_its_line_and_players_can_still_dig() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let (position, alex) = (point(50.0, 64.0, 50.0), game.run("player Alex spawn"));
    let pig = game.call(json!(["entities.spawn", WORLD, "pig", position]));
    game.call(
        json!(["combat.explode", WORLD, { "position": position, "power": 3, "source": pig, "breaks_blocks": true }]),
    );
    game.step(20);
    let line = 1 + include_str!("../../../../guests/fixtures/traps/src/lib.rs")
        .lines()
        .position(|it| it.contains("transpose()?"))
        .unwrap();
    assert_has(&game.take_log_with("fault in allow-break"), &[&format!("traps/src/lib.rs:{line}:"), "not a player"]);
    assert_eq!((game.faults(), game.run("player Alex break 3 63 3")["broken"].take()), (1, json!(true)), "{alex}");
    assert_has(game.run("block 50 63 50")["block"].as_str().unwrap(), &["grass_block"]);
}

#[test]
fn a_faulty_button_neither_locks_the_world_nor_ends_the_protection() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n give Alex stone 2\n as Alex button");
    (0..8).for_each(|_| drop(game.run("player Alex click 0")));
    game.take_log_with("only its hooks are called for the next minute: 5 faults");
    assert_has(&game.refused("as Alex button"), &["takes commands again within a minute"]);
    game.run("player Alex close\n player Alex use 3 63 3\n player Alex use 3 63 9");
    assert_eq!(
        [3, 9].map(|z| game.run(&format!("block 3 64 {z}"))["block"].take()),
        ["minecraft:stone", "minecraft:air"]
    );
    game.run("tick step 1200\n as Alex button");
}

#[test]
fn a_swap_that_would_lose_a_stored_field_is_refused_by_name() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("rename");
    // An empty custom section makes it another file.
    folder.write("plugins/traps.wasm", [guest("traps"), vec![0, 2, 1, b'x']].concat());
    assert_has(
        &game.refused("plugin reload traps"),
        &["would lose the field `nick`", "\"home\"", "Nothing was changed"],
    );
    assert_eq!(game.state_of("traps"), "running");
}

#[test]
fn a_secret_argument_is_kept_from_other_plugins_even_in_a_wrong_line() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.call(json!(["subscriptions.subscribe", "command-hook", "All", 0]));
    assert_eq!(game.text("player Alex spawn\n as Alex login hunter2"), "7");
    game.refused("as Alex /LOGIN  hunter2 hunter2");
    game.run("op Alex\n as Alex in world login hunter2");
    assert_eq!(
        game.take_heard_of("allow-command").iter().map(|it| &it["line"]).collect::<Vec<_>>(),
        ["login ***", "LOGIN  ***", "in world login ***", "login ***"]
    );
}

#[test]
fn a_command_that_asks_to_be_undone_is_no_fault() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let hash = game.hash();
    (0..9).for_each(|_| assert_eq!(game.refused("buy"), "You cannot afford that."));
    assert_eq!((game.hash(), game.faults(), game.run("rows bump 0")[0].take()), (hash, 0, json!(null)));
}

#[test]
fn a_hologram_of_ten_lines_fits_and_an_error_names_its_field() {
    let (mut game, _folder) = listening(&[]);
    let [hologram, pig] =
        ["text_display", "pig"].map(|kind| game.call(json!(["entities.spawn", WORLD, kind, point(0.0, 66.0, 0.0)])));
    let lines = game.call(json!([
        "text.rich",
        (["<gradient:red:blue>A line of forty letters, or about that"; 10].join("<br>")),
        []
    ]));
    game.call(json!(["entities.set-name", hologram, lines]));
    assert_has(&game.error_of(json!(["entities.set-name", pig, lines])), &["an entity's name has at most 256"]);
    let book = json!({ "item": "book", "count": 1, "lore": ["x".repeat(300)] });
    assert_has(&game.error_of(json!(["players.give", 1, book])), &["a line of lore has at most 256"]);
}

#[test]
fn a_handler_that_publishes_its_own_event_twice_is_warned_of() {
    let (mut game, _folder) = listening(&[]);
    let publish = json!(["messaging.publish", "test:ping", 0]);
    game.on("probe", "ping", json!([publish, publish]));
    game.call(publish);
    game.step(5);
    let warnings: Vec<String> = game.take_logs().into_iter().filter(|line| line.contains("cannot keep up")).collect();
    assert_eq!(warnings.len(), 1);
    assert_has(&warnings[0], &["the event test:ping"]);
}
