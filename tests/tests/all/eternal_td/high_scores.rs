//! Records: who sets one, and what happens to the level's file.

use mortar_tests::Game;
use serde_json::json;

use super::*;

const RECORD: &str = "# Caf\u{e9} league\r\nhighscoreWave: 1 # to beat\r\nhighscorePlayerName: Zoe\r\n";

fn folder() -> Folder {
    lane(&repeated(2, "entityType=PIG:amount=1")).with_file(LANE_LEVEL, RECORD.to_owned() + &lane_level())
}

fn record(game: &mut Game) -> Value {
    let levels = game.run("etd levels");
    let lane = levels.as_array().unwrap().iter().find(|level| level["id"] == "lane").unwrap();
    json!([lane["highscore_wave"], lane["highscore_player"]])
}

#[test]
fn a_new_record_is_broadcast_and_rewrites_only_its_two_keys() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("etd join lane\netd start");
    finish_game(&mut game);
    assert_has(&heard(&mut game), "New high score on Lane: console reached wave 2, beating wave 1 by Zoe");
    let expected = RECORD.replace(": 1", ": 2").replace("Zoe", "console") + &lane_level();
    assert_eq!(folder.read_text(LANE_LEVEL), expected);

    folder.write(LANE_LEVEL, RECORD.to_owned() + &lane_level());
    game.run("etd reload");
    assert_eq!(record(&mut game), json!([1, "Zoe"]), "an admin can put the old one back");
}

#[test]
fn a_tie_an_unplayed_wave_and_a_cheat_set_none() {
    let folder = folder();
    let mut game = joined(&folder);
    game.run("etd start");
    finish_wave(&mut game);
    game.run("etd quit");
    for cheat in ["etd cheat\netd cheat\netd start", "etd setwave 2"] {
        game.run(&format!("etd join lane\n{cheat}"));
        finish_game(&mut game);
    }
    assert_eq!(record(&mut game), json!([1, "Zoe"]));
    assert!(!heard(&mut game).contains("New high score"));
}

#[test]
fn without_the_grant_a_record_outlasts_reloads_and_restarts() {
    let folder = folder().with_file("server.yml", "");
    let mut game = Game::with_save(&folder);
    game.run("etd join lane\netd start");
    finish_game(&mut game);
    assert_has(&game.take_logs().join("\n"), "eternal-td: [write-files]");
    game.run("etd reload");
    game.stop();
    assert_eq!(record(&mut Game::with_save(&folder)), json!([2, "console"]));
    assert_has(&folder.read_text(LANE_LEVEL), "Zoe");
}

#[test]
fn records_on_a_dozen_levels_in_one_tick_are_all_written() {
    let folder = lane(&repeated(1, "entityType=PIG:amount=1"));
    let path = |number| format!("plugins/EternalTD/levels/lane{number}.yml");
    (0..12).for_each(|number| folder.write(&path(number), lane_level()));
    let mut game = Game::with_save(&folder);
    for number in 0..12 {
        game.run(&format!("player P{number} spawn\nas P{number} etd join lane{number}\nas P{number} etd start"));
    }
    game.step(CONSTRUCTION_TICKS + 300);
    for number in 0..12 {
        assert_has(&folder.read_text(&path(number)), &format!("highscoreWave: 1\nhighscorePlayerName: P{number}"));
    }
    assert_eq!(game.faults(), 0);
}
