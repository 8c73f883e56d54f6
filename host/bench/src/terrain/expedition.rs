//! A saving server with the plugins `terrain` and `survival`, and clients who leave its spawn in all directions.

use std::{
    cell::RefCell,
    f64::consts::TAU,
    fs,
    net::Ipv4Addr,
    path::Path,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result, bail, ensure};
use mortar_data::{BlockPos, DVec3, WorldId};
use mortar_runtime::{generators::spent_on_this_thread, wit::Level};
use mortar_server::{Line, Mode, Options, Server, TICKS_PER_SECOND, shared_compiler, write_server_folder};

use super::explorer::Explorer;
use crate::timing::TICK;

/// This many clients explore.
pub const PLAYERS: usize = 20;
/// This is the default of `server.yml`.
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
    pub server: Server,
    pub world: WorldId,
    explorers: Vec<Explorer>,
    steps: u32,
    next_tick: Instant,
    /// This is the first error in the log. After a fault, or with closed land, a figure would mean nothing.
    error: Rc<RefCell<Option<String>>>,
}

/// How long one tick took.
pub struct TickTime {
    pub whole: Duration,
    /// This is the part that went to making chunks, or to waiting for a worker's.
    pub generation: Duration,
}

impl Expedition {
    /// Starts a server in an empty folder. Nobody has joined yet.
    pub fn start(folder: &Path) -> Result<Self> {
        write_server_folder(folder)?;
        fs::remove_dir_all(folder.join("worlds"))?;
        for entry in fs::read_dir(folder.join("plugins"))? {
            let path = entry?.path();
            if path.is_file() && path.file_stem().is_some_and(|name| !PLUGINS.iter().any(|plugin| name == *plugin)) {
                fs::remove_file(path)?;
            }
        }
        let settings = format!("auth: offline\nmax-players: {PLAYERS}\nview-distance: {VIEW_DISTANCE}\n");
        fs::write(folder.join("server.yml"), settings)?;

        let error = Rc::new(RefCell::new(None));
        let noted = error.clone();
        let sink = move |line| {
            if let Line::Log { level: Level::Error, text, .. } = line {
                noted.borrow_mut().get_or_insert(text);
            }
        };
        let options = Options { folder: folder.to_owned(), mode: Mode::Run, seed: 0, record: None };
        let mut server = Server::start(&options, shared_compiler()?, sink)?;
        server.tick();
        if server.universe().worlds.find(WORLD).is_none() {
            run(&mut server, &format!("world create {WORLD} terrain"))?;
        }
        run(&mut server, &format!("in {WORLD} gamerule damage false"))?;
        let world = server.universe().worlds.named(WORLD)?;
        Ok(Self { server, world, explorers: Vec::new(), steps: 0, next_tick: Instant::now(), error })
    }

    /// Lets the clients in, takes them to the spawn, and waits until they have the land there.
    pub fn gather(&mut self) -> Result<()> {
        let address = self.server.listen(Some((Ipv4Addr::LOCALHOST, 0).into()))?;
        let join = |number| Explorer::join(address, format!("Explorer{number}"), VIEW_DISTANCE);
        (self.explorers, self.next_tick) = ((0..PLAYERS).map(join).collect::<Result<_>>()?, Instant::now());
        self.wait_for_chunks()?;
        let spawn = self.server.universe().worlds.get(self.world)?.info.spawn;
        for Explorer { name, .. } in &self.explorers {
            run(&mut self.server, &format!("in {WORLD} tp {name} {} {} {}", spawn.x, spawn.y, spawn.z))?;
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
        self.explorers.iter().map(Explorer::chunks).collect()
    }

    /// Waits until a tick is due, and does all that `mortar run` does then. Late ticks are made up for.
    fn tick(&mut self, moves: bool) -> Result<TickTime> {
        thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));
        self.next_tick += TICK;
        let (started, spent_before) = (Instant::now(), spent_on_this_thread().time);
        self.server.receive_from_clients();
        if moves {
            self.place_players()?;
        }
        self.server.tick();
        self.server.send_to_clients();
        let now = self.server.universe().tick();
        if now.is_multiple_of(self.server.autosave_period().as_secs() * TICKS_PER_SECOND) {
            self.server.autosave();
        }
        let time = TickTime { whole: started.elapsed(), generation: spent_on_this_thread().time - spent_before };
        self.explorers.iter_mut().try_for_each(Explorer::check)?;
        self.error.take().map_or(Ok(time), |text| bail!("no figures, since at tick {now}: {text}"))
    }

    fn place_players(&mut self) -> Result<()> {
        let universe = self.server.universe_mut();
        for (number, explorer) in self.explorers.iter().enumerate() {
            let (world, (south, east)) =
                (universe.worlds.get(self.world)?, (TAU * number as f64 / PLAYERS as f64).sin_cos());
            let place = world.info.spawn + DVec3::new(east, 0.0, south) * BLOCKS_PER_TICK * f64::from(self.steps);
            let column = BlockPos::containing(place);
            let top = world.blocks.top(column.x, column.z).context("the land has a hole")?;
            let player = universe.player_named(&explorer.name)?;
            ensure!(universe.entities.body(player).world == self.world, "{} has left the world", explorer.name);
            universe.entities.edit_body(player, |body| body.position = place.with_y(f64::from(top + 1)));
        }
        Ok(())
    }
}

fn run(server: &mut Server, line: &str) -> Result<()> {
    let outcome = server.console(line).context("a line is blank")?;
    ensure!(outcome.ok, "`{line}` failed: {}", outcome.text);
    Ok(())
}
