//! `siege play` on the flat ground that it has without the terrain and survival plugins. Nobody is an operator.

use mortar_tests::assert_has;
use serde_json::json;

use super::*;
use crate::games::inventory;

const FIVE_MINUTES: u64 = 6_000;
/// Nothing but the void hurts Alex.
const UNHURT: &str = "effect give Alex resistance 100000 4";

fn player(game: &mut Game, name: &str) -> Value {
    game.run(&format!("player {name} status"))
}

fn worlds(game: &mut Game) -> usize {
    game.run("worlds").as_array().unwrap().len()
}

/// Alex and Sam, in the game `siege_1`.
fn party(folder: &Folder) -> Game {
    let lines =
        "player Alex spawn\n player Sam spawn\n as Alex siege play\n as Alex siege invite Sam\n as Sam siege join Alex";
    scene(folder, lines)
}

/// Has all but the first and last moments of a night pass at once.
fn pass_a_night(game: &mut Game) {
    game.run("in siege_1 time set night\n tick step 2\n in siege_1 time set 22999\n tick step 2");
}

#[test]
fn a_player_gets_a_world_and_a_kit_and_afterwards_all_that_was_theirs() {
    let folder = folder();
    let mut game = scene(&folder, "player Alex spawn 40.5 64 -7.5\n give Alex diamond 5\n damage Alex 5 magic");
    game.run("gamemode creative Alex");
    let seen = |game: &mut Game| {
        let alex = player(game, "Alex");
        json!(["world", "x", "health", "game_mode", "inventory", "lease", "boss_bars", "sidebar"].map(|key| &alex[key]))
    };
    let before = seen(&mut game);
    for end in [
        "as Alex siege leave",
        "siege stop siege_1",
        "plugin disable siege\n plugin enable siege",
        "kill Alex\n tick step 21",
    ] {
        assert_eq!(game.run("as Alex siege play"), json!({ "world": "siege_1", "kit": true }));
        let (alex, kit) = (player(&mut game, "Alex"), inventory(&mut game, "Alex").join(", "));
        assert_eq!(json!([alex["world"], alex["game_mode"], alex["health"]]), json!(["siege_1", "survival", 20.0]));
        assert!(kit.contains("64 cobblestone") && kit.contains("1 iron_sword") && !kit.contains("diamond"), "{kit}");
        assert_has(&alex.to_string(), &["Day 1: night falls in 10:50", "Nights survived"]);
        assert_has(&game.refused("as Alex siege play"), &["already"]);

        game.run(end);
        let mut after = seen(&mut game);
        // A respawn heals.
        after[2] = if end.starts_with("kill") { before[2].clone() } else { after[2].take() };
        assert_eq!((after, worlds(&mut game), game.faults()), (before.clone(), 1, 0), "{end}");
    }
}

#[test]
fn a_friend_joins_by_invitation_and_the_night_comes_when_both_are_ready() {
    let folder = folder().with_file(CONFIG, r#"{"playMaxPlayers": 2}"#);
    let mut game = party(&folder);
    game.run("player Kim spawn");
    assert_has(&game.refused("as Kim siege join Sam"), &["invitation", "/siege invite Kim"]);
    game.run("as Sam siege invite Kim");
    assert_has(&game.refused("as Kim siege join Sam"), &["room for 2 players"]);

    assert_eq!(game.run("as Alex siege ready")["waiting_for"], json!(["Sam"]));
    game.run("tick step 20\n player Alex attack Sam");
    assert_eq!((status(&mut game, "state"), health(&mut game, "Sam")), ("day".into(), 20.0));
    game.run("as Sam siege ready\n tick step 1");
    assert_eq!((status(&mut game, "state"), count(&mut game, "nights")), ("night".into(), 0));
}

#[test]
fn each_wave_comes_ten_seconds_after_its_warning_from_the_side_that_it_named() {
    let folder = folder();
    for seed in 0..3 {
        let mut game = Game::sim_with_seed(&folder, seed);
        game.run("siege play\n siege ready\n tick step 2");
        let warning = game.take_messages().into_iter().find(|line| line.starts_with("A wave")).unwrap();
        assert_eq!(game.step_until(300, |game| count(game, "zombies") == 10), 200, "{warning}");
        let mut middle = |axis| zombies(&mut game, axis).iter().sum::<f64>() / 10.0;
        let (x, z) = (middle("x"), middle("z"));
        let towards = |plus, minus| f64::from(i8::from(warning.contains(plus)) - i8::from(warning.contains(minus)));
        let (east, south) = (towards("east", "west"), towards("south", "north"));
        // A point of the compass covers 22.5 degrees to each side, and a wave 15.
        let cosine = (x * east + z * south) / x.hypot(z) / east.hypot(south);
        assert!(cosine > 37.5_f64.to_radians().cos(), "`{warning}`, but they are at {x} {z}");
    }
}

#[test]
fn each_night_is_a_phase_harder_and_the_records_outlast_a_restart() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\n player Sam spawn\n as Alex siege play");
    pass_a_night(&mut game);
    game.run("as Alex siege invite Sam\n as Sam siege join Alex");
    pass_a_night(&mut game);
    game.run("in siege_1 time set night\n tick step 100");
    assert_eq!([count(&mut game, "nights"), count(&mut game, "phase")], [2, 3]);
    assert_has(&game.take_messages().join("\n"), &["Night 2 falls, at phase 2. Beware of the sprinter."]);
    game.run("kill @a");
    assert_has(
        &game.take_messages().join("\n"),
        &["You survived 1 night and 0:05 of the next", "Your best: 1 night. The server's best: 2 nights, by Alex."],
    );
    game.stop();

    let mut game = Game::with_save(&folder);
    let board = json!([{ "name": "Alex", "nights": 2 }, { "name": "Sam", "nights": 1 }]);
    game.run("tick step 21\n as Alex siege play\n as Alex siege leave");
    assert_eq!(game.run("as Alex siege records"), json!({ "best": 2, "records": board }));
    assert_eq!(game.run("as Sam siege status")["nights"], 1);
}

