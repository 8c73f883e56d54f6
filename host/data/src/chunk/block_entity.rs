//! What a block holds besides its state: items, a sign's text, and tags that Mortar only keeps.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::{SECTION_COUNT, block_in, index_in_section, section_index};
use crate::{BlockPos, ChunkPos, ItemStack, Slots};

/// What a block holds besides its state. A block that holds nothing, such as an empty chest, has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BlockEntity {
    /// A container's stacks with their slots, in the order of the slots.
    pub items: Vec<(u8, ItemStack)>,
    /// What a sign says.
    pub sign: Option<Box<Sign>>,
    /// The rest of what a map gave the block.
    pub kept: Option<KeptTags>,
}

impl BlockEntity {
    /// Returns whether it holds nothing at all.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.sign.is_none() && self.kept.is_none()
    }

    /// Returns the items as a row of `count` slots.
    pub fn slots(&self, count: u8) -> Slots {
        let stack_in = |slot| self.items.iter().find(|(at, _)| *at == slot).map(|(_, stack)| stack.clone());
        (0..count).map(stack_in).collect()
    }

    /// Returns the same block entity with other items in it.
    pub fn with_slots(&self, slots: Slots) -> Self {
        let items = (0..=u8::MAX).zip(slots).filter_map(|(slot, stack)| Some((slot, stack?))).collect();
        Self { items, sign: self.sign.clone(), kept: self.kept.clone() }
    }
}

/// Tags that Mortar does not act on, such as a spawner's mob or a banner's patterns, exactly as a map had them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KeptTags {
    /// The version of the game that wrote them, which decides their names and forms.
    pub data_version: i32,
    /// An NBT document whose root holds them.
    pub document: Vec<u8>,
}

/// A standing, wall or hanging sign.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sign {
    /// The side that faces away from what the sign is fixed to.
    pub front: SignText,
    /// The other side.
    pub back: SignText,
    /// Whether it was sealed against edits with honeycomb.
    pub is_waxed: bool,
}

/// One side of a sign.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SignText {
    /// The lines from the top, in Mortar's markup.
    pub lines: [String; 4],
    /// The colour of text that has none of its own.
    pub colour: DyeColour,
    /// Whether a glow ink sac made the text shine.
    pub is_glowing: bool,
}

impl Default for SignText {
    fn default() -> Self {
        Self { lines: Default::default(), colour: DyeColour::Black, is_glowing: false }
    }
}

crate::named_enum! {
    /// One of the sixteen dyes, in the order of Minecraft's ids.
    DyeColour {
        White = "white", Orange = "orange", Magenta = "magenta", LightBlue = "light_blue", Yellow = "yellow",
        Lime = "lime", Pink = "pink", Gray = "gray", LightGray = "light_gray", Cyan = "cyan", Purple = "purple",
        Blue = "blue", Brown = "brown", Green = "green", Red = "red", Black = "black"
    }
}

/// The block entities of a chunk. As with blocks, a clone shares each section's until one of them is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockEntities {
    /// By section, and then by index in the section. No inner map is empty.
    pub(super) sections: BTreeMap<u8, Arc<BTreeMap<u16, Arc<BlockEntity>>>>,
}

impl BlockEntities {
    /// Returns whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// Returns the block entity at a block. Only the low four bits of x and z count.
    pub fn get(&self, pos: BlockPos) -> Option<&Arc<BlockEntity>> {
        let (section, index) = key_of(pos)?;
        self.sections.get(&section)?.get(&index)
    }

    /// Puts a block entity at a block, or takes it away, and returns what was there. An empty one counts as none.
    pub fn set(&mut self, pos: BlockPos, entity: Option<Arc<BlockEntity>>) -> Option<Arc<BlockEntity>> {
        let (section, index) = key_of(pos)?;
        if let Some(entity) = entity.filter(|entity| !entity.is_empty()) {
            return Arc::make_mut(self.sections.entry(section).or_default()).insert(index, entity);
        }
        let entities = self.sections.get_mut(&section).filter(|entities| entities.contains_key(&index))?;
        let old = Arc::make_mut(entities).remove(&index);
        if entities.is_empty() {
            self.sections.remove(&section);
        }
        old
    }

    /// Lists them from the bottom up, at the positions that they have if the chunk is at `chunk`.
    pub fn iter(&self, chunk: ChunkPos) -> impl Iterator<Item = (BlockPos, &Arc<BlockEntity>)> {
        self.sections.iter().flat_map(move |(&section, entities)| {
            entities.iter().map(move |(&index, entity)| (block_in(chunk, section.into(), index.into()), entity))
        })
    }

    /// Lists the blocks whose entities differ from those in `other`. Sections that the two share cost nothing.
    pub fn differences(&self, other: &Self, chunk: ChunkPos) -> Vec<BlockPos> {
        let mut found = Vec::new();
        for (is_first, (ours, theirs)) in [(true, (self, other)), (false, (other, self))] {
            for (&section, entities) in &ours.sections {
                let others = theirs.sections.get(&section);
                if others.is_some_and(|others| Arc::ptr_eq(entities, others)) {
                    continue;
                }
                let differs = |(index, entity): &(&u16, &Arc<BlockEntity>)| {
                    let other = others.and_then(|others| others.get(index));
                    other.is_none_or(|other| is_first && !Arc::ptr_eq(entity, other) && *entity != other)
                };
                let indices = entities.iter().filter(differs).map(|(&index, _)| index.into());
                found.extend(indices.map(|index| block_in(chunk, section.into(), index)));
            }
        }
        found
    }
}

fn key_of(pos: BlockPos) -> Option<(u8, u16)> {
    let section = Some(section_index(pos.y)).filter(|&section| section < SECTION_COUNT)?;
    Some((section as u8, index_in_section(pos) as u16))
}
