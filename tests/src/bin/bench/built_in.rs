//! The benchmarks that are all in `mortar bench`, as tables.

use std::process::Command;

use serde_json::Value;

use crate::figures_of;

/// Each row has its zombies, its scene, its clients and its `MORTAR_THREADS`.
const HORDES: [[&str; 4]; 10] = [
    ["1000", "open", "20", ""],
    ["10000", "open", "20", ""],
    ["100000", "open", "20", ""],
    ["100000", "land", "20", ""],
    ["10000", "open", "0", ""],
    ["100000", "open", "0", ""],
    ["100000", "open", "0", "1"],
    ["100000", "land", "0", ""],
    ["100000", "unreachable", "0", ""],
    ["100000", "jammed", "0", ""],
];
const HORDE_FIGURES: [(&str, &str); 11] = [
    ("mobs_alive", "Zombies"),
    ("scene", "Scene"),
    ("clients", "Clients"),
    ("threads", "Threads"),
    ("median_ms", "Median tick, ms"),
    ("p99_ms", "99th percentile, ms"),
    ("cpu_ms", "CPU a tick, all threads, ms"),
    ("peak_rss_mb", "Peak memory, MB"),
    ("blocks_broken", "Blocks broken"),
    ("fields_solved", "Fields solved"),
    ("waited_for_fields_ms", "Waited for them in all, ms"),
];
const TERRAIN_FIGURES: [(&str, &str); 15] = [
    ("chunks_per_second_on_one_core", "Chunks a second on one core"),
    ("ticks_per_second", "Ticks a second"),
    ("median_ms", "Median tick, ms"),
    ("p99_ms", "99th percentile, ms"),
    ("worst_ms", "Worst tick, ms"),
    ("ticks_over_50_ms", "Ticks over 50 ms"),
    ("worst_generation_ms", "Most generation in one tick, ms"),
    ("generation_percent", "Generation's share of the ticks' time, %"),
    ("chunks_made_on_the_tick", "Chunks that a tick made or waited for"),
    ("chunks_sent_per_second", "Chunks sent a second"),
    ("most_chunks_behind", "Most chunks that a client lacked at the end"),
    ("cpu_ms", "CPU a tick, all threads, ms"),
    ("entities", "Entities at the end"),
    ("resident_mb", "Resident memory every 30 s, MB"),
    ("loaded_chunks", "Loaded chunks every 30 s"),
];

pub fn field(mortar: &str) {
    let figures = bench(mortar, &["field"]);
    print_heading(&["Grid", "Mortar, ms", "`pathfinding`, ms", "Ratio"]);
    for (grid, size) in [("flat", "192 x 192"), ("tall", "128 x 48 x 128")] {
        let [ours, theirs, ratio] = ["cpu_ms", "pathfinding_ms", "ratio"].map(|key| &figures[format!("{grid}_{key}")]);
        println!("| {size} | {ours} | {theirs} | {ratio} |");
    }
    if let Some(card) = figures["gpu"].as_str() {
        println!("\nOn {card}: {} ms and {} ms.", figures["flat_gpu_wall_ms"], figures["tall_gpu_wall_ms"]);
    }
}

pub fn boundary(mortar: &str) {
    print_heading(&["Calls, ns a mob", "Columns, ns a mob", "Ratio"]);
    print_row(&bench(mortar, &["boundary"]), &["calls_ns_per_mob", "columns_ns_per_mob", "ratio"]);
}

pub fn horde(mortar: &str) {
    print_heading(&HORDE_FIGURES.map(|(_, label)| label));
    for [mobs, scene, clients, threads] in HORDES {
        let mut command = Command::new(mortar);
        command.args(["bench", "horde", "--json", "--ticks", "600", "--mobs", mobs, "--scene", scene]);
        let figures = figures_of(command.args(["--clients", clients]).env("MORTAR_THREADS", threads));
        print_row(&figures, &HORDE_FIGURES.map(|(key, _)| key));
    }
}

pub fn terrain(mortar: &str) {
    let figures = bench(mortar, &["terrain"]);
    print_heading(&["Figure", "Measured"]);
    for (key, label) in TERRAIN_FIGURES {
        println!("| {label} | {} |", figures[key].to_string().trim_matches(['[', ']']).replace(',', ", "));
    }
}

fn bench(mortar: &str, arguments: &[&str]) -> Value {
    figures_of(Command::new(mortar).args(["bench", "--json"]).args(arguments))
}

fn print_heading(labels: &[&str]) {
    println!("| {} |\n|{}", labels.join(" | "), "---|".repeat(labels.len()));
}

fn print_row(figures: &Value, keys: &[&str]) {
    let cells: Vec<String> = keys.iter().map(|&key| figures[key].to_string().replace('"', "")).collect();
    println!("| {} |", cells.join(" | "));
}
