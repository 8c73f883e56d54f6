//! The bundled siege plugin at full tilt, on a real server folder with autosave on. It is driven by console lines alone.

mod land;
mod scene;

use std::thread;

use anyhow::{Result, ensure};
use mortar_runtime::{Limits, wit::Level};
use serde_json::{Value, json};

pub use self::scene::Scene;
use self::scene::Site;
use crate::{
    Request, loopback,
    memory::peak_rss_mb,
    stage::Stage,
    timing::{self, TICK},
    twins::{VIEW_DISTANCE, Viewer},
};

const PLUGIN: &str = "siege";
const DEFAULT_MOBS: u32 = 10_000;
const DEFAULT_TICKS: u32 = 200;
const MOBS_WITHIN_DEFAULT_LIMITS: u32 = 100_000;
/// These limits grow with a larger horde.
const RAISED_LIMITS: [&str; 6] =
    ["entities", "fuel-per-tick", "milliseconds-per-tick", "upkeep-fuel", "start-fuel", "start-milliseconds"];
const MOST_WAITING_TICKS: u32 = 1_000;
/// The clients have all their chunks once none has come for this many ticks.
const QUIET_TICKS: u32 = 20;

/// Sets the horde on the keep, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let (mobs, ticks) = (args.mobs.unwrap_or(DEFAULT_MOBS), args.ticks.unwrap_or(DEFAULT_TICKS));
    let (scene, clients, raised_limits) = (args.scene, args.clients.unwrap_or(0), limits_raised_for(mobs));
    let settings = json!({ "auth": "offline", "max-players": clients.max(1), "limits": { PLUGIN: raised_limits } });
    let plugins = if scene == Scene::Land { &[PLUGIN, land::PLUGIN][..] } else { &[PLUGIN] };
    let mut stage = Stage::start(plugins, &serde_yaml::to_string(&settings)?, &[Level::Warn, Level::Error])?;
    let site = if scene == Scene::Land { land::make(&mut stage)? } else { Site::flat() };
    let mut siege = Siege { stage, site, viewers: Vec::new() };
    siege.run_all(&scene.keep(site))?;
    siege.seat_viewers(clients)?;
    let spawns = if scene == Scene::Land { land::spawns(&siege.stage, site, mobs)? } else { scene.spawns(mobs) };
    siege.run_all(&spawns)?;
    siege.tick_until("the horde never reached the wall", Siege::is_in_contact)?;

    let (contact_tick, before) = (siege.stage.server.universe().tick(), siege.run("siege status")?);
    let (solver_before, seen_before) = (siege.stage.server.runtime().solver().tally(), siege.seen());
    let timing = timing::time_ticks(ticks, || siege.tick())?;
    let (peak_rss_mb, solver) = (peak_rss_mb(), siege.stage.server.runtime().solver().tally());
    let seen = |which: usize| (siege.seen()[which] - seen_before[which]) / u64::from(ticks) / clients.max(1) as u64;
    let (moves, bytes) = (seen(0), seen(1));

    let after = siege.run("siege status")?;
    let gained = |count: &str| after[count].as_u64().zip(before[count].as_u64()).map(|(after, before)| after - before);
    let plugin_us = siege.run(&format!("plugin info {PLUGIN}"))?["tick_us"].as_f64();
    let runtime = siege.stage.server.runtime();
    let figures = json!({
        "scene": scene.name(),
        "mobs": mobs,
        "mobs_alive": after["zombies"],
        "clients": clients,
        "threads": runtime.universe().threads.count(),
        "ticks": ticks,
        "contact_tick": contact_tick,
        "median_ms": timing.median_ms,
        "p99_ms": timing.p99_ms,
        "cpu_ms": timing.cpu_ms,
        "plugin_ms": plugin_us.map(|micros| micros / 1e3),
        "peak_fuel": runtime.plugins().map(|(owner, _)| runtime.costs(owner).peak_fuel).max(),
        "peak_rss_mb": peak_rss_mb,
        "blocks_broken": gained("blocks_broken"),
        "fields_solved": gained("fields_solved"),
        "fields_on_gpu": solver.on_gpu - solver_before.on_gpu,
        "waited_for_fields_ms": (solver.waited - solver_before.waited).as_micros() as f64 / 1e3,
        "moves_per_client_per_tick": moves,
        "bytes_per_client_per_tick": bytes,
        "land": (scene == Scene::Land).then(|| land::describe(runtime.universe())),
        "raised_limits": raised_limits,
    });
    siege.stage.server.stop()?;
    Ok(figures)
}

