//! 50 scripted bosses in combat at once, each with a player of its own, under the default limits.

use std::time::Duration;

use mortar_tests::{Folder, Game};

use crate::{milliseconds, timed};

const BOSSES: usize = 50;
const WARM_UP_TICKS: usize = 100;
const TIMED_TICKS: usize = 1_200;
const TICKS_BETWEEN_BLOWS: usize = 13;
const SAMPLE: &str = "plugins/EliteMobs/custombosses/storm_warden";
const PHASES: [&str; 3] = ["storm_warden", "storm_warden_rising", "storm_warden_unbound"];
/// Each boss gets two of these beside its scripts.
#[rustfmt::skip]
const POWERS: [&str; 10] = [
    "flamethrower", "bullet_hell", "thunderstorm", "flame_pyre", "gold_explosion", "fireworks_barrage", "attack_web",
    "plasma_blaster", "death_slice", "frost_cone",
];

pub fn run(_: &str) {
    println!(
        "| 50 bosses with | Mean tick (ms) | Median | 99th percentile | Worst | Fuel a tick (millions) |\n|---|---|---|---|---|---|"
    );
    fight("The Storm Warden's scripts", false);
    fight("Those, and two built-in powers each", true);
}

fn fight(label: &str, has_powers: bool) {
    let folder = Folder::bundled();
    for number in 0..BOSSES {
        // Each stays in one phase, whose scripts its spawn starts, and none dies.
        let text = folder.read_text(&format!("{SAMPLE}/{}.yml", PHASES[number % PHASES.len()]));
        let lines = text.lines().filter(|line| *line != "phases:" && !line.starts_with("- storm_warden"));
        let text = lines.collect::<Vec<_>>().join("\n").replace("ElitePhaseSwitchEvent", "EliteMobSpawnEvent");
        let powers = [number, number + 1 + number / POWERS.len()].map(|index| POWERS[index % POWERS.len()]).join(", ");
        let powers = if has_powers { format!("powers: [{powers}]\n") } else { String::new() };
        folder.write(
            &format!("{SAMPLE}/b{number}.yml"),
            powers + &text.replace("healthMultiplier: 12", "healthMultiplier: 9999"),
        );
    }
    let game = &mut Game::sim(&folder);
    let spawn = |number: usize| {
        let (x, z) = (number % 8 * 100, number / 8 * 100);
        game.run(&format!(
            "player P{number} spawn {x} 64 {}\n effect give P{number} resistance 99999 4\n tick step 2",
            z + 3
        ));
        game.run(&format!("em spawn bossAt b{number}.yml world {x} 64 {z}"))["id"].clone()
    };
    let bosses: Vec<_> = (0..BOSSES).map(spawn).collect();
    let fuel = |game: &mut Game| game.run("plugin info phase-bosses")["fuel"].as_f64().unwrap();
    let (mut times, mut fuel_before) = (Vec::new(), 0.0);
    for tick in 0..WARM_UP_TICKS + TIMED_TICKS {
        if tick == WARM_UP_TICKS {
            (times, fuel_before) = (Vec::new(), fuel(game));
        }
        let strikers =
            bosses.iter().enumerate().filter(|(number, _)| (number + tick).is_multiple_of(TICKS_BETWEEN_BLOWS));
        let blows: Vec<String> = strikers
            .map(|(number, boss)| format!("tp P{number} {boss}\n damage {boss} 5 player_attack by P{number}"))
            .collect();
        times.push(timed(|| drop(game.run(&format!("{}\n tick step 1", blows.join("\n"))))).1);
        game.take("message");
    }
    let status = game.run("em status");
    let in_combat = status.as_array().unwrap().iter().filter(|boss| boss["in_combat"] == true).count();
    let logs = game.take_logs();
    assert_eq!((in_combat, game.faults()), (BOSSES, 0), "{logs:#?}");
    // Bosses that are slowed would flatter the figures.
    logs.iter().filter(|line| line.contains("slowed")).for_each(|line| eprintln!("{line}"));
    times.sort();
    let mean = milliseconds(times.iter().sum::<Duration>()) / TIMED_TICKS as f64;
    let [median, p99, worst] =
        [TIMED_TICKS / 2, TIMED_TICKS * 99 / 100, TIMED_TICKS - 1].map(|rank| milliseconds(times[rank]));
    let fuel = (fuel(game) - fuel_before) / TIMED_TICKS as f64 / 1e6;
    println!("| {label} | {mean:.1} | {median:.1} | {p99:.1} | {worst:.1} | {fuel:.1} |");
}
