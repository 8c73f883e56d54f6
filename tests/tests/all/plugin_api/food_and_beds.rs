//! The use of items, food, beds and spawn points.

use mortar_tests::{Folder, Game, assert_has, block};
use serde_json::json;

use super::{ALEX, answer, carried, listening, place, stack};

const BED: &str = "setblock 3 64 0 red_bed[facing=east,part=foot]\n setblock 4 64 0 red_bed[facing=east,part=head]";

#[test]
fn the_use_hook_is_asked_before_a_meal_and_the_event_comes_after_it() {
    let (mut game, _folder) = listening(&["use-hook", "uses"]);
    game.run("give Alex golden_apple 2\n player Alex use\n tick step 31");
    assert_eq!(game.take_heard_of("allow-use"), [json!([ALEX, stack("golden_apple", 1)])]);
    assert_eq!(game.run("player Alex status")["activity"], "eating");
    game.step(1);
    assert_eq!(
        game.take_heard_of("use"),
        [json!({ "player": ALEX, "item": stack("golden_apple", 1), "off_hand": false })]
    );

    answer(&mut game, "allow-use", json!("Deny"));
    game.run("player Alex use\n tick step 40");
    assert_eq!(carried(&mut game, "Alex"), ["1 golden_apple"]);
}

#[test]
fn a_pearl_that_the_travel_hook_refuses_neither_moves_nor_hurts() {
    let (mut game, _folder) = listening(&["travel-hook"]);
    game.run("gamerule naturalRegeneration false\n fill -2 64 8 2 70 8 stone\n give Alex ender_pearl 2");
    answer(&mut game, "allow-travel", json!("Deny"));
    let alex = game.run("player Alex use\n tick step 20\n player Alex status");
    assert_eq!((&alex["z"], &alex["health"]), (&json!(0.5), &json!(20.0)));
    assert_eq!(game.take_heard_of("allow-travel")[0]["cause"], "ender_pearl");

    answer(&mut game, "allow-travel", json!("Allow"));
    let alex = game.run("player Alex use\n tick step 20\n player Alex status");
    assert!(alex["z"].as_f64().unwrap() > 7.0 && alex["health"] == 15.0, "{alex}");
}

#[test]
fn the_damage_hook_stops_a_poisonous_splash_and_lava() {
    let (mut game, _folder) = listening(&["damage-hook"]);
    answer(&mut game, "allow-damage", json!("Deny"));
    game.run("fill -1 64 1 1 66 1 stone\n give Alex splash_potion[potion_contents=poison]\n player Alex use");
    let alex = game.run("tick step 5\n setblock 0 64 0 lava\n tick step 1\n player Alex status");
    let causes: Vec<_> = game.take_heard_of("allow-damage").iter().map(|hit| hit["cause"].clone()).collect();
    assert_eq!(causes, ["indirect_magic", "lava"]);
    assert_eq!((&alex["effects"], &alex["health"]), (&json!([]), &json!(20.0)));
}

#[test]
fn food_is_checked_and_a_meal_and_a_sleep_outlast_a_restart() {
    let folder = Folder::probed();
    let mut game = Game::with_save(&folder);
    game.run(&format!("player Alex spawn\n gamerule hunger true\n give Alex bread\n {BED}"));
    assert_eq!(game.call(json!(["players.food", ALEX])), json!({ "food": 20, "saturation": 5.0 }));
    for (food, saturation, cause) in [(21, 0.0, "food"), (3, 4.0, "saturation")] {
        let error = game.error_of(json!(["players.set-food", ALEX, { "food": food, "saturation": saturation }]));
        assert_has(&error, &[cause]);
    }
    game.call(json!(["players.set-food", ALEX, { "food": 3, "saturation": 1.0 }]));
    game.call(json!(["players.set-bed", ALEX, block(3, 64, 0)]));
    game.run("player Alex use\n tick step 16");
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(game.run("tick step 16\n player Alex status")["food"], 8);
    assert_eq!(game.call(json!(["players.bed", ALEX])), block(4, 64, 0));
    game.call(json!(["players.set-bed", ALEX, null]));
    assert_eq!(game.call(json!(["players.bed", ALEX])), json!(null));
    assert_has(&game.error_of(json!(["players.set-bed", ALEX, block(0, 63, 0)])), &["no whole bed"]);
}

#[test]
fn a_plugin_sets_where_a_player_respawns_and_sees_them_sprint() {
    let (mut game, _folder) = listening(&[]);
    game.call(json!(["players.set-spawn-point", ALEX, place(9.5, 64.0, 0.5)]));
    assert_eq!(game.call(json!(["players.spawn-point", ALEX])), place(9.5, 64.0, 0.5));
    assert_eq!(game.run("kill Alex\n tick step 30\n player Alex status")["x"], 9.5);
    assert_eq!(game.call(json!(["players.is-sprinting", ALEX])), false);
    game.run("player Alex sprint on");
    assert_eq!(game.call(json!(["players.is-sprinting", ALEX])), true);
}
