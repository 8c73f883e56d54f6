//! `mortar bench fanout` and `join` against their twins on Valence, in turns, so that both meet the same load on the
//! machine.

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use mortar_data::{Block, BlockPos, BlockState, Chunk, ChunkPos, Difficulty, Dimension, Section, Weather};
use mortar_formats::{Level, export_world, open_template};
use mortar_tests::Folder;
use serde_json::Value;

use crate::figures_of;

/// A figure has a key, a label and a number of decimals.
type Figure = (&'static str, &'static str, usize);

const ROUNDS: usize = 5;
const FANOUT_FIGURES: [Figure; 5] = [
    ("median_ms", "Median tick, ms", 2),
    ("p99_ms", "99th percentile, ms", 2),
    ("server_cpu_ms", "Server's CPU a tick, with its network threads, ms", 2),
    ("clients_cpu_ms", "Clients' CPU a tick, ms", 2),
    ("bytes_per_client_per_tick", "Bytes a client a tick", 0),
];
const JOIN_FIGURES: [Figure; 6] = [
    ("median_ms", "Until the median client has its chunks, ms", 0),
    ("last_ms", "Until the last has, ms", 0),
    ("worst_tick_ms", "Worst tick, ms", 1),
    ("server_cpu_ms", "Server's CPU in all, ms", 0),
    ("fewest_chunks", "Chunks a client", 0),
    ("bytes_per_client", "Bytes a client", 0),
];

pub fn fanout(mortar: &str) {
    compare(mortar, &["fanout"], &["fanout"], &FANOUT_FIGURES);
}

pub fn join(mortar: &str) {
    let Some(samples) = mortar_tests::samples() else { return };
    let map = Folder::empty();
    let spawn = rewrite_for_both(&samples.join("worlds/anvil/1.16"), map.path()).to_string();
    let map = map.path().to_str().unwrap();
    let theirs: Vec<&str> = ["join", map].into_iter().chain(spawn.split(' ')).collect();
    compare(mortar, &["join", "--map", map], &theirs, &JOIN_FIGURES);
}

/// Writes a map in a format that Valence reads too, and returns its spawn, which is in its middle.
fn rewrite_for_both(map: &Path, folder: &Path) -> BlockPos {
    let terrain = open_template(map).unwrap().terrain;
    let positions = terrain.chunk_positions();
    let middle = |along: fn(&ChunkPos) -> i32| 16 * positions.iter().map(along).sum::<i32>() / positions.len() as i32;
    let spawn = BlockPos::new(middle(|pos| pos.x), 128, middle(|pos| pos.z));
    // Valence's version of the game has another name for this block.
    let known =
        |state: BlockState| if state.block() == Block::SHORT_GRASS { Block::FERN.default_state() } else { state };
    let mut chunk_at = |pos| {
        let chunk = terrain.chunk(pos)?.unwrap_or_default();
        let sections = chunk.sections.each_ref().map(|section| Section::from_states(section.map(known)));
        Ok(Some(Arc::new(Chunk { sections, ..Chunk::clone(&chunk) })))
    };
    let level = Level {
        name: "map".to_owned(),
        spawn,
        day_time: 0,
        difficulty: Difficulty::Normal,
        weather: Weather::Clear,
        dimension: Dimension::Overworld,
        layers: Vec::new(),
        milliseconds: 0,
    };
    export_world(folder, &level, positions.iter().copied(), &mut chunk_at).unwrap();
    spawn
}

fn compare(mortar: &str, ours: &[&str], theirs: &[&str], figures: &[Figure]) {
    let twin = build_twin(Path::new(mortar));
    let round = |_| {
        let ours = figures_of(Command::new(mortar).args(["bench", "--json"]).args(ours));
        [ours, figures_of(Command::new(&twin).args(theirs))]
    };
    let rounds: Vec<[Value; 2]> = (0..ROUNDS).map(round).collect();

    println!("| Figure | Mortar | Valence | Ratio | Ratio in each round |\n|---|---|---|---|---|");
    for &(key, label, decimals) in figures {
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
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/valence-twin/Cargo.toml");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--manifest-path", manifest, "--target-dir"]).arg(&target);
    assert!(cargo.status().unwrap().success(), "cannot build the Valence twin");
    target.join("release/valence-twin")
}

fn middle(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
