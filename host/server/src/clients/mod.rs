//! Game clients: their packets become [`Input`](crate::outside::Input)s, and the state becomes packets.
//!
//! Nothing here is part of the simulation. Each tick, what a client was last told is compared with what is true now, and
//! the difference is sent. So a refused claim needs no answer of its own, and a replay needs no client.

mod admission;
mod chunks;
mod command_tree;
mod displays;
mod effects;
mod entities;
mod icon;
mod ids;
mod inputs;
mod looks;
mod nearest;
mod own_player;
mod receive;
mod session;
mod tracked;
mod windows;

use std::{collections::BTreeMap, net::SocketAddr, time::Instant};

use anyhow::{Context as _, Result};
use mortar_data::GameMode;
use mortar_network::Network;
use mortar_protocol::Uuid;
use mortar_runtime::{Output, wit::Level};
use mortar_world::{EntityId, Universe};

use self::{chunks::ChunkCache, entities::Tracker, session::Session};
use crate::{Server, open_files::SocketShares};

pub use inputs::ClientInput;

pub(crate) struct Clients {
    network: Network,
    /// By player.
    sessions: BTreeMap<EntityId, Session>,
    tracker: Tracker,
    chunks: ChunkCache,
    /// What every client has in its list of players.
    listed: BTreeMap<EntityId, (Uuid, GameMode)>,
    /// What the clients' clock has been moved up to.
    clock: Instant,
    /// What plugins and commands showed since the last send.
    outputs: Vec<Output>,
    sends: u64,
}

impl Server {
    /// Starts taking clients, at the address in `server.yml` unless another is given. Returns the one that was bound.
    pub fn listen(&mut self, address: Option<SocketAddr>) -> Result<SocketAddr> {
        let mut config = self.settings.network.config(address)?;
        config.limits.connections = config.limits.connections.min(SocketShares::of_this_process().game);
        if config.limits.connections < config.max_players as usize {
            let most = config.limits.connections;
            self.log(
                Level::Warn,
                format!("the limit on open files leaves room for {most} players; `ulimit -n` sets it"),
            );
        }
        config.icon = self.read_icon();
        let wanted = config.address;
        let network = Network::listen(config)
            .with_context(|| format!("cannot listen on {wanted} (`listen` in server.yml, or --listen)"))?;
        let bound = network.local_addr();
        self.clients = Some(Clients {
            tracker: Tracker::new(network.compression(), self.settings.network.entities_per_client),
            chunks: ChunkCache::new(network.compression()),
            network,
            sessions: BTreeMap::new(),
            listed: BTreeMap::new(),
            clock: Instant::now(),
            outputs: Vec::new(),
            sends: 0,
        });
        self.log(Level::Info, format!("listening on {bound} for Minecraft {}", mortar_protocol::GAME_VERSION));
        Ok(bound)
    }

    /// Tells each client what has changed. Call it after each tick, and as often while time is frozen.
    pub fn send_to_clients(&mut self) {
        // Taken out, so that it can be changed while the rest of the server is read.
        let Some(mut clients) = self.clients.take() else { return };
        clients.sessions.retain(|&player, session| {
            let is_online = self.universe().entities.find(player).is_some();
            if !is_online {
                session.connection.disconnect("You were put offline.");
            }
            is_online
        });
        let universe = self.runtime.universe_mut();
        let (cues, mut touched) =
            (universe.events.take_cues(!clients.sessions.is_empty()), universe.worlds.take_touched_chunks());
        touched
            .extend(universe.worlds.take_touched_worlds().into_iter().flat_map(|world| clients.chunks.held_in(world)));
        let outputs = std::mem::take(&mut clients.outputs);
        clients.sends += 1;

        for session in clients.sessions.values_mut() {
            session.follow_player(self.runtime.universe(), &self.settings.network);
        }
        clients.update_player_list(self.universe());
        clients.chunks.send_changes(self.runtime.universe_mut(), &touched, &mut clients.sessions);
        clients.chunks.stream(self.runtime.universe_mut(), &mut clients.sessions, clients.sends);
        // Before entities, since a cue may be about one that is now gone.
        effects::show_cues(&cues, self.universe(), &clients.tracker, &mut clients.sessions, clients.sends);
        clients.tracker.update(self.universe(), &mut clients.sessions, clients.sends);
        own_player::show_skins(&mut clients.sessions);
        effects::voice_mobs(self.universe(), &mut clients.sessions, clients.sends);
        effects::show_outputs(&outputs, self.universe(), &mut clients.sessions, clients.sends);
        for session in clients.sessions.values_mut() {
            session.update_own_player(self.runtime.universe_mut(), clients.sends);
            session.update_window(self.universe());
            session.update_displays(&self.runtime);
            self.update_commands(session, clients.sends);
            session.flush();
        }
        self.clients = Some(clients);
    }

