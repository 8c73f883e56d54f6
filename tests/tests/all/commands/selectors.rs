use std::collections::BTreeSet;

use mortar_tests::{Folder, Game};
use serde_json::json;

use super::{names, place_of};

/// Alex stands at the spawn, and Bo and Cy 4 and 10 blocks to the east.
fn three_players(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    game.run("player Alex spawn 0 64 0\n player Bo spawn 4 64 0\n player Cy spawn 10 64 0");
    game
}

#[test]
fn each_condition_picks_what_the_game_would() {
    let folder = Folder::empty();
    let mut game = three_players(&folder);
    game.run("gamemode creative Bo\n tag Cy add red\n xp set Cy 12 levels\n tp Bo 4 64 0 180 -45");
    game.run("world create other\n in other player Di spawn 1 64 0");
    for (selector, expected) in [
        ("@a[distance=..4]", "Alex Bo"),
        ("@a[distance=4.5..]", "Cy"),
        ("@a[distance=4]", "Bo"),
        ("@a[x=10.5,y=64,z=0.5,distance=..1]", "Cy"),
        ("@a[x=3,y=64,z=0,dx=1,dy=0,dz=0]", "Bo"),
        ("@a[x=11,y=65,z=0,dx=-7]", "Bo Cy"),
        ("@a[name=Bo]", "Bo"),
        ("@a[name=!Bo, name=!\"Cy\"]", "Alex Di"),
        ("@a[name=\"Bo,Cy\"]", ""),
        ("@e[tag=red]", "Cy"),
        ("@e[tag=!red]", "Alex Bo Di"),
        ("@e[tag=]", "Alex Bo Di"),
        ("@e[tag=!]", "Cy"),
        ("@a[gamemode=creative]", "Bo"),
        ("@a[gamemode=!survival]", "Bo"),
        ("@a[level=10..]", "Cy"),
        ("@a[x_rotation=..-30]", "Bo"),
        ("@a[y_rotation=170..-170]", "Bo"),
        ("@a[sort=furthest,limit=2]", "Cy Bo"),
        ("@a[x=9,sort=nearest]", "Cy Bo Alex"),
        ("@p[gamemode=creative]", "Bo"),
        ("@p[limit=2]", "Alex Bo"),
        ("@n[name=!Alex]", "Bo"),
    ] {
        assert_eq!(names(&mut game, &format!("entities {selector}")).join(" "), expected, "{selector}");
    }
    game.run("summon pig 2 64 0");
    assert_eq!(names(&mut game, "entities @n[type=!player]"), ["minecraft:pig"]);
}

#[test]
fn chance_reaches_everyone_and_is_the_same_in_every_run() {
    let folder = Folder::empty();
    let [first, second] = [(); 2].map(|()| {
        let mut game = three_players(&folder);
        Vec::from_iter((0..30).flat_map(|_| names(&mut game, "entities @r")))
    });
    assert_eq!((first.len(), &first), (30, &second));
    assert_eq!(BTreeSet::from_iter(first).len(), 3);
}

#[test]
fn a_wrong_selector_says_what_is_wrong() {
    let folder = Folder::empty();
    let mut game = three_players(&folder);
    for (selector, cause) in [
        ("@e[scores={a=1}]", "not `scores`"),
        ("@e[distance=5..2]", "a range such as"),
        ("@e[distance=..]", "a range such as"),
        ("@e[sort=best]", "nearest, furthest"),
        ("@e[gamemode=1]", "survival"),
        ("@x", "is not a selector"),
    ] {
        assert!(game.refused(&format!("kill {selector}")).contains(cause), "{selector}");
    }
}

#[test]
fn tp_turns_as_well_as_moves() {
    let folder = Folder::empty();
    let mut game = three_players(&folder);
    let mut look_after = |line: &str| {
        game.run(line);
        let universe = game.server.universe();
        let body = universe.entities.body(universe.players.find("Alex").unwrap());
        (body.yaw.round(), body.pitch.round())
    };
    assert_eq!(look_after("teleport Alex 0 64 0 90 -30"), (90.0, -30.0));
    assert_eq!(look_after("minecraft:tp Alex 0 70 0"), (90.0, -30.0));
    assert_eq!(look_after("execute at Alex run tp Alex ~ ~ ~ ~180 ~10"), (-90.0, -20.0));
    // South is a yaw of 0, east one of -90, and straight down a pitch of 90.
    assert_eq!(look_after("tp Alex 0 64 0 facing 0 59 5"), (0.0, 45.0));
    assert_eq!(look_after("tp Alex 0 64 0 facing entity Bo feet"), (-90.0, 0.0));
    game.run("execute at Alex run tp Alex ^1 ^2 ^3");
    assert_eq!(place_of(&mut game, "Alex"), json!(["world", 3.5, 66.0, -0.5]));
    assert!(game.refused("tp Alex ^ ~ ^").contains("all three"));
}

#[test]
fn tags_last_through_a_restart_and_a_fight_keeps_its_chosen_targets() {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn 0 64 0\n summon pig 2 64 0 {NoAI:1}\n summon cow 1 64 0 {NoAI:1}");
    game.run("tag @e[type=pig] add dinner\n tag @e[type=pig] add pink\n tag @e remove pink\n player Alex fight @e[tag=dinner]");
    assert!(game.refused("tag Alex add &cred").contains("letters"));
    game.stop();
    let mut game = Game::with_save(&folder);
    assert_eq!(game.run("tag @e list")["tags"], json!(["dinner"]));
    game.step(300);
    assert_eq!(names(&mut game, "entities @e[type=!player,type=!item]"), ["minecraft:cow"]);
}
