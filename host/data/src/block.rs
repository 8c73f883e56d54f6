//! What belongs to a type of block, whatever its properties.

use crate::{
    Block, BlockState, Item,
    generated::{blocks, links},
};

impl Block {
    /// The state in which each property has its default value.
    pub const fn default_state(self) -> BlockState {
        BlockState(blocks::DEFAULT_STATE[self.0 as usize])
    }

    /// The item that has this block's name, or that of its standing form.
    pub fn item(self) -> Option<Item> {
        Item::from_id(links::ITEM_OF_BLOCK[usize::from(self.0)].into())
    }

    /// Whether this is a block or a pane of glass.
    pub fn is_glass(self) -> bool {
        links::GLASS.contains(&self.0)
    }

    /// The block that a torch, a sign or a banner becomes on a wall.
    pub fn wall_form(self) -> Option<Self> {
        Self::from_id(links::WALL_FORM[usize::from(self.0)].into())
    }
}
