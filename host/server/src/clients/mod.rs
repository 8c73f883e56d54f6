//! Game clients: who gets in, how their packets become [`Input`](crate::outside::Input)s, and what they are sent.
//!
//! Nothing here is part of the simulation. `mortar-replication` works out what each client must be told.

mod admission;
mod command_tree;
mod icon;
mod inputs;
mod receive;
mod shown;

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result};
use mortar_network::{Applicant, Connection, Network};
use mortar_protocol::Uuid;
use mortar_replication::{Config, Link, Replicator, Session};
use mortar_runtime::{Output, Runtime, wit::Level};
use mortar_world::EntityId;

use self::command_tree::KnownCommands;
pub(crate) use self::inputs::{ClientInput, apply_inputs, log_everyone_off, run_for_player};
use crate::{open_files::SocketShares, outside::Outside, settings::NetworkSettings};

/// Each look may send a client a batch, and a client may leave only ten unanswered.
const TIME_BETWEEN_STREAMS: Duration = Duration::from_millis(10);

/// The listener, and the clients that are in play.
pub(crate) struct Clients {
    network: Network,
    settings: NetworkSettings,
    /// Each peer has a session in the replicator, under the same player.
    peers: BTreeMap<EntityId, Peer>,
    /// These wait for their land to be generated, each since this moment.
    held_back: Vec<(Applicant, Instant)>,
    replicator: Replicator,
    /// The clients' clock has been moved up to this moment.
    clock: Instant,
    /// Chunks were last handed out at this moment.
    streamed: Instant,
}

/// The server's end of one client's connection.
struct Peer {
    connection: Connection,
    name: String,
    uuid: Uuid,
    address: IpAddr,
    spam: u32,
    /// Only the latest request is answered, which bounds the work.
    completion: Option<(i32, String)>,
    commands: KnownCommands,
}

impl Peer {
    fn link(&self) -> Link {
        Link { queued_bytes: self.connection.queued_bytes(), latency: self.connection.latency() }
    }

    fn send_output(&self, session: &mut Session) {
        let output = session.take_output();
        if output.len() > 0 {
            self.connection.send_all(output);
        }
    }
}

impl Clients {
    /// Starts to take connections, at the address in `settings` unless another is given.
    pub fn listen(
        settings: &NetworkSettings,
        address: Option<SocketAddr>,
        runtime: &mut Runtime,
        outside: &Outside,
    ) -> Result<Self> {
        let mut config = settings.config(address)?;
        config.limits.connections = config.limits.connections.min(SocketShares::of_this_process().game);
        if config.limits.connections < config.max_players as usize {
            let most = config.limits.connections;
            runtime.log(
                Level::Warn,
                format!("the limit on open files leaves room for {most} players; `ulimit -n` sets it"),
            );
        }
        config.icon = icon::read(runtime, outside);
        let wanted = config.address;
        let network = Network::listen(config)
            .with_context(|| format!("cannot listen on {wanted} (`listen` in server.yml, or --listen)"))?;
        let bound = network.local_addr();
        runtime.log(Level::Info, format!("listening on {bound} for Minecraft {}", mortar_protocol::GAME_VERSION));

        let NetworkSettings { max_players, view_distance, entities_per_client, .. } = *settings;
        let replicator = Replicator::new(Config {
            compression: network.compression(),
            max_players,
            view_distance,
            entities_per_client,
        })
        .context("cannot start the threads that prepare chunks")?;
        Ok(Self {
            network,
            settings: settings.clone(),
            peers: BTreeMap::new(),
            held_back: Vec::new(),
            replicator,
            clock: Instant::now(),
            streamed: Instant::now(),
        })
    }

    /// Returns the address that the listener is bound to.
    pub fn address(&self) -> SocketAddr {
        self.network.local_addr()
    }

    /// Lists the name and the address of each client that is in play.
    pub fn addresses(&self) -> impl Iterator<Item = (&str, IpAddr)> {
        self.peers.values().map(|peer| (peer.name.as_str(), peer.address))
    }

    /// Keeps an output for the next send, if it is meant for players.
    pub fn hear(&mut self, output: &Output) {
        if let Output::Kick { player, reason, .. } = output {
            self.disconnect(*player, reason);
        } else if let Some(notice) = shown::notice_of(output) {
            self.replicator.notify(notice);
        }
    }

    /// Tells each client what has changed since the last send.
    pub fn send(&mut self, runtime: &mut Runtime) {
        self.peers.retain(|&player, peer| {
            let is_online = runtime.universe().entities.find(player).is_some();
            if !is_online {
                peer.connection.disconnect("You were put offline.");
                self.replicator.remove(player);
            } else if let Some(session) = self.replicator.session(player) {
                session.set_link(peer.link());
            }
            is_online
        });
        let tags = shown::name_tags(runtime);
        if self.replicator.update(runtime.universe_mut(), &tags) {
            let universe = runtime.universe();
            self.network.set_online(
                universe.players.online().map(|player| universe.entities.player_name(player).to_owned()).collect(),
            );
        }
        let send = self.replicator.sends();
        for (&player, peer) in &mut self.peers {
            let Some(session) = self.replicator.session(player) else { continue };
            session.show_displays(shown::boss_bars(runtime, player), shown::sidebar(runtime, player));
            session.show_list_text(shown::list_text(runtime, player));
            peer.commands.update(session, runtime, player, send);
            peer.send_output(session);
        }
        self.streamed = Instant::now();
    }

    /// Returns when [`stream`](Self::stream) is due, if chunks are being prepared.
    pub fn next_stream(&self) -> Option<Instant> {
        self.replicator.is_preparing_chunks().then(|| self.streamed + TIME_BETWEEN_STREAMS)
    }

    /// Sends the chunks that have become ready, without waiting for the next tick.
    pub fn stream(&mut self, runtime: &mut Runtime) {
        for (&player, peer) in &self.peers {
            self.replicator.session(player).into_iter().for_each(|session| session.set_link(peer.link()));
        }
        self.replicator.stream(runtime.universe_mut());
        for (&player, peer) in &self.peers {
            self.replicator.session(player).into_iter().for_each(|session| peer.send_output(session));
        }
        self.streamed = Instant::now();
    }

    /// Ends a player's connection, if they have one. Putting them offline is up to the caller.
    pub fn disconnect(&self, player: EntityId, message: &str) {
        if let Some(peer) = self.peers.get(&player) {
            peer.connection.disconnect(message);
        }
    }

    /// Tells every client that the server has stopped, and closes the listener.
    pub fn shut_down(self) {
        self.network.shutdown("The server has stopped.");
    }
}
