//! The worst tick of an EternalTD game beside each misbehaviour, under the default limits.

use mortar_tests::{
    Folder, Game,
    hostile::{MISBEHAVIOURS, TO_MID_WAVE, misbehave, with_hostile},
};

use crate::{milliseconds, timed};

const TICKS: usize = 100;

pub fn run(_: &str) {
    println!("| Misbehaviour | Worst tick, CPU (ms) | Worst tick, wall (ms) | Stopped by |\n|---|---|---|---|");
    for name in ["nothing"].into_iter().chain(MISBEHAVIOURS) {
        let folder = with_hostile(Folder::bundled());
        let mut game = Game::sim(&folder);
        game.run(TO_MID_WAVE);
        misbehave(&mut game, name);
        let (walls, cpus): (Vec<_>, Vec<_>) = (0..TICKS).map(|_| timed(|| game.step(1))).unzip();
        let [wall, cpu] = [walls, cpus].map(|times| milliseconds(times.into_iter().max().unwrap_or_default()));
        let fault = game.run("plugin info hostile")["last_fault"].take();
        let stopped_by = fault.as_str().map_or("", |fault| {
            fault.split_once("(the limit ").map_or("a trap", |(_, limit)| limit.trim_end_matches(')'))
        });
        println!("| `{name}` | {cpu:.1} | {wall:.1} | {stopped_by} |");
    }
}
