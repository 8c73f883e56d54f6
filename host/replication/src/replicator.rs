//! The order of one send, and what all clients share.

use std::{collections::BTreeMap, time::Duration};

use mortar_data::GameMode;
use mortar_protocol::{Compression, Frames, Profile, Uuid, clientbound, serverbound::ClientSettings};
use mortar_world::{EntityId, Universe};

use crate::{
    NameTag, Notice,
    chunks::ChunkCache,
    effects,
    entities::Tracker,
    looks,
    name_tags::{ShownTags, Tagged},
    own_player,
    recipe_book::EncodedBook,
    session::Session,
};

/// A sprint runs many ticks between two sends, so notices beyond this many are dropped.
const MOST_NOTICES: usize = 1 << 15;

/// The server's settings that decide what clients are sent.
#[derive(Clone, Copy)]
pub struct Config {
    /// Every frame is encoded with this compression.
    pub compression: Compression,
    /// A client is told this number when it joins.
    pub max_players: u32,
    /// No client sees further than this many chunks, whatever it asks for.
    pub view_distance: u8,
    /// A client with more entities than this in view gets the nearest.
    pub entities_per_client: usize,
}

/// Keeps every client in step with the world.
pub struct Replicator {
    config: Config,
    sessions: BTreeMap<EntityId, Session>,
    tracker: Tracker,
    chunks: ChunkCache,
    /// Every client has these players in its list.
    listed: BTreeMap<EntityId, (Uuid, GameMode)>,
    tags: ShownTags,
    book: EncodedBook,
    notices: Vec<Notice>,
    sends: u64,
    is_preparing_chunks: bool,
}

impl Replicator {
    /// Makes a replicator with no clients. It fails if the threads that prepare chunks cannot start.
    pub fn new(config: Config) -> Result<Self, rayon::ThreadPoolBuildError> {
        Ok(Self {
            config,
            sessions: BTreeMap::new(),
            tracker: Tracker::new(config.compression, config.entities_per_client),
            chunks: ChunkCache::new(config.compression)?,
            listed: BTreeMap::new(),
            tags: ShownTags::default(),
            book: EncodedBook::default(),
            notices: Vec::new(),
            sends: 0,
            is_preparing_chunks: false,
        })
    }

    /// Adds a client that has just logged in as `player`, and has been told nothing.
    pub fn add(&mut self, player: EntityId, profile: Profile, settings: ClientSettings) {
        self.sessions.insert(player, Session::new(player, profile, settings, self.config.compression));
    }

    /// Forgets a player's client.
    pub fn remove(&mut self, player: EntityId) {
        self.sessions.remove(&player);
    }

    /// Returns what a player's client believes, if the player has a client.
    pub fn session(&mut self, player: EntityId) -> Option<&mut Session> {
        self.sessions.get_mut(&player)
    }

    /// Keeps a notice for the next send.
    pub fn notify(&mut self, notice: Notice) {
        if self.notices.len() < MOST_NOTICES {
            self.notices.push(notice);
        }
    }

    /// Returns how many times [`update`](Self::update) has run.
    pub fn sends(&self) -> u64 {
        self.sends
    }

    /// Adds all that has changed to each session's output. Returns whether any player has joined or left.
    ///
    /// It takes the universe's cues and its list of touched chunks, and changes nothing that the game can see.
    pub fn update(&mut self, universe: &mut Universe, tags: &[(EntityId, NameTag<String>)]) -> bool {
        let cues = universe.events.take_cues(!self.sessions.is_empty());
        let notices = std::mem::take(&mut self.notices);
        self.sends += 1;

        for session in self.sessions.values_mut() {
            session.follow_player(universe, &self.config);
        }
        let is_roster_changed = self.update_player_list(universe, tags);
        self.send_changed_chunks(universe);
        self.is_preparing_chunks = self.chunks.stream(universe, &mut self.sessions, self.sends);
        // Before entities, since a cue may be about one that is now gone.
        effects::show_cues(&cues, universe, &self.tracker, &mut self.sessions, self.sends);
        self.tracker.update(universe, &mut self.sessions, self.sends);
        own_player::show_skins(&mut self.sessions);
        effects::voice_mobs(universe, &mut self.sessions, self.sends);
        effects::show_notices(&notices, universe, &mut self.sessions, self.sends);
        for session in self.sessions.values_mut() {
            session.update_own_player(universe, self.sends);
            self.book.update(session, universe, self.config.compression);
            session.window.update(&mut session.out, universe, session.player);
        }
        is_roster_changed
    }

