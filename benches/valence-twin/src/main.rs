//! Plays the scene of `mortar bench fanout` or `join` on Valence, and prints the same figures as JSON.

#[path = "../../../host/bench/src/timing.rs"]
mod timing;
#[path = "../../../host/bench/src/twins/mod.rs"]
mod twins;

use std::{
    env,
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    thread,
};

use anyhow::{Context as _, Result, bail};
use serde_json::Value;
use twins::{Dialect, Herd, Packet, Subject, VIEW_DISTANCE, Wire, fanout, join};
use valence::{
    PROTOCOL_VERSION, ServerSettings,
    anvil::AnvilLevel,
    entity::zombie::ZombieEntityBundle,
    prelude::*,
    protocol::{
        Packet as _,
        packets::{login, play},
    },
};

/// As in Mortar's flat world.
const TOP_BLOCK_Y: i32 = 63;
const MOST_STARTING_TICKS: u32 = 100;

const DIALECT: Dialect = Dialect {
    log_in,
    answer,
    followed_kind: None,
    chunk_batch_id: None,
    spawn_id: play::EntitySpawnS2c::ID,
    relative_move_ids: [play::MoveRelativeS2c::ID, play::RotateAndMoveRelativeS2c::ID],
    absolute_move_id: play::EntityPositionS2c::ID,
};

fn main() -> Result<()> {
    let figures = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [scene] if scene == "fanout" => play_fanout()?,
        [scene, map, x, y, z] if scene == "join" => play_join(map, DVec3::new(x.parse()?, y.parse()?, z.parse()?))?,
        _ => bail!("usage: valence-twin fanout | join MAP X Y Z"),
    };
    println!("{figures}");
    Ok(())
}

fn play_fanout() -> Result<Value> {
    let settings = ServerSettings { compression_threshold: None, ..Default::default() };
    let spawn = DVec3::new(0.5, f64::from(TOP_BLOCK_Y + 1), 0.5);
    let (mut valence, herd) = (Valence::start(settings, fanout::CLIENTS, spawn)?, Herd::new(fanout::DEFAULT_MOBS));
    let world = &mut valence.app.world;
    let layer = flat_layer(world);
    let layer = EntityLayerId(world.spawn(layer).id());
    for position in herd.positions() {
        world.spawn((Mob, ZombieEntityBundle { layer, position: Position::new(position), ..Default::default() }));
    }
    // The query is the fastest way in. Were its order to change, the clients' check would fail.
    let mut positions = world.query_filtered::<&mut Position, With<Mob>>();
    let move_mobs = |valence: &mut Valence, herd: &Herd| {
        for (mut position, next) in positions.iter_mut(&mut valence.app.world).zip(herd.positions()) {
            position.set(next);
        }
        Ok(())
    };
    let dialect = Dialect { followed_kind: Some(EntityKind::ZOMBIE.get()), ..DIALECT };
    fanout::play(&mut valence, move_mobs, dialect, herd, fanout::DEFAULT_TICKS)
}

fn play_join(map: &str, spawn: DVec3) -> Result<Value> {
    let mut valence = Valence::start(ServerSettings::default(), join::DEFAULT_CLIENTS, spawn)?;
    let world = &mut valence.app.world;
    let level = (empty_layer(world), AnvilLevel::new(map, world.resource()));
    world.spawn(level);
    join::play(&mut valence, DIALECT, join::DEFAULT_CLIENTS)
}

struct Valence {
    app: App,
    address: SocketAddr,
}

#[derive(Component)]
struct Mob;

#[derive(Resource)]
struct Spawn(DVec3);

impl Valence {
    fn start(settings: ServerSettings, max_players: usize, spawn: DVec3) -> Result<Self> {
        // Valence cannot say which port it got, so a free one is found first.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let network =
            NetworkSettings { address, connection_mode: ConnectionMode::Offline, max_players, ..Default::default() };
        let mut app = App::new();
        app.insert_resource(settings)
            .insert_resource(network)
            .insert_resource(Spawn(spawn))
            .add_plugins(DefaultPlugins)
            .add_systems(Update, place_new_clients);
        app.finish();
        app.cleanup();
        // The first update fills the registries, and starts listening.
        app.update();
        wait_until_listening(address)?;
        Ok(Self { app, address })
    }
}

impl Subject for Valence {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn tick(&mut self) {
        self.app.update();
    }
}

fn empty_layer(world: &World) -> LayerBundle {
    LayerBundle::new(ident!("overworld"), world.resource(), world.resource(), world.resource())
}

fn flat_layer(world: &World) -> LayerBundle {
    let mut layer = empty_layer(world);
    let square = |radius: i32| (-radius..radius).flat_map(move |x| (-radius..radius).map(move |z| [x, z]));
    for chunk in square(VIEW_DISTANCE.into()) {
        layer.chunk.insert_chunk(chunk, UnloadedChunk::new());
    }
    for [x, z] in square(i32::from(VIEW_DISTANCE) * 16) {
        layer.chunk.set_block([x, TOP_BLOCK_Y, z], BlockState::GRASS_BLOCK);
    }
    layer
}

fn wait_until_listening(address: SocketAddr) -> Result<()> {
    for _ in 0..MOST_STARTING_TICKS {
        if TcpStream::connect(address).is_ok() {
            return Ok(());
        }
        thread::sleep(timing::TICK);
    }
    bail!("Valence is not listening on {address}")
}

type Placement<'a> = (
    &'a mut EntityLayerId,
    &'a mut VisibleChunkLayer,
    &'a mut VisibleEntityLayers,
    &'a mut Position,
    &'a mut ViewDistance,
);

fn place_new_clients(
    mut clients: Query<Placement, Added<Client>>,
    layers: Query<Entity, With<ChunkLayer>>,
    spawn: Res<Spawn>,
) {
    for (mut own_layer, mut seen_chunks, mut seen_entities, mut position, mut view_distance) in &mut clients {
        let layer = layers.single();
        (own_layer.0, seen_chunks.0) = (layer, layer);
        seen_entities.0.insert(layer);
        position.set(spawn.0);
        view_distance.set(VIEW_DISTANCE);
    }
}

fn log_in(wire: &mut Wire, name: &str, _view_distance: u8) -> Result<()> {
    const NO_UUID: u8 = 0;
    wire.shake_hands(PROTOCOL_VERSION)?;
    wire.send(login::LoginHelloC2s::ID, &[&Wire::string(name), &[NO_UUID]])?;
    wire.skip_past_login(login::LoginCompressionS2c::ID, login::LoginSuccessS2c::ID)
}

fn answer(wire: &mut Wire, id: i32, body: Packet) -> Result<()> {
    match id {
        play::KeepAliveS2c::ID => wire.send(play::KeepAliveC2s::ID, &[body.0]),
        play::PlayerPositionLookS2c::ID => {
            // Its number follows a position, a look and a byte of flags.
            let number = body.0.get(3 * 8 + 2 * 4 + 1..).context("a teleport is cut short")?;
            wire.send(play::TeleportConfirmC2s::ID, &[number])
        }
        _ => Ok(()),
    }
}
