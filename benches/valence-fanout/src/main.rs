//! Plays the scene of `mortar bench fanout` on Valence, and prints the same figures as JSON.

#[path = "../../../host/bench/src/fanout/scene/mod.rs"]
mod scene;
#[path = "../../../host/bench/src/timing.rs"]
mod timing;

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    thread,
};

use anyhow::{Context as _, Result, bail};
use scene::{CLIENTS, DEFAULT_MOBS, DEFAULT_TICKS, Dialect, Herd, Packet, Subject, VIEW_DISTANCE, Wire};
use valence::{
    PROTOCOL_VERSION, ServerSettings,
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

fn main() -> Result<()> {
    let herd = Herd::new(DEFAULT_MOBS);
    let dialect = Dialect {
        log_in,
        answer,
        mob_kind: EntityKind::ZOMBIE.get(),
        spawn_id: play::EntitySpawnS2c::ID,
        relative_move_ids: [play::MoveRelativeS2c::ID, play::RotateAndMoveRelativeS2c::ID],
        absolute_move_id: play::EntityPositionS2c::ID,
    };
    println!("{}", scene::play(&mut Valence::start(&herd)?, dialect, herd, DEFAULT_TICKS)?);
    Ok(())
}

struct Valence {
    app: App,
    address: SocketAddr,
    mob_positions: QueryState<&'static mut Position, With<Mob>>,
}

#[derive(Component)]
struct Mob;

impl Valence {
    fn start(herd: &Herd) -> Result<Self> {
        // Valence cannot say which port it got, so a free one is found first.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let network = NetworkSettings {
            address,
            connection_mode: ConnectionMode::Offline,
            max_players: CLIENTS,
            ..Default::default()
        };
        let mut app = App::new();
        app.insert_resource(ServerSettings { compression_threshold: None, ..Default::default() })
            .insert_resource(network)
            .add_plugins(DefaultPlugins)
            .add_systems(Update, place_new_clients);
        app.finish();
        app.cleanup();
        // The first update fills the registries, and starts listening.
        app.update();

        let layer = flat_layer(&app.world);
        let layer = EntityLayerId(app.world.spawn(layer).id());
        for position in herd.positions() {
            app.world
                .spawn((Mob, ZombieEntityBundle { layer, position: Position::new(position), ..Default::default() }));
        }
        wait_until_listening(address)?;
        Ok(Self { mob_positions: app.world.query_filtered(), app, address })
    }
}

impl Subject for Valence {
    fn address(&self) -> SocketAddr {
        self.address
    }

    /// The query is the fastest way in. Were its order to change, the clients' check would fail.
    fn move_mobs(&mut self, herd: &Herd) -> Result<()> {
        for (mut position, next) in self.mob_positions.iter_mut(&mut self.app.world).zip(herd.positions()) {
            position.set(next);
        }
        Ok(())
    }

    fn tick(&mut self) {
        self.app.update();
    }
}

fn flat_layer(world: &World) -> LayerBundle {
    let mut layer = LayerBundle::new(ident!("overworld"), world.resource(), world.resource(), world.resource());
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

fn place_new_clients(mut clients: Query<Placement, Added<Client>>, layers: Query<Entity, With<ChunkLayer>>) {
    for (mut own_layer, mut seen_chunks, mut seen_entities, mut position, mut view_distance) in &mut clients {
        let layer = layers.single();
        (own_layer.0, seen_chunks.0) = (layer, layer);
        seen_entities.0.insert(layer);
        position.set([0.5, f64::from(TOP_BLOCK_Y + 1), 0.5]);
        view_distance.set(VIEW_DISTANCE);
    }
}

fn log_in(wire: &mut Wire, name: &str) -> Result<()> {
    const NO_UUID: u8 = 0;
    wire.shake_hands(PROTOCOL_VERSION)?;
    wire.send(login::LoginHelloC2s::ID, &[&Wire::string(name), &[NO_UUID]])?;
    wire.skip_past(login::LoginSuccessS2c::ID)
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