    /// Says whether [`stream`](Self::stream) may have chunks to add before the next update.
    pub fn is_preparing_chunks(&self) -> bool {
        self.is_preparing_chunks
    }

    /// Adds the chunks that have become ready since the last call or update, within each client's rate for the tick.
    pub fn stream(&mut self, universe: &mut Universe) {
        self.send_changed_chunks(universe);
        self.is_preparing_chunks = self.chunks.hand_out(universe, &mut self.sessions, Duration::ZERO);
    }

    fn send_changed_chunks(&mut self, universe: &mut Universe) {
        let mut touched = universe.worlds.take_touched_chunks();
        touched.extend(universe.worlds.take_touched_worlds().into_iter().flat_map(|world| self.chunks.held_in(world)));
        self.chunks.send_changes(universe, &touched, &mut self.sessions);
    }

    /// Returns whether anyone has joined or left.
    fn update_player_list(&mut self, universe: &Universe, tags: &[(EntityId, NameTag<String>)]) -> bool {
        const SENDS_BETWEEN_LATENCIES: u64 = 200;
        let mode_of = |index| Some((universe.entities.id(index), universe.entities.player(index).ok()?.game_mode));
        let online: BTreeMap<EntityId, GameMode> = universe.players.online().filter_map(mode_of).collect();
        let (mut changes, mut is_roster_changed) = (Frames::new(self.config.compression), false);
        let tagged = tags.iter().filter_map(|&(player, ref tag)| {
            let index = universe.entities.find(player)?;
            let (uuid, name) = (looks::uuid_of(universe, index), universe.entities.player_name(index));
            Some(Tagged { player, uuid, name, tag: tag.map(|text| text) })
        });
        let tagged: Vec<Tagged<'_>> = tagged.collect();
        self.tags.remove_outdated(&mut changes, &tagged);
        for (_, (uuid, _)) in self.listed.extract_if(.., |player, _| !online.contains_key(player)) {
            clientbound::remove_player(&mut changes, uuid);
            is_roster_changed = true;
        }
        for (&player, &mode) in &online {
            match self.listed.get_mut(&player) {
                Some((_, listed_mode)) if *listed_mode == mode => {}
                Some((uuid, listed_mode)) => {
                    clientbound::player_game_mode(&mut changes, *uuid, mode);
                    *listed_mode = mode;
                }
                None => {
                    self.listed
                        .insert(player, (looks::list_player(&mut changes, universe, player, &self.sessions), mode));
                    is_roster_changed = true;
                }
            }
        }
        self.tags.add_missing(&mut changes, &tagged);
        if self.sends.is_multiple_of(SENDS_BETWEEN_LATENCIES) && !self.sessions.is_empty() {
            let latency = |session: &Session| (session.profile.uuid, session.link.latency.as_millis() as u32);
            clientbound::player_latencies(&mut changes, &self.sessions.values().map(latency).collect::<Vec<_>>());
        }

        let mut whole_list = Frames::new(self.config.compression);
        if self.sessions.values().any(|session| !session.has_player_list) {
            online.keys().for_each(|&player| _ = looks::list_player(&mut whole_list, universe, player, &self.sessions));
            tagged.iter().for_each(|tagged| tagged.introduce(&mut whole_list));
        }
        for session in self.sessions.values_mut() {
            let is_up_to_date = std::mem::replace(&mut session.has_player_list, true);
            session.out.extend(if is_up_to_date { changes.as_bytes() } else { whole_list.as_bytes() });
        }
        is_roster_changed
    }
}