fn limits_raised_for(mobs: u32) -> Value {
    let (mut limits, factor) = (Limits::default(), u64::from(mobs.div_ceil(MOBS_WITHIN_DEFAULT_LIMITS)));
    let raised = limits.by_key().into_iter().filter(|(key, _)| factor > 1 && RAISED_LIMITS.contains(key));
    Value::Object(raised.map(|(key, limit)| (key.to_owned(), json!(*limit * factor))).collect())
}

struct Siege {
    stage: Stage,
    site: Site,
    viewers: Vec<Viewer>,
}

impl Siege {
    fn run(&mut self, line: &str) -> Result<Value> {
        self.stage.run(&format!("in {} {line}", self.site.world))
    }

    fn run_all(&mut self, lines: &[String]) -> Result<()> {
        lines.iter().try_for_each(|line| self.run(line).map(drop))
    }

    /// Lets the clients in, stands them on the keep's roof where no zombie hunts them, and waits for their chunks.
    fn seat_viewers(&mut self, count: usize) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let address = loopback::listen(&mut self.stage.server)?;
        let join = |number| Viewer::join(address, format!("Viewer{number}"), loopback::dialect(), VIEW_DISTANCE);
        self.viewers = (0..count).map(join).collect::<Result<_>>()?;
        self.tick_until("a client never joined", |siege| Ok(siege.viewers.iter().all(|viewer| viewer.chunks() > 0)))?;
        for number in 0..count {
            let seat = self.site.seat(number, count);
            self.run_all(&[format!("gamemode creative Viewer{number}"), format!("tp Viewer{number} {seat}")])?;
        }
        let (mut last, mut quiet_ticks) = (0, 0);
        self.tick_until("the clients never had all their chunks", |siege| {
            let now = siege.viewers.iter().map(Viewer::chunks).sum();
            (last, quiet_ticks) = (now, if now == last { quiet_ticks + 1 } else { 0 });
            Ok(quiet_ticks == QUIET_TICKS)
        })
    }

    fn tick_until(&mut self, failure: &str, mut is_done: impl FnMut(&mut Self) -> Result<bool>) -> Result<()> {
        let mut ticks = 0;
        while !is_done(self)? {
            ensure!(ticks < MOST_WAITING_TICKS, "{failure}");
            self.tick()?;
            ticks += 1;
            if !self.viewers.is_empty() {
                thread::sleep(TICK);
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.site.move_goal(self.stage.server.universe().tick()).map(|line| self.run(&line)).transpose()?;
        self.stage.server.receive_from_clients();
        self.stage.tick()?;
        self.viewers.iter_mut().try_for_each(Viewer::check)
    }

    /// Counts the moves and the bytes that all clients have read.
    fn seen(&self) -> [u64; 2] {
        [Viewer::moves, Viewer::bytes].map(|count| self.viewers.iter().map(count).sum())
    }

    /// Says whether the horde has reached the wall. A large horde starts against it, so the plugin must also have its
    /// first field.
    fn is_in_contact(&mut self) -> Result<bool> {
        let is_led = self.run("siege status")?["fields_solved"].as_u64() > Some(0);
        let mut mobs = self.stage.server.universe().entities.awake().filter(|(_, body)| body.owner.is_some());
        Ok(is_led && mobs.any(|(_, body)| self.site.touches_wall(body.position)))
    }
}
