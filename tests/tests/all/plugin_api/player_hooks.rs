//! The hooks and events about what players do, driven by stand-ins.

use mortar_tests::{Folder, Game, assert_has, block};
use serde_json::json;

use super::{ALEX, WORLD, answer, carried, listening, place, stack};

#[test]
fn chat_can_be_refused_reworded_and_narrowed_and_what_was_typed_stays_text() {
    let (mut game, _folder) = listening(&["chat-hook", "chats"]);
    game.run("player Sam spawn\n player Alex chat &chello <b>");
    let typed = json!({ "player": ALEX, "before": "<Alex> ", "text": "&chello <b>", "after": "", "recipients": null });
    assert_eq!(game.take_heard_of("allow-chat"), [typed]);
    assert_eq!(game.take_messages(), ["<Alex> &chello <b>"]);

    let changed = json!({ "player": ALEX, "before": "&6[VIP] &", "text": "cool", "after": "&7!", "recipients": [2] });
    answer(&mut game, "allow-chat", json!({ "Change": changed }));
    game.run("player Alex chat hi");
    let read = game.take("message");
    assert_eq!((read.len(), &read[0]["to"], &read[0]["text"]), (1, &json!("Sam"), &json!("[VIP] &cool!")));
    assert_eq!(game.take_heard_of("chat"), [changed]);

    answer(&mut game, "allow-chat", json!("Deny"));
    assert_eq!(game.run("player Alex chat hi")["said"], false);
    assert_eq!((game.take_messages().len(), game.take_heard_of("chat").len()), (0, 0));
}

#[test]
fn a_typed_command_can_be_refused_and_with_a_grant_rewritten() {
    let (mut game, folder) = listening(&["command-hook"]);
    game.call(json!(["commands.add-alias", "pc", "probe call"]));
    game.run("op Alex\n as Alex /PC []\n as Alex mortar:list\n list");
    let asked = |name: &str, line: &str| json!({ "player": ALEX, "name": name, "line": line });
    assert_eq!(game.take_heard_of("allow-command"), [asked("probe", "PC []"), asked("list", "mortar:list")]);

    answer(&mut game, "allow-command", json!({ "Deny": "Log in first" }));
    assert_eq!(game.refused("as Alex give Alex stone"), "Log in first");
    answer(&mut game, "allow-command", json!({ "Rewrite": "give Alex dirt" }));
    game.run("as Alex give Alex stone");
    assert_eq!(carried(&mut game, "Alex"), ["1 dirt"]);

    answer(&mut game, "allow-command", json!({ "Rewrite": "plugin disable probe" }));
    assert_has(&game.refused("as Alex list"), &["a plugin cannot"]);
    answer(&mut game, "allow-command", json!({ "Rewrite": "give Alex dirt" }));

    let _folder = folder.with_settings("", "");
    game.run("plugin reload probe\n as Alex give Alex stone");
    assert_eq!(carried(&mut game, "Alex"), ["1 dirt", "1 stone"]);
    assert_has(&game.take_log_with("fault in allow-command"), &["cannot rewrite", "run-commands"]);
}

#[test]
fn a_login_can_be_refused_with_a_reason() {
    let (mut game, _folder) = listening(&[]);
    answer(&mut game, "login", json!("&cClosed for repairs"));
    assert_eq!(game.refused("player Sam spawn"), "Sam is refused: Closed for repairs");
    assert_eq!(game.take_heard_of("login"), [json!({ "name": "Sam", "key": "stand-in:sam", "address": null })]);
    assert_eq!(game.call(json!(["players.lookup", "Sam"])), json!(null));
}

#[test]
fn joins_respawns_and_teleports_can_be_redirected_and_the_last_refused() {
    let (mut game, _folder) = listening(&["travel-hook", "teleports"]);
    let x_of = |game: &mut Game, name: &str| game.run(&format!("player {name} status"))["x"].as_f64().unwrap();
    answer(&mut game, "allow-travel", json!({ "Redirect": place(40.5, 64.0, 0.5) }));
    game.run("player Sam spawn\n kill Alex\n tick step 21");
    assert_eq!([x_of(&mut game, "Sam"), x_of(&mut game, "Alex")], [40.5; 2]);

    answer(&mut game, "allow-travel", json!("Deny"));
    assert_has(&game.refused("tp Alex 9 64 9"), &["a plugin has refused"]);
    game.call(json!(["players.request-teleport", ALEX, place(7.0, 64.0, 7.0)]));
    assert_eq!(x_of(&mut game, "Alex"), 40.5);
    let causes: Vec<_> = game.take_heard_of("allow-travel").iter().map(|it| it["cause"].clone()).collect();
    assert_eq!(causes, ["join", "respawn", "command", "plugin"]);

    answer(&mut game, "allow-travel", json!("Allow"));
    game.call(json!(["players.request-teleport", ALEX, place(7.0, 64.0, 7.0)]));
    let moved = json!({ "player": ALEX, "origin": place(40.5, 64.0, 0.5), "to": place(7.0, 64.0, 7.0) });
    assert_eq!(game.take_heard_of("teleport"), [moved]);
}

