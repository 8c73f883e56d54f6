//! The simulation's pieces as rows of the save file. Each row is MessagePack with field names, packed with LZ4.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::{ChunkPos, WorldId};
use mortar_nav::Field;
use mortar_runtime::save::{Changes, Saved};
use mortar_world::OwnerId;
use serde::{Serialize, de::DeserializeOwned};
use serde_bytes::{ByteBuf, Bytes};
use xxhash_rust::xxh3::xxh3_128;

use crate::{Batch, SaveError, SaveReader};

pub const HEADER: &str = "header";
pub const CHUNK: &str = "chunk";
/// Which sections of a chunk were written: the list of saved chunks, without their bulk.
pub const SECTIONS: &str = "sections";
pub const ENTITIES: &str = "entities";
pub const PERSON: &str = "person";
pub const CHEST: &str = "chest";
pub const PLUGIN: &str = "plugin";
pub const PLUGIN_STATE: &str = "plugin-state";
pub const FIELD: &str = "field";
pub const FIELD_TILE: &str = "field-tile";

pub type Headers = (mortar_world::save::Header, mortar_runtime::save::Header);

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
        }
    }

    pub fn add(&mut self, changes: &Changes) -> Result<&Batch, SaveError> {
        let (universe, batch) = (&changes.universe, &mut self.batch);
        batch.set(HEADER, String::new(), Some(encode(&(&universe.header, &changes.header))?));

        let worlds: BTreeSet<WorldId> = universe.header.worlds.iter().map(|world| world.id).collect();
        for removed in self.worlds.difference(&worlds).chain(&universe.reset_worlds) {
            [CHUNK, SECTIONS].into_iter().for_each(|kind| batch.clear(kind, format!("{}/", removed.0)));
        }
        self.worlds = worlds;
        for saved in &universe.chunks {
            let key = chunk_key(saved.world, saved.pos);
            batch.set(SECTIONS, key.clone(), Some(encode(&(saved.world, saved.pos, saved.written_sections))?));
            batch.set(CHUNK, key, Some(encode(&saved.chunk)?));
        }

        // Numbers in keys are padded, so that rows come back in order.
        for page in &universe.entity_pages {
            batch.set(ENTITIES, format!("{:05}", page.number), Some(encode(page)?));
        }
        for person in &universe.people {
            batch.set(PERSON, person.name.clone(), Some(encode(person)?));
        }
        for (chest @ (world, position), slots) in &universe.chests {
            batch.set(
                CHEST,
                format!("{}/{position}", world.0),
                slots.as_ref().map(|slots| encode(&(chest, slots))).transpose()?,
            );
        }
        for (number, record) in changes.records.iter().enumerate() {
            let row = encode(record)?;
            if self.record_hashes.insert(number, xxh3_128(&row)) != Some(xxh3_128(&row)) {
                batch.set(PLUGIN, record_key(number), Some(row));
            }
        }
        for (owner, key, value) in &changes.stored {
            let row = value.as_ref().map(|value| encode(&(owner, key, Bytes::new(value)))).transpose()?;
            batch.set(PLUGIN_STATE, plugins_key(*owner, key), row);
        }
        self.add_fields(&changes.fields)?;
        Ok(&self.batch)
    }

    /// Makes the next changes go into the batch whole, as for an empty save.
    pub fn forget_what_is_saved(&mut self) {
        self.record_hashes.clear();
        self.field_hashes.values_mut().for_each(|hash| *hash = 0);
        for unused in std::mem::take(&mut self.field_tiles) {
            self.batch.set(FIELD_TILE, tile_key(unused), None);
        }
    }

    pub fn clear(&mut self) {
        self.batch = Batch::default();
    }

    fn add_fields(&mut self, fields: &[(OwnerId, String, Field)]) -> Result<(), SaveError> {
        let (mut hashes, mut tiles, batch) = (BTreeMap::new(), BTreeSet::new(), &mut self.batch);
        for (owner, key, field) in fields {
            let (row_key, row) = (plugins_key(*owner, key), encode(&(owner, key, field.saved()))?);
            hashes.insert(row_key.clone(), xxh3_128(&row));
            if self.field_hashes.get(&row_key) != hashes.get(&row_key) {
                batch.set(FIELD, row_key, Some(row));
            }
            for tile in field.tiles() {
                if tiles.insert(tile.fingerprint()) && !self.field_tiles.contains(&tile.fingerprint()) {
                    batch.set(FIELD_TILE, tile_key(tile.fingerprint()), Some(encode(&Bytes::new(&tile.to_bytes()))?));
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

/// `None` for a save that nothing has been written to.
pub fn read(reader: &SaveReader) -> Result<Option<Saved>, SaveError> {
    reader.check()?;
    if reader.is_empty()? {
        return Ok(None);
    }
    let (universe_header, header) = decode(&reader.row(HEADER, "")?.ok_or_else(|| missing("the header"))?)?;
    let universe = mortar_world::save::Saved {
        header: universe_header,
        written_sections: all(reader, SECTIONS)?,
        entity_pages: all(reader, ENTITIES)?,
        people: all(reader, PERSON)?,
        chests: all(reader, CHEST)?,
    };
    let stored: Vec<(OwnerId, String, ByteBuf)> = all(reader, PLUGIN_STATE)?;
    let (fields, field_tiles) = (all(reader, FIELD)?, all(reader, FIELD_TILE)?);
    Ok(Some(Saved { universe, header, records: all(reader, PLUGIN)?, stored, fields, field_tiles }))
}

pub fn tile_key(fingerprint: u128) -> String {
    format!("{fingerprint:032x}")
}

pub fn record_key(number: usize) -> String {
    format!("{number:05}")
}

fn plugins_key(owner: OwnerId, key: &str) -> String {
    format!("{}/{key}", owner.0)
}

pub fn chunk_key(world: WorldId, pos: ChunkPos) -> String {
    format!("{}/{}/{}", world.0, pos.x, pos.z)
}

fn all<T: DeserializeOwned>(reader: &SaveReader, kind: &str) -> Result<Vec<T>, SaveError> {
    reader.rows(kind)?.iter().map(|(_, row)| decode(row)).collect()
}

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, SaveError> {
    let bytes = rmp_serde::to_vec_named(value).map_err(|cause| SaveError::Disk(cause.to_string()))?;
    Ok(lz4_flex::compress_prepend_size(&bytes))
}

pub fn decode<T: DeserializeOwned>(row: &[u8]) -> Result<T, SaveError> {
    let bytes = lz4_flex::decompress_size_prepended(row).map_err(|cause| SaveError::Damaged(cause.to_string()))?;
    rmp_serde::from_slice(&bytes).map_err(|cause| SaveError::Damaged(cause.to_string()))
}

pub fn missing(what: &str) -> SaveError {
    SaveError::Damaged(format!("{what} is missing"))
}
