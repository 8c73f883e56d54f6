//! How fast the bundled generator makes land, and what exploring it costs the server.

mod expedition;

use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use cpu_time::ProcessTime;
use mortar_data::ChunkPos;
use mortar_runtime::generators::spent_on_this_thread;
use serde_json::{Value, json};

use self::expedition::{Expedition, PLAYERS, TickTime, VIEW_DISTANCE};
use super::{
    Request,
    memory::resident_mb,
    timing::{TICK, milliseconds, percentile},
};

/// The players' views have parted after about 4,200 ticks.
const DEFAULT_TICKS: u32 = 7_200;
const MEMORY_SAMPLES: u32 = 12;
/// The generator is timed on a grid with this many chunks on a side.
const GRID_SIDE: i32 = 32;
/// They are this many chunks apart, so that they cover every kind of land.
const GRID_SPACING: i32 = 13;

/// Times the generator alone, and then the players' journey. Returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let ticks = args.ticks.unwrap_or(DEFAULT_TICKS);
    let mut expedition = Expedition::start()?;
    let chunks_per_second = chunks_per_second(&expedition)?;
    expedition.gather()?;

    let (mut times, mut memory, mut loaded) = (Vec::new(), Vec::new(), Vec::new());
    let (started, cpu) = (Instant::now(), ProcessTime::try_now()?);
    let (sent_before, made_before) = (expedition.chunks().iter().sum::<u64>(), spent_on_this_thread().chunks);
    for tick in 1..=ticks {
        times.push(expedition.advance()?);
        if tick.is_multiple_of(ticks.div_ceil(MEMORY_SAMPLES)) {
            memory.push(resident_mb());
            loaded.push(expedition.stage.server.universe().worlds.blocks(expedition.world)?.resident_chunks());
        }
    }
    let (seconds, cpu) = (started.elapsed().max(TICK * ticks).as_secs_f64(), cpu.try_elapsed()?);
    let sent = expedition.chunks().iter().sum::<u64>() - sent_before;
    let made_on_the_tick = spent_on_this_thread().chunks - made_before;
    let most_behind = expedition.wait_for_chunks()?;

    let runtime = expedition.stage.server.runtime();
    let plugins: Vec<String> = runtime.plugins().map(|(_, plugin)| plugin.name().to_owned()).collect();
    let entities = runtime.universe().entities.count();
    expedition.stage.server.stop()?;
    let sorted = |part: fn(&TickTime) -> Duration| {
        let mut parts: Vec<Duration> = times.iter().map(part).collect();
        parts.sort();
        parts
    };
    let (whole, generation) = (sorted(|time| time.whole), sorted(|time| time.generation));
    let [all, generating] = [&whole, &generation].map(|times| times.iter().sum::<Duration>().as_secs_f64());
    Ok(json!({
        "chunks_per_second_on_one_core": chunks_per_second.round(),
        "plugins": plugins,
        "players": PLAYERS,
        "view_distance": VIEW_DISTANCE,
        "ticks": ticks,
        "ticks_per_second": rounded(f64::from(ticks) / seconds),
        "median_ms": milliseconds(percentile(&whole, 50)),
        "p99_ms": milliseconds(percentile(&whole, 99)),
        "worst_ms": milliseconds(percentile(&whole, 100)),
        "ticks_over_50_ms": whole.iter().filter(|&&time| time > TICK).count(),
        "worst_generation_ms": milliseconds(percentile(&generation, 100)),
        "generation_percent": rounded(100.0 * generating / all),
        "chunks_made_on_the_tick": made_on_the_tick,
        "chunks_sent_per_second": (sent as f64 / seconds).round(),
        "most_chunks_behind": most_behind,
        "cpu_ms": milliseconds(cpu / ticks),
        "entities": entities,
        "resident_mb": memory,
        "loaded_chunks": loaded,
    }))
}

/// Each chunk pays for a new instance, for the guest's work, and for being checked and packed.
fn chunks_per_second(expedition: &Expedition) -> Result<f64> {
    let terrain = expedition.stage.server.universe().worlds.blocks(expedition.world)?.terrain();
    let (before, axis) = (spent_on_this_thread(), || (1..=GRID_SIDE).map(|step| step * GRID_SPACING));
    for pos in axis().flat_map(|z| axis().map(move |x| ChunkPos::new(x, z))) {
        terrain.chunk(pos).map_err(Error::msg)?;
    }
    let after = spent_on_this_thread();
    Ok((after.chunks - before.chunks) as f64 / (after.cpu_time - before.cpu_time).as_secs_f64())
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
