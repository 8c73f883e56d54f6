//! The bundled level from start to end, by heroes who use only what a player has: their feet, strikes and parries.

use std::collections::BTreeSet;

use mortar_tests::assert_reloads_change_nothing;

use super::*;
use crate::upgrade::folder_of_1_0_0;

const LEVER_X: f64 = 108.5;

/// What a hero does in a tick.
#[derive(Default)]
struct Move {
    to_x: Option<f64>,
    stroke: Option<&'static str>,
    parries: bool,
}

/// Keeps to the right distance from the nearest enemy that is up and about, and has an answer to each attack.
fn skilled(status: &Value) -> Move {
    let x = number(&status["x"]);
    let is_active = |enemy: &&Value| !matches!(enemy["state"].as_str(), Some("asleep" | "perched" | "waiting"));
    let mut foes = list(&status["enemies"]).iter().filter(is_active).filter(|enemy| distance(enemy, status) < 11.0);
    let parries = list(&status["projectiles"]).iter().any(|projectile| distance(projectile, status) < 4.0);
    let boss = foes.clone().find(|enemy| enemy["kind"] == "grandPutride");
    let Some(foe) = boss.or_else(|| foes.next()) else { return Move { to_x: Some(x + 5.0), stroke: None, parries } };

    let (gap, state) = (distance(foe, status), foe["state"].as_str().unwrap());
    let keep = |blocks: f64| {
        let across = number(&foe["z"]) - number(&status["z"]);
        Some(number(&foe["x"]) + (blocks * blocks - across * across).max(0.0).sqrt().copysign(x - number(&foe["x"])))
    };
    let (to_x, stroke) = match (foe["kind"].as_str().unwrap(), state) {
        ("rat", _) => (keep(2.5), (gap < 3.0).then_some("low")),
        ("sangsueVolante", _) => (None, (gap < 3.2).then_some("high")),
        ("sentinelle", _) => (keep(3.2), (state == "open" && gap < 3.5 && !parries).then_some("level")),
        (_, "resting" | "chewing") => (keep(3.4), (gap < 3.6 && !parries).then_some("level")),
        (_, "crouching" | "jumping") => (keep(6.5), None),
        _ => (keep(4.5), None),
    };
    Move { to_x, stroke, parries }
}

/// Has the skilled hero's footwork, but only ever swings level.
fn level_only(status: &Value) -> Move {
    Move { to_x: skilled(status).to_x, stroke: Some("level"), parries: false }
}

/// Swings level all the way, and stops for nothing.
fn headlong(_: &Value) -> Move {
    Move { to_x: Some(200.0), stroke: Some("level"), parries: false }
}

/// Returns the last status.
fn play(game: &mut Game, hero: fn(&Value) -> Move) -> Value {
    game.run("player Alex spawn\nas Alex tourments play ramparts");
    play_on(game, hero)
}

fn play_on(game: &mut Game, mut hero: impl FnMut(&Value) -> Move) -> Value {
    for _ in 0..5_000 {
        let status = status(game);
        if status["state"] != "playing" {
            return status;
        }
        if (number(&status["x"]) - LEVER_X).abs() < 1.0 && status["variables"] == json!({}) {
            game.run("player Alex use 108 65 -3");
        }
        let Move { to_x, stroke, parries } = hero(&status);
        game.run(&to_x.map_or("player Alex stop".into(), |x| format!("player Alex walk {x:.2} 64 0.5")));
        if let Some(stroke) = stroke {
            game.run(&format!("as Alex tourments strike {stroke}"));
        }
        if parries {
            game.run("as Alex tourments parry");
        }
        game.step(2);
    }
    panic!("the level never ended: {}", game.text("tourments status Alex"));
}

#[test]
fn the_right_strikes_and_parries_finish_the_level() {
    let folder = folder();
    for seed in 0..3 {
        let mut game = Game::sim_with_seed(&folder, seed);
        let end = play(&mut game, skilled);
        assert_eq!((&end["state"], game.faults()), (&json!("won"), 0), "seed {seed}: {end}");
        let events = game.take("event");
        let beaten: BTreeSet<&str> = events.iter().filter_map(|event| event["data"]["kind"].as_str()).collect();
        assert_eq!(beaten, BTreeSet::from(["rat", "sangsueVolante", "sentinelle", "grandPutride"]));
        assert!(number(&end["xp"]) >= f64::from(2 * 34 + 2 * 24 + 2 * 101 + 500));
        assert_has(&game.take_messages().join("\n"), &["Parried: -1 HP", "Victory"]);
    }
}

#[test]
fn a_hero_who_only_swings_level_loses_even_on_a_server_that_heals() {
    // The level of 1.0.0 has no gates, at the first of which these heroes would stay for good.
    let folder = folder().with_settings("", "").with_file(RAMPARTS, folder_of_1_0_0().read(RAMPARTS));
    for seed in 0..3 {
        for hero in [level_only, headlong] {
            let mut game = Game::sim_with_seed(&folder, seed);
            let end = play(&mut game, hero);
            assert_eq!((&end["state"], &end["hp"], game.faults()), (&json!("lost"), &json!(0), 0), "seed {seed}");
        }
    }
}

/// Fresh, and just out of the boss's sight.
fn before_the_boss(folder: &Folder, seed: u64) -> Game {
    let mut game = Game::sim_with_seed(folder, seed);
    game.run(
        "player Alex spawn\nas Alex tourments play ramparts\nkill @e[type=iron_golem]\nin tourments_1 tp Alex 128 64 0",
    );
    game
}

#[test]
fn a_won_fight_shows_every_move_of_the_boss() {
    let folder = folder().with_settings("", "");
    let mut wins = 0;
    for seed in 0..16 {
        let (mut seen, mut hp) = (BTreeSet::new(), 240.0);
        let end = play_on(&mut before_the_boss(&folder, seed), |status| {
            let boss = list(&status["enemies"]).iter().find(|enemy| enemy["kind"] == "grandPutride").unwrap();
            seen.insert(boss["state"].as_str().unwrap().to_owned());
            seen.extend((number(&boss["hp"]) > hp).then(|| "swallowing".to_owned()));
            seen.extend(list(&status["projectiles"]).first().map(|_| "spitting".to_owned()));
            hp = number(&boss["hp"]);
            skilled(status)
        });
        // This hero pays the rats no heed, and a stray one may be the end of them.
        if end["state"] != "won" {
            continue;
        }
        wins += 1;
        let moves = ["slamming", "jumping", "swallowing", "spitting", "retching"];
        assert!(moves.iter().all(|&it| seen.contains(it)), "seed {seed}: {seen:?}");
    }
    assert!(wins >= 12, "dodging won {wins} fights of 16");
}

#[test]
fn standing_at_the_bosss_belly_and_striking_loses() {
    let folder = folder().with_settings("", "");
    for seed in 0..16 {
        for x in [141.2, 142.8] {
            let end = play_on(&mut before_the_boss(&folder, seed), |_| Move {
                to_x: Some(x),
                stroke: Some("level"),
                parries: false,
            });
            assert_eq!(end["state"], "lost", "seed {seed}, at {x}");
        }
    }
}

#[test]
fn reloads_in_mid_fight_change_nothing() {
    assert_reloads_change_nothing(&folder(), "tourments", |game| assert_eq!(play(game, skilled)["state"], "won"));
}
