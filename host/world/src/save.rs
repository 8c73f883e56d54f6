//! The universe as plain values, cut into pieces so that a save writes only what changed.
//!
//! Taking the pieces is cheap, since chunks and details are shared rather than copied. `mortar-save` converts
//! them to its schema on another thread.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use mortar_data::{Chunk, ChunkPos, Error, Result, WorldId};

use crate::{
    Access, Account, BlockUpdate, Involved, Lease, OwnerId, Request, Source, Template, Universe, World, WorldInfo,
    blocks::{Blocks, ChunkStorage},
    entities::pages,
    entities::{Column, Entity},
};

/// The small things, saved whole every time.
#[derive(Clone, Debug)]
pub struct Header {
    pub tick: u64,
    pub worlds: Vec<SavedWorld>,
    pub worlds_made: u32,
    pub main_world: WorldId,
    pub client_tick: u64,
    pub access: Access,
    pub columns: Vec<(OwnerId, String)>,
    pub requests: VecDeque<(Request, Involved)>,
    pub block_updates: Vec<(WorldId, BlockUpdate)>,
    pub leases: BTreeMap<String, Arc<Lease>>,
    pub paused_leases: Vec<(String, Arc<Lease>)>,
}

#[derive(Clone, Debug)]
pub struct SavedWorld {
    pub id: WorldId,
    pub info: WorldInfo,
    pub difference: u64,
    /// The fingerprint of the terrain that its changes were made on.
    pub built_on: Option<u64>,
}

pub struct SavedChunk {
    pub world: WorldId,
    pub pos: ChunkPos,
    pub written_sections: u32,
    pub chunk: Arc<Chunk>,
}

#[derive(Clone, Debug)]
pub struct EntityPage {
    pub number: u32,
    pub slots: Vec<SavedSlot>,
}

impl EntityPage {
    pub fn owners(&self) -> impl Iterator<Item = OwnerId> {
        self.slots.iter().filter_map(|slot| slot.entity.as_ref()?.body.owner)
    }
}

/// One slot of the entity store, which may be empty.
#[derive(Clone, Debug)]
pub struct SavedSlot {
    pub generation: u32,
    pub entity: Option<Entity>,
    /// Its values other than 0, by the column's place in the header.
    pub numbers: Vec<(usize, f64)>,
}

/// All that is kept under a name. A player who is online is among the entities instead.
#[derive(Clone, Debug)]
pub struct Person {
    pub name: String,
    pub account: Option<Account>,
    pub offline: Option<Entity>,
}

/// What changed since the last time.
pub struct Changes {
    pub header: Header,
    /// The chunks saved for these earlier no longer count.
    pub reset_worlds: BTreeSet<WorldId>,
    pub chunks: Vec<SavedChunk>,
    pub entity_pages: Vec<EntityPage>,
    pub people: Vec<Person>,
}

/// All that a save holds, but for the chunks, which stay in storage until they are needed.
#[derive(Clone, Debug)]
pub struct Saved {
    pub header: Header,
    pub written_sections: Vec<(WorldId, ChunkPos, u32)>,
    /// In order.
    pub entity_pages: Vec<EntityPage>,
    pub people: Vec<Person>,
}

impl Universe {
    /// Says where saved chunks are read back from. Call it before any world is made or restored.
    pub fn set_chunk_storage(&mut self, storage: Arc<dyn ChunkStorage>) {
        self.worlds.storage = Some(storage);
    }