#[test]
fn moves_come_in_one_batch_a_tick_and_a_plate_is_stepped_on_once() {
    let (mut game, _folder) = listening(&["moves", "steps"]);
    game.run("player Sam spawn\n setblock 3 64 0 stone_pressure_plate\n tick step 5");
    assert_eq!(game.take_heard_of("moves").len(), 0);
    game.run("player Alex walk 6.5 64 0.5\n player Sam walk 0.5 64 9.5\n tick step 2");
    let batches = game.take_heard_of("moves");
    assert_eq!(batches.iter().map(|batch| batch.as_array().unwrap().len()).collect::<Vec<_>>(), [2, 2]);
    assert_eq!(batches[0][0]["to"], batches[1][0]["origin"]);
    game.step(60);
    assert_eq!(game.take_heard_of("step"), [json!([ALEX, block(3, 64, 0)])]);
}

#[test]
fn changes_of_posture_slot_and_mode_are_told_whoever_makes_them() {
    let (mut game, _folder) = listening(&["player-changes", "departures"]);
    game.run("player Alex sneak on\n player Alex hold 3\n gamemode creative Alex\n player Alex fly on\n player Alex sprint on");
    game.call(json!(["players.set-held-slot", ALEX, 8]));
    let changes = json!([
        { "Sneaking": true }, { "HeldSlot": 3 }, { "GameMode": "Creative" }, { "Flying": true }, { "Sprinting": true },
        { "HeldSlot": 8 },
    ]);
    assert_eq!(json!(game.take_heard_of("change").iter().map(|it| &it[1]).collect::<Vec<_>>()), changes);
    game.run("tp Alex 5.5 64 6.5\n player Alex leave");
    let left = json!({ "player": ALEX, "key": "stand-in:alex", "name": "Alex", "place": place(5.5, 64.0, 6.5) });
    assert_eq!(game.take_heard_of("departure"), [left]);
}

#[test]
fn clicks_on_blocks_have_their_button_and_their_face() {
    let (mut game, _folder) = listening(&["block-click-hook"]);
    game.run("setblock 2 64 0 oak_trapdoor");
    answer(&mut game, "allow-block-click", json!("Deny"));
    assert_eq!(game.run("player Alex punch 2 64 0 west")["allowed"], false);
    game.run("player Alex use 2 64 0 north");
    let clicks: Vec<_> =
        game.take_heard_of("allow-block-click").iter().map(|it| json!([it["face"], it["right"]])).collect();
    assert_eq!(clicks, [json!(["West", false]), json!(["North", true])]);
    assert_has(game.run("block 2 64 0")["block"].as_str().unwrap(), &["open=false"]);
}

#[test]
fn containers_and_their_slots_are_guarded() {
    let (mut game, _folder) = listening(&["open-hook", "slot-hook", "windows"]);
    let chest = block(2, 64, 0);
    game.run("setblock 2 64 0 chest");
    game.call(json!(["blocks.set-chest-items", WORLD, chest, [stack("diamond", 3)]]));
    answer(&mut game, "allow-open", json!("Deny"));
    game.run("player Alex use 2 64 0");
    assert_eq!(game.take_heard_of("window").len(), 0);

    answer(&mut game, "allow-open", json!("Allow"));
    answer(&mut game, "allow-slot-click", json!("Deny"));
    game.run("player Alex use 2 64 0\n player Alex click 0 shift");
    let click = json!({
        "player": ALEX, "container": chest, "slot": 0, "mode": "quick_move", "button": 0, "item": stack("diamond", 3),
        "cursor": null,
    });
    assert_eq!((game.take_heard_of("allow-slot-click"), carried(&mut game, "Alex").len()), (vec![click], 0));

    answer(&mut game, "allow-slot-click", json!("Allow"));
    game.run("player Alex click 0 shift\n player Alex close");
    assert_eq!(game.take_heard_of("window"), [json!([ALEX, { "Container": [WORLD, chest] }, false])]);
    assert_eq!(carried(&mut game, "Alex"), ["3 diamond"]);
}