    /// Ends a player's connection, if they have one. Putting them offline is up to the caller.
    pub(crate) fn disconnect(&mut self, player: EntityId, message: &str) {
        if let Some(session) = self.clients.as_ref().and_then(|clients| clients.sessions.get(&player)) {
            session.connection.disconnect(message);
        }
    }

    pub(crate) fn stop_listening(&mut self) {
        if let Some(clients) = self.clients.take() {
            clients.network.shutdown("The server has stopped.");
        }
    }
}

impl Clients {
    /// Keeps what is for players until the next send.
    pub fn hear(&mut self, output: &Output) {
        /// A sprint runs many ticks between two sends.
        const MOST_OUTPUTS: usize = 1 << 15;
        let is_for_players = !matches!(output, Output::Log { .. } | Output::Problem { .. } | Output::Published { .. });
        if is_for_players && self.outputs.len() < MOST_OUTPUTS {
            self.outputs.push(output.clone());
        }
    }

    fn update_player_list(&mut self, universe: &Universe) {
        const SENDS_BETWEEN_LATENCIES: u64 = 200;
        let mode_of = |index| Some((universe.entities.id(index), universe.entities.player(index).ok()?.game_mode));
        let online: BTreeMap<EntityId, GameMode> = universe.players.online().filter_map(mode_of).collect();
        let (mut changes, mut is_roster_changed) = (self.network.frames(), false);
        for (_, (uuid, _)) in self.listed.extract_if(.., |player, _| !online.contains_key(player)) {
            changes.remove_player(uuid);
            is_roster_changed = true;
        }
        for (&player, &mode) in &online {
            match self.listed.get_mut(&player) {
                Some((_, listed_mode)) if *listed_mode == mode => {}
                Some((uuid, listed_mode)) => {
                    changes.player_game_mode(*uuid, mode);
                    *listed_mode = mode;
                }
                None => {
                    self.listed
                        .insert(player, (looks::list_player(&mut changes, universe, player, &self.sessions), mode));
                    is_roster_changed = true;
                }
            }
        }
        if self.sends.is_multiple_of(SENDS_BETWEEN_LATENCIES) && !self.sessions.is_empty() {
            let latency = |session: &Session| (session.profile.uuid, session.connection.latency().as_millis() as u32);
            changes.player_latencies(&self.sessions.values().map(latency).collect::<Vec<_>>());
        }

        let mut whole_list = self.network.frames();
        if self.sessions.values().any(|session| !session.has_player_list) {
            online.keys().for_each(|&player| _ = looks::list_player(&mut whole_list, universe, player, &self.sessions));
        }
        for session in self.sessions.values_mut() {
            let is_up_to_date = std::mem::replace(&mut session.has_player_list, true);
            session.out.extend(if is_up_to_date { changes.as_bytes() } else { whole_list.as_bytes() });
        }
        if is_roster_changed {
            self.network.set_online(
                universe.players.online().map(|player| universe.entities.player_name(player).to_owned()).collect(),
            );
        }
    }
}
