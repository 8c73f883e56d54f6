//! What it costs to show a moving horde to many clients. `benches/valence-fanout` is its twin.

mod scene;

use std::{
    fs,
    net::{Ipv4Addr, SocketAddr},
};

use anyhow::Result;
use mortar_data::{DVec3, EntityKind};
use mortar_protocol::{
    PROTOCOL_VERSION,
    packet_ids::{
        configuration_clientbound, configuration_serverbound, login_clientbound, login_serverbound, play_clientbound,
        play_serverbound,
    },
};
use mortar_rules::spawning;
use mortar_server::{Mode, Options, Server, shared_compiler};
use mortar_world::{EntityId, Traits};
use serde_json::Value;
use tempfile::TempDir;

use self::scene::{CLIENTS, DEFAULT_MOBS, DEFAULT_TICKS, Dialect, Herd, Subject, VIEW_DISTANCE};
pub use self::scene::{Packet, Wire};
use super::{Request, timing};

const MOB: &str = "zombie";
/// This is the most that `entities-per-client` may be, and more than `--mobs` allows.
const EVERY_ENTITY: usize = 1 << 20;

/// Plays the scene on a real server, and returns the figures.
pub fn run(args: &Request) -> Result<Value> {
    let herd = Herd::new(args.mobs.unwrap_or(DEFAULT_MOBS));
    let mut subject = Mortar::start(&herd)?;
    let figures = scene::play(&mut subject, dialect()?, herd, args.ticks.unwrap_or(DEFAULT_TICKS))?;
    subject.server.stop()?;
    Ok(figures)
}

struct Mortar {
    server: Server,
    address: SocketAddr,
    mobs: Vec<EntityId>,
    _folder: TempDir,
}

impl Mortar {
    fn start(herd: &Herd) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let settings = format!(
            "auth: offline\ncompression-threshold: -1\nmax-players: {CLIENTS}\nview-distance: {VIEW_DISTANCE}\n\
             entities-per-client: {EVERY_ENTITY}\n"
        );
        fs::write(folder.path().join("server.yml"), settings)?;
        let options = Options { folder: folder.path().to_owned(), mode: Mode::Sim, seed: 0, record: None };
        let mut server = Server::start(&options, shared_compiler()?, drop)?;
        let address = server.listen(Some((Ipv4Addr::LOCALHOST, 0).into()))?;

        let universe = server.universe_mut();
        let mobs = spawning::spawn_all(universe, universe.worlds.main(), EntityKind::parse(MOB)?, &positions_of(herd))?;
        for &mob in &mobs {
            // No physics, since Valence has none.
            universe.entities.set_traits(universe.entities.index(mob)?, Traits::empty());
        }
        Ok(Self { server, address, mobs, _folder: folder })
    }
}

impl Subject for Mortar {
    fn address(&self) -> SocketAddr {
        self.address
    }

    /// Moves the mobs as the host does for a plugin's `set-positions`.
    fn move_mobs(&mut self, herd: &Herd) -> Result<()> {
        let universe = self.server.universe_mut();
        let indices = self.mobs.iter().map(|&mob| universe.entities.index(mob)).collect::<Result<_, _>>()?;
        Ok(universe.entities.set_positions(indices, &positions_of(herd))?)
    }

    fn tick(&mut self) {
        self.server.receive_from_clients();
        self.server.tick();
        self.server.send_to_clients();
    }
}

fn positions_of(herd: &Herd) -> Vec<DVec3> {
    herd.positions().map(DVec3::from).collect()
}

fn dialect() -> Result<Dialect> {
    Ok(Dialect {
        log_in,
        answer,
        mob_kind: EntityKind::parse(MOB)?.id().into(),
        spawn_id: play_clientbound::SPAWN_ENTITY,
        relative_move_ids: [play_clientbound::REL_ENTITY_MOVE, play_clientbound::ENTITY_MOVE_LOOK],
        absolute_move_id: play_clientbound::SYNC_ENTITY_POSITION,
    })
}

fn log_in(wire: &mut Wire, name: &str) -> Result<()> {
    const NO_UUID: [u8; 16] = [0; 16];
    /// These are the game's defaults for chat, its colours, skin parts, main hand, text filter, server listing and
    /// particles.
    const OTHER_SETTINGS: [u8; 7] = [0, 1, 0x7f, 1, 0, 1, 0];
    wire.shake_hands(PROTOCOL_VERSION)?;
    wire.send(login_serverbound::LOGIN_START, &[&Wire::string(name), &NO_UUID])?;
    wire.skip_past(login_clientbound::SUCCESS)?;
    wire.send(login_serverbound::LOGIN_ACKNOWLEDGED, &[])?;

    wire.send(configuration_serverbound::SETTINGS, &[&Wire::string("en_us"), &[VIEW_DISTANCE], &OTHER_SETTINGS])?;
    wire.skip_past(configuration_clientbound::SELECT_KNOWN_PACKS)?;
    let core_pack = ["minecraft", "core", mortar_protocol::GAME_VERSION].map(Wire::string).concat();
    wire.send(configuration_serverbound::SELECT_KNOWN_PACKS, &[&[1], &core_pack])?;
    wire.skip_past(configuration_clientbound::FINISH_CONFIGURATION)?;
    wire.send(configuration_serverbound::FINISH_CONFIGURATION, &[])
}

fn answer(wire: &mut Wire, id: i32, body: Packet) -> Result<()> {
    /// This is the most that the game asks for, so that streaming ends before the timing starts.
    const CHUNKS_PER_TICK: f32 = 64.0;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_misplaces_mobs_gets_no_figures() {
        let herd = Herd::new(3);
        let mut subject = Displaced(Mortar::start(&herd).unwrap());
        let failure = scene::play(&mut subject, dialect().unwrap(), herd, 1).unwrap_err();
        assert_eq!(failure.to_string(), "a client has mobs in the wrong places");
    }

    /// Puts one mob a block from where it belongs.
    struct Displaced(Mortar);

    impl Subject for Displaced {
        fn address(&self) -> SocketAddr {
            self.0.address()
        }

        fn move_mobs(&mut self, herd: &Herd) -> Result<()> {
            self.0.move_mobs(herd)?;
            let universe = self.0.server.universe_mut();
            let mob = universe.entities.index(self.0.mobs[0])?;
            Ok(universe.entities.set_positions(vec![mob], &[positions_of(herd)[0] + DVec3::X])?)
        }

        fn tick(&mut self) {
            self.0.tick();
        }
    }
}
