//! The examples that an admin would install.

use mortar_tests::{Folder, Game, assert_has, assert_reloads_change_nothing, point};
use serde_json::json;

fn balances(game: &mut Game) -> [u64; 2] {
    ["Alex", "Sam"].map(|name| game.run(&format!("balance {name}"))["balance"].as_u64().unwrap())
}

#[test]
fn coins_move_all_or_not_at_all_and_last() {
    let folder = Folder::probed().with_plugin("economy");
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\n player Sam spawn\n player Sam leave\n as Alex pay sam 30");
    for (line, cause) in [
        ("pay Sam 71", "That takes 71 coins, and you have 70."),
        ("pay Alex 1", "yourself"),
        ("pay &cKim 1", "&cKim has never been here"),
        ("pay Sam -5", "from 1"),
        ("eco give Alex 5", "economy.admin"),
    ] {
        assert_has(&game.refused(&format!("as Alex {line}")), &[cause]);
    }
    for (from, amount) in [("stand-in:sam", 5), ("stand-in:sam", 126), ("nobody", 1), ("stand-in:sam", -1)] {
        let json = json!({ "from": from, "to": "stand-in:alex", "amount": amount }).to_string();
        game.call(json!(["requests.send", { "plugin": "economy", "name": "pay", "json": json, "context": "", "timeout_ticks": 1 }]));
    }
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_eq!((balances(&mut game), game.faults()), ([75, 125], 0));
    game.run("eco take Alex 100\n eco set Sam 3");
    assert_eq!(balances(&mut game), [0, 3]);
}

#[test]
fn claimed_land_is_changed_only_by_its_owner_and_those_they_trust() {
    let folder = Folder::probed().with_plugin("claims");
    assert_reloads_change_nothing(&folder, "claims", |game| {
        let breaks =
            |game: &mut Game, name: &str, x: i32| game.run(&format!("player {name} break {x} 63 3"))["broken"] == true;
        game.run("player Alex spawn\n player Sam spawn -2.5 64 0.5\n as Alex claim\n setblock 1 64 1 oak_trapdoor");
        assert_eq!(
            [("Alex", 2), ("Sam", 3), ("Sam", 15), ("Sam", 16), ("Sam", -1)].map(|(name, x)| breaks(game, name, x)),
            [true, false, false, true, true]
        );
        game.run("player Sam use 1 64 1\n player Sam walk 2.5 64 0.5\n tick step 30");
        assert_has(game.run("block 1 64 1")["block"].as_str().unwrap(), &["open=false"]);
        assert!(
            game.take_messages()
                .ends_with(&["This land belongs to Alex.".into(), "You enter the land of Alex.".into()])
        );
        ["claim", "claim abandon"]
            .iter()
            .for_each(|line| assert_has(&game.refused(&format!("as Sam {line}")), &["belongs to Alex"]));

        game.call(
            json!(["combat.explode", 1, { "position": point(8.5, 64.0, 15.9), "power": 2, "breaks_blocks": true }]),
        );
        assert_eq!([15, 16].map(|z| game.run(&format!("block 8 63 {z}"))["block"] == "minecraft:air"), [false, true]);
        game.run("as Alex claim trust Sam");
        assert!(breaks(game, "Sam", 4));
        game.run("setblock 3 64 1 chest\n player Sam use 3 64 1\n as Alex claim untrust Sam");
        game.call(json!(["blocks.set-chest-items", 1, { "x": 3, "y": 64, "z": 1 }, [{ "item": "diamond", "count": 5, "name": null, "lore": [] }]]));
        assert_eq!(game.run("player Sam click 0 shift\n player Sam close\n block 3 64 1")["items"][0]["count"], 5);
        assert!(!breaks(game, "Sam", 5));
        game.run("as Alex claim abandon");
        assert!(breaks(game, "Sam", 5));

        game.run("world create brief flat\n in brief tp Alex 0 64 0\n as Alex claim");
        game.run("in world tp Alex 0 64 0\n world delete brief confirm");
        assert_has(&game.text("as Alex claim"), &["You have 1 of 16"]);
    });
}

#[test]
fn chat_has_prefixes_mutes_that_end_by_the_clock_and_a_relay_that_keeps_text_as_text() {
    let settings =
        "grants: {chat: [http:discord.com]}\nsecrets: {chat: {webhook: 'https://discord.com/api/webhooks/1/x'}}";
    let folder = Folder::empty().with_plugin("chat").with_settings("", settings);
    folder.write("plugins/chat/config.yml", include_str!("../../../guests/examples/chat/data/config.yml"));
    let mut game = Game::sim(&folder);
    game.run("permission add Alex chat.rank.member\n player Alex spawn\n player Alex chat hi\n mute alex 1h");
    game.run("clock add 59m\n player Alex chat one\n clock add 1m\n player Alex chat two");
    assert_eq!(game.take_messages(), ["[Member] <Alex> hi", "You are muted for another 1m.", "[Member] <Alex> two"]);
    assert_eq!(
        (game.run("player Alex status")["name_tag"].take(), game.run("http")),
        (json!("[Member] Alex"), json!([]))
    );

    folder.write("plugins/chat/config.yml", "relay: maybe\n");
    assert_has(&game.refused("chat reload"), &["has errors"]);
    folder.write("plugins/chat/config.yml", "relay: true\n");
    game.run("chat reload\n player Alex chat @everyone \"}, &c");
    let sent = game.run("http answer 500");
    let body: serde_json::Value = serde_json::from_str(sent["body"].as_str().unwrap()).unwrap();
    assert_eq!(body, json!({ "content": "<Alex> @everyone \"}, &c", "allowed_mentions": { "parse": [] } }));
    game.take_log_with("chat is not relayed: the webhook answered 500");
}
