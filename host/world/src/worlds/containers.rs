//! The items in chests and other containers. They are part of a chunk, as the block's entity.

use mortar_data::{BlockEntityKind, BlockPos, BlockState, CHEST_SLOTS, Error, Result, Slots, WorldId, checked_slots};

use crate::Worlds;

/// Returns whether a block opens as a chest: a chest, a barrel or a shulker box.
pub fn is_chest(block: BlockState) -> bool {
    BlockEntityKind::of(block).is_some_and(BlockEntityKind::is_chest)
}

impl Worlds {
    /// Returns the slots of any container, such as a chest or a hopper. Other blocks have none.
    pub fn container_items(&self, world: WorldId, position: BlockPos) -> Slots {
        let count = BlockEntityKind::of(self.block_at(world, position)).map_or(0, BlockEntityKind::slot_count);
        let entity = self.blocks(world).ok().and_then(|blocks| blocks.block_entity(position));
        entity.map_or_else(|| vec![None; count.into()], |entity| entity.slots(count))
    }

    /// Returns the slots of a chest, a barrel or a shulker box, and an error for any other block.
    pub fn chest_items(&self, world: WorldId, position: BlockPos) -> Result<Slots> {
        self.blocks(world)?.check_chunk_open(position.chunk())?;
        let block = self.blocks(world)?.get(position);
        if !is_chest(block) {
            return Err(Error::Invalid(format!(
                "the block at {position} is {}, not a chest or a barrel",
                block.name()
            )));
        }
        Ok(self.container_items(world, position))
    }

    /// Replaces what a chest, a barrel or a shulker box holds. Slots past the end of `slots` are emptied.
    pub fn set_chest_items(&mut self, world: WorldId, position: BlockPos, slots: Slots) -> Result<()> {
        self.chest_items(world, position)?;
        self.set_container_items(world, position, checked_slots("a chest", slots, CHEST_SLOTS)?)
    }

    /// Replaces what any container holds. Slots past the end of `slots` are emptied.
    pub fn set_container_items(&mut self, world: WorldId, position: BlockPos, slots: Slots) -> Result<()> {
        self.blocks(world)?.check_chunk_open(position.chunk())?;
        let (before, name) = (self.container_items(world, position), self.block_at(world, position).name());
        if before.is_empty() {
            return Err(Error::Invalid(format!("the block at {position} is {name}, which holds no items")));
        }
        let slots = checked_slots(&format!("a {name}"), slots, before.len())?;
        // A click that moves nothing should not make the chunk one to save.
        if slots != before {
            let blocks = self.blocks_mut(world)?;
            let entity = blocks.block_entity(position).unwrap_or(&Default::default()).with_slots(slots);
            let undo = blocks.write_block_entity(position, entity);
            self.undo.push(move |store| drop(store.blocks_mut(world).map(|blocks| blocks.undo(undo))));
        }
        Ok(())
    }
}
