//! A saving server with the plugins `terrain` and `survival`, and clients who leave its spawn in all directions.

use std::{
    f64::consts::TAU,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result, bail, ensure};
use mortar_data::{BlockPos, DVec3, WorldId};
use mortar_runtime::{generators::spent_on_this_thread, wit::Level};
use mortar_server::TICKS_PER_SECOND;

use crate::{loopback, stage::Stage, timing::TICK, twins::Viewer};

/// This many clients explore.
pub const PLAYERS: usize = 20;
/// They see this many chunks.
pub const VIEW_DISTANCE: u8 = 10;
const PLUGINS: [&str; 2] = ["terrain", "survival"];
const WORLD: &str = "wilds";
/// A player sprints this fast.
const BLOCKS_PER_TICK: f64 = 5.612 / TICKS_PER_SECOND as f64;
const MOST_WAITING_TICKS: u32 = 2_400;
/// A client has all its chunks once none has come for this long.
const QUIET_TICKS: u32 = 40;

/// The server and its clients.
pub struct Expedition {
    pub stage: Stage,
    pub world: WorldId,
    explorers: Vec<Viewer>,
    steps: u32,
    next_tick: Instant,
}

/// How long one tick took.
pub struct TickTime {
    pub whole: Duration,
    /// This is the part that went to making chunks, or to waiting for a worker's.
    pub generation: Duration,
}

impl Expedition {
    /// Starts a server. Nobody has joined yet.
    pub fn start() -> Result<Self> {
        let mut stage = Stage::start(
            &PLUGINS,
            &format!("auth: offline\nmax-players: {PLAYERS}\nview-distance: {VIEW_DISTANCE}\n"),
            &[Level::Error],
        )?;
        stage.tick()?;
        if stage.server.universe().worlds.find(WORLD).is_none() {
            stage.run(&format!("world create {WORLD} terrain"))?;
        }
        stage.run(&format!("in {WORLD} gamerule damage false"))?;
        let world = stage.server.universe().worlds.named(WORLD)?;
        Ok(Self { stage, world, explorers: Vec::new(), steps: 0, next_tick: Instant::now() })
    }

    /// Lets the clients in, takes them to the spawn, and waits until they have the land there.
    pub fn gather(&mut self) -> Result<()> {
        let address = loopback::listen(&mut self.stage.server)?;
        let join = |number| Viewer::join(address, name_of(number), loopback::dialect(), VIEW_DISTANCE);
        (self.explorers, self.next_tick) = ((0..PLAYERS).map(join).collect::<Result<_>>()?, Instant::now());
        self.wait_for_chunks()?;
        let spawn = self.stage.server.universe().worlds.get(self.world)?.info.spawn;
        for name in (0..PLAYERS).map(name_of) {
            self.stage.run(&format!("in {WORLD} tp {name} {} {} {}", spawn.x, spawn.y, spawn.z))?;
        }
        self.wait_for_chunks().map(drop)
    }

    /// Moves every player a step outwards, over whatever is there, and runs a tick.
    pub fn advance(&mut self) -> Result<TickTime> {
        self.steps += 1;
        self.tick(true)
    }

    /// Runs ticks with everyone standing still, until no more chunks come. Returns the most that one client was sent.
    pub fn wait_for_chunks(&mut self) -> Result<u64> {
        let before = self.chunks();
        let (mut last, mut quiet_ticks) = (before.clone(), 0);
        for _ in 0..MOST_WAITING_TICKS {
            self.tick(false)?;
            let now = self.chunks();
            quiet_ticks = if now == last && !now.contains(&0) { quiet_ticks + 1 } else { 0 };
            if quiet_ticks == QUIET_TICKS {
                return Ok(now.iter().zip(before).map(|(now, before)| now - before).max().unwrap_or(0));
            }
            last = now;
        }
        bail!("the clients did not get their chunks within {MOST_WAITING_TICKS} ticks")
    }

    /// Counts the chunks that each client has been sent.
    pub fn chunks(&self) -> Vec<u64> {
        self.explorers.iter().map(Viewer::chunks).collect()
    }

    /// Waits until a tick is due, and does all that `mortar run` does then. Late ticks are made up for.
    fn tick(&mut self, moves: bool) -> Result<TickTime> {
        let streaming = loopback::stream_until(&mut self.stage.server, self.next_tick);
        self.next_tick += TICK;
        let (started, spent_before) = (Instant::now(), spent_on_this_thread().time);
        self.stage.server.receive_from_clients();
        if moves {
            self.place_players()?;
        }
        self.stage.tick()?;
        let time =
            TickTime { whole: streaming + started.elapsed(), generation: spent_on_this_thread().time - spent_before };
        self.explorers.iter_mut().try_for_each(Viewer::check)?;
        Ok(time)
    }

    fn place_players(&mut self) -> Result<()> {
        let universe = self.stage.server.universe_mut();
        for (number, name) in (0..PLAYERS).map(name_of).enumerate() {
            let (world, (south, east)) =
                (universe.worlds.get(self.world)?, (TAU * number as f64 / PLAYERS as f64).sin_cos());
            let place = world.info.spawn + DVec3::new(east, 0.0, south) * BLOCKS_PER_TICK * f64::from(self.steps);
            let column = BlockPos::containing(place);
            let top = world.blocks.top(column.x, column.z).context("the land has a hole")?;
            let player = universe.player_named(&name)?;
            ensure!(universe.entities.body(player).world == self.world, "{name} has left the world");
            universe.entities.edit_body(player, |body| body.position = place.with_y(f64::from(top + 1)));
        }
        Ok(())
    }
}

fn name_of(number: usize) -> String {
    format!("Explorer{number}")
}
