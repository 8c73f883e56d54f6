//! Mortar's solver against the `pathfinding` crate's Dijkstra, on the same grids.

mod scene;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use mortar_nav::{Choice, Gpu, GpuError, Grid, NO_WAY};
use mortar_server::solver_choice;
use serde_json::{Map, Value, json};

use self::scene::Scene;
use super::{
    Request,
    rivals::{Times, rounded},
};

/// Each grid has a name, a width, height and depth, and its usual number of rounds.
const GRIDS: [(&str, [i32; 3], u32); 2] = [("flat", [192, 1, 192], 101), ("tall", [128, 48, 128], 7)];
const PATIENCE_WITH_CARD: Duration = Duration::from_secs(120);

/// Solves each grid with both solvers, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let card = match solver_choice()? {
        Choice::Cpu => None,
        Choice::Faster => Gpu::open_card().ok(),
        Choice::Gpu => Some(Gpu::open_any()?),
    };
    let mut figures = Map::new();
    for (name, size, rounds) in GRIDS {
        let scene = Scene::new(size).map_err(|cause| anyhow!(cause))?;
        let of_grid = compare(&scene, args.ticks.unwrap_or(rounds), card.as_ref())?;
        figures.extend(of_grid.into_iter().map(|(figure, value)| (format!("{name}_{figure}"), value)));
    }
    figures.insert("gpu".to_owned(), json!(card.as_ref().map(Gpu::name)));
    Ok(figures.into())
}

/// Times both solvers on one grid. Mortar's time is for all that `solve` sets off: laying the costs out, the distances,
/// and the steps.
fn compare(scene: &Scene, rounds: u32, card: Option<&Gpu>) -> Result<Vec<(&'static str, Value)>> {
    let (costs, [mut ours, mut theirs]) = (scene.costs(), [Times::default(), Times::default()]);
    let grid = || Grid::new(&costs, &[scene.goal]);
    let first = grid().solve_on_cpu();
    for _ in 0..rounds {
        let solution = ours.add(|| grid().solve_on_cpu())?;
        let distance_at = theirs.add(|| scene.solve_with_pathfinding())?;
        ensure!(scene.area.points().all(|at| solution.at(at).0 == distance_at(at)), "the solvers disagree");
    }
    let [ours, theirs] = [ours, theirs].map(Times::median_ms);
    let mut figures = vec![
        ("cells", json!(scene.area.cells())),
        ("cells_reached", json!(scene.area.points().filter(|&at| first.at(at).0 != NO_WAY).count())),
        ("cpu_ms", json!(rounded(ours))),
        ("pathfinding_ms", json!(rounded(theirs))),
        ("ratio", json!(rounded(theirs / ours))),
    ];
    if let Some(card) = card {
        let time = |_| {
            let started = Instant::now();
            card.solve(&grid(), PATIENCE_WITH_CARD).map(|solution| (started.elapsed(), solution == first))
        };
        let mut runs = (0..rounds).map(time).collect::<Result<Vec<_>, GpuError>>()?;
        ensure!(runs.iter().all(|&(_, agrees)| agrees), "the GPU and the CPU disagree");
        runs.sort();
        figures.push(("gpu_wall_ms", json!(rounded(runs[runs.len() / 2].0.as_secs_f64() * 1e3))));
    }
    Ok(figures)
}
