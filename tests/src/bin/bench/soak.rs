//! Three hours of game time with all five plugins in play, on a server that saves as it goes.

use mortar_tests::{Folder, Process, all_plugins};
use serde_json::Value;

use crate::idle::resident_kilobytes;

const ROUNDS: usize = 90;
const ROUNDS_PER_REPORT: usize = 10;
const TURNS_PER_ROUND: usize = 30;
/// 30 turns of these make two minutes.
const TICKS_PER_TURN: u32 = 80;

pub fn run(mortar: &str) {
    let folder = Folder::bundled();
    let mut server = Process::run(mortar, folder.path(), &["--seed", "1"]);
    server.command(&format!("tick freeze\n{}", all_plugins::OPENING));
    println!(
        "| Minutes | Resident | Plugins' memory | Entities | Worlds | Median tick | Faults |\n|---|---|---|---|---|---|---|"
    );
    let mut events = std::collections::BTreeMap::<String, u32>::new();
    for round in 1..=ROUNDS {
        all_plugins::CLEARING.into_iter().for_each(|line| drop(server.attempt(line)));
        server.command(&format!("tick step 1\n{}", all_plugins::new_games(round)));
        for _ in 0..TURNS_PER_ROUND {
            lead_delver_on(&mut server);
            all_plugins::MOVES.into_iter().for_each(|line| drop(server.attempt(line)));
            server.command(&format!("tick step {TICKS_PER_TURN}"));
            for said in server.passed_over.drain(..).filter(|said| said["type"] == "event") {
                *events.entry(said["name"].as_str().unwrap().to_owned()).or_default() += 1;
            }
        }
        server.command("save-all");
        if round % ROUNDS_PER_REPORT == 0 {
            report(&mut server, 2 * round);
        }
    }
    let events: Vec<String> = events.iter().map(|(name, count)| format!("{count} {name}")).collect();
    println!("\nEvents: {}", events.join(", "));
}

/// Takes the stand-in in a dungeon to the first room that is not done with.
fn lead_delver_on(server: &mut Process) {
    let rooms = server.attempt("as Delver dungeon rooms")["data"].take();
    let next = rooms.as_array().into_iter().flatten().find(|room| room["mobs_alive"] != 0 || room["mobs_owed"] != 0);
    if let Some(room) = next {
        let world = server.command("player Delver status")["world"].take();
        server.command(&format!("in {} tp Delver {} {} {}", world.as_str().unwrap(), room["x"], room["y"], room["z"]));
    }
}

fn report(server: &mut Process, minutes: usize) {
    let sum =
        |list: &Value, key: &str| list.as_array().unwrap().iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    let (plugins, worlds, tps) = (server.command("plugins"), server.command("worlds"), server.command("tps"));
    println!(
        "| {minutes} | {:.0} MB | {:.1} MB | {} | {} | {:.2} ms | {} |",
        resident_kilobytes(server.id()).unwrap_or_default() / 1024.0,
        sum(&plugins, "memory_bytes") as f64 / f64::from(1 << 20),
        sum(&worlds, "entities"),
        worlds.as_array().unwrap().len(),
        tps["median_ms"].as_f64().unwrap(),
        sum(&plugins, "faults"),
    );
}
