//! `mortar bench`. Each benchmark is a module that returns its figures as a JSON object.

mod boundary;
mod fanout;
mod field;
mod horde;
mod join;
mod loopback;
mod memory;
mod rivals;
mod stage;
mod terrain;
mod timing;
mod twins;

use std::path::PathBuf;

use anyhow::Result;
use mortar_server::terminal::say;
use serde_json::Value;

pub use self::horde::Scene;

/// What to time, and how to print the figures.
pub struct Request {
    /// The benchmark to run.
    pub name: Benchmark,
    /// How many mobs take part, in place of the benchmark's own number.
    pub mobs: Option<u32>,
    /// How many ticks or rounds are timed, in place of the benchmark's own number.
    pub ticks: Option<u32>,
    /// How many clients watch the horde or join, in place of the benchmark's own number.
    pub clients: Option<usize>,
    /// The map that joining clients stream, in place of the bundled hamlet.
    pub map: Option<PathBuf>,
    /// What the horde besieges. The other benchmarks ignore it.
    pub scene: Scene,
    /// Whether to print one JSON object in place of a table.
    pub json: bool,
}

/// A built-in benchmark.
#[derive(Clone, Copy)]
pub enum Benchmark {
    /// A plugin reads and moves mobs, with a call for each and in columns.
    Boundary,
    /// The moves of a horde go to many clients on loopback.
    Fanout,
    /// Mortar's solver and the `pathfinding` crate solve the same distance fields.
    Field,
    /// The siege plugin's zombies chase a goal that moves behind walls.
    Horde,
    /// Many clients connect at once, and stream a map.
    Join,
    /// The bundled generator makes land, and clients explore it in all directions.
    Terrain,
}

/// Runs a benchmark and prints its figures. It fails rather than print the figures of a wrong result.
pub fn bench(args: &Request) -> Result<bool> {
    let figures = match args.name {
        Benchmark::Boundary => boundary::run(args)?,
        Benchmark::Fanout => fanout::run(args)?,
        Benchmark::Field => field::run(args)?,
        Benchmark::Horde => horde::run(args)?,
        Benchmark::Join => join::run(args)?,
        Benchmark::Terrain => terrain::run(args)?,
    };
    if args.json {
        say(&figures.to_string());
    } else {
        say_as_table(&figures);
    }
    Ok(true)
}

fn say_as_table(figures: &Value) {
    let rows = || figures.as_object().into_iter().flatten();
    let width = rows().map(|(name, _)| name.len()).max().unwrap_or(0);
    rows().for_each(|(name, figure)| say(&format!("{name:width$}  {figure}")));
}
