//! A client that stands still, on a thread of its own, and adds up the chunks and the moves that it is sent.

use std::{
    net::{Shutdown, SocketAddr, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use cpu_time::ThreadTime;

use super::{
    Packet, Wire,
    herd::{Spot, UNITS_PER_BLOCK},
};

const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// Mobs are kept in a table by id, which a wild id must not blow up.
const HIGHEST_MOB_ID: usize = 1 << 22;

/// What differs between versions of the game. The packets named here start alike in all of them.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// This takes a new connection into play, under a name and with a view distance.
    pub log_in: fn(&mut Wire, &str, u8) -> Result<()>,
    /// Replies, if it must, to a packet that is not about a mob: it is given the id and the body.
    pub answer: fn(&mut Wire, i32, Packet) -> Result<()>,
    /// The client keeps the places of this kind of mob. Without one, it only counts moves.
    pub followed_kind: Option<i32>,
    /// A packet with this id ends a batch of chunks, and counts them. Without it, each compressed packet counts as one.
    pub chunk_batch_id: Option<i32>,
    pub spawn_id: i32,
    pub relative_move_ids: [i32; 2],
    pub absolute_move_id: i32,
}

/// A client on a thread of its own, which follows the mobs that it is sent.
pub struct Viewer {
    name: String,
    stream: TcpStream,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<Vec<Sighting>>>>,
}

/// A mob, as a client knows it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub spot: Spot,
    pub moves: u32,
}

#[derive(Default)]
struct Progress {
    chunks: AtomicU64,
    last_chunk_came: Mutex<Option<Instant>>,
    mobs: AtomicU64,
    moves: AtomicU64,
    bytes: AtomicU64,
    cpu_micros: AtomicU64,
}

