//! Several players in one game: building together, and watching.

use mortar_tests::{Game, assert_reloads_change_nothing};
use serde_json::json;

use super::*;
use crate::games::{FIVE_MINUTES, TWO_MINUTES, inventory};

const NAMES: [&str; 3] = ["Alex", "Bo", "Cy"];

fn folder() -> Folder {
    lane(&repeated(2, "entityType=PIG:amount=1"))
}

/// Alex and Bo build, and Cy watches. Each came with diamonds, from a place of their own.
fn gather(game: &mut Game) {
    for (index, name) in NAMES.into_iter().enumerate() {
        game.run(&format!("player {name} spawn {index}00.5 64 0.5\ngive {name} diamond {}", index + 1));
    }
    game.run("as Alex etd join lane\nas Alex etd invite Bo\nas Bo etd accept\nas Cy etd watch Bo");
}

fn gathered(folder: &Folder) -> Game {
    let mut game = Game::with_save(folder);
    gather(&mut game);
    game
}

fn shown(game: &mut Game, name: &str, part: &str) -> Value {
    game.run(&format!("player {name} status"))[part].take()
}

fn status_of(game: &mut Game, name: &str) -> Value {
    game.run(&format!("as {name} etd status"))
}

#[track_caller]
fn assert_home(game: &mut Game, name: &str) {
    let index = NAMES.iter().position(|&other| other == name).unwrap();
    let now = ["world", "x", "game_mode", "lease", "sidebar", "boss_bars"].map(|part| shown(game, name, part));
    assert_eq!(json!(now), json!(["world", 100.0 * index as f64 + 0.5, "survival", null, [], []]), "{name}");
    assert_eq!(inventory(game, name), [format!("{} diamond", index + 1)], "{name}");
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
}

fn world_count(game: &mut Game) -> usize {
    game.run("worlds").as_array().unwrap().len()
}

#[test]
fn builders_share_gold_towers_and_the_record_whatever_reloads_happen() {
    assert_reloads_change_nothing(&folder(), "eternal-td", |game| {
        gather(game);
        game.run("as Alex etd place basic 3 0\nas Bo etd upgrade 3 0\nas Bo etd start\ntick step 20");
        let figures = ["Lane", "Wave: 1", "Gold: 100", "Lives: 20", "Towers: 1"];
        let others = [&["With Bo"][..], &["With Alex"], &["Watching Alex", "Watching Bo", "Leave: /etd quit"]];
        for (name, others) in NAMES.into_iter().zip(others) {
            assert_eq!(shown(game, name, "sidebar"), json!([&figures[..], others].concat()));
            assert_eq!(shown(game, name, "boss_bars")[0]["title"], "Wave 1 starts in 9 s");
        }
        game.step_until(2_000, |game| world_count(game) == 1);
        // Each wave has a pig and its clone, at 1 gold each, and a perfect wave N pays 15 N: once, as to one player.
        let end = json!({"state": "ENDING", "wave": 2, "gold": 100 + 4 + 45, "lives": 20, "cheated": false});
        assert_eq!([status_of(game, "Alex"), status_of(game, "Bo")], [end.clone(), end]);
        assert_has(&heard(game), "The game is over: Alex, Bo won at wave 2.");
        let levels = game.run("etd levels");
        let lane = levels.as_array().unwrap().iter().find(|level| level["id"] == "lane").unwrap();
        assert_eq!(lane["highscore_player"], "Alex, Bo");
        NAMES.into_iter().for_each(|name| assert_home(game, name));
    });
}

#[test]
fn a_game_goes_on_when_either_builder_leaves_and_ends_with_the_last() {
    for (first, last) in [("Alex", "Bo"), ("Bo", "Alex")] {
        for way_out in ["as NAME etd quit", "player NAME leave\ntick step 2401\nplayer NAME spawn"] {
            let folder = folder();
            let mut game = gathered(&folder);
            game.run(&format!("as {first} etd place basic 3 0\n{}", way_out.replace("NAME", first)));
            assert_home(&mut game, first);
            assert_eq!(status_of(&mut game, first)["state"], "ENDING");
            assert_eq!(game.run(&format!("as {first} etd join lane\nas {first} etd status"))["gold"], 150);
            game.run(&format!("as {first} etd quit"));

            assert_eq!(game.run(&format!("as {last} etd upgrade 3 0"))["gold"], 100);
            assert_eq!(shown(&mut game, "Cy", "world"), "world_0");
            game.run(&format!("as {last} etd quit"));
            NAMES.into_iter().for_each(|name| assert_home(&mut game, name));
            assert_eq!(world_count(&mut game), 1);
        }
    }
}

#[test]
fn those_who_are_teleported_out_leave_with_their_things() {
    let folder = folder();
    let mut game = gathered(&folder);
    game.run("give Alex emerald\nin world tp Alex 0 64 0\nin world tp Cy 200.5 64 0.5\ntick step 1");
    assert_eq!(inventory(&mut game, "Alex"), ["1 diamond", "1 emerald"]);
    assert_home(&mut game, "Cy");
    assert_eq!(shown(&mut game, "Bo", "sidebar"), json!(["Lane", "Wave: 0", "Gold: 150", "Lives: 20", "Towers: 0"]));
}

