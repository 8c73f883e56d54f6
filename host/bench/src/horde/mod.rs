//! The bundled siege plugin at full tilt, on a real server folder with autosave on. It is driven by console lines alone.

mod scene;

use std::{cell::RefCell, fs, path::Path, rc::Rc};

use anyhow::{Context as _, Result, ensure};
use mortar_runtime::{Limits, wit::Level};
use mortar_server::{Line, Mode, Options, Server, TICKS_PER_SECOND, shared_compiler, write_server_folder};
use serde_json::{Value, json};

pub use self::scene::Scene;
use super::{Request, memory::peak_rss_mb, timing};

const PLUGIN: &str = "siege";
const DEFAULT_MOBS: u32 = 10_000;
const DEFAULT_TICKS: u32 = 200;
const MOBS_WITHIN_DEFAULT_LIMITS: u32 = 50_000;
/// These limits grow with a horde.
const RAISED_LIMITS: [&str; 6] =
    ["entities", "fuel-per-tick", "milliseconds-per-tick", "upkeep-fuel", "start-fuel", "start-milliseconds"];
const MOST_TICKS_BEFORE_CONTACT: u64 = 1_000;

/// Sets the horde on the keep, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let (mobs, ticks) = (args.mobs.unwrap_or(DEFAULT_MOBS), args.ticks.unwrap_or(DEFAULT_TICKS));
    let scene = args.scene;
    let folder = tempfile::tempdir()?;
    let raised_limits = prepare(folder.path(), mobs)?;
    let mut siege = Siege::start(folder.path())?;
    scene.set_up(mobs).iter().try_for_each(|line| siege.run(line).map(drop))?;

    while !siege.is_in_contact()? {
        ensure!(siege.server.universe().tick() < MOST_TICKS_BEFORE_CONTACT, "the horde never reached the wall");
        siege.tick()?;
    }
    let (contact_tick, before) = (siege.server.universe().tick(), siege.run("siege status")?);
    let solver_before = siege.server.runtime().solver().tally();
    let timing = timing::time_ticks(ticks, || siege.tick())?;
    let (peak_rss_mb, solver) = (peak_rss_mb(), siege.server.runtime().solver().tally());

    let after = siege.run("siege status")?;
    let gained = |count: &str| after[count].as_u64().zip(before[count].as_u64()).map(|(after, before)| after - before);
    let runtime = siege.server.runtime();
    let peak_fuel = runtime.plugins().map(|(owner, _)| runtime.costs(owner).peak_fuel).max();
    let plugin_us = siege.run(&format!("plugin info {PLUGIN}"))?["tick_us"].as_f64();
    siege.server.stop()?;
    Ok(json!({
        "scene": scene.name(),
        "mobs": mobs,
        "mobs_alive": after["zombies"],
        "ticks": ticks,
        "contact_tick": contact_tick,
        "median_ms": timing.median_ms,
        "p99_ms": timing.p99_ms,
        "cpu_ms": timing.cpu_ms,
        "plugin_ms": plugin_us.map(|micros| micros / 1e3),
        "peak_fuel": peak_fuel,
        "peak_rss_mb": peak_rss_mb,
        "blocks_broken": gained("blocks_broken"),
        "fields_solved": gained("fields_solved"),
        "fields_on_gpu": solver.on_gpu - solver_before.on_gpu,
        "waited_for_fields_ms": (solver.waited - solver_before.waited).as_micros() as f64 / 1e3,
        "raised_limits": raised_limits,
    }))
}

/// Writes a server folder with the one plugin, and returns the limits that this many mobs needed raised.
fn prepare(folder: &Path, mobs: u32) -> Result<Value> {
    write_server_folder(folder)?;
    fs::remove_dir_all(folder.join("worlds"))?;
    for entry in fs::read_dir(folder.join("plugins"))? {
        let path = entry?.path();
        if path.is_file() && path.file_stem().is_some_and(|name| name != PLUGIN) {
            fs::remove_file(path)?;
        }
    }
    let (mut limits, factor) = (Limits::default(), u64::from(mobs.div_ceil(MOBS_WITHIN_DEFAULT_LIMITS)));
    let raised = limits.by_key().into_iter().filter(|(key, _)| factor > 1 && RAISED_LIMITS.contains(key));
    let raised = Value::Object(raised.map(|(key, limit)| (key.to_owned(), json!(*limit * factor))).collect());
    let settings = folder.join("server.yml");
    let limits = serde_yaml::to_string(&json!({ "limits": { PLUGIN: raised } }))?;
    fs::write(&settings, fs::read_to_string(&settings)? + "\n" + &limits)?;
    Ok(raised)
}

struct Siege {
    server: Server,
    /// This is the first warning. After a fault, or with mobs left standing for want of budget, a figure would mean
    /// nothing.
    warning: Rc<RefCell<Option<String>>>,
}

impl Siege {
    fn start(folder: &Path) -> Result<Self> {
        let warning = Rc::new(RefCell::new(None));
        let noted = warning.clone();
        let sink = move |line| {
            if let Line::Log { level: Level::Warn | Level::Error, text, .. } = line {
                noted.borrow_mut().get_or_insert(text);
            }
        };
        let options = Options { folder: folder.to_owned(), mode: Mode::Run, seed: 0, record: None };
        Ok(Self { server: Server::start(&options, shared_compiler()?, sink)?, warning })
    }

    fn run(&mut self, line: &str) -> Result<Value> {
        let outcome = self.server.console(line).context("a line is blank")?;
        ensure!(outcome.ok, "`{line}` failed: {}", outcome.text);
        Ok(outcome.data)
    }

    fn tick(&mut self) -> Result<()> {
        let now = self.server.universe().tick();
        scene::move_goal(now).map(|line| self.run(&line)).transpose()?;
        self.server.tick();
        if now.is_multiple_of(self.server.autosave_period().as_secs() * TICKS_PER_SECOND) {
            self.server.autosave();
        }
        self.warning.take().map_or(Ok(()), |text| Err(anyhow::anyhow!("no figures, since at tick {now}: {text}")))
    }

    /// Says whether the horde has reached the wall. A large horde starts against it, so the plugin must also have its
    /// first field.
    fn is_in_contact(&mut self) -> Result<bool> {
        let is_led = self.run("siege status")?["fields_solved"].as_u64() > Some(0);
        let mut mobs = self.server.universe().entities.awake().filter(|(_, body)| body.owner.is_some());
        Ok(is_led && mobs.any(|(_, body)| scene::touches_wall(body.position)))
    }
}
