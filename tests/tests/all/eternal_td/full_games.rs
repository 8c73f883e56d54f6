//! Whole games on the bundled levels.

use std::collections::VecDeque;

use mortar_tests::{Game, assert_reloads_change_nothing};

use super::*;

/// Commands to run in order, as gold allows. Each line of its file is a tower or `upgrade`, then `column,row` pairs.
struct Build(VecDeque<String>);

impl Build {
    fn parse(file: &str) -> Self {
        let lines = file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        let commands = lines.flat_map(|(what, tiles)| {
            let verb = if what == "upgrade" { what.to_owned() } else { format!("place {what}") };
            tiles.split(' ').map(move |tile| format!("etd {verb} {}", tile.replace(',', " ")))
        });
        Self(commands.collect())
    }

    fn spend(&mut self, game: &mut Game) {
        while let Some(command) = self.0.front() {
            let result = game.attempt(command);
            if result["ok"] == false {
                return assert_has(result["text"].as_str().unwrap(), "gold and you have");
            }
            self.0.pop_front();
        }
    }
}

/// Plays to the end, building between waves.
fn play(game: &mut Game, level: &str, build: &str) {
    let mut build = Build::parse(build);
    game.run(&format!("etd join {level}\netd start"));
    while status(game, "state") != "ENDING" {
        build.spend(game);
        finish_wave(game);
    }
}

/// The last wave played, and the lives left.
fn outcome(level: &str, build: &str) -> (u64, u64) {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    play(&mut game, level, build);
    assert_eq!((game.faults(), game.take_logs()), (0, vec![]));
    let end = game.run("etd status");
    assert_eq!(end["cheated"], false);
    (end["wave"].as_u64().unwrap(), end["lives"].as_u64().unwrap())
}

#[test]
fn a_maze_with_supports_wins_the_orchard() {
    let (wave, lives) = outcome("orchard", include_str!("builds/orchard-sensible.txt"));
    assert!(wave == 25 && lives > 0, "wave {wave}, {lives} lives");
}

#[test]
fn a_maze_with_supports_reaches_the_calderas_sudden_death() {
    assert!(outcome("caldera", include_str!("builds/caldera-sensible.txt")).0 > 30);
}

#[test]
fn a_plain_three_pass_maze_gets_past_wave_twenty() {
    assert!(outcome("orchard", include_str!("builds/orchard-plain.txt")).0 > 20);
    assert!(outcome("caldera", include_str!("builds/caldera-plain.txt")).0 > 20);
}

#[test]
fn a_careless_build_does_not() {
    assert!(outcome("orchard", include_str!("builds/orchard-careless.txt")).0 < 20);
    assert!(outcome("caldera", include_str!("builds/caldera-careless.txt")).0 < 20);
}

#[test]
fn reloading_at_every_seventh_tick_changes_nothing() {
    let build = include_str!("builds/caldera-sensible.txt");
    assert_reloads_change_nothing(&Folder::bundled(), "eternal-td", |game| play(game, "caldera", build));
}

#[test]
fn the_seed_decides_which_start_each_enemy_takes() {
    let folder = Folder::bundled();
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut game = Game::sim_with_seed(&folder, seed);
        game.run("etd join caldera\netd setwave 6");
        game.step(CONSTRUCTION_TICKS + 100);
        let rows: Vec<Value> = entities(&mut game, "endermite").iter().map(|enemy| enemy["z"].clone()).collect();
        assert!(rows.iter().any(|row| *row != rows[0]), "both starts are used: {rows:?}");
        (rows, game.hash())
    });
    assert_eq!(first, again);
    assert_ne!(first.0, other.0);
}

#[test]
fn a_dozen_late_games_take_under_a_fifth_of_a_ticks_fuel() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    let players: Vec<String> = (0..12).map(|number| format!("P{number}")).collect();
    for name in &players {
        game.run(&format!("player {name} spawn\nop {name}\nas {name} etd join caldera\nas {name} etd cheat"));
        for command in Build::parse(include_str!("builds/caldera-sensible.txt")).0 {
            game.run(&format!("as {name} {command}"));
        }
        game.run(&format!("as {name} etd setwave 32"));
    }
    game.step(CONSTRUCTION_TICKS + 400);
    assert!(game.run("entities @e[owner=eternal-td]").as_array().unwrap().len() > 12 * 60);
    assert!(peak_fuel(&game) < TICK_FUEL / 5);
}
