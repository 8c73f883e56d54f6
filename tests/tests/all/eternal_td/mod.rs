//! EternalTD, through its real `.wasm`.

mod belongings;
mod building;
mod clicking;
mod company;
mod costs;
mod files;
mod full_games;
mod high_scores;
mod level_making;
mod lifecycle;
mod mishaps;
mod sessions;
mod tutorial;
mod walls;
mod waves;

use mortar_tests::{Folder, Game};
use serde_json::Value;

const LANE_LEVEL: &str = "plugins/EternalTD/levels/lane.yml";
const LANE_WAVES: &str = "plugins/EternalTD/waves/lane_waves.yml";
const TOWERS: &str = "plugins/EternalTD/towers.yml";
const CONSTRUCTION_TICKS: u64 = 200;
/// The default `fuel-per-tick`.
const TICK_FUEL: u64 = 100_000_000;

/// A folder with the level `lane`: 12 by 3 tiles of the flat world, from tile 0 1 to tile 11 1.
/// The centre of a tile is at x = 3 × column + 0.5, y = 64, z = 3 × row + 0.5.
fn lane(wave_file: &str) -> Folder {
    Folder::bundled().with_file(LANE_LEVEL, lane_level()).with_file(LANE_WAVES, wave_file)
}

fn lane_level() -> String {
    let tile = |index| format!("- world,{},64,{},0,0\n", index % 12 * 3, index / 12 * 3);
    format!(
        "levelName: Lane\nworldName: world\nwavesConfigFile: lane_waves.yml\n\
         startLocation:\n- world,0,64,3,0,0\nendLocation:\n- world,33,64,3,0,0\nlevelLocations:\n{}",
        (0..36).map(tile).collect::<String>()
    )
}

/// A wave file whose waves 1 to `count` each have this one entry.
fn repeated(count: u32, entry: &str) -> String {
    format!("waveEntities:\n{}", (1..=count).map(|wave| format!("- wave={wave}:{entry}\n")).collect::<String>())
}

fn joined(folder: &Folder) -> Game {
    let mut game = Game::sim(folder);
    game.run("etd join lane");
    game
}

fn status(game: &mut Game, field: &str) -> Value {
    game.run("etd status")[field].take()
}

fn player_id(game: &mut Game) -> Value {
    game.run("entities console")[0]["id"].take()
}

fn entities(game: &mut Game, kind: &str) -> Vec<Value> {
    serde_json::from_value(game.run(&format!("entities @e[type={kind}]"))).unwrap()
}

/// Runs until the next wave's construction phase, or the end of the game.
fn finish_wave(game: &mut Game) {
    let wave = status(game, "wave");
    for _ in 0..500 {
        game.step(20);
        let now = game.run("etd status");
        if now["wave"] != wave || now["state"] == "ENDING" {
            return;
        }
    }
    panic!("wave {wave} never ended: {}", game.text("etd map"));
}

fn finish_game(game: &mut Game) {
    while status(game, "state") != "ENDING" {
        finish_wave(game);
    }
}

#[track_caller]
fn assert_close(actual: &Value, expected: f64) {
    assert!(actual.as_f64().is_some_and(|actual| (actual - expected).abs() < 1e-4), "{actual} is not {expected}");
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn heard(game: &mut Game) -> String {
    game.take_messages().join("\n")
}

/// The most fuel that the plugin has used in one tick or command.
fn peak_fuel(game: &Game) -> u64 {
    let runtime = game.server.runtime();
    let (owner, _) = runtime.plugins().find(|(_, plugin)| plugin.name() == "eternal-td").unwrap();
    runtime.costs(owner).peak_fuel
}
