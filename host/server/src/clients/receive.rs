//! From a client's packets to inputs.

use mortar_protocol::{clientbound, serverbound::Play};
use mortar_replication::Session;
use mortar_runtime::{Runtime, wit::Level};
use mortar_world::{EntityId, Universe};

use super::{ClientInput, Clients, Peer};
use crate::server::TICK;

/// As in the game, each chat line or command adds 20, each tick takes 1 away, and above 200 the player is kicked.
const SPAM_PER_LINE: u32 = 20;
const MOST_SPAM: u32 = 200;
const MOST_SUGGESTIONS: usize = 200;

impl Clients {
    /// Takes what clients have sent, and forgets those that have left. Returns the inputs that come of it, in order.
    pub fn receive(&mut self, runtime: &mut Runtime) -> Vec<ClientInput> {
        let ticks = (self.clock.elapsed().as_millis() / TICK.as_millis()) as u32;
        self.clock += TICK * ticks;

        let mut inputs = Vec::from_iter((!self.peers.is_empty() && ticks > 0).then_some(ClientInput::Clock(ticks)));
        self.peers.retain(|&player, peer| {
            let Some(session) = self.replicator.session(player) else { return false };
            let closed = peer.connection.closed();
            peer.spam = peer.spam.saturating_sub(ticks);
            for packet in peer.connection.drain() {
                inputs.extend(peer.input_in(packet, player, session, runtime.universe()));
            }
            let Some(reason) = closed else { return true };
            inputs.push(ClientInput::Leave(player));
            runtime.log(Level::Info, format!("{} left: {reason}", peer.name));
            self.replicator.remove(player);
            false
        });
        inputs
    }

    /// Takes up to `most` of the clients' latest requests for tab completion: the player, the request's number and the line.
    pub fn take_completions(&mut self, most: usize) -> Vec<(EntityId, i32, String)> {
        let asked = self.peers.iter_mut().filter_map(|(&player, peer)| Some((player, peer.completion.take()?)));
        asked.take(most).map(|(player, (transaction, line))| (player, transaction, line)).collect()
    }

    /// Answers a request for tab completion with the words that may follow from `start` on.
    pub fn suggest(&mut self, (player, transaction, line): (EntityId, i32, String), start: usize, words: &[String]) {
        if let Some(session) = self.replicator.session(player) {
            let words = &words[..words.len().min(MOST_SUGGESTIONS)];
            clientbound::suggestions(session.frames(), transaction, &line, start, words);
        }
    }
}

impl Peer {
    fn input_in(
        &mut self,
        packet: Play,
        player: EntityId,
        session: &mut Session,
        universe: &Universe,
    ) -> Option<ClientInput> {
        match packet {
            Play::Chat(text) => self.allows_line(universe).then_some(ClientInput::Chat(player, text)),
            Play::Command(line) => self.allows_line(universe).then_some(ClientInput::Command(player, line)),
            Play::ChangeGameMode(mode) => {
                self.allows_line(universe).then(|| ClientInput::Command(player, format!("gamemode {}", mode.name())))
            }
            Play::TabComplete { transaction, text } => {
                self.completion = Some((transaction, text));
                None
            }
            packet => session.claim(packet, universe).map(|action| ClientInput::Act(player, action)),
        }
    }

    fn allows_line(&mut self, universe: &Universe) -> bool {
        self.spam = self.spam.saturating_add(SPAM_PER_LINE);
        let is_allowed = self.spam <= MOST_SPAM || universe.players.is_operator(&self.name);
        if !is_allowed {
            self.connection.disconnect("Kicked for spamming.");
        }
        is_allowed
    }
}
