//! The arguments of `mortar bench`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

#[derive(Args)]
pub struct BenchArgs {
    name: Benchmark,
    /// How many mobs [default: the benchmark's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    mobs: Option<u32>,
    /// How many ticks to time, or rounds of `boundary` and `field` [default: the benchmark's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    ticks: Option<u32>,
    /// How many clients watch `horde`, or take part in `join` [default: 0, and 50]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(0..=500))]
    clients: Option<u16>,
    /// The world folder or schematic that `join` streams [default: the bundled hamlet]
    #[arg(long, value_name = "PATH")]
    map: Option<PathBuf>,
    /// What `horde` besieges [default: open]
    #[arg(long)]
    scene: Option<Scene>,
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
    /// Has 50 clients connect at once, and stream a map at a view distance of 8
    Join,
    /// Generates land on one core, and then has 20 clients explore it in 20 directions, for 7,200 ticks
    Terrain,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scene {
    /// Two walls of stone and one of obsidian
    Open,
    /// The inner wall is bedrock
    Unreachable,
    /// The outer wall is bedrock, with one gap a block wide
    Jammed,
    /// As `open`, in generated hills and forest
    Land,
}

impl BenchArgs {
    /// Words what is wrong with these arguments together, if anything is.
    pub fn conflict(&self) -> Option<&'static str> {
        let (is_horde, is_join) = (matches!(self.name, Benchmark::Horde), matches!(self.name, Benchmark::Join));
        let conflicts = [
            (self.clients.is_some() && !is_horde && !is_join, "--clients is for `horde` and `join`"),
            (self.clients == Some(0) && is_join, "`join` needs at least one client"),
            (self.map.is_some() && !is_join, "--map is for `join`"),
            (
                is_join && (self.mobs.or(self.ticks).is_some() || self.scene.is_some()),
                "`join` takes --clients and --map",
            ),
        ];
        conflicts.into_iter().find_map(|(holds, conflict)| holds.then_some(conflict))
    }
}

impl From<BenchArgs> for mortar_bench::Request {
    fn from(BenchArgs { name, mobs, ticks, clients, map, scene, json }: BenchArgs) -> Self {
        let name = match name {
            Benchmark::Boundary => mortar_bench::Benchmark::Boundary,
            Benchmark::Fanout => mortar_bench::Benchmark::Fanout,
            Benchmark::Field => mortar_bench::Benchmark::Field,
            Benchmark::Horde => mortar_bench::Benchmark::Horde,
            Benchmark::Join => mortar_bench::Benchmark::Join,
            Benchmark::Terrain => mortar_bench::Benchmark::Terrain,
        };
        let scene = match scene {
            None | Some(Scene::Open) => mortar_bench::Scene::Open,
            Some(Scene::Unreachable) => mortar_bench::Scene::Unreachable,
            Some(Scene::Jammed) => mortar_bench::Scene::Jammed,
            Some(Scene::Land) => mortar_bench::Scene::Land,
        };
        Self { name, mobs, ticks, clients: clients.map(usize::from), map, scene, json }
    }
}
