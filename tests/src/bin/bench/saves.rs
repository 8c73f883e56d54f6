//! What a save costs, by what changed, in a game of 10,000 changed chunks, 50,000 entities and 10,000 stored keys.

use std::time::Duration;

use mortar_tests::{Folder, Game, block};
use serde_json::json;

use crate::{median, milliseconds, timed};

const ROUNDS: u16 = 9;

/// Is given the number of its round.
type Change = fn(&mut Game, u16);

pub fn run(_: &str) {
    let folder = Folder::probed().with_settings("fuel-per-tick: 100000000000", "");
    let mut game = Game::with_save(&folder);
    fill(&mut game, 1_600, 1);
    let at: Vec<i32> = (0..1_000).collect();
    game.call(json!(["repeat", 50, ["columns.spawn", 1, "zombie", { "xs": at, "ys": vec![300; 1_000], "zs": at }]]));
    (0..100).for_each(|batch| store(&mut game, batch, 0));
    game.run("save-all");

    let changes: [(&str, Change); 6] = [
        ("Nothing", |_, _| {}),
        ("1 block", |game, round| fill(game, 1, round + 2)),
        ("100 keys", |game, round| store(game, 0, round + 1)),
        ("100 chunks", |game, round| fill(game, 160, round + 2)),
        ("10,000 chunks", |game, round| fill(game, 1_600, round + 2)),
        ("50,000 entities", |game, _| game.step(1)),
    ];
    println!("| Changed | On the tick, CPU (ms) | Until on disk, wall (ms) |\n|---|---|---|");
    for (name, change) in changes {
        let mut save = |round| -> (Duration, Duration) {
            change(&mut game, round);
            timed(|| drop(game.run("save-all")))
        };
        let (walls, cpus) = (0..ROUNDS).map(&mut save).unzip();
        println!("| {name} | {:.2} | {:.1} |", milliseconds(median(cpus)), milliseconds(median(walls)));
    }
    game.stop();
    let (reopening, _) = timed(|| drop(Game::with_save(&folder)));
    let megabytes = folder.read("saves/game.db").len() as f64 / 1e6;
    println!("\nThe save has {megabytes:.1} MB, and the server starts on it in {:.0} ms.", milliseconds(reopening));
}

fn fill(game: &mut Game, side: i32, state: u16) {
    game.call(json!(["blocks.fill", 1, block(0, 70, 0), block(side - 1, 70, side - 1), state]));
}

fn store(game: &mut Game, batch: u16, version: u16) {
    let steps: Vec<_> =
        (0..100).map(|key| json!(["state.set", format!("{batch}/{key}"), format!("{version:100}")])).collect();
    game.run(&format!("probe call {}", json!(steps)));
}
