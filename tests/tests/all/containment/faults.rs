//! What follows a fault.

use mortar_tests::{Folder, Game, assert_has, point};
use serde_json::json;

const PANIC: &str = r#"probe call [["panic"]]"#;

#[test]
fn a_plugin_restarts_from_its_durable_state() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    assert_eq!(game.call(json!(["count", "visits"])), 1);
    game.take_logs();
    assert_has(&game.refused(r#"probe call [["count", "visits"], ["panic"]]"#), &["nothing was changed"]);
    assert_eq!(game.call(json!(["count", "visits"])), 2);
    assert_eq!(game.take_heard_of("start").len(), 0, "`start` is not called after a fault");
    assert_has(game.run("plugin info probe")["last_fault"].as_str().unwrap(), &["`probe call`", "told to panic"]);
}

#[test]
fn a_failed_handler_is_a_fault_but_a_failed_command_is_not() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    assert_eq!(game.refused(r#"probe call [["count", "n"], ["fail"]]"#), "told to fail");
    assert_eq!((game.call(json!(["count", "n"])), game.faults()), (json!(2), 0));

    game.on("probe", "tick", json!([["count", "n"], ["fail"]]));
    game.step(1);
    let fault = game.take_log_with("fault in on-tick, which was undone: failed at fixtures/remote/src/steps.rs:");
    assert!(fault.contains(": told to fail"), "{fault}");
    assert!(!fault.contains("abort"), "{fault}");
    assert_eq!((game.call(json!(["count", "n"])), game.faults()), (json!(3), 1));
}

#[test]
fn repeated_faults_disable_a_plugin_and_send_its_players_home_until_it_is_enabled() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    let (alex, arena) =
        (game.run("player Alex spawn")["id"].take(), game.call(json!(["worlds.create", "arena", "Flat"])));
    game.call(json!(["entities.teleport", alex, arena, point(5.0, 64.0, 5.0)]));
    let zombie = game.call(json!(["entities.spawn", arena, "zombie", point(0.0, 64.0, 0.0)]));

    (0..4).for_each(|_| drop(game.refused(PANIC)));
    assert_eq!((game.state_of("probe"), &game.run("entities Alex")[0]["world"]), (json!("running"), &json!("arena")));
    game.refused(PANIC);
    game.take_log_with("disabled until you type `plugin enable probe`: 5 faults within a minute");
    assert_eq!((game.state_of("probe"), &game.run("entities Alex")[0]["world"]), (json!("disabled"), &json!("world")));
    assert_eq!(game.run("entities @e[type=zombie]"), json!([]));
    assert_has(&game.refused("probe call []"), &["plugin enable probe"]);

    game.run("plugin enable probe");
    assert_eq!(game.take_heard_of("start").len(), 1);
    assert_eq!(game.run("entities @e[type=zombie]")[0]["id"], zombie);
    game.refused(PANIC);
    assert_eq!(game.state_of("probe"), "running");
}

#[test]
fn faults_older_than_a_minute_do_not_count() {
    let folder = Folder::probed().with_settings("faults-per-minute: 2", "");
    let mut game = Game::sim(&folder);
    game.refused(PANIC);
    game.step(1_200);
    game.refused(PANIC);
    assert_eq!(game.state_of("probe"), "running");
    game.step(1_199);
    game.refused(PANIC);
    assert_eq!(game.state_of("probe"), "disabled");
}

#[test]
fn a_plugin_that_is_slow_to_restart_gets_one_restart_a_minute() {
    let folder = Folder::probed().with_settings("fuel-per-tick: 1000000", "");
    let mut game = Game::sim(&folder);
    game.on("probe", "resume", json!([["spin", 1_000_000]]));
    game.refused(PANIC);
    assert_eq!(game.state_of("probe"), "running");
    game.refused(PANIC);
    game.take_log_with("it takes over a tick to restart");
    assert_eq!(game.state_of("probe"), "disabled");
}

#[test]
fn a_change_in_resume_traps_and_a_plugin_that_cannot_restart_is_disabled() {
    let folder = Folder::probed();
    let mut game = Game::sim(&folder);
    game.on("probe", "resume", json!([["random.next"]]));
    assert_has(&game.refused("plugin reload probe"), &["in `resume`, which may only read", "Nothing was changed"]);
    assert_eq!(game.call(json!(["answer", 7])), 7);
    game.refused(PANIC);
    game.take_log_with("it could not restart");
    assert_eq!(game.state_of("probe"), "disabled");
}

#[test]
fn an_event_that_caused_a_fault_is_not_delivered_again() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    game.on("guard", "pong", json!([["panic"]]));
    game.run(r#"probe call [["messaging.publish", "test:pong", 1], ["messaging.publish", "test:ping", 2]]"#);
    game.step(5);
    let heard: Vec<_> = game.take_heard().into_iter().filter(|heard| heard[0] == "guard").collect();
    assert_eq!(heard[1..], [json!(["guard", "pong", 1]), json!(["guard", "ping", 2])]);
    assert_eq!(game.faults(), 1);
}

#[test]
fn a_failing_hook_allows_unless_its_plugin_protects() {
    for (plugin, is_broken) in [("probe", true), ("guard", false)] {
        let folder = Folder::empty().with_plugin(plugin).with_settings("", "");
        let mut game = Game::sim(&folder);
        game.run("player Alex spawn");
        game.on(plugin, "allow-break", json!([["panic"]]));
        // The last two come after faults have disabled it.
        for x in 1..=7 {
            assert_eq!(game.run(&format!("player Alex break {x} 63 0"))["broken"], is_broken, "{plugin}, block {x}");
        }
        assert_eq!((game.state_of(plugin), game.faults()), (json!("disabled"), 5));
        game.run(&format!("plugin disable {plugin}"));
        assert_eq!(game.run("player Alex break 8 63 0")["broken"], true, "an admin can lift the protection");
    }
}

#[test]
fn a_hook_cannot_hand_a_bad_amount_to_the_next_plugin() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    let pig = game.run("summon pig")["id"].take();
    game.call(json!(["subscriptions.damage-hook", "All", 1]));
    game.on("probe", "allow-damage", json!([["answer", { "Change": -5.0 }]]));
    assert_eq!(game.run(&format!("damage {pig} 2"))["dealt"], 2.0);
    assert_eq!(game.take_heard_of("allow-damage")[1]["amount"], 2.0);
    assert_eq!(game.run("plugin info probe")["faults"], 1);
}

#[test]
fn a_payload_of_the_wrong_type_is_no_fault_of_its_reader() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    game.call(json!(["messaging.publish", "test:ping", "not a number"]));
    game.take_log_with("ignored a test:ping event from probe");
    assert_eq!(game.faults(), 0);
}
