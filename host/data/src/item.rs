//! How items stack, what they place, and how they protect. The game's tables lack the figures for armour.

use serde::{Deserialize, Serialize};

use crate::{
    Block, BlockState, Item, ItemTag,
    generated::{
        items::{DURABILITY, STACK_SIZE},
        links::BLOCK_OF_ITEM,
    },
};

/// Each material's pieces from head to feet, their armour points, and the toughness of each.
static ARMOR_SETS: [([Item; 4], [f64; 4], f64); 7] = [
    (
        [Item::LEATHER_HELMET, Item::LEATHER_CHESTPLATE, Item::LEATHER_LEGGINGS, Item::LEATHER_BOOTS],
        [1.0, 3.0, 2.0, 1.0],
        0.0,
    ),
    (
        [Item::COPPER_HELMET, Item::COPPER_CHESTPLATE, Item::COPPER_LEGGINGS, Item::COPPER_BOOTS],
        [2.0, 4.0, 3.0, 1.0],
        0.0,
    ),
    (
        [Item::GOLDEN_HELMET, Item::GOLDEN_CHESTPLATE, Item::GOLDEN_LEGGINGS, Item::GOLDEN_BOOTS],
        [2.0, 5.0, 3.0, 1.0],
        0.0,
    ),
    (
        [Item::CHAINMAIL_HELMET, Item::CHAINMAIL_CHESTPLATE, Item::CHAINMAIL_LEGGINGS, Item::CHAINMAIL_BOOTS],
        [2.0, 5.0, 4.0, 1.0],
        0.0,
    ),
    ([Item::IRON_HELMET, Item::IRON_CHESTPLATE, Item::IRON_LEGGINGS, Item::IRON_BOOTS], [2.0, 6.0, 5.0, 2.0], 0.0),
    (
        [Item::DIAMOND_HELMET, Item::DIAMOND_CHESTPLATE, Item::DIAMOND_LEGGINGS, Item::DIAMOND_BOOTS],
        [3.0, 8.0, 6.0, 3.0],
        2.0,
    ),
    (
        [Item::NETHERITE_HELMET, Item::NETHERITE_CHESTPLATE, Item::NETHERITE_LEGGINGS, Item::NETHERITE_BOOTS],
        [3.0, 8.0, 6.0, 3.0],
        3.0,
    ),
];

/// Where a piece of armour is worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ArmorSlot {
    Head,
    Chest,
    Legs,
    Feet,
}

impl Item {
    /// How many of this item fit in one slot.
    pub fn stack_size(self) -> u8 {
        STACK_SIZE[usize::from(self.id())]
    }

    /// The `damage` at which this breaks, if it wears at all.
    pub fn durability(self) -> Option<u32> {
        DURABILITY.iter().find(|&&(id, _)| id == self.id()).map(|&(_, uses)| uses.into())
    }

    /// The armour points that this gives while it is worn.
    pub fn armor(self) -> f64 {
        self.armor_and_toughness().0
    }

    /// The armour toughness that this gives while it is worn.
    pub fn toughness(self) -> f64 {
        self.armor_and_toughness().1
    }

    /// Where this is worn. Heads, carved pumpkins and elytra have a slot but give no armour.
    pub fn armor_slot(self) -> Option<ArmorSlot> {
        match self {
            Self::CARVED_PUMPKIN => Some(ArmorSlot::Head),
            Self::ELYTRA => Some(ArmorSlot::Chest),
            _ if self.has_tag(ItemTag::HEAD_ARMOR) || self.has_tag(ItemTag::SKULLS) => Some(ArmorSlot::Head),
            _ if self.has_tag(ItemTag::CHEST_ARMOR) => Some(ArmorSlot::Chest),
            _ if self.has_tag(ItemTag::LEG_ARMOR) => Some(ArmorSlot::Legs),
            _ => self.has_tag(ItemTag::FOOT_ARMOR).then_some(ArmorSlot::Feet),
        }
    }

    /// The default state of the block that this places.
    pub fn block(self) -> Option<BlockState> {
        Block::from_id(BLOCK_OF_ITEM[usize::from(self.id())].into()).map(Block::default_state)
    }

    fn armor_and_toughness(self) -> (f64, f64) {
        let in_set = ARMOR_SETS.iter().find_map(|(pieces, points, toughness)| {
            Some((points[pieces.iter().position(|&piece| piece == self)?], *toughness))
        });
        in_set.unwrap_or(if self == Self::TURTLE_HELMET { (2.0, 0.0) } else { (0.0, 0.0) })
    }
}
