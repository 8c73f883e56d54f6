//! A herd walks about, and many clients follow every move.

use std::thread;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::{Dialect, Herd, Subject, VIEW_DISTANCE, Viewer};
use crate::timing::{TICK, time_ticks};

/// This many clients watch the herd.
pub const CLIENTS: usize = 20;
/// The herd has this many mobs unless `--mobs` says otherwise.
pub const DEFAULT_MOBS: u32 = 10_000;
/// This many ticks are timed unless `--ticks` says otherwise.
pub const DEFAULT_TICKS: u32 = 200;
const WARM_UP_TICKS: u32 = 40;
const MOST_WAITING_TICKS: u32 = 600;

/// Returns the figures, or fails unless every client got every move of every mob.
///
/// The subject's mobs stand where the herd starts, and its players appear in the middle, from where they see them all.
pub fn play<S: Subject>(
    subject: &mut S,
    mut move_mobs: impl FnMut(&mut S, &Herd) -> Result<()>,
    dialect: Dialect,
    mut herd: Herd,
    ticks: u32,
) -> Result<Value> {
    let mobs = herd.positions().len() as u64;
    let join = |number| Viewer::join(subject.address(), format!("Viewer{number}"), dialect, VIEW_DISTANCE);
    let mut viewers = (0..CLIENTS).map(join).collect::<Result<Vec<_>>>()?;
    tick_until(subject, &mut viewers, "every mob", |viewer| viewer.mobs() >= mobs)?;

    let mut walk_for = |subject: &mut S, ticks| {
        time_ticks(ticks, || {
            herd.advance();
            move_mobs(subject, &herd)?;
            subject.tick();
            Ok(())
        })
    };
    walk_for(subject, WARM_UP_TICKS)?;
    tick_until(subject, &mut viewers, "the first moves", |viewer| viewer.moves() >= mobs * u64::from(WARM_UP_TICKS))?;
    let bytes_before: u64 = viewers.iter().map(Viewer::bytes).sum();

    let cpu_micros_before: u64 = viewers.iter().map(Viewer::cpu_micros).sum();
    let timing = walk_for(subject, ticks)?;
    let clients_cpu_micros = viewers.iter().map(Viewer::cpu_micros).sum::<u64>() - cpu_micros_before;
    let clients_cpu_micros = (clients_cpu_micros / u64::from(ticks)) as f64;

    let steps = WARM_UP_TICKS + ticks;
    tick_until(subject, &mut viewers, "every move", |viewer| viewer.moves() >= mobs * u64::from(steps))?;
    let bytes = viewers.iter().map(Viewer::bytes).sum::<u64>() - bytes_before;
    let moves: u64 = viewers.iter().map(Viewer::moves).sum();
    for mut viewer in viewers {
        let sightings = viewer.leave()?;
        ensure!(sightings.iter().all(|mob| mob.moves == steps), "a client did not get one move a tick for each mob");
        ensure!(herd.is_at(sightings.iter().map(|mob| mob.spot)), "a client has mobs in the wrong places");
    }

    Ok(json!({
        "mobs": mobs,
        "clients": CLIENTS,
        "ticks": ticks,
        "median_ms": timing.median_ms,
        "p99_ms": timing.p99_ms,
        "server_cpu_ms": (timing.cpu_ms * 1e3 - clients_cpu_micros).round() / 1e3,
        "clients_cpu_ms": clients_cpu_micros / 1e3,
        "bytes_per_client_per_tick": bytes / CLIENTS as u64 / u64::from(ticks),
        "moves_per_client": moves / CLIENTS as u64 - mobs * u64::from(WARM_UP_TICKS),
    }))
}

/// Runs ticks, with the mobs standing still, until every viewer has what it waits for.
fn tick_until(
    subject: &mut impl Subject,
    viewers: &mut [Viewer],
    what: &str,
    has: impl Fn(&Viewer) -> bool,
) -> Result<()> {
    for _ in 0..MOST_WAITING_TICKS {
        if viewers.iter().all(&has) {
            return Ok(());
        }
        viewers.iter_mut().try_for_each(Viewer::check)?;
        subject.tick();
        thread::sleep(TICK);
    }
    bail!("a client did not get {what} within {MOST_WAITING_TICKS} ticks")
}