#[test]
fn dropping_picking_up_and_swapping_hands_can_be_refused_and_lose_nothing() {
    let (mut game, _folder) = listening(&["drop-hook", "pick-up-hook", "swap-hook", "drops", "pick-ups"]);
    ["allow-drop", "allow-pick-up", "allow-swap-hands"].iter().for_each(|hook| answer(&mut game, hook, json!("Deny")));
    game.run("give Alex apple 5\n player Alex drop stack\n player Alex swap");
    assert_eq!(game.take_heard_of("allow-drop"), [json!([ALEX, stack("apple", 5)])]);
    assert_eq!(carried(&mut game, "Alex"), ["5 apple"]);

    answer(&mut game, "allow-drop", json!("Allow"));
    game.run("player Alex drop");
    let dropped = game.take_heard_of("drop").remove(0);
    assert_eq!((&dropped[0], &dropped[2]), (&json!(ALEX), &stack("apple", 1)));
    game.run(&format!("tick step 50\n tp Alex {}\n tick step 3", dropped[1]));
    assert_eq!(
        (game.take_heard_of("allow-pick-up").is_empty(), carried(&mut game, "Alex")),
        (false, vec!["4 apple".into()])
    );

    answer(&mut game, "allow-pick-up", json!("Allow"));
    game.step(1);
    assert_eq!(game.take_heard_of("pick-up"), [json!([ALEX, stack("apple", 1)])]);
    assert_eq!(carried(&mut game, "Alex"), ["5 apple"]);
}

#[test]
fn writing_on_a_sign_goes_through_the_place_hook_and_the_sign_hook_and_is_saved() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.call(json!(["subscriptions.subscribe", "sign-hook", "All", 0]));
    game.run("player Alex spawn 0.5 64 3.5\n setblock 0 64 0 oak_sign\n player Alex write 0 64 0 &cShop||R&D");
    assert_eq!(game.take_heard_of("allow-sign")[0]["lines"], json!(["&&cShop", "", "R&&D", ""]));
    assert_eq!(game.run("block 0 64 0")["lines"], json!(["&cShop", "", "R&D", ""]));

    answer(&mut game, "allow-sign", json!({ "Change": ["&1[Shop]"] }));
    game.run("player Alex write 0 64 0 shop");
    answer(&mut game, "allow-sign", json!("Allow"));
    // A client sends back the text that it shows.
    game.run("player Alex write 0 64 0 [Shop]|open\n tp Alex 0.5 64 -3.5\n player Alex write 0 64 0 behind");
    answer(&mut game, "allow-place", json!("Deny"));
    assert_eq!(game.run("player Alex write 0 64 0 mine")["written"], false);
    game.stop();

    let mut game = Game::with_save(&folder);
    let mut sign = game.call(json!(["blocks.get-sign", WORLD, block(0, 64, 0)]));
    assert_eq!(
        (&sign["front"]["lines"], &sign["back"]["lines"][0]),
        (&json!(["&1[Shop]", "open", "", ""]), &json!("behind"))
    );
    sign["waxed"] = json!(true);
    game.call(json!(["blocks.set-sign", WORLD, block(0, 64, 0), sign]));
    answer(&mut game, "allow-place", json!("Allow"));
    assert_eq!(game.run("player Alex write 0 64 0 mine")["written"], false);
    assert_has(&game.error_of(json!(["blocks.set-sign", WORLD, block(0, 63, 0), sign])), &["grass_block, not a sign"]);
}

#[test]
fn a_hook_that_nobody_wants_calls_no_plugin() {
    let (mut game, _folder) = listening(&[]);
    game.run("give Alex apple 2");
    let calls =
        |game: &mut Game| game.server.runtime().costs(game.server.runtime().known_plugin("probe").unwrap()).calls;
    let before = calls(&mut game);
    game.run("player Alex chat hi\n as Alex list\n tp Alex 3 64 3\n player Alex sneak on\n player Alex punch 0 63 0\n player Alex swap");
    assert_eq!(calls(&mut game), before);
}
