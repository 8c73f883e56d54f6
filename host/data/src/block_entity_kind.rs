//! Which blocks have a block entity, and what each kind can hold.

use crate::{BlockEntityKind, BlockState, block_light::expand, generated::block_entities::KIND};

/// The number of slots in a chest, a barrel or a shulker box. Each half of a double chest is a chest of its own.
pub const CHEST_SLOTS: usize = 27;

static KIND_OF_STATE: [u8; BlockState::COUNT] = expand(&KIND);

impl BlockEntityKind {
    /// Returns the kind of block entity that a block has, if it has one.
    #[inline]
    pub fn of(state: BlockState) -> Option<Self> {
        Self::from_id(KIND_OF_STATE[usize::from(state.id())].into())
    }

    /// Returns the number of slots of a container, and 0 for any other kind.
    pub fn slot_count(self) -> u8 {
        match self {
            Self::CHEST | Self::TRAPPED_CHEST | Self::BARREL | Self::SHULKER_BOX => CHEST_SLOTS as u8,
            Self::DISPENSER | Self::DROPPER | Self::CRAFTER => 9,
            Self::HOPPER | Self::BREWING_STAND => 5,
            Self::FURNACE | Self::BLAST_FURNACE | Self::SMOKER => 3,
            _ => 0,
        }
    }

    /// Returns whether it opens as a chest does, with three rows of plain slots.
    pub fn is_chest(self) -> bool {
        usize::from(self.slot_count()) == CHEST_SLOTS
    }

    /// Returns whether it is a sign, hanging or not.
    pub fn is_sign(self) -> bool {
        matches!(self, Self::SIGN | Self::HANGING_SIGN)
    }

    /// Returns whether a block of this kind keeps what it holds when it is replaced by `new`.
    pub fn carries_over_to(self, new: BlockState) -> bool {
        Self::of(new)
            .is_some_and(|new| new == self || (new.is_chest() && self.is_chest()) || (new.is_sign() && self.is_sign()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_of_blocks_share_a_block_entity() {
        let kind = |block| BlockEntityKind::of(BlockState::parse(block).unwrap()).map(BlockEntityKind::id);
        let ids = ["chest", "waxed_copper_chest", "oak_wall_sign", "oak_hanging_sign"].map(kind);
        assert_eq!(ids, [1, 1, 7, 8].map(Some));
        assert_eq!(["stone", "piston", "piston_head", "bedrock"].map(kind), [None; 4]);
    }
}
