//! How games get into the menu, and onto the boards.

use mortar_tests::{Game, assert_has, assert_reloads_change_nothing, guest};
use serde_json::{Value, json};

use super::{LOBBY, folder, furniture, in_the_lobby, names_of_games, open_menu, press, status, world_of, writing};

const BUNDLED: [&str; 6] = ["Boss arena", "Dungeons", "EternalTD", "Siege", "Survival", "Tourments"];

fn announce(game: &mut Game, listing: Value) {
    let request = json!({
        "plugin": "lobby", "name": "announce", "json": listing.to_string(), "context": "null", "timeout_ticks": 20,
    });
    game.call(json!(["requests.send", request]));
}

#[test]
fn a_player_who_is_no_operator_starts_each_game_by_its_listed_command() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    assert_eq!(names_of_games(&mut game), BUNDLED);
    for listed in game.run("as Alex games").as_array().unwrap() {
        game.run(&format!("as Alex {}\ntick step 2", listed["command"].as_str().unwrap()));
        // Survival is played with one's own things.
        assert_eq!(status(&mut game, "Alex")["lease"].is_string(), listed["name"] != "Survival", "{listed}");
        assert_ne!(world_of(&mut game, "Alex"), LOBBY);
        game.run("as Alex hub");
    }
}

#[test]
fn each_game_is_reached_from_its_figure_and_from_the_menu() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    for (name, figure, level, plugin) in [
        ("Boss arena", "stray", "Huntsman", "phase-bosses"),
        ("Dungeons", "wither_skeleton", "Crypt", "dungeons"),
        ("EternalTD", "snow_golem", "Training Yard", "eternal-td"),
        ("Tourments", "vindicator", "ramparts", "tourments"),
    ] {
        for click in [Some("use"), Some("attack"), None] {
            match click {
                Some(click) => drop(game.run(&format!("player Alex {click} @e[type={figure},owner=lobby]"))),
                None => {
                    open_menu(&mut game, "Alex");
                    press(&mut game, "Alex", name);
                }
            }
            press(&mut game, "Alex", level);
            assert_eq!(status(&mut game, "Alex")["lease"], plugin, "{click:?}");
            game.run("as Alex hub");
        }
    }
    assert_eq!(game.faults(), 0);
}

#[test]
fn a_click_starts_a_siege_whose_record_reaches_the_board_and_hub_ends_it() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    game.run("player Alex use @e[type=zombie,owner=lobby]");
    assert_eq!(world_of(&mut game, "Alex"), "siege_1");
    game.run("as Alex siege ready\ntick step 2\nin siege_1 time set 22999\ntick step 2\nas Alex hub");
    assert_eq!((world_of(&mut game, "Alex"), status(&mut game, "Alex")["lease"].take()), (LOBBY.into(), Value::Null));
    assert_has(&writing(&mut game), &["Survived: 1 night by Alex"]);

    game.run("plugin disable terrain");
    open_menu(&mut game, "Alex");
    press(&mut game, "Alex", "Siege");
    assert_eq!((status(&mut game, "Alex")["lease"].take(), game.faults()), ("siege".into(), 0));
}

#[test]
fn a_strangers_game_is_listed_whichever_starts_first_and_for_as_long_as_it_runs() {
    let with_dice = ["Boss arena", "Dice", "Dungeons", "EternalTD", "Siege", "Survival", "Tourments"];
    for (late, file) in [("dice", "dice"), ("dice", "zz-dice"), ("lobby", "lobby")] {
        let folder = folder().with_plugin("dice");
        folder.remove(&format!("plugins/{late}.wasm"));
        let mut game = Game::with_save(&folder);
        folder.write(&format!("plugins/{file}.wasm"), guest(late));
        game.server.rescan_plugins();
        assert_eq!(names_of_games(&mut game), with_dice);

        for line in ["plugin reload dice", "plugin reload lobby", "plugin disable lobby\nplugin enable lobby"] {
            game.run(line);
            assert_eq!(names_of_games(&mut game), with_dice, "{line}");
        }
        game.run("plugin disable dice");
        assert_eq!(names_of_games(&mut game), BUNDLED);
        game.run("plugin enable dice");
        game.stop();
        assert_eq!(names_of_games(&mut Game::with_save(&folder)), with_dice);
    }
}

