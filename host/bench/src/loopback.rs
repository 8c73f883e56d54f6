//! Game clients on loopback, and a server for them to join.

use std::{
    fs,
    net::{Ipv4Addr, SocketAddr},
    time::{Duration, Instant},
};

use anyhow::Result;
use mortar_protocol::{
    PROTOCOL_VERSION,
    packet_ids::{
        configuration_clientbound, configuration_serverbound, login_clientbound, login_serverbound, play_clientbound,
        play_serverbound,
    },
};
use mortar_server::{Mode, Options, Server, shared_compiler};
use tempfile::TempDir;

use crate::twins::{Dialect, Packet, Subject, Wire, sleep_until};

/// A server that does not save, and that anyone may join.
pub struct Listener {
    pub server: Server,
    address: SocketAddr,
    _folder: TempDir,
}

impl Listener {
    /// Starts a server in a folder, with these lines as the rest of its `server.yml`.
    pub fn start(folder: TempDir, settings: &str) -> Result<Self> {
        fs::write(folder.path().join("server.yml"), format!("auth: offline\n{settings}"))?;
        let options = Options { folder: folder.path().to_owned(), mode: Mode::Sim, seed: 0, record: None };
        let mut server = Server::start(&options, shared_compiler()?, drop)?;
        Ok(Self { address: listen(&mut server)?, server, _folder: folder })
    }
}

impl Subject for Listener {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn tick(&mut self) {
        self.server.receive_from_clients();
        self.server.tick();
        self.server.send_to_clients();
    }

    fn wait_for(&mut self, next_tick: Instant) {
        stream_until(&mut self.server, next_tick);
    }
}

/// Waits for a tick as `mortar run` does, and returns the time that went to sending chunks meanwhile.
pub fn stream_until(server: &mut Server, next_tick: Instant) -> Duration {
    let mut spent = Duration::ZERO;
    while let Some(due) = server.next_stream(next_tick) {
        sleep_until(due);
        let started = Instant::now();
        server.stream_to_clients();
        spent += started.elapsed();
    }
    sleep_until(next_tick);
    spent
}

/// Has a server listen on a free port of the loopback address.
pub fn listen(server: &mut Server) -> Result<SocketAddr> {
    server.listen(Some((Ipv4Addr::LOCALHOST, 0).into()))
}

/// Returns how Mortar's version of the game speaks, for a client that only counts moves.
pub fn dialect() -> Dialect {
    Dialect {
        log_in,
        answer,
        followed_kind: None,
        chunk_batch_id: Some(play_clientbound::CHUNK_BATCH_FINISHED),
        spawn_id: play_clientbound::SPAWN_ENTITY,
        relative_move_ids: [play_clientbound::REL_ENTITY_MOVE, play_clientbound::ENTITY_MOVE_LOOK],
        absolute_move_id: play_clientbound::SYNC_ENTITY_POSITION,
    }
}

fn log_in(wire: &mut Wire, name: &str, view_distance: u8) -> Result<()> {
    const NO_UUID: [u8; 16] = [0; 16];
    /// These are the game's defaults for chat, its colours, skin parts, main hand, text filter, server listing and
    /// particles.
    const OTHER_SETTINGS: [u8; 7] = [0, 1, 0x7f, 1, 0, 1, 0];
    wire.shake_hands(PROTOCOL_VERSION)?;
    wire.send(login_serverbound::LOGIN_START, &[&Wire::string(name), &NO_UUID])?;
    wire.skip_past_login(login_clientbound::COMPRESS, login_clientbound::SUCCESS)?;
    wire.send(login_serverbound::LOGIN_ACKNOWLEDGED, &[])?;

    wire.send(configuration_serverbound::SETTINGS, &[&Wire::string("en_us"), &[view_distance], &OTHER_SETTINGS])?;
    while wire.next_id()? != configuration_clientbound::SELECT_KNOWN_PACKS {}
    let core_pack = ["minecraft", "core", mortar_protocol::GAME_VERSION].map(Wire::string).concat();
    wire.send(configuration_serverbound::SELECT_KNOWN_PACKS, &[&[1], &core_pack])?;
    while wire.next_id()? != configuration_clientbound::FINISH_CONFIGURATION {}
    wire.send(configuration_serverbound::FINISH_CONFIGURATION, &[])
}

fn answer(wire: &mut Wire, id: i32, body: Packet) -> Result<()> {
    /// A client asks for as many as it can unpack in a part of a tick, and these unpack none.
    const CHUNKS_PER_TICK: f32 = 1_000.0;
    /// A position, a velocity, a look and flags follow a teleport's number.
    const TELEPORT_TAIL_BYTES: usize = 6 * 8 + 2 * 4 + 4;
    match id {
        play_clientbound::KEEP_ALIVE => wire.send(play_serverbound::KEEP_ALIVE, &[body.0]),
        play_clientbound::CHUNK_BATCH_FINISHED => {
            wire.send(play_serverbound::CHUNK_BATCH_RECEIVED, &[&CHUNKS_PER_TICK.to_be_bytes()])
        }
        play_clientbound::POSITION => {
            let number = &body.0[..body.0.len().saturating_sub(TELEPORT_TAIL_BYTES)];
            wire.send(play_serverbound::TELEPORT_CONFIRM, &[number])?;
            wire.send(play_serverbound::PLAYER_LOADED, &[])
        }
        _ => Ok(()),
    }
}
