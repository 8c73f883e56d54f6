//! Changing blocks and block entities, undoing that, and the running hash of what differs from the terrain.

use std::sync::Arc;

use mortar_data::{BlockBox, BlockEntity, BlockEntityKind, BlockPos, BlockState, Chunk, ChunkPos, MIN_Y, mix};

use super::Blocks;
use crate::Digest;

/// What undoes writes to one chunk.
pub(crate) struct ChunkUndo {
    pos: ChunkPos,
    before: Before,
    written: Option<u32>,
    difference: u64,
}

enum Before {
    Block(BlockPos, BlockState, Option<Arc<BlockEntity>>),
    Chunk(Arc<Chunk>),
}

impl Before {
    fn block(chunk: &Chunk, pos: BlockPos) -> Self {
        Self::Block(pos, chunk.get(pos), chunk.block_entities.get(pos).cloned())
    }
}

impl Blocks {
    /// Returns how many sections a write to `part`, which lies in one chunk, would be the first to touch.
    pub fn unwritten_sections(&self, part: BlockBox) -> u32 {
        (section_bits(part) & !self.written.get(&part.min().chunk()).copied().unwrap_or(0)).count_ones()
    }

    /// Writes `part`, which lies in one chunk that is open. A block that becomes another kind loses what it held.
    pub(crate) fn write(&mut self, part: BlockBox, state_at: impl FnMut(BlockPos) -> BlockState) -> ChunkUndo {
        let pos = part.min().chunk();
        let shared = self.chunk_mut(pos);
        // Keeping the chunk makes the write copy a section, which one block is not worth.
        let before = if part.volume() == 1 { Before::block(shared, part.min()) } else { Before::Chunk(shared.clone()) };
        let chunk = Arc::make_mut(shared);
        let (mut change, mut emptied, has_entities) = (0u64, Vec::new(), !chunk.block_entities.is_empty());
        chunk.set_box(part, state_at, |block, old, new| {
            change = change.wrapping_add(block_hash(block, new)).wrapping_sub(block_hash(block, old));
            if has_entities && BlockEntityKind::of(old).is_some_and(|kind| !kind.carries_over_to(new)) {
                emptied.push(block);
            }
        });
        for block in emptied {
            change = change.wrapping_sub(block_entity_hash(block, chunk.block_entities.set(block, None).as_deref()));
        }
        self.note_written(pos, before, section_bits(part), change)
    }

    /// Replaces what a block holds, in a chunk that is open. The entity must suit the block.
    pub(crate) fn write_block_entity(&mut self, block: BlockPos, entity: BlockEntity) -> ChunkUndo {
        let chunk = Arc::make_mut(self.chunk_mut(block.chunk()));
        let (before, new_hash) = (Before::block(chunk, block), block_entity_hash(block, Some(&entity)));
        let old = chunk.block_entities.set(block, Some(Arc::new(entity)));
        self.note_written(block.chunk(), before, 0, new_hash.wrapping_sub(block_entity_hash(block, old.as_deref())))
    }

    pub(crate) fn undo(&mut self, undo: ChunkUndo) {
        let shared = self.chunk_mut(undo.pos);
        match undo.before {
            Before::Block(pos, state, entity) => {
                let chunk = Arc::make_mut(shared);
                chunk.set(pos, state);
                chunk.block_entities.set(pos, entity);
            }
            Before::Chunk(chunk) => *shared = chunk,
        }
        self.difference = undo.difference;
        if let Some(bits) = undo.written {
            self.written.insert(undo.pos, bits);
        } else {
            self.written.remove(&undo.pos);
            self.unsaved.remove(&undo.pos);
        }
    }

    fn note_written(&mut self, pos: ChunkPos, before: Before, sections: u32, change: u64) -> ChunkUndo {
        let undo = ChunkUndo { pos, before, written: self.written.get(&pos).copied(), difference: self.difference };
        self.difference = self.difference.wrapping_add(change);
        self.written.insert(pos, undo.written.unwrap_or(0) | sections);
        self.unsaved.insert(pos);
        self.touched.insert(pos);
        undo
    }
}

fn section_bits(part: BlockBox) -> u32 {
    let [lowest, highest] = [part.min().y, part.max().y].map(|y| (y - MIN_Y) >> 4);
    (2 << highest) - (1 << lowest)
}

#[inline]
fn block_hash(pos: BlockPos, state: BlockState) -> u64 {
    let column = mix(u64::from(pos.x as u32) << 32 | u64::from(pos.z as u32));
    mix(column ^ (u64::from(pos.y as u32) << 16 | u64::from(state.id())))
}

/// Returns what a block entity adds to its world's hash. An empty one adds nothing, as none does.
pub fn block_entity_hash(pos: BlockPos, entity: Option<&BlockEntity>) -> u64 {
    entity.filter(|entity| !entity.is_empty()).map_or(0, |entity| {
        let mut digest = Digest::default();
        digest.add(&(pos, entity));
        digest.finish()
    })
}
