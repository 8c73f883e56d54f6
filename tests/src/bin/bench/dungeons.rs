//! 100 runs of 150 mobs, what starting a run costs, and what 1,000 runs leave behind. All under the default limits.

use std::{process, time::Duration};

use mortar_tests::{Folder, Game};

use crate::{idle::resident_kilobytes, median, milliseconds, timed};

const PARTIES: usize = 100;
const MOBS: u64 = 150;
const ROUNDS: usize = 10;
const WARM_UP_TICKS: u64 = 100;
const TIMED_TICKS: usize = 400;
/// The crypt, entered at its nave, which holds three times 50 zombies.
const CROWDED_CRYPT: &str = "
template: crypt
size: [31, 13, 92]
spawnPoint: [15, 1, 20]
rooms: {nave: {from: [7, 1, 18], to: [23, 9, 38]}}
npcs: {sexton: {definition: gravedigger, spawnLocation: [13, 1, 7]}}
chests: {alms: {location: [15, 1, 10], lootTable: [bread]}}
mobs:
  horde:
    room: nave
    positions: [[15, 1, 26], [15, 1, 31], [15, 1, 35]]
    entityType: ZOMBIE
    count: 50
    spread: 3
    equipment: {head: iron_helmet}
";

pub fn run(_: &str) {
    let folder = Folder::bundled()
        .with_file("plugins/Dungeons/dungeons/own_world.yml", CROWDED_CRYPT)
        .with_file("plugins/Dungeons/dungeons/slot.yml", format!("isolation: SHARED_WORLD_SLOTS{CROWDED_CRYPT}"));
    let dungeons = ["own_world", "slot", "catacombs"];

    println!(
        "| Dungeon | Mobs alive | Moving | Median tick (ms) | 99th percentile (ms) | Worst (ms) |\n|---|---|---|---|---|---|"
    );
    dungeons[..2].iter().for_each(|dungeon| fight(&mut with_players(&folder), dungeon));

    let game = &mut with_players(&folder);
    let mut states = vec![("Before".to_owned(), state(game))];
    let mut starts = dungeons.map(|_| Vec::new());
    for round in 1..=ROUNDS {
        for party in 0..PARTIES {
            let kind = party % dungeons.len();
            starts[kind].push(timed(|| drop(game.run(&format!("as P{party} dungeon enter {}", dungeons[kind])))).1);
        }
        game.step_until(2_000, |game| runs(game).iter().all(|run| run["state"] == "playing"));
        game.step(20);
        (0..PARTIES).for_each(|party| drop(game.run(&format!("as P{party} dungeon leave"))));
        game.step(1);
        forget_output(game);
        if round == 1 || round == ROUNDS / 2 || round == ROUNDS {
            states.push((format!("After {} runs", round * PARTIES), state(game)));
        }
    }
    println!("\n| `dungeon enter` | Median (ms) | Worst (ms) |\n|---|---|---|");
    for (dungeon, times) in dungeons.iter().zip(starts) {
        let worst = times.iter().max().copied().unwrap_or_default();
        println!("| `{dungeon}` | {:.1} | {:.1} |", milliseconds(median(times)), milliseconds(worst));
    }
    println!(
        "\n| When | Entities | Worlds | Plugin's store (bytes) | Plugin's memory (MB) | Resident (MB) |\n|---|---|---|---|---|---|"
    );
    states.iter().for_each(|(when, state)| println!("| {when} | {state} |"));
    assert_eq!(game.faults(), 0);
}

/// Nothing hurts them, so that the mobs go on hunting and striking.
fn with_players(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    (0..PARTIES).for_each(|party| drop(game.run(&format!("player P{party} spawn"))));
    game.run("effect give @a resistance 1000000 4");
    game
}

fn fight(game: &mut Game, dungeon: &str) {
    (0..PARTIES).for_each(|party| drop(game.run(&format!("as P{party} dungeon enter {dungeon}"))));
    game.step(WARM_UP_TICKS);
    let places = |game: &mut Game| -> Vec<_> {
        let zombies = game.run("entities @e[type=zombie]");
        zombies.as_array().unwrap().iter().map(|zombie| (zombie["x"].as_f64(), zombie["z"].as_f64())).collect()
    };
    let before = places(game);
    let mut times: Vec<Duration> = (0..TIMED_TICKS).map(|_| timed(|| game.step(1)).1).collect();
    times.sort();
    let moving = places(game).iter().zip(&before).filter(|(now, before)| now != before).count();
    let alive: u64 = runs(game).iter().filter_map(|run| run["mobs_alive"].as_u64()).sum();
    assert_eq!((alive, game.faults()), (PARTIES as u64 * MOBS, 0), "{:#?}", game.take_logs());
    let [median, p99, worst] =
        [TIMED_TICKS / 2, TIMED_TICKS * 99 / 100, TIMED_TICKS - 1].map(|rank| milliseconds(times[rank]));
    println!("| `{dungeon}` | {alive} | {moving} | {median:.1} | {p99:.1} | {worst:.1} |");
    // A horde that `upkeep-fuel` holds back would flatter the figures.
    game.take_logs().iter().filter(|line| line.contains("upkeep")).take(1).for_each(|line| eprintln!("{line}"));
}

fn runs(game: &mut Game) -> Vec<serde_json::Value> {
    serde_json::from_value(game.run("dungeon status")).unwrap()
}

fn state(game: &mut Game) -> String {
    let [entities, worlds] = ["entities", "worlds"].map(|command| game.run(command).as_array().unwrap().len());
    let plugin = game.run("plugin info dungeons");
    let memory = plugin["memory_bytes"].as_f64().unwrap() / 1e6;
    let resident = resident_kilobytes(process::id()).unwrap_or_default() / 1024.0;
    format!("{entities} | {worlds} | {} | {memory:.1} | {resident:.0}", plugin["stored_bytes"])
}

/// The harness keeps every line, which would count as the server's memory.
fn forget_output(game: &mut Game) {
    for line_type in ["event", "message", "log"] {
        game.take(line_type);
    }
}
