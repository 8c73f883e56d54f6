//! `mortar bench fanout` against its twin on Valence, in turns, so that both meet the same load on the machine.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

use crate::figures_of;

const ROUNDS: usize = 5;
const FIGURES: [(&str, &str, usize); 5] = [
    ("median_ms", "Median tick, ms", 2),
    ("p99_ms", "99th percentile, ms", 2),
    ("server_cpu_ms", "Server's CPU a tick, with its network threads, ms", 2),
    ("clients_cpu_ms", "Clients' CPU a tick, ms", 2),
    ("bytes_per_client_per_tick", "Bytes a client a tick", 0),
];

pub fn run(mortar: &str) {
    let twin = build_twin(Path::new(mortar));
    let round = |_| {
        [figures_of(Command::new(mortar).args(["bench", "fanout", "--json"])), figures_of(&mut Command::new(&twin))]
    };
    let rounds: Vec<[Value; 2]> = (0..ROUNDS).map(round).collect();

    println!("| Figure | Mortar | Valence | Ratio | Ratio in each round |\n|---|---|---|---|---|");
    for (key, label, decimals) in FIGURES {
        let pairs: Vec<[f64; 2]> =
            rounds.iter().map(|runs| runs.each_ref().map(|run| run[key].as_f64().unwrap())).collect();
        let [ours, theirs] = [0, 1].map(|side| middle(pairs.iter().map(|pair| pair[side]).collect()));
        let ratios: Vec<String> = pairs.iter().map(|[ours, theirs]| format!("{:.2}", ours / theirs)).collect();
        println!(
            "| {label} | {ours:.decimals$} | {theirs:.decimals$} | {:.2} | {} |",
            ours / theirs,
            ratios.join(", ")
        );
    }
}

/// Into `valence/`, in the target folder that `mortar` was built in.
fn build_twin(mortar: &Path) -> PathBuf {
    let target = mortar.ancestors().nth(2).unwrap().join("valence");
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/valence-fanout/Cargo.toml");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--manifest-path", manifest, "--target-dir"]).arg(&target);
    assert!(cargo.status().unwrap().success(), "cannot build the Valence twin");
    target.join("release/valence-fanout")
}

fn middle(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