#[test]
fn a_game_stands_still_only_while_no_builder_is_online() {
    let folder = folder();
    let mut game = gathered(&folder);
    let countdown = |game: &mut Game| shown(game, "Cy", "boss_bars")[0]["title"].take();
    game.run("as Alex etd start\nplayer Alex leave\ntick step 40");
    assert_eq!(countdown(&mut game), "Wave 1 starts in 8 s");
    game.run("player Bo leave\ntick step 1000\nplayer Alex spawn\ntick step 20");
    assert_eq!(countdown(&mut game), "Wave 1 starts in 7 s");

    // The game ends while Bo is still away.
    game.run("player Alex leave");
    game.step(TWO_MINUTES + 1);
    game.run("player Alex spawn\nplayer Bo spawn");
    NAMES.into_iter().for_each(|name| assert_home(&mut game, name));
    assert_eq!(world_count(&mut game), 1);
}

#[test]
fn a_team_outlasts_a_restart_and_a_disabled_plugin() {
    let folder = folder();
    let mut game = gathered(&folder);
    let modes = |game: &mut Game| NAMES.map(|name| json!(["world", "game_mode"].map(|part| shown(game, name, part))));
    let playing = ["adventure", "adventure", "spectator"].map(|mode| json!(["world_0", mode]));
    game.run("as Bo etd place basic 3 0");
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_eq!(modes(&mut game), playing);
    game.run("plugin disable eternal-td");
    NAMES.into_iter().for_each(|name| assert_home(&mut game, name));
    game.run("plugin enable eternal-td");
    assert_eq!(modes(&mut game), playing);
    assert_eq!(game.run("as Alex etd sell 3 0")["gold"], 150);
    game.run("as Alex etd quit\nas Bo etd quit");
    NAMES.into_iter().for_each(|name| assert_home(&mut game, name));
}

#[test]
fn a_spectator_changes_nothing_until_invited() {
    let folder = folder();
    let mut game = gathered(&folder);
    game.run("as Alex etd place basic 3 0\nop Cy");
    for line in ["place basic 4 0", "upgrade 3 0", "sell 3 0", "start", "next", "cheat", "invite Cy"] {
        assert_has(&game.refused(&format!("as Cy etd {line}")), "only watching");
    }
    assert_has(&game.refused("as Cy etd join lane"), "already watching");
    assert_eq!((inventory(&mut game, "Cy").len(), status_of(&mut game, "Cy")["gold"].take()), (0, json!(140)));
    game.run("as Cy etd quit");
    assert_home(&mut game, "Cy");
    assert_has(&game.refused("as Cy etd status"), "not in a game");

    assert_has(&game.text("as Cy etd watch"), "Alex, Bo on Lane. Not started. [Watch] /etd watch Alex");
    game.run("as Cy etd spectate Alex\nas Bo etd invite Cy\nas Cy etd accept bo");
    assert_eq!(shown(&mut game, "Cy", "game_mode"), "adventure");
    assert_eq!(game.run("as Cy etd sell 3 0")["gold"], 150);
    game.run("as Cy etd quit");
    assert_home(&mut game, "Cy");
}

#[test]
fn only_those_who_are_invited_and_free_get_in_and_at_most_four() {
    let folder = folder();
    let mut game = gathered(&folder);
    game.run("player Di spawn\nplayer Ed spawn\nplayer Flo spawn");
    assert_has(&game.refused("as Di etd accept Alex"), "No such invitation");
    assert_has(&game.refused("as Di etd invite Ed"), "not in a game");
    assert_has(&game.refused("as Di etd watch Ed"), "Ed is not in a game");
    assert_has(&game.refused("as Alex etd invite Bo"), "builds in this game already");
    game.run("as Alex etd invite Di");
    assert_has(&game.refused("as Bo etd invite Di"), "invited already");
    game.step(FIVE_MINUTES);
    assert_has(&game.refused("as Di etd accept"), "No such invitation");

    game.run("as Alex etd invite Di\nas Alex etd invite Ed\nas Alex etd invite Flo");
    for (start, why, quit) in
        [("etd join lane", "already playing", "etd"), ("tourments play ramparts", "tourments", "tourments")]
    {
        game.run(&format!("as Di {start}"));
        assert_has(&game.refused("as Di etd accept"), why);
        game.run(&format!("as Di {quit} quit"));
    }
    game.run("as Di etd accept\nas Ed etd accept");
    assert_has(&game.refused("as Flo etd accept"), "room for 4 builders");
    game.run("as Ed etd quit");
    assert_has(&game.refused("as Ed etd accept"), "No such invitation");
    assert_eq!(game.run("as Flo etd accept\nplayer Flo status")["world"], "world_0");
}
