//! `mortar bench`. Each benchmark is a module that returns its figures as a JSON object.

mod boundary;
mod fanout;
mod field;
mod horde;
mod rivals;
mod timing;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use serde_json::Value;

use super::say;

#[derive(Args)]
pub struct BenchArgs {
    name: Benchmark,
    /// How many mobs [default: the benchmark's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    mobs: Option<u32>,
    /// How many ticks to time, or rounds of `boundary` and `field` [default: the benchmark's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    ticks: Option<u32>,
    /// What `horde` besieges [default: open]
    #[arg(long)]
    scene: Option<horde::Scene>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    /// Has a plugin read and move 10,000 mobs, with a call for each and in columns
    Boundary,
    /// Sends the moves of 10,000 mobs to 20 clients on loopback, for 200 ticks
    Fanout,
    /// Solves two distance fields, with Mortar's solver and with the `pathfinding` crate
    Field,
    /// Sets 10,000 zombies of the siege plugin on a goal that moves behind walls, for 200 ticks
    Horde,
}

pub fn bench(args: &BenchArgs) -> Result<bool> {
    let figures = match args.name {
        Benchmark::Boundary => boundary::run(args)?,
        Benchmark::Fanout => fanout::run(args)?,
        Benchmark::Field => field::run(args)?,
        Benchmark::Horde => horde::run(args)?,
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
