use mortar_tests::{Folder, Game, assert_has, assert_reloads_change_nothing, block, point};
use serde_json::{Value, json};

use super::WORLD;

#[test]
fn the_store_keeps_keys_in_order_and_to_itself() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    ["a/2", "a/1", "a/3", "b"].iter().for_each(|key| drop(game.call(json!(["state.set", key, key]))));
    game.call(json!(["state.delete", "a/3"]));
    game.call(json!(["messaging.set-fact", "a/4", 1]));
    assert_eq!(
        (game.call(json!(["state.keys", "a/"])), game.call(json!(["state.get", "b"]))),
        (json!(["a/1", "a/2"]), json!("b"))
    );
    assert_eq!(game.call_as("guard", json!(["state.get", "b"])), json!(null));
    assert_has(&game.error_of(json!(["state.set", "k".repeat(257), ""])), &["Invalid", "256"]);
}

#[test]
fn durable_values_come_back_in_a_new_instance() {
    let folder = Folder::empty().with_plugin("ledger").with_settings("", "");
    assert_reloads_change_nothing(&folder, "ledger", |game| {
        game.run(
            "ledger pave\n ledger pay Alex 2\n ledger pay Sam 1\n ledger close Sam\n tick step 10\n ledger pay Alex 3",
        );
        assert_eq!(
            game.run("tick step 10\n ledger show"),
            json!({ "total": 6, "accounts": { "Alex": 5 }, "paved": 20 })
        );
    });
}

#[test]
fn timers_fire_in_order_repeat_and_outlive_a_reload() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.run(&format!(
        "probe call {}",
        json!([
            ["timers.set", "b", 2, 3],
            ["timers.set", "a", 9],
            ["timers.set", "a", 2],
            ["timers.set", "c", 1],
            ["timers.cancel", "c"],
        ])
    ));
    game.run("tick step 1\n plugin reload probe\n tick step 5");
    assert_eq!(json!(game.take_heard_of("timer")), json!([["a", 2], ["b", 2], ["b", 5]]));
    assert_eq!(
        game.run(r#"probe call [["timers.remaining-ticks", "a"], ["timers.remaining-ticks", "b"]]"#),
        json!([null, 2])
    );
    assert_has(&game.error_of(json!(["timers.set", "d", 1, 0])), &["Invalid"]);
}

#[test]
fn each_plugins_random_stream_follows_the_seed_and_nothing_else() {
    let folder = Folder::probed().with_plugin("guard");
    let draw_twice = |seed, between: &str| -> [Value; 2] {
        let mut game = Game::sim_with_seed(&folder, seed);
        let first = game.call(json!(["random.next"]));
        game.attempt(between);
        [first, game.call(json!(["random.next"]))]
    };
    let plain = draw_twice(1, "list");
    assert_ne!(plain[0], plain[1]);
    assert_ne!(draw_twice(2, "list"), plain);
    for between in
        ["plugin reload probe", r#"guard call [["random.next"]]"#, r#"probe call [["random.next"], ["panic"]]"#]
    {
        assert_eq!(draw_twice(1, between), plain, "{between}");
    }
}

#[test]
fn log_lines_and_problems_survive_a_trap() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.take_logs();
    let problem = json!({ "file": "config.yml", "line": 3, "message": "too low", "is_error": false });
    let steps =
        json!([["log.write", "Debug", "unseen"], ["log.write", "Warn", "seen"], ["log.report", problem], ["panic"]]);
    game.refused(&format!("probe call {steps}"));
    assert_eq!(game.take_logs()[..2], ["seen", "plugins/Probe/config.yml:3: too low"]);
}

#[test]
fn a_command_that_reads_files_has_the_start_budget_only_for_the_console_and_operators() {
    let folder = Folder::probed()
        .with_settings("fuel-per-tick: 2000000, faults-per-minute: 100", "grants: {probe: [run-commands]}");
    let mut game = Game::sim(&folder);
    let script = r#"[["spin", 2000000]]"#;
    game.run(&format!("player Alex spawn\nplayer Bo spawn\nop Bo\nprobe read {script}\nas Bo probe read {script}"));
    game.refused(&format!("probe call {script}"));
    game.refused(&format!("as Alex probe read {script}"));
    for prefix in ["", "as Bo "] {
        game.call(json!(["commands.run-as-console", format!("{prefix}probe read {script}")]));
    }
    assert_eq!(game.faults(), 4);
    game.refused(r#"probe read [["spin", 1000000000000]]"#);
    game.take_log_with("start-fuel");

    let problem = json!({ "file": "config.yml", "line": 3, "message": "too low", "is_error": false });
    game.run(&format!("probe read {}", json!([["repeat", 300, ["log.report", problem]]])));
    assert_eq!(game.take_logs().iter().filter(|line| line.contains("too low")).count(), 300);
}

#[test]
fn each_kind_of_argument_is_checked_and_handed_over() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, pig) = (game.run("player Alex spawn 4.5 64 4.5")["id"].take(), game.run("summon pig")["id"].take());
    let line = r#"probe echo 3 -1.5 rED "two words" Alex @e[type=pig] ~1 ~ ~ 1 2 3 stone"#;
    assert_has(&game.refused(&format!("as Alex {line}")), &["may not use"]);
    let expected =
        json!([alex, 3, -1.5, "Red", "two words", alex, [pig], point(5.5, 64.0, 4.5), block(1, 2, 3), 1, WORLD]);
    assert_eq!(game.run(&format!("op Alex\n as Alex {line} world")), expected);
    let at_console = game.run(line);
    assert_eq!((&at_console[0], &at_console[10]), (&game.run("entities console")[0]["id"], &json!(null)));
    game.refused(&line.replacen('3', "10", 1));
    game.refused(&line.replace("rED", "green"));
}

#[test]
fn commands_aliases_and_suggestions_are_registered_but_taken_words_are_not() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let command = |path| json!({ "path": path, "help": "Sells", "parameters": [], "repeat_last": 0, "needs_player": false, "reads_files": false });
    game.call(json!(["commands.register", command("shop open")]));
    game.call(json!(["commands.add-alias", "pc", "probe call"]));
    game.call(json!(["commands.set-suggestions", "fruit", ["apple", "pear"]]));
    game.run("plugin reload probe");
    assert_has(&game.text("help shop"), &["shop open", "Sells"]);
    assert_eq!(game.run(r#"pc [["answer", 1]]"#), json!([1]));
    assert_eq!(game.server.complete("probe echo 1 1 Red p").1, ["pear"]);
    for step in [
        json!(["commands.register", command("stop")]),
        json!(["commands.register", command("guard mine")]),
        json!(["commands.add-alias", "hello", "op"]),
    ] {
        assert_has(&game.error_of(step), &["Denied"]);
    }
}
