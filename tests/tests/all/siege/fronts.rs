//! Several groups of players, and several worlds.

use mortar_tests::assert_reloads_change_nothing;
use serde_json::json;

use super::*;

/// A player in a bedrock hut whose only doorway faces away from two zombies. Only a field finds it.
fn hideout(world: &str, name: &str, x: i32) -> String {
    let lines = [
        format!("fill {} 63 -3 {} 67 3 bedrock", x - 3, x + 3),
        format!("fill {} 64 -2 {} 66 2 air", x - 2, x + 2),
        format!("fill {x} 64 -3 {x} 65 -3 air"),
        format!("player {name} spawn {x} 64 0"),
        format!("siege spawn 2 {x} 64 10"),
    ];
    lines.map(|line| format!("in {world} {line}\n")).concat()
}

fn await_hits(game: &mut Game, mut players: Vec<String>) {
    game.step_until(500, |game| {
        players.retain(|player| health(game, player) == 20.0);
        players.is_empty()
    });
}

#[test]
fn each_of_sixteen_distant_players_has_a_field() {
    let (folder, players): (_, Vec<String>) = (folder(), (0..16).map(|index| format!("P{index}")).collect());
    let hideouts: String = (0..).zip(&players).map(|(index, name)| hideout("world", name, index * 700)).collect();
    let mut game = scene(&folder, &hideouts);
    await_hits(&mut game, players);
    assert!(game.faults() == 0 && fuel(&game).1 < TICK_FUEL / 2, "{:?}", fuel(&game));
}

#[test]
fn a_field_moves_within_the_budget_when_one_of_two_players_walks_off() {
    let folder = folder();
    let players = "fill 100 64 100 100 83 100 stone\n player A spawn 0 64 0\n player B spawn 100 84 100";
    let mut game = scene(&folder, &format!("{players}\n siege start\n time set night\n tick step 300"));
    game.run("player A walk -40 64 0\n tick step 300");
    assert!(game.faults() == 0 && fuel(&game).1 < TICK_FUEL / 2, "{:?}", fuel(&game));
}

#[test]
fn worlds_are_besieged_at_once_each_at_its_own_phase_and_stop_apart() {
    let folder = folder();
    let mut game =
        scene(&folder, &format!("world create arena\n {}{}", hideout("world", "A", 0), hideout("arena", "B", 0)));
    await_hits(&mut game, vec!["A".to_owned(), "B".to_owned()]);
    game.run("siege start\n in arena siege start\n in arena siege phase 7");
    assert_eq!((count(&mut game, "phase"), game.run("in arena siege status")["phase"].take()), (1, json!(7)));
    assert_eq!(status(&mut game, "worlds"), json!(["world", "arena"]));

    assert_eq!(game.run("siege stop world")["removed"], 2);
    assert_eq!((status(&mut game, "world"), count(&mut game, "zombies")), (json!("arena"), 2));
    assert_eq!(game.run("siege stop")["removed"], 2);
    assert_eq!((status(&mut game, "worlds"), game.faults()), (json!([]), 0));
}

#[test]
fn reloads_change_nothing_with_several_fields_and_worlds() {
    assert_reloads_change_nothing(&folder(), "siege", |game| {
        let hideouts = [hideout("world", "A", 0), hideout("world", "B", 500), hideout("arena", "C", 0)].concat();
        game.run(&format!("world create arena\n {hideouts} setblock 0 64 -4 red_carpet\n tick step 60"));
        game.run("damage @e[type=zombie,limit=1] 100 magic\n tp B 535 64 0\n tick step 160");
    });
}
