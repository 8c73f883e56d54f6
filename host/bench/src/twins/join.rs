//! Many clients connect at once to a server that has read none of its map, and stream what they see of it.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use cpu_time::ProcessTime;
use serde_json::{Value, json};

use super::{Dialect, Subject, VIEW_DISTANCE, Viewer};
use crate::timing::{TICK, milliseconds, percentile};

/// This many clients join, unless `--clients` says otherwise.
pub const DEFAULT_CLIENTS: usize = 50;
/// The clients have all their chunks once none has come for this long.
const QUIET: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(120);

/// Returns the figures. A client's time runs from the first connection to its own last chunk.
pub fn play(subject: &mut impl Subject, dialect: Dialect, clients: usize) -> Result<Value> {
    let (started, cpu) = (Instant::now(), ProcessTime::try_now()?);
    let join = |number| Viewer::join(subject.address(), format!("Viewer{number}"), dialect, VIEW_DISTANCE);
    let mut viewers = (0..clients).map(join).collect::<Result<Vec<_>>>()?;
    let (mut next_tick, mut worst_tick) = (Instant::now(), Duration::ZERO);
    let mut times = loop {
        subject.wait_for(next_tick);
        let tick_started = Instant::now();
        subject.tick();
        (next_tick, worst_tick) = (next_tick + TICK, worst_tick.max(tick_started.elapsed()));
        viewers.iter_mut().try_for_each(Viewer::check)?;
        match viewers.iter().map(Viewer::last_chunk_came).collect::<Option<Vec<Instant>>>() {
            Some(lasts) if lasts.iter().all(|last| last.elapsed() > QUIET) => {
                break lasts.into_iter().map(|last| last - started).collect::<Vec<_>>();
            }
            _ if started.elapsed() > PATIENCE => bail!("the clients did not get their chunks within {PATIENCE:?}"),
            _ => {}
        }
    };
    let clients_cpu = Duration::from_micros(viewers.iter().map(Viewer::cpu_micros).sum());
    let server_cpu = cpu.try_elapsed()?.saturating_sub(clients_cpu);
    times.sort();
    Ok(json!({
        "clients": clients,
        "view_distance": VIEW_DISTANCE,
        "median_ms": milliseconds(percentile(&times, 50)),
        "last_ms": milliseconds(percentile(&times, 100)),
        "worst_tick_ms": milliseconds(worst_tick),
        "server_cpu_ms": milliseconds(server_cpu),
        "fewest_chunks": viewers.iter().map(Viewer::chunks).min(),
        "bytes_per_client": viewers.iter().map(Viewer::bytes).sum::<u64>() / clients.max(1) as u64,
    }))
}
