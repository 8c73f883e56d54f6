//! The tutorial, played by doing what it says.

use mortar_tests::{Game, assert_reloads_change_nothing};

use super::*;

/// The `etd place` lines that the player has been told to type.
fn orders(game: &mut Game) -> Vec<String> {
    game.take_messages().into_iter().filter(|line| line.trim().starts_with("/etd place")).collect()
}

fn play(game: &mut Game) {
    game.run("etd join tutorial\netd start");
    while status(game, "state") != "ENDING" {
        let lines = orders(game).join("\n");
        game.run(&lines);
        finish_wave(game);
    }
}

#[test]
fn following_the_instructions_wins_without_a_scratch() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    play(&mut game);
    assert_eq!([status(&mut game, "wave"), status(&mut game, "lives")], [6, 20]);
    assert_has(&heard(&mut game), "Victory");
    assert_eq!((game.faults(), game.take_logs()), (0, vec![]));
}

#[test]
fn reloads_change_nothing_in_it() {
    assert_reloads_change_nothing(&Folder::bundled(), "eternal-td", play);
}

#[test]
fn a_wave_waits_for_exactly_its_towers() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    game.run("etd join tutorial\netd start\netd place basic 3 2 3 3 5 5\netd place barricade 3 4");
    game.step(3 * CONSTRUCTION_TICKS);
    assert_eq!(status(&mut game, "state"), "CONSTRUCTION_PHASE");
    assert_has(&game.text("etd status"), "/etd sell 3 4\n  /etd place basic 3 4");
    game.run("etd sell 3 4\netd place basic 3 4");
    game.step(1);
    assert_eq!(status(&mut game, "state"), "DEFENSIVE_PHASE");
}

#[test]
fn the_first_four_waves_bring_gold_and_each_wanted_tile_has_its_colour() {
    let colours = [
        ("basic", "green"),
        ("barricade", "brown"),
        ("sugar", "white"),
        ("spyglass", "cyan"),
        ("beam", "yellow"),
        ("explosion", "red"),
        ("ice", "blue"),
        ("crusher", "gray"),
        ("gold", "orange"),
        ("obsidian", "purple"),
        ("napalm", "black"),
    ];
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    game.run("etd join tutorial");
    // The player stands on the end, tile 10 3.
    let player = entities(&mut game, "player").remove(0);
    let [x, y, z] = ["x", "y", "z"].map(|axis| player[axis].as_f64().unwrap().floor() as i32);
    let mut unseen = colours.to_vec();
    for (wave, gold) in [(1, 250), (2, 350), (3, 450), (4, 650), (5, 650), (6, 650)] {
        game.run(&format!("etd setwave {wave}"));
        assert_eq!(status(&mut game, "gold"), gold);
        for order in orders(&mut game) {
            let words: Vec<&str> = order.split_whitespace().collect();
            let [column, row] = [words[3], words[4]].map(|word| word.parse::<i32>().unwrap());
            let block =
                game.run(&format!("block {} {} {} etd_tutorial_0", x + 3 * (column - 10), y - 1, z + 3 * (row - 3)));
            let (_, colour) = colours.iter().find(|(tower, _)| *tower == words[2]).unwrap();
            assert_eq!(block["block"], format!("minecraft:{colour}_concrete"));
            unseen.retain(|(tower, _)| *tower != words[2]);
        }
    }
    assert_eq!(unseen, []);
}