#[test]
fn the_fallen_watch_and_leave_their_things_and_the_game_ends_with_the_last() {
    let folder = folder();
    let mut game = party(&folder);
    game.run("in siege_1 tp Alex 50 64 0\n kill Sam\n tick step 21");
    let sam = player(&mut game, "Sam");
    assert_eq!(
        json!([sam["world"], sam["game_mode"], sam["x"], sam["inventory"]]),
        json!(["siege_1", "spectator", 50.5, []])
    );
    assert!(!entities(&mut game, "item").is_empty());

    game.run("as Sam siege leave\n as Alex siege invite Sam\n as Sam siege join Alex");
    assert_eq!(player(&mut game, "Sam")["game_mode"], "spectator", "leaving is no way back to life");
    pass_a_night(&mut game);
    assert_eq!(game.run("as Sam siege records")["best"], 0);

    game.run("kill Alex\n tick step 21");
    for name in ["Alex", "Sam"] {
        let after = player(&mut game, name);
        assert_eq!(json!([after["world"], after["game_mode"], after["inventory"]]), json!(["world", "survival", []]));
    }
    assert_eq!((worlds(&mut game), status(&mut game, "state"), game.faults()), (1, "over".into(), 0));
}

#[test]
fn a_game_waits_five_minutes_for_one_who_drops_out_and_its_night_waits_too() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\n give Alex diamond\n as Alex siege play\n as Alex siege ready\n tick step 50");
    let kit = inventory(&mut game, "Alex");
    game.run(&format!("player Alex leave\n tick step {}", FIVE_MINUTES - 1));
    game.stop();

    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn");
    assert_eq!((inventory(&mut game, "Alex"), count(&mut game, "night_ticks")), (kit, 50));
    assert_has(&player(&mut game, "Alex").to_string(), &["Night 1: dawn in", "Nights survived"]);
    game.run("player Alex leave");
    assert_eq!(game.step_until(FIVE_MINUTES + 20, |game| worlds(game) == 1), FIVE_MINUTES);
    game.run("player Alex spawn");
    assert_eq!((inventory(&mut game, "Alex"), game.faults()), (vec!["1 diamond".into()], 0));
}

#[test]
fn one_who_is_taken_to_another_world_leaves_the_game_and_its_kit() {
    let folder = folder();
    let mut game = party(&folder);
    game.run("in world tp Sam 9 64 9");
    let sam = player(&mut game, "Sam");
    assert_eq!(json!([sam["world"], sam["x"], sam["lease"], sam["inventory"]]), json!(["world", 9.5, null, []]));
    assert_eq!(status(&mut game, "party").as_array().unwrap().len(), 1);
}

#[test]
fn four_parties_play_beside_a_campaign_within_the_default_fuel_and_a_fifth_is_refused() {
    let folder = folder();
    let mut game =
        scene(&folder, &format!("player Alex spawn\n {UNHURT}\n siege start\n siege phase 30\n time set night"));
    for party in 1..=4 {
        game.run(&format!("player P{party} spawn\n as P{party} siege play\n effect give P{party} resistance 1000 4"));
        game.run(&format!(
            "in siege_{party} siege phase 30\n as P{party} siege ready\n in siege_{party} siege spawn 500 20 64 0"
        ));
    }
    assert_has(&game.refused("siege play"), &["room for 4 siege games"]);
    game.step(220);
    assert!((1..=4).all(|party| game.run(&format!("as P{party} siege status"))["zombies"].as_u64() >= Some(505)));
    assert!(game.faults() == 0 && fuel(&game).1 < TICK_FUEL / 2, "{:?}", fuel(&game));
    assert_eq!((status(&mut game, "world"), count(&mut game, "phase")), ("world".into(), 30));

    assert_has(&game.text("siege stop"), &["Parties play on in siege_1, siege_2, siege_3, siege_4"]);
    assert_eq!(worlds(&mut game), 5);
}

#[test]
fn a_stand_in_fights_a_wave_off_with_the_kit() {
    let folder = folder();
    let mut game = scene(&folder, &format!("player Alex spawn\n as Alex siege play\n {UNHURT}\n as Alex siege ready"));
    game.run("tick step 202\n player Alex hold 0\n player Alex fight @e[type=zombie]");
    game.step_until(1_000, |game| count(game, "zombies") == 0);
    assert_eq!(status(&mut game, "party")[0]["kills"], 10);
}
