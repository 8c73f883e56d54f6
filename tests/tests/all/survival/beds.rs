//! Sleeping, and respawning at a bed.

use mortar_tests::{Folder, Game, assert_has};

use super::{folder, status, with_alex};

fn beside_a_bed(folder: &Folder) -> Game {
    let mut game = with_alex(folder);
    game.run(
        "setblock 52 64 0 red_bed[part=foot,facing=east]
         setblock 53 64 0 red_bed[part=head,facing=east]
         tp Alex 50 64 0",
    );
    game
}

fn is_night(game: &mut Game) -> bool {
    game.run("time query daytime")["time"].as_u64().unwrap() % 24_000 > 13_000
}

fn respawns_at_x(game: &mut Game) -> f64 {
    game.run("kill Alex\ntick step 30");
    status(game)["x"].as_f64().unwrap()
}

#[test]
fn the_night_passes_when_all_sleep_and_no_monster_is_near() {
    let folder = folder();
    let mut game = beside_a_bed(&folder);
    game.run("time set midnight\nsummon zombie 58 64 0 {NoAI:1}\nplayer Alex use 52 64 0\ntick step 120");
    assert_has(&game.take_messages().join("\n"), &["monsters"]);
    game.run("kill @e[type=zombie]\nplayer Sam spawn\nplayer Alex use 52 64 0\ntick step 120");
    assert!(is_night(&mut game));
    game.run("player Sam leave\ntick step 10");
    assert!(!is_night(&mut game));

    game.run("time set midnight\nplayer Alex use 52 64 0\ntick step 90");
    assert!(is_night(&mut game));
    game.run("gamerule advance_time false\ntick step 40");
    assert!(is_night(&mut game));
}

#[test]
fn a_bed_sets_the_respawn_even_by_day_until_it_is_broken() {
    let folder = folder();
    let mut game = beside_a_bed(&folder);
    game.run("time set noon\nplayer Alex use 52 64 0");
    assert_has(&game.take_messages().join("\n"), &["only at night"]);
    assert!((50.0..56.0).contains(&respawns_at_x(&mut game)));
    game.run("player Alex break 53 64 0");
    assert!(respawns_at_x(&mut game) < 2.0);
    assert_has(&game.take_messages().join("\n"), &["bed is gone"]);
}
