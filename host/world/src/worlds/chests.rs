//! What chests and barrels hold. Each half of a double chest is a chest of its own.

use std::sync::Arc;

use mortar_data::{BlockBox, BlockPos, BlockState, Error, ItemStack, Result, Slots, WorldId};

use crate::Worlds;

pub const CHEST_SLOTS: usize = 27;

/// Where a chest is.
pub type Chest = (WorldId, BlockPos);

pub fn is_chest(block: BlockState) -> bool {
    block.name() == "barrel" || (block.name().ends_with("chest") && block.name() != "ender_chest")
}

impl Worlds {
    pub fn chest_items(&self, world: WorldId, position: BlockPos) -> Result<Slots> {
        self.blocks(world)?.check_chunk_open(position.chunk())?;
        let block = self.blocks(world)?.get(position);
        if !is_chest(block) {
            return Err(Error::Invalid(format!(
                "the block at {position} is {}, not a chest or a barrel",
                block.name()
            )));
        }
        Ok(self.stored_items((world, position)))
    }

    /// Slots past the end of `slots` are emptied.
    pub fn set_chest_items(&mut self, world: WorldId, position: BlockPos, slots: Slots) -> Result<()> {
        self.chest_items(world, position)?;
        let slots = mortar_data::checked_slots("a chest", slots, CHEST_SLOTS)?;
        self.store_items((world, position), slots.iter().any(Option::is_some).then(|| Arc::new(slots)));
        Ok(())
    }

    pub fn stored_items(&self, chest: Chest) -> Slots {
        self.chests.get(&chest).map_or_else(|| vec![None; CHEST_SLOTS], |slots| slots.to_vec())
    }

    pub fn take_chest_items(&mut self, world: WorldId, position: BlockPos) -> Vec<ItemStack> {
        self.store_items((world, position), None).iter().flat_map(|slots| slots.iter().flatten().cloned()).collect()
    }

    /// Forgets what was in the chests of a box that are chests no longer, or with `None` in all of a world's.
    pub fn forget_lost_chests(&mut self, world: WorldId, area: Option<BlockBox>) {
        let everywhere = (BlockPos::new(i32::MIN, 0, 0), BlockPos::new(i32::MAX, 0, 0));
        let (min, max) = area.map_or(everywhere, |area| (area.min(), area.max()));
        let inside =
            |at: &BlockPos| area.is_none() || ((min.y..=max.y).contains(&at.y) && (min.z..=max.z).contains(&at.z));
        let stored: Vec<BlockPos> =
            self.chests.range((world, min)..=(world, max)).map(|(chest, _)| chest.1).filter(inside).collect();
        for position in stored {
            if area.is_none() || !is_chest(self.block_at(world, position)) {
                self.store_items((world, position), None);
            }
        }
    }

    fn store_items(&mut self, chest: Chest, slots: Option<Arc<Slots>>) -> Option<Arc<Slots>> {
        let before = match slots {
            Some(slots) => self.chests.insert(chest, slots),
            None => Some(self.chests.remove(&chest)?),
        };
        self.unsaved_chests.insert(chest);
        let kept = before.clone();
        self.undo.push(move |store| {
            store.chests.remove(&chest);
            store.chests.extend(kept.map(|slots| (chest, slots)));
        });
        before
    }
}