#[test]
fn a_game_that_only_announces_itself_gets_a_link_and_a_board() {
    let folder = folder().with_plugin("dice");
    let mut game = in_the_lobby(&folder);
    open_menu(&mut game, "Alex");
    press(&mut game, "Alex", "Dice");
    assert_has(&game.take_messages().join("\n"), &["[Click here to play Dice]"]);
    let roll = game.run("as Alex dice");
    assert_has(&writing(&mut game), &[&format!("{roll} by Alex")]);
}

#[test]
fn a_faulty_announcement_is_named_in_the_log_and_harms_nothing() {
    let folder = folder().with_plugin("probe");
    let mut game = in_the_lobby(&folder);
    announce(&mut game, json!({ "name": "", "command": "x" }));
    assert_has(&game.take_log_with("is not listed"), &["probe", "name"]);
    announce(&mut game, json!({ "name": 5 }));
    assert_eq!(names_of_games(&mut game), BUNDLED);

    let records = vec!["r".repeat(900); 20];
    announce(
        &mut game,
        json!({ "name": "Odd", "command": "/x", "icon": "nope", "figure": "player", "records": records }),
    );
    assert_has(&game.take_log_with("nope"), &["probe"]);
    assert!(game.run("games").as_array().unwrap().contains(&json!({ "name": "Odd", "command": "x" })));
    open_menu(&mut game, "Alex");
    press(&mut game, "Alex", "Odd");

    announce(&mut game, json!({ "name": "Odd", "command": "" }));
    assert_eq!((names_of_games(&mut game), game.faults()), (BUNDLED.map(String::from).to_vec(), 0));
}

#[test]
fn each_games_record_reaches_its_board() {
    let dungeon = "name: The Hop\ntemplate: crypt\nsize: [31, 13, 92]\nspawnPoint: [15, 1, 3]\nonStart: [complete]";
    let folder = folder()
        .with_file("plugins/Tourments/levels/dash.txt", "Ennemi1 - sentinelle_5_2_99_1")
        .with_file("plugins/Dungeons/dungeons/hop.yml", dungeon);
    let mut game = in_the_lobby(&folder);
    assert_eq!(writing(&mut game).matches("None yet").count(), BUNDLED.len());
    game.run("player Sam spawn\nas Sam tourments play dash\ntick step 10\nplayer Sam walk 18 64 0\ntick step 200");
    game.run("as Sam dungeon enter hop\nas Sam dungeon leave");
    game.run("as Sam etd join orchard\nas Sam etd start\ntick step 30s\nas Sam etd quit");
    game.run("as Sam em arena\ntick step 140\nkill @e[owner=phase-bosses]\ntick step 5");
    let boards = writing(&mut game);
    // Sam waited half a second and walked for under 4. The boss came 5 s into the 7.
    assert_has(&boards, &["dash: 0:04 by Sam", "The Hop: 0:00 by Sam", "wave 1 by Sam", "Pale Huntsman: 0:02 by Sam"]);
}

#[test]
fn figures_are_there_only_while_someone_is_and_come_back_when_killed() {
    let folder = folder();
    let mut game = in_the_lobby(&folder);
    // A figure, a label and a board for each game, and a figure and a label for building.
    assert_eq!(furniture(&mut game).len(), BUNDLED.len() * 3 + 2);
    game.run("kill @e[owner=lobby]");
    assert_eq!(furniture(&mut game).len(), BUNDLED.len() * 3 + 2);
    game.run("player Alex leave");
    assert_eq!(game.run("entities"), json!([]));
}

#[test]
fn reloads_change_nothing() {
    assert_reloads_change_nothing(&folder(), "lobby", |game| {
        game.run("player Alex spawn 7 64 7\nas Alex hub\ntick step 8");
        open_menu(game, "Alex");
        game.step(8);
        press(game, "Alex", "Tourments");
        press(game, "Alex", "ramparts");
        game.run("tick step 8\nas Alex hub\ntick step 8\nas Alex hub leave\ntick step 8");
        assert_eq!(status(game, "Alex")["x"], 7.5);
    });
}
