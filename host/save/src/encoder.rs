//! Turns what changed in the simulation into rows to write.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::WorldId;
use mortar_nav::Field;
use mortar_runtime::save::{Changes, GeneratorFile, Saved};
use mortar_world::{OwnerId, blocks::StoredChunk};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    Batch, SaveError,
    convert::Header,
    rows::{
        CHUNK, ENTITIES, FIELD, FIELD_TILE, GENERATOR, HEADER, PERSON, PLUGIN, PLUGIN_STATE, SECTIONS, chunk_key,
        encode, number_key, plugins_key, tile_key,
    },
};

/// Gathers changes into one batch until it has been written.
pub struct Encoder {
    batch: Batch,
    worlds: BTreeSet<WorldId>,
    /// Plugins' records come whole each time, and are written only when they differ.
    record_hashes: BTreeMap<usize, u128>,
    /// The same for fields, by their rows' keys.
    field_hashes: BTreeMap<String, u128>,
    /// By fingerprint.
    field_tiles: BTreeSet<u128>,
    /// By fingerprint.
    generators: BTreeSet<String>,
}

impl Encoder {
    pub fn after(saved: Option<&Saved>) -> Self {
        let worlds = saved.iter().flat_map(|saved| &saved.universe.header.worlds).map(|world| world.id).collect();
        let fields = || saved.iter().flat_map(|saved| &saved.fields);
        Self {
            batch: Batch::default(),
            worlds,
            record_hashes: BTreeMap::new(),
            field_hashes: fields().map(|(owner, key, _)| (plugins_key(*owner, key), 0)).collect(),
            field_tiles: fields().flat_map(|(_, _, field)| field.tile_fingerprints()).collect(),
            generators: saved.iter().flat_map(|saved| &saved.generators).map(|file| file.fingerprint.clone()).collect(),
        }
    }

    pub fn add(&mut self, changes: &Changes) -> Result<&Batch, SaveError> {
        let (universe, batch) = (&changes.universe, &mut self.batch);
        let header = Header { world: universe.header.clone(), runtime: changes.header.clone() };
        batch.set(HEADER, String::new(), Some(encode(&header)?));

        let worlds: BTreeSet<WorldId> = universe.header.worlds.iter().map(|world| world.id).collect();
        for removed in self.worlds.difference(&worlds).chain(&universe.reset_worlds) {
            [CHUNK, SECTIONS].into_iter().for_each(|kind| batch.clear(kind, format!("{}/", removed.0)));
        }
        self.worlds = worlds;
        for saved in &universe.chunks {
            let key = chunk_key(saved.world, saved.pos);
            batch.set(SECTIONS, key.clone(), Some(encode(&(saved.world, saved.pos, saved.written_sections))?));
            batch.set(CHUNK, key, Some(encode(&StoredChunk::whole(saved.chunk.clone()))?));
        }

        for page in &universe.entity_pages {
            batch.set(ENTITIES, number_key(page.number as usize), Some(encode(page)?));
        }
        for person in &universe.people {
            batch.set(PERSON, person.name.clone(), Some(encode(person)?));
        }
        for (number, record) in changes.records.iter().enumerate() {
            let row = encode(record)?;
            if self.record_hashes.insert(number, xxh3_128(&row)) != Some(xxh3_128(&row)) {
                batch.set(PLUGIN, number_key(number), Some(row));
            }
        }
        for (owner, key, value) in &changes.stored {
            let row =
                value.as_ref().map(|value| encode(&(*owner, key.clone(), ByteBuf::from(&**value)))).transpose()?;
            batch.set(PLUGIN_STATE, plugins_key(*owner, key), row);
        }
        self.add_fields(&changes.fields)?;
        self.add_generators(&changes.generators)?;
        Ok(&self.batch)
    }

    /// Makes the next changes go into the batch whole, as for an empty save.
    pub fn forget_what_is_saved(&mut self) {
        self.record_hashes.clear();
        self.field_hashes.values_mut().for_each(|hash| *hash = 0);
        for unused in std::mem::take(&mut self.field_tiles) {
            self.batch.set(FIELD_TILE, tile_key(unused), None);
        }
        std::mem::take(&mut self.generators).into_iter().for_each(|unused| self.batch.set(GENERATOR, unused, None));
    }

    pub fn clear(&mut self) {
        self.batch = Batch::default();
    }

    fn add_generators(&mut self, files: &[GeneratorFile]) -> Result<(), SaveError> {
        for file in files.iter().filter(|file| !self.generators.contains(&file.fingerprint)) {
            self.batch.set(GENERATOR, file.fingerprint.clone(), Some(encode(file)?));
        }
        let used: BTreeSet<String> = files.iter().map(|file| file.fingerprint.clone()).collect();
        self.generators.difference(&used).for_each(|unused| self.batch.set(GENERATOR, unused.clone(), None));
        self.generators = used;
        Ok(())
    }

    fn add_fields(&mut self, fields: &[(OwnerId, String, Field)]) -> Result<(), SaveError> {
        let (mut hashes, mut tiles, batch) = (BTreeMap::new(), BTreeSet::new(), &mut self.batch);
        for (owner, key, field) in fields {
            let (row_key, row) = (plugins_key(*owner, key), encode(&(*owner, key.clone(), field.saved()))?);
            hashes.insert(row_key.clone(), xxh3_128(&row));
            if self.field_hashes.get(&row_key) != hashes.get(&row_key) {
                batch.set(FIELD, row_key, Some(row));
            }
            for tile in field.tiles() {
                if tiles.insert(tile.fingerprint()) && !self.field_tiles.contains(&tile.fingerprint()) {
                    batch.set(FIELD_TILE, tile_key(tile.fingerprint()), Some(encode(&ByteBuf::from(tile.to_bytes()))?));
                }
            }
        }
        let removed = self.field_hashes.keys().filter(|&key| !hashes.contains_key(key));
        removed.for_each(|key| batch.set(FIELD, key.clone(), None));
        self.field_tiles.difference(&tiles).for_each(|&unused| batch.set(FIELD_TILE, tile_key(unused), None));
        (self.field_hashes, self.field_tiles) = (hashes, tiles);
        Ok(())
    }
}
