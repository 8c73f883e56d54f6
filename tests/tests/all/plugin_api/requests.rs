//! Requests between plugins. The probe asks the guard.

use mortar_tests::{Folder, Game, assert_has};
use serde_json::{Value, json};

fn ask(game: &mut Game, name: &str) -> Value {
    let request = json!({ "plugin": "guard", "name": name, "json": "[1]", "context": "7", "timeout_ticks": 5 });
    game.call(json!(["requests.send", request]))
}

/// Returns the one reply that has come.
#[track_caller]
fn only_reply(game: &mut Game) -> Value {
    let replies = game.take_heard_of("reply");
    assert_eq!((replies.len(), &replies[0][0]), (1, &json!(7)), "{replies:?}");
    replies[0][1].clone()
}

#[test]
fn a_request_is_answered_or_refused_in_the_same_turn() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    game.on("guard", "request", json!([["answer", { "sum": 3 }]]));
    let id = ask(&mut game, "ask");
    let heard =
        [json!(["guard", "request", [id, "probe", [1]]]), json!(["probe", "reply", [7, { "Ok": { "sum": 3 } }]])];
    assert!(game.take_heard().ends_with(&heard));
    game.on("guard", "request", json!([["answer", "No funds"]]));
    ask(&mut game, "ask");
    game.step(10);
    assert_eq!(only_reply(&mut game), json!({ "Err": { "Refused": "No funds" } }));
}

#[test]
fn exactly_one_reply_comes_whatever_becomes_of_the_provider() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::sim(&folder);
    for (script, then, outcome) in [
        (json!([["count", "paid"], ["panic"]]), "", "Faulted"),
        (json!([]), "", "TimedOut"),
        (json!([]), "plugin disable guard", "has stopped"),
    ] {
        game.on("guard", "request", script);
        ask(&mut game, "ask");
        game.run(&format!("{then}\n tick step 20"));
        assert_has(&only_reply(&mut game).to_string(), &[outcome]);
    }
    ask(&mut game, "ask");
    assert_eq!(only_reply(&mut game), json!({ "Err": { "Unavailable": "the plugin guard is not running" } }));
    game.run("plugin enable guard");
    assert_eq!(game.call_as("guard", json!(["state.get", "paid"])), json!(null));
}

#[test]
fn a_request_can_be_answered_later_once_and_only_by_its_provider_also_after_a_restart() {
    let folder = Folder::probed().with_plugin("guard");
    let mut game = Game::with_save(&folder);
    let reply = json!(["requests.reply", ask(&mut game, "ask"), { "Ok": "42" }]);
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_has(&game.error_of(reply.clone()), &["NotFound", "nobody waits"]);
    let results = game.run(&format!("guard call {}", json!([reply, reply])));
    assert_eq!((&results[0], results[1]["Err"].is_object()), (&json!({ "Ok": null }), true));
    game.step(20);
    assert_eq!(only_reply(&mut game), json!({ "Ok": 42 }));
}
