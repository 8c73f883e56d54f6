//! Going into a level and coming out of it.

use super::*;

fn playing(folder: &Folder, level: &str) -> Game {
    let mut game = Game::sim(folder);
    game.run(&format!("player Alex spawn 7.5 64 9.5\nas Alex tourments play {level}"));
    game
}

fn with_level(text: &str) -> Folder {
    folder().with_file("plugins/Tourments/levels/trial.txt", text)
}

#[track_caller]
fn assert_home(game: &mut Game) {
    let player = game.run("player Alex status");
    assert_eq!((&player["world"], number(&player["max_health"])), (&json!("world"), 20.0));
    assert_eq!([&player["equipment"], &player["inventory"], &player["sidebar"]], [&json!([]); 3]);
    assert_eq!((list(&game.run("worlds")).len(), game.faults()), (1, 0));
}

#[test]
fn x_runs_along_the_level_and_y_is_height() {
    let folder = with_level(
        "Ennemi1 - rat_10_0\nEnnemi2 - sangsueVolante_20_6\n\
         Ennemi3 - sentinelle_40_2_99_5\nEnnemi4 - grandPutride_60_0",
    );
    let status = status(&mut playing(&folder, "trial"));
    let [start_x, start_y, _] = position(&status);
    let place = |enemy: &Value| json!([enemy["kind"], number(&enemy["x"]) - start_x, number(&enemy["y"]) - start_y]);
    assert_eq!(
        list(&status["enemies"]).iter().map(place).collect::<Value>(),
        json!([
            ["rat", 10.0, 0.0],
            ["sangsueVolante", 20.0, 6.0],
            ["sentinelle", 40.0, 2.0],
            ["grandPutride", 60.0, 0.0]
        ])
    );
}

#[test]
fn a_level_without_a_boss_is_won_at_its_exit() {
    let folder = with_level("Ennemi1 - sentinelle_5_2_99_1");
    let mut game = playing(&folder, "Trial");
    game.run("player Alex walk 18 64 0\ntick step 70");
    assert_eq!(status(&mut game)["state"], "playing");
    game.step(15);
    assert_eq!(game.take("event")[0]["data"], json!({ "level": "trial", "player": "Alex", "state": "won" }));
    game.run("player Alex stop\ntick step 100");
    assert_home(&mut game);
    assert_eq!(status(&mut game)["state"], "won");
}

#[test]
fn each_run_has_its_own_variables_and_the_console_sets_them_all() {
    let folder = with_level("Objet1 - levier_2_1_5\nEnnemi1 - sentinelle_40_2_99_5");
    let mut game = playing(&folder, "trial");
    game.run("player Sam spawn\nas Sam tourments play trial\nplayer Alex use 2 65 -3\ntick step 1");
    let states = |game: &mut Game| {
        ["Alex", "Sam"].map(|name| game.run(&format!("tourments status {name}"))["enemies"][0]["state"].take())
    };
    assert_eq!(states(&mut game), ["jumping", "asleep"]);
    game.run("tourments var 5 1\ntick step 1");
    assert_eq!(states(&mut game), ["jumping", "jumping"]);
}

#[test]
fn quitting_gives_back_the_players_place_health_and_game_mode() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn 7.5 64 9.5\ndamage Alex 5\ngamemode creative Alex");
    let hero = game.run("as Alex tourments play ramparts\nas Alex tourments play ramparts\nplayer Alex status");
    assert_eq!((number(&hero["health"]), &hero["game_mode"]), (200.0, &json!("adventure")));
    assert_eq!(hero["equipment"], json!(["minecraft:shield"]));
    assert_eq!(game.run("player Alex break 1 63 0")["broken"], false);

    let player = game.run("as Alex tourments quit\nplayer Alex status");
    assert_eq!((position(&player), number(&player["health"])), ([7.5, 64.0, 9.5], 15.0));
    assert_eq!(player["game_mode"], "creative");
    assert_home(&mut game);
}

#[test]
fn a_run_is_cleared_away_however_its_player_goes() {
    let folder = folder();
    for way_out in ["kill Alex", "player Alex leave\ntick step 2400\nplayer Alex spawn", "in world tp Alex 0 64 0"] {
        let mut game = playing(&folder, "ramparts");
        game.run(&format!("{way_out}\ntick step 25"));
        assert_home(&mut game);
    }
}

#[test]
fn the_console_plays_without_naming_a_player() {
    let folder = folder();
    let mut game = Game::sim(&folder);
    assert_eq!(game.run("tourments levels"), json!(["ramparts"]));
    let status = game.run("tourments play ramparts\ntourments strike low\ntourments parry\ntourments status");
    assert_eq!(
        [&status["state"], &status["level"], &status["hp"]],
        [&json!("playing"), &json!("ramparts"), &json!(200)]
    );
}

#[test]
fn a_fight_outlives_a_restart() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\nas Alex tourments play ramparts\nplayer Alex walk 11 64 0\ntick step 120");
    let before = status(&mut game);
    assert!(number(&before["hp"]) < 200.0);
    game.stop();
    assert_eq!(status(&mut Game::with_save(&folder)), before);
}

#[test]
fn a_level_stands_still_while_its_hero_is_offline() {
    let folder = folder();
    let mut game = playing(&folder, "ramparts");
    game.run("player Alex walk 11 64 0\ntick step 120\nplayer Alex stop");
    let before = status(&mut game);
    game.run("player Alex leave\ntick step 1000\nplayer Alex spawn");
    let after = status(&mut game);
    assert!(number(&before["hp"]) < 200.0 && distance(&before, &after) < 0.01, "{before} {after}");
    assert_eq!([&after["state"], &after["hp"]], [&before["state"], &before["hp"]]);
    for (was, is) in list(&before["enemies"]).iter().zip(list(&after["enemies"])) {
        assert!(was["state"] == is["state"] && distance(was, is) < 0.5, "{was} {is}");
    }
    game.step_until(300, |game| status(game)["hp"] != before["hp"]);
}
