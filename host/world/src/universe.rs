use mortar_data::{Error, Result, WorldId, nearest};
use serde::Serialize;

use crate::{
    BlockUpdates, Digest, Entities, EntityId, Events, Index, Involved, Leases, Players, Recipes, Sightings, Threads,
    Upkeep, Worlds, physics::Reliefs, undo::Undoable,
};

/// A plugin, as the owner of entities and worlds. Its number lasts as long as the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct OwnerId(pub u16);

/// What `server.yml` decides about the rules.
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

/// The game's two measures of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// How many ticks have been simulated.
    pub tick: u64,
    /// Real time in ticks, since people go on walking and digging while the game is frozen or slow.
    pub client_tick: u64,
}

/// All the stores of one game. A system borrows the whole only when it needs most of the parts.
#[derive(Default)]
pub struct Universe {
    pub settings: Settings,
    pub clock: Clock,
    pub worlds: Worlds,
    pub block_updates: BlockUpdates,
    pub entities: Entities,
    pub players: Players,
    pub leases: Leases,
    pub recipes: Recipes,
    pub events: Events,
    pub sightings: Sightings,
    pub upkeep: Upkeep,
    pub reliefs: Reliefs,
    pub threads: Threads,
}

impl Universe {
    /// How many ticks have been simulated.
    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    /// Moves the clocks on. Plugins then have their turn, before the systems run.
    pub fn begin_tick(&mut self) {
        self.clock.tick += 1;
        self.worlds.begin_tick();
    }

    /// Starts keeping what undoes each change, on behalf of a plugin.
    pub fn begin(&mut self, author: OwnerId) {
        self.worlds.begin();
        self.block_updates.begin();
        self.entities.begin();
        self.leases.begin();
        self.recipes.begin();
        self.events.begin(author);
    }

    /// Keeps all that was done since [`begin`](Self::begin).
    pub fn commit(&mut self) {
        self.worlds.commit();
        self.block_updates.commit();
        self.entities.commit();
        self.leases.commit();
        self.recipes.commit();
        self.events.commit();
    }

    /// Takes back all that was done since [`begin`](Self::begin).
    pub fn roll_back(&mut self) {
        self.worlds.roll_back();
        self.block_updates.roll_back();
        self.entities.roll_back();
        self.leases.roll_back();
        self.recipes.roll_back();
        self.events.roll_back();
    }

    /// Hashes the game's content, and neither which chunks are in memory nor what is saved.
    pub fn digest(&self, digest: &mut Digest) {
        digest.add(&(self.clock.tick, self.clock.client_tick, &self.events.requests));
        self.players.digest(digest);
        self.leases.digest(digest);
        self.recipes.digest(digest);
        self.worlds.digest(digest);
        self.block_updates.digest(digest);
        self.entities.digest(digest);
    }

    /// The plugins that something in this world, about these entities, concerns.
    pub fn involved(&self, world: WorldId, entities: [Option<EntityId>; 2]) -> Involved {
        let [first, second] = entities.map(|id| self.entities.body(self.entities.find(id?)?).owner);
        let world_owner = self.worlds.by_id.get(&world).and_then(|world| world.info.owner);
        Involved { author: self.events.author(), owners: [world_owner, first, second] }
    }

    /// The online player of this name, or an error that suggests another.
    pub fn player_named(&self, name: &str) -> Result<Index> {
        self.players.find(name).ok_or_else(|| {
            let near = nearest(name, self.players.online().map(|player| self.entities.player_name(player)));
            let hint = near.map_or("`list` shows who is".to_owned(), |near| format!("did you mean {near}?"));
            Error::NotFound(format!("no player \"{name}\" is online; {hint}"))
        })
    }
}
