//! The commands, as a newcomer types them.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;

#[test]
fn the_calculator_gives_the_briefs_figures() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    let alone = game.run("siege breach stone 1");
    assert_eq!([&alone["ticks"], &alone["thickness_for_a_minute"]], [38, 32]);
    assert_has(&game.text("siege breach stone 1"), &["38 ticks", "1.9 s", "32 blocks"]);
    let cases = [
        ("stone 6", json!(10)),
        ("minecraft:stone 10 3", json!(30)),
        ("obsidian 1", json!(1_250)),
        ("oak_planks 1", json!(50)),
        ("stone 1 1 stone_pickaxe", json!(10)),
        ("stone 1 1 diamond_shovel", json!(38)),
        ("bedrock 6", json!(null)),
        ("water 1", json!(null)),
    ];
    for (arguments, ticks) in cases {
        assert_eq!(game.run(&format!("siege breach {arguments}"))["ticks"], ticks, "{arguments}");
    }
    assert_has(&game.refused("siege breach stone 1 1 stone_pikaxe"), &["stone_pickaxe"]);
}

#[test]
fn start_begins_at_phase_1_in_the_senders_world_and_says_when_night_falls() {
    let folder = folder();
    let mut game = scene(&folder, "world create arena\n in arena time set 1000");
    assert_has(&game.text("in arena siege start"), &["arena", "phase 1", "Night falls in 10 min"]);
    assert_has(&game.refused("in arena siege start"), &["already on"]);
    assert_eq!(status(&mut game, "world"), "arena");
    game.run("siege stop\n siege start");
    assert_eq!(status(&mut game, "world"), "world");
}

#[test]
fn stop_takes_away_the_zombies_and_their_blocks() {
    let folder = folder();
    let mut game =
        scene(&folder, &format!("fill 0 64 0 0 70 0 obsidian\n {} siege spawn 1 1 64 0", villager("0 71 0")));
    game.step_until(100, |game| block(game, "1 65 0") == "dirt");
    assert_eq!(game.run("siege stop")["removed"], 1);
    assert_eq!([block(&mut game, "1 64 0"), block(&mut game, "1 65 0")], ["air", "air"]);
    assert_eq!((entities(&mut game, "zombie").len(), entities(&mut game, "villager").len()), (0, 1));
}

#[test]
fn the_demo_overwrites_nothing_and_tells_its_story() {
    let folder = folder();
    let mut game = scene(&folder, "player Alex spawn\n op Alex\n setblock 2 64 22 gold_block\n as Alex siege demo");
    assert_eq!((block(&mut game, "2 64 22").as_str(), count(&mut game, "zombies")), ("gold_block", 40));
    assert_has(&game.refused("siege demo"), &["under way"]);
    game.step_until(600, |game| entities(game, "villager").is_empty());
    assert_eq!(health(&mut game, "Alex"), 20.0, "an onlooker is spared until then");
    assert_has(&game.take_messages().join("\n"), &["The horde breaks through at", "The villager has fallen"]);
}

#[test]
fn players_may_look_but_only_admins_may_change() {
    let folder = folder();
    let mut game =
        scene(&folder, "player Alex spawn\n as Alex siege status\n as Alex siege phase\n as Alex siege breach dirt 2");
    for line in ["start", "stop", "demo", "phase 3", "spawn 1 0 64 0", "config navSpeed 2", "reload"] {
        assert_has(&game.refused(&format!("as Alex siege {line}")), &["permission"]);
    }
}

#[test]
fn no_command_faults_the_plugin() {
    let folder = folder();
    let mut game = scene(&folder, "player Alex spawn 29999999 64 29999999\n siege start\n time set night");
    assert_has(&game.refused("siege spawn 1 0 400 0"), &["outside the world"]);
    assert_has(&game.refused("siege spawn 120001 0 64 0"), &["entities"]);
    for at in ["29999999 64 29999999", "29999990 319 29999999", "0 -64 0", "0 10 0"] {
        game.run(&format!("siege spawn 30 {at}\n siege phase 1000000\n tick step 30"));
    }
    game.run("tp Alex 0 319 0\n tick step 30\n tp Alex 0 -100 0\n tick step 30\n siege stop");
    game.run("world create nothing empty\n in nothing siege spawn 9 0 64 0\n tick step 100");
    assert_has(&game.refused("in nothing siege demo"), &["level, empty ground"]);
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
}
