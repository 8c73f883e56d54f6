//! Which worlds it is on in, and the way into the wilds.

use mortar_tests::{Folder, Game, assert_has, assert_reloads_change_nothing};
use serde_json::{Value, json};

use super::{CONFIG, NO_MOBS, count, entities, folder, folder_with, mine, status, with_alex};
use crate::games::inventory;

fn rules(game: &mut Game, world: &str) -> [bool; 3] {
    let all = game.run(&format!("in {world} gamerule"));
    ["crafting", "hunger", "keep_inventory"].map(|rule| all[rule] == true)
}

fn place(game: &mut Game) -> [Value; 3] {
    let mut status = status(game);
    ["world", "x", "z"].map(|key| status[key].take())
}

/// Has the probe ask for a world, and returns how many survival is then on in.
fn enable(game: &mut Game, request: Value) -> usize {
    let request = json!({
        "plugin": "survival", "name": "enable", "json": request.to_string(), "context": "0", "timeout_ticks": 20,
    });
    game.call(json!(["requests.send", request]));
    game.run("survival status")["worlds"].as_array().unwrap().len()
}

#[test]
fn the_wilds_are_made_when_first_asked_for_and_a_player_comes_back_to_where_they_left() {
    let folder = Folder::new_server().with_settings("", "grants: {}");
    let mut game = with_alex(&folder);
    assert_eq!(game.run("survival status")["worlds"], json!([]));
    game.run("gamemode creative Alex\nas Alex hub\nas Alex survival\ntick step 2");
    assert_eq!((rules(&mut game, "wilds"), rules(&mut game, "world")), ([true, true, false], [false, false, true]));
    assert_eq!((status(&mut game)["game_mode"].take(), inventory(&mut game, "Alex").len()), (json!("survival"), 0));

    game.run("in wilds setblock 40 200 40 stone\nin wilds tp Alex 40 201 40\ntick step 2\nas Alex hub");
    assert_eq!(status(&mut game)["game_mode"], "creative");
    game.run("as Alex survival");
    assert_eq!(place(&mut game), [json!("wilds"), json!(40.5), json!(40.5)]);

    game.run("as Alex dungeon enter crypt");
    assert_has(&game.refused("as Alex survival"), &["dungeons"]);
    assert_has(&game.refused("as Alex survival status"), &["permission"]);
    assert_eq!(game.faults(), 0);
}

#[test]
fn without_the_generator_it_says_what_to_do_and_a_world_made_by_hand_counts() {
    let folder = folder().with_file(CONFIG, "{}");
    let mut game = with_alex(&folder);
    assert_has(&game.refused("as Alex survival"), &["terrain.wasm", "world create wilds flat"]);
    game.run("world create wilds flat\nas Alex survival\ngive Alex oak_log\nplayer Alex craft oak_planks 4");
    assert_eq!((status(&mut game)["world"].take(), count(&mut game, "oak_planks")), (json!("wilds"), 4));
}

#[test]
fn a_reload_turns_it_off_in_a_world_and_a_file_with_errors_changes_nothing() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    folder.write(CONFIG, "worlds: []\nseed: many");
    assert_has(&game.refused("survival reload"), &["config.yml:2"]);
    assert_eq!(rules(&mut game, "world"), [true, true, false]);
    folder.write(CONFIG, "worlds: []");
    game.run("survival reload");
    assert_eq!(rules(&mut game, "world"), [false, false, true]);
}

#[test]
fn a_plugin_turns_it_on_in_its_own_world_alone_and_that_outlasts_a_restart() {
    let folder = folder().with_plugin("probe").with_file(CONFIG, "animals-per-player: 0");
    let mut game = Game::with_save(&folder);
    game.call(json!(["worlds.create", "camp", "Flat"]));
    assert_eq!(enable(&mut game, json!({ "world": "world" })), 0);
    assert_eq!(enable(&mut game, json!({ "world": "camp", "monsters": false, "sleep": false })), 1);
    game.stop();

    let mut game = Game::with_save(&folder);
    assert_eq!(rules(&mut game, "camp"), [true, true, false]);
    game.run(
        "in camp player Alex spawn 0 64 0
         in camp time set midnight
         in camp setblock 2 64 0 red_bed[part=foot,facing=east]
         in camp setblock 3 64 0 red_bed[part=head,facing=east]
         player Alex use 2 64 0
         tick step 400",
    );
    assert_has(&game.take_messages().join("\n"), &["Nobody can sleep here"]);
    assert_eq!(entities(&mut game, "owner=survival").len(), 0);
    let camp = game.call(json!(["worlds.find", "camp"]));
    game.call(json!(["worlds.remove", camp]));
    assert_eq!((game.run("survival status")["worlds"].take(), game.faults()), (json!([]), 0));
}

#[test]
fn a_death_drops_what_was_carried() {
    let folder = folder_with(NO_MOBS);
    let mut game = with_alex(&folder);
    game.run("tp Alex 30 64 0\ngive Alex diamond\nkill Alex\ntick step 30");
    assert_eq!((count(&mut game, "diamond"), entities(&mut game, "type=item").len()), (0, 1));
}

#[test]
fn reloads_change_nothing() {
    assert_reloads_change_nothing(&folder_with(""), "survival", |game| {
        game.run(
            "player Alex spawn 0 64 0
             effect give Alex resistance 999 4
             effect give Alex hunger 20 40
             time set midnight
             give Alex raw_iron 3
             give Alex coal
             setblock 0 64 2 furnace
             player Alex use 0 64 2
             player Alex click 30 shift
             player Alex click 31 shift
             tick step 30
             player Alex close
             fill 2 65 -1 4 66 1 oak_leaves[distance=1]
             setblock 2 64 0 oak_log
             fill -9 63 -4 -2 63 4 farmland
             fill -9 64 -4 -2 64 4 wheat
             give Alex iron_axe",
        );
        mine(game, "2 64 0");
        game.run("tick step 500\ntp Alex 300 64 0\ntick step 100");
    });
}
