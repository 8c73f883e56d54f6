//! Moves the rows `chest` of format 1 into their chunks, which is where format 2 has them.

use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{BlockEntity, BlockPos, ChunkPos, WorldId};
use mortar_world::blocks::{Inherits, StoredChunk, block_entity_hash};

use crate::{
    SaveError, SaveReader,
    convert::Persist,
    rows::{CHUNK, Row, SECTIONS, chunk_key, in_row, unpack},
    schema::{v1, v2},
    version::Version,
};

pub const CHEST: &str = "chest";

/// The chests of a save of format 1, by the keys of their chunks. Such a chunk may never have been written.
#[derive(Default)]
pub struct OldChests(BTreeMap<String, InChunk>);

struct InChunk {
    world: WorldId,
    pos: ChunkPos,
    chests: Vec<(BlockPos, Arc<BlockEntity>)>,
}

impl OldChests {
    /// Reads them all. A save of a later format has none.
    pub fn read(reader: &SaveReader, version: Version) -> Result<Self, SaveError> {
        let mut chests = Self::default();
        for (key, row) in if version.format == 1 { reader.rows(CHEST)? } else { Vec::new() } {
            chests.add(&row).map_err(|cause| in_row(CHEST, &key, cause))?;
        }
        Ok(chests)
    }

    pub fn add(&mut self, row: &[u8]) -> Result<(), SaveError> {
        let v1::Chest(place, slots) = unpack(row)?;
        let slots: Vec<Option<v2::ItemStack>> = slots.into_iter().map(|stack| stack.map(Into::into)).collect();
        let ((world, position), slots): ((WorldId, BlockPos), _) =
            Persist::load((place, slots), v1::DATA_VERSION).map_err(SaveError::Damaged)?;
        let (pos, entity) = (position.chunk(), Arc::new(BlockEntity::default().with_slots(slots)));
        let chunk = self.0.entry(chunk_key(world, pos)).or_insert(InChunk { world, pos, chests: Vec::new() });
        chunk.chests.push((position, entity));
        Ok(())
    }

    /// Lists the keys of the chunks that have chests.
    pub fn chunk_keys(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Makes the row `chunk` or `sections` for a chunk of which the save has nothing but chests.
    pub fn new_row(&self, kind: &str, key: &str) -> Option<Row> {
        let InChunk { world, pos, .. } = self.0.get(key)?;
        let row = match kind {
            CHUNK => Row::Chunk(Box::new(StoredChunk { chunk: Arc::default(), inherits: Inherits::BlocksAndDetails })),
            SECTIONS => Row::Sections(Box::new((*world, *pos, 0))),
            _ => return None,
        };
        Some(self.put_into(key, row))
    }

    /// Puts the chests into a chunk's row, and their hashes into the header's worlds.
    pub fn put_into(&self, key: &str, mut row: Row) -> Row {
        match &mut row {
            Row::Chunk(stored) => {
                for (position, entity) in self.0.get(key).iter().flat_map(|chunk| &chunk.chests) {
                    Arc::make_mut(&mut stored.chunk).block_entities.set(*position, Some(entity.clone()));
                }
            }
            Row::Header(header) => {
                for world in &mut header.world.worlds {
                    let chests =
                        self.0.values().filter(|chunk| chunk.world == world.id).flat_map(|chunk| &chunk.chests);
                    let hashes = chests.map(|(position, entity)| block_entity_hash(*position, Some(entity)));
                    world.difference = hashes.fold(world.difference, u64::wrapping_add);
                }
            }
            _ => {}
        }
        row
    }
}
