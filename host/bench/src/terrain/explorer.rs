//! A client on a thread of its own, which takes chunks as the game does and counts them.

use std::{
    net::{Shutdown, SocketAddr, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use mortar_protocol::{
    PROTOCOL_VERSION,
    packet_ids::{
        configuration_clientbound, configuration_serverbound, login_clientbound, login_serverbound, play_clientbound,
        play_serverbound,
    },
};

use crate::fanout::{Packet, Wire};

/// This is the most that the game asks for.
const CHUNKS_PER_TICK: f32 = 64.0;
/// A position, a velocity, a look and flags follow a teleport's number.
const TELEPORT_TAIL_BYTES: usize = 6 * 8 + 2 * 4 + 4;

/// A client that has logged in, or is about to.
pub struct Explorer {
    pub name: String,
    stream: TcpStream,
    chunks: Arc<AtomicU64>,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Explorer {
    /// Connects, logs in and starts to read.
    pub fn join(address: SocketAddr, name: String, view_distance: u8) -> Result<Self> {
        let (stream, chunks) = (TcpStream::connect(address)?, Arc::<AtomicU64>::default());
        let (mut link, counter, own_name) = (Link(Wire::new(stream.try_clone()?)), chunks.clone(), name.clone());
        let thread = thread::Builder::new().name(name.clone()).spawn(move || {
            link.log_in(&own_name, view_distance)?;
            link.play(&counter)
        })?;
        Ok(Self { name, stream, chunks, thread: Some(thread) })
    }

    /// Counts the chunks that the client has been sent.
    pub fn chunks(&self) -> u64 {
        self.chunks.load(Relaxed)
    }

    /// Fails, with the cause, if the client is no longer connected.
    pub fn check(&mut self) -> Result<()> {
        let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) else { return Ok(()) };
        thread.join().map_err(|_| anyhow!("it panicked")).flatten().with_context(|| self.name.clone())?;
        bail!("{} has left", self.name)
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// A connection with compression. Every packet that needs an answer is too short to be compressed, so none is unpacked.
struct Link(Wire);

impl Link {
    fn log_in(&mut self, name: &str, view_distance: u8) -> Result<()> {
        const NO_UUID: [u8; 16] = [0; 16];
        /// These are the game's defaults for chat, its colours, skin parts, main hand, text filter, server listing and
        /// particles.
        const OTHER_SETTINGS: [u8; 7] = [0, 1, 0x7f, 1, 0, 1, 0];
        self.0.shake_hands(PROTOCOL_VERSION)?;
        self.0.send(login_serverbound::LOGIN_START, &[&Wire::string(name), &NO_UUID])?;
        self.0.skip_past(login_clientbound::COMPRESS)?;
        while self.next()?.0 != login_clientbound::SUCCESS {}
        self.send(login_serverbound::LOGIN_ACKNOWLEDGED, &[])?;

        self.send(configuration_serverbound::SETTINGS, &[&Wire::string("en_us"), &[view_distance], &OTHER_SETTINGS])?;
        while self.next()?.0 != configuration_clientbound::SELECT_KNOWN_PACKS {}
        let core_pack = ["minecraft", "core", mortar_protocol::GAME_VERSION].map(Wire::string).concat();
        self.send(configuration_serverbound::SELECT_KNOWN_PACKS, &[&[1], &core_pack])?;
        while self.next()?.0 != configuration_clientbound::FINISH_CONFIGURATION {}
        self.send(configuration_serverbound::FINISH_CONFIGURATION, &[])
    }

    fn play(&mut self, chunks: &AtomicU64) -> Result<()> {
        loop {
            match self.next()? {
                (play_clientbound::KEEP_ALIVE, body) => self.send(play_serverbound::KEEP_ALIVE, &[&body])?,
                (play_clientbound::CHUNK_BATCH_FINISHED, body) => {
                    chunks.fetch_add(Packet(&body).var_int()? as u64, Relaxed);
                    self.send(play_serverbound::CHUNK_BATCH_RECEIVED, &[&CHUNKS_PER_TICK.to_be_bytes()])?;
                }
                (play_clientbound::POSITION, body) => {
                    let number = &body[..body.len().saturating_sub(TELEPORT_TAIL_BYTES)];
                    self.send(play_serverbound::TELEPORT_CONFIRM, &[number])?;
                    self.send(play_serverbound::PLAYER_LOADED, &[])?;
                }
                _ => {}
            }
        }
    }

    /// Sends a packet behind the 0 that says that it is not compressed.
    fn send(&mut self, id: i32, fields: &[&[u8]]) -> Result<()> {
        self.0.send(0, &[&[u8::try_from(id)?], &fields.concat()])
    }

    /// Waits for the next packet that is not compressed, and returns its id and its body.
    fn next(&mut self) -> Result<(i32, Vec<u8>)> {
        loop {
            while let Some(mut packet) = self.0.next_buffered() {
                if packet.var_int()? == 0 {
                    return Ok((packet.var_int()?, packet.0.to_vec()));
                }
            }
            ensure!(self.0.fill()? > 0, "the server hung up");
        }
    }
}
