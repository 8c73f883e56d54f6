//! The mobs' motion, the clients and the measurement, apart from any server.
//!
//! `benches/valence-fanout` compiles this folder too, so that both servers play one scene. It may therefore use no
//! crate of Mortar's.

mod herd;
mod viewer;
mod wire;

use std::{net::SocketAddr, thread};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use self::viewer::Viewer;
pub use self::{
    herd::Herd,
    viewer::Dialect,
    wire::{Packet, Wire},
};
use super::timing::{TICK, time_ticks};

/// This many clients watch the herd.
pub const CLIENTS: usize = 20;
/// A client sees this many chunks, which from the middle covers the herd's corners.
pub const VIEW_DISTANCE: u8 = 8;
/// The herd has this many mobs unless `--mobs` says otherwise.
pub const DEFAULT_MOBS: u32 = 10_000;
/// This many ticks are timed unless `--ticks` says otherwise.
pub const DEFAULT_TICKS: u32 = 200;
const WARM_UP_TICKS: u32 = 40;
const MOST_WAITING_TICKS: u32 = 600;

/// A listening server, whose mobs stand where the herd starts and whose players appear in the middle.
pub trait Subject {
    fn address(&self) -> SocketAddr;

    fn move_mobs(&mut self, herd: &Herd) -> Result<()>;

    /// Runs a whole tick, up to handing its bytes to the network's threads.
    fn tick(&mut self);
}

/// Returns the figures, or fails unless every client got every move of every mob.
pub fn play(subject: &mut impl Subject, dialect: Dialect, mut herd: Herd, ticks: u32) -> Result<Value> {
    let mobs = herd.positions().len() as u64;
    let join = |number| Viewer::join(subject.address(), format!("Viewer{number}"), dialect);
    let mut viewers = (0..CLIENTS).map(join).collect::<Result<Vec<_>>>()?;
    tick_until(subject, &mut viewers, "every mob", |viewer| viewer.mobs() >= mobs)?;

    let mut walk_for = |subject: &mut _, ticks| time_ticks(ticks, || step(subject, &mut herd));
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

/// Moves the herd and runs a tick. This is the span that is timed.
fn step(subject: &mut impl Subject, herd: &mut Herd) -> Result<()> {
    herd.advance();
    subject.move_mobs(herd)?;
    subject.tick();
    Ok(())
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
        if let Some(viewer) = viewers.iter_mut().find(|viewer| viewer.has_stopped()) {
            viewer.leave()?;
            bail!("a client was disconnected before it got {what}");
        }
        subject.tick();
        thread::sleep(TICK);
    }
    bail!("a client did not get {what} within {MOST_WAITING_TICKS} ticks")
}
