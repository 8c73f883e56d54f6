use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use mortar_data::{Slots, WorldId};
use serde::{Deserialize, Serialize};

use crate::{
    Cue, Digest, EntityId, Event, Happening, Involved, Request, World, blocks::ChunkShelf, entities::Entities,
    play::Chest, players::Roster,
};

/// A plugin, as the owner of entities and worlds. Its number lasts as long as the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OwnerId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Players regain 1 health this often; 0 is never.
    pub regeneration_ticks: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { regeneration_ticks: 40 }
    }
}

/// Every world, entity and player.
#[derive(Default)]
pub struct Universe {
    pub settings: Settings,
    pub upkeep: crate::Upkeep,
    pub(crate) tick: u64,
    /// See [`advance_client_clock`](Self::advance_client_clock).
    pub(crate) client_tick: u64,
    pub(crate) worlds: BTreeMap<WorldId, World>,
    pub(crate) worlds_made: u32,
    pub(crate) main_world: WorldId,
    /// Since the last save, which must let go of their chunks.
    pub(crate) reset_worlds: BTreeSet<WorldId>,
    pub(crate) entities: Entities,
    pub(crate) crowd: crate::physics::Crowd,
    pub(crate) roster: Roster,
    pub(crate) chests: BTreeMap<Chest, Arc<Slots>>,
    pub(crate) unsaved_chests: BTreeSet<Chest>,
    pub(crate) requests: VecDeque<(Request, Involved)>,
    pub(crate) shelf: Option<Arc<dyn ChunkShelf>>,
    pub(crate) entity_limits: BTreeMap<OwnerId, u64>,
    happenings: Vec<Happening>,
    /// `None` while nobody is there to see them.
    cues: Option<Vec<Cue>>,
    transaction: Option<Transaction>,
}

type Undo = Box<dyn FnOnce(&mut Universe) + Send>;

struct Transaction {
    author: OwnerId,
    undo: Vec<Undo>,
    happenings_before: usize,
    requests_before: usize,
    cues_before: usize,
}

impl Universe {
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    /// Moves the clocks on. Plugins then have their turn, before [`simulate`](Self::simulate).
    pub fn begin_tick(&mut self) {
        self.tick += 1;
        for world in self.worlds.values_mut().filter(|world| world.info.day_runs) {
            world.info.day_time = world.info.day_time.wrapping_add(1);
        }
    }

    /// One tick of everything that moves by itself.
    pub fn simulate(&mut self) {
        self.upkeep.begin_tick();
        self.steer_stand_ins();
        self.run_mobs();
        self.move_entities();
        self.carry_riders();
        self.tend_drops();
        self.apply_effects();
        self.tend_players();
    }

    /// Starts keeping what undoes each change, on behalf of a plugin.
    pub fn begin(&mut self, author: OwnerId) {
        self.transaction = Some(Transaction {
            author,
            undo: Vec::new(),
            happenings_before: self.happenings.len(),
            requests_before: self.requests.len(),
            cues_before: self.cues.as_ref().map_or(0, Vec::len),
        });
    }

    pub fn commit(&mut self) {
        self.transaction = None;
    }

    pub fn roll_back(&mut self) {
        let Some(transaction) = self.transaction.take() else { return };
        transaction.undo.into_iter().rev().for_each(|undo| undo(self));
        self.happenings.truncate(transaction.happenings_before);
        self.requests.truncate(transaction.requests_before);
        self.cues.iter_mut().for_each(|cues| cues.truncate(transaction.cues_before));
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// Returns the cues since the last call, and says whether to keep those until the next.
    pub fn take_cues(&mut self, is_watched: bool) -> Vec<Cue> {
        std::mem::replace(&mut self.cues, is_watched.then(Vec::new)).unwrap_or_default()
    }

    pub fn waiting_requests(&self) -> usize {
        self.requests.len()
    }

    pub fn next_request(&mut self) -> Option<(Request, Involved)> {
        self.requests.pop_front()
    }

    /// Puts a request back, behind the others.
    pub fn postpone_request(&mut self, request: Request, involved: Involved) {
        self.requests.push_back((request, involved));
    }

    /// Once for each request.
    pub fn authors_of_waiting_requests(&self) -> impl Iterator<Item = OwnerId> {
        self.requests.iter().filter_map(|(_, involved)| involved.author)
    }

    /// Covers content alone: not which chunks are in memory, nor what is saved.
    pub fn digest(&self, digest: &mut Digest) {
        digest.add(&(self.tick, self.worlds_made, self.main_world, &self.requests));
        digest.add(&(self.client_tick, &self.roster.access, &self.roster.accounts, &self.roster.offline, &self.chests));
        for (id, world) in &self.worlds {
            digest.add(&(id, &world.info, world.built_on.unwrap_or(0), world.blocks.difference));
        }
        self.entities.digest(digest);
    }

    pub(crate) fn on_undo(&mut self, undo: impl FnOnce(&mut Self) + Send + 'static) {
        if let Some(transaction) = &mut self.transaction {
            transaction.undo.push(Box::new(undo));
        }
    }

    /// The plugin whose call is running.
    pub(crate) fn author(&self) -> Option<OwnerId> {
        self.transaction.as_ref().map(|transaction| transaction.author)
    }

    pub(crate) fn involved(&self, world: WorldId, entities: [Option<EntityId>; 2]) -> Involved {
        let [first, second] = entities.map(|id| self.entities.body(self.entities.find(id?)?).owner);
        let world_owner = self.worlds.get(&world).and_then(|world| world.info.owner);
        Involved { author: self.author(), owners: [world_owner, first, second] }
    }

    pub fn cue(&mut self, cue: Cue) {
        /// More than a client could show in one tick.
        const MOST_CUES: usize = 1 << 16;
        if let Some(cues) = self.cues.as_mut().filter(|cues| cues.len() < MOST_CUES) {
            cues.push(cue);
        }
    }

    pub(crate) fn report(&mut self, event: Event, involved: Involved) {
        self.happenings.push(Happening { event, involved });
    }
}
