//! Worlds from a plugin's generator. `guests/fixtures/strata` says what land it makes.

mod creating;
mod failures;
mod keeping;
mod plugins;
mod remote_land;

use mortar_tests::{Folder, Game, guest};

const FILE: &str = "plugins/strata.wasm";

fn folder() -> Folder {
    Folder::empty().with_plugin("strata").with_settings("", "")
}

/// Another version of the plugin, which puts iron where the first puts gold.
fn next_version() -> Vec<u8> {
    let mut bytes = guest("strata");
    let at = bytes.windows(10).position(|word| word == b"gold_block").unwrap();
    bytes[at..at + 4].copy_from_slice(b"iron");
    bytes
}

/// The block where the generator puts its gold in a chunk.
#[track_caller]
fn marker(game: &mut Game, world: &str, seed: i64, [x, z]: [i64; 2]) -> String {
    let y = 64 + (seed + x + z).rem_euclid(16);
    game.text(&format!("block {} {y} {} {world}", x * 16 + 1, z * 16 + 2)).replace("minecraft:", "")
}

fn listed(game: &mut Game, name: &str) -> serde_json::Value {
    game.run("worlds").as_array().unwrap().iter().find(|world| world["name"] == name).cloned().unwrap_or_default()
}