impl Viewer {
    /// Connects, logs in and starts to read.
    pub fn join(address: SocketAddr, name: String, dialect: Dialect, view_distance: u8) -> Result<Self> {
        let stream = TcpStream::connect(address)?;
        // As the game does. Otherwise an answer may wait 40 ms behind the one before.
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(LONGEST_SILENCE))?;
        let progress = Arc::<Progress>::default();
        let (mut wire, shared, own_name) = (Wire::new(stream.try_clone()?), progress.clone(), name.clone());
        let thread = thread::Builder::new().name(name.clone()).spawn(move || {
            (dialect.log_in)(&mut wire, &own_name, view_distance)
                .with_context(|| format!("{own_name} cannot log in"))?;
            drain(&mut wire, &dialect, &shared).with_context(|| format!("{own_name} cannot go on"))
        })?;
        Ok(Self { name, stream, progress, thread: Some(thread) })
    }

    /// Counts the chunks that the client has been sent.
    pub fn chunks(&self) -> u64 {
        self.progress.chunks.load(Relaxed)
    }

    /// Returns when the client read its latest chunk.
    pub fn last_chunk_came(&self) -> Option<Instant> {
        *self.progress.last_chunk_came.lock().ok()?
    }

    /// Counts the mobs that the client has been sent.
    pub fn mobs(&self) -> u64 {
        self.progress.mobs.load(Relaxed)
    }

    /// Counts the moves that the client has read.
    pub fn moves(&self) -> u64 {
        self.progress.moves.load(Relaxed)
    }

    /// Counts the bytes that the client has read.
    pub fn bytes(&self) -> u64 {
        self.progress.bytes.load(Relaxed)
    }

    /// Returns the CPU time of the client's thread.
    pub fn cpu_micros(&self) -> u64 {
        self.progress.cpu_micros.load(Relaxed)
    }

    /// Fails, with the cause, if the client is no longer connected.
    pub fn check(&mut self) -> Result<()> {
        if self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            self.leave()?;
            bail!("{} was disconnected", self.name);
        }
        Ok(())
    }

    /// Disconnects, and returns the mobs as the client last knew them.
    pub fn leave(&mut self) -> Result<Vec<Sighting>> {
        // It fails if the server has hung up, and then the thread has ended already.
        let _ = self.stream.shutdown(Shutdown::Read);
        self.thread.take().context("a client left twice")?.join().map_err(|_| anyhow!("a client panicked"))?
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn drain(wire: &mut Wire, dialect: &Dialect, progress: &Progress) -> Result<Vec<Sighting>> {
    let mut tally = Tally::default();
    loop {
        while let Some(mut packet) = wire.next_buffered()? {
            match packet.var_int()? {
                id if dialect.relative_move_ids.contains(&id) => match dialect.followed_kind {
                    Some(_) => tally.move_by(packet)?,
                    None => tally.moves += 1,
                },
                id if id == dialect.absolute_move_id => tally.move_to(packet)?,
                id if id == dialect.spawn_id => tally.spawn(packet, dialect.followed_kind)?,
                Wire::COMPRESSED => tally.chunks += u64::from(dialect.chunk_batch_id.is_none()),
                id => {
                    let body = packet.0.to_vec();
                    if Some(id) == dialect.chunk_batch_id {
                        tally.chunks += packet.var_int()? as u64;
                    }
                    (dialect.answer)(wire, id, Packet(&body))?;
                }
            }
        }
        progress.cpu_micros.store(ThreadTime::try_now()?.as_duration().as_micros() as u64, Relaxed);
        if progress.chunks.swap(tally.chunks, Relaxed) != tally.chunks {
            *progress.last_chunk_came.lock().map_err(|_| anyhow!("the benchmark panicked"))? = Some(Instant::now());
        }
        progress.mobs.store(tally.mobs, Relaxed);
        progress.moves.store(tally.moves, Relaxed);
        match wire.fill()? {
            0 => return Ok(tally.by_id.into_iter().flatten().collect()),
            bytes => progress.bytes.fetch_add(bytes as u64, Relaxed),
        };
    }
}

#[derive(Default)]
struct Tally {
    by_id: Vec<Option<Sighting>>,
    chunks: u64,
    mobs: u64,
    moves: u64,
}

impl Tally {
    fn spawn(&mut self, mut packet: Packet, followed_kind: Option<i32>) -> Result<()> {
        let (id, _uuid, kind) = (packet.var_int()? as usize, packet.array::<16>()?, packet.var_int()?);
        if Some(kind) == followed_kind {
            ensure!(id <= HIGHEST_MOB_ID, "a mob has the id {id}");
            self.by_id.resize(self.by_id.len().max(id + 1), None);
            self.by_id[id] = Some(Sighting { spot: read_spot(packet)?, moves: 0 });
            self.mobs += 1;
        }
        Ok(())
    }

    fn move_by(&mut self, mut packet: Packet) -> Result<()> {
        let (id, [x0, x1, _, _, z0, z1]) = (packet.var_int()?, packet.array()?);
        let [dx, dz] = [[x0, x1], [z0, z1]].map(|units| i32::from(i16::from_be_bytes(units)));
        self.note_move(id, |[x, z]| [x + dx, z + dz]);
        Ok(())
    }

    fn move_to(&mut self, mut packet: Packet) -> Result<()> {
        let (id, spot) = (packet.var_int()?, read_spot(packet)?);
        self.note_move(id, |_| spot);
        Ok(())
    }

    fn note_move(&mut self, id: i32, moved: impl FnOnce(Spot) -> Spot) {
        let Some(Some(mob)) = self.by_id.get_mut(id as usize) else { return };
        let spot = moved(mob.spot);
        // A server may repeat where a mob is, which is no move.
        if spot != mob.spot {
            *mob = Sighting { spot, moves: mob.moves + 1 };
            self.moves += 1;
        }
    }
}

fn read_spot(mut packet: Packet) -> Result<Spot> {
    let [x, _, z] = [packet.array()?, packet.array()?, packet.array()?].map(f64::from_be_bytes);
    Ok([x, z].map(|blocks| (blocks * UNITS_PER_BLOCK).round() as i32))
}