    /// `serial` counts saves from 1. The chunks taken stay in memory until `unload_idle_chunks` is told that it is done.
    pub fn take_changes(&mut self, serial: u64) -> Changes {
        let saved_world = |(id, world): (WorldId, &World)| SavedWorld {
            id,
            info: world.info.clone(),
            difference: world.blocks.difference,
            built_on: world.built_on,
        };
        let header = Header {
            tick: self.clock.tick,
            worlds: self.worlds.iter().map(saved_world).collect(),
            worlds_made: self.worlds.made,
            main_world: self.worlds.main,
            client_tick: self.clock.client_tick,
            access: self.players.access.clone(),
            columns: self.entities.columns.iter().map(|column| (column.owner, column.name.clone())).collect(),
            requests: self.events.requests.clone(),
            block_updates: self.block_updates.all().collect(),
            leases: self.leases.held.clone(),
            paused_leases: self.leases.paused.clone(),
        };
        let names = std::mem::take(&mut self.players.unsaved);
        Changes {
            header,
            reset_worlds: std::mem::take(&mut self.worlds.reset),
            chunks: self.worlds.by_id.values_mut().flat_map(|world| world.blocks.take_unsaved(serial)).collect(),
            entity_pages: pages::take_unsaved(&mut self.entities),
            people: names
                .into_iter()
                .map(|name| Person {
                    account: self.players.accounts.get(&name).cloned(),
                    offline: self.players.offline.get(&name).cloned(),
                    name,
                })
                .collect(),
        }
    }

    /// Every changed chunk, in memory or not, with a bit for each section that was written.
    pub fn written_sections(&self) -> Vec<(WorldId, ChunkPos, u32)> {
        let of_world = |(id, world): (WorldId, &World)| {
            world.blocks.written.iter().map(|(&pos, &sections)| (id, pos, sections)).collect::<Vec<_>>()
        };
        self.worlds.iter().flat_map(of_world).collect()
    }

    /// Makes the next changes hold everything but the chunks that are not in memory, for a save that is written anew.
    pub fn mark_all_unsaved(&mut self) {
        self.worlds.by_id.values_mut().for_each(|world| world.blocks.mark_all_unsaved());
        pages::mark_all_unsaved(&mut self.entities);
        let roster = &mut self.players;
        roster.unsaved.extend(roster.accounts.keys().chain(roster.offline.keys()).cloned());
    }

    /// Fills a universe that has no world yet. A world on a file or a generator is closed until it is
    /// [reopened](crate::Worlds::reopen).
    pub fn restore(&mut self, saved: Saved) -> Result<()> {
        let Saved { header, written_sections, entity_pages, people } = saved;
        (self.clock.tick, self.worlds.made, self.worlds.main) = (header.tick, header.worlds_made, header.main_world);
        self.events.requests = header.requests;
        for (world, update) in header.block_updates.into_iter().filter(|(_, update)| update.position.is_in_world()) {
            self.block_updates.schedule(world, update);
        }
        (self.leases.held, self.leases.paused) = (header.leases, header.paused_leases);
        for SavedWorld { id, info, difference, built_on } in header.worlds {
            let terrain = if info.source == Source::Flat { Template::flat() } else { Template::empty() }.terrain;
            let is_closed = matches!(info.source, Source::File(_) | Source::Generated(_));
            let built_on = if is_closed { built_on } else { Some(terrain.fingerprint()) };
            let mut blocks = Blocks::new(id, terrain, self.worlds.storage.clone());
            blocks.difference = difference;
            blocks.closures.whole = is_closed.then(String::new);
            self.worlds.by_id.insert(id, World::new(info, blocks, built_on));
        }
        for (world, pos, sections) in written_sections {
            self.worlds.blocks_mut(world)?.written.insert(pos, sections);
        }

        let column = |(owner, name)| Column { owner, name, values: Vec::new() };
        self.entities.columns = header.columns.into_iter().map(column).collect();
        pages::restore(&mut self.entities, entity_pages)?;
        if let Some((_, lost)) = self.entities.all().find(|(_, body)| !self.worlds.by_id.contains_key(&body.world)) {
            return Err(Error::Invalid(format!("an entity is in world {}, which is missing", lost.world.0)));
        }

        let players = self.entities.all().filter(|(_, body)| body.is_player());
        let online = players.map(|(index, _)| (self.entities.player_name(index).to_ascii_lowercase(), index));
        self.players.online = online.collect();
        for Person { name, account, offline } in people {
            self.players.accounts.extend(account.map(|account| (name.clone(), account)));
            self.players.offline.extend(offline.map(|entity| (name, entity)));
        }
        (self.players.access, self.clock.client_tick) = (header.access, header.client_tick);
        Ok(())
    }
}
