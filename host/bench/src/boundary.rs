//! What it costs a real guest, under fuel, to read and move its mobs: with a call for each, and in columns.

use std::fs;

use anyhow::{Context as _, Result, ensure};
use mortar_server::{Mode, Options, Server, shared_compiler};
use serde_json::{Value, json};

use super::{
    Request,
    rivals::{Times, rounded},
};

/// This is `guests/benches/boundary`, built.
const GUEST: &[u8] = include_bytes!(env!("BOUNDARY_GUEST"));
/// The guest moves a mob this far.
const STEP: f64 = 1.0 / 64.0;
const DEFAULT_MOBS: u32 = 10_000;
const DEFAULT_ROUNDS: u32 = 51;
/// The limits are raised, since a call for each of many mobs takes more than a tick allows.
const SETTINGS: &str =
    "limits: {default: {entities: 1000000, fuel-per-tick: 100000000000, milliseconds-per-tick: 60000}}";

/// Times both ways of moving the mobs, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let (mobs, rounds) = (args.mobs.unwrap_or(DEFAULT_MOBS), args.ticks.unwrap_or(DEFAULT_ROUNDS));
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("plugins"))?;
    fs::write(folder.path().join("plugins/boundary.wasm"), GUEST)?;
    fs::write(folder.path().join("server.yml"), SETTINGS)?;
    let options = Options { folder: folder.path().to_owned(), mode: Mode::Sim, seed: 0, record: None };
    let mut server = Server::start(&options, shared_compiler()?, drop)?;
    command(&mut server, &format!("boundary spawn {mobs}"))?;
    let before = xs_of_mobs(&server);

    let [mut calls, mut columns] = [Times::default(), Times::default()];
    for _ in 0..rounds {
        calls.add(|| command(&mut server, "boundary calls"))??;
        columns.add(|| command(&mut server, "boundary columns"))??;
    }
    let expected = before.iter().map(|x| x + 2.0 * STEP * f64::from(rounds));
    ensure!(before.len() == mobs as usize && expected.eq(xs_of_mobs(&server)), "the mobs are in the wrong places");
    let [calls, columns] = [calls, columns].map(|times| times.median_ms() * 1e6 / f64::from(mobs));
    Ok(json!({
        "mobs": mobs,
        "rounds": rounds,
        "calls_ns_per_mob": rounded(calls),
        "columns_ns_per_mob": rounded(columns),
        "ratio": rounded(calls / columns),
    }))
}

fn command(server: &mut Server, line: &str) -> Result<()> {
    let outcome = server.console(line).context("the line is blank")?;
    ensure!(outcome.ok, "`{line}` failed: {}", outcome.text);
    Ok(())
}

fn xs_of_mobs(server: &Server) -> Vec<f64> {
    server.universe().entities.all().map(|(_, body)| body.position.x).collect()
}
