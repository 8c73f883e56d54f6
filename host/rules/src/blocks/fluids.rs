//! Water and lava as blocks hold them, and the blocks that give way to them.

use mortar_data::{Block, BlockState, BlockTag};
use mortar_world::UpdateKind;

use super::shapes;
use crate::footing::is_sea_plant;

/// A block that is full has this depth. It is also the first `level` of falling fluid.
const FULL: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Liquid {
    Water,
    Lava,
}

/// How much fluid a block holds, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// It is from 1 to 7 deep.
    Flowing(u8),
    Falling,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fluid {
    pub liquid: Liquid,
    pub level: Level,
}

impl Liquid {
    pub fn delay_ticks(self) -> u64 {
        if self == Self::Water { 5 } else { 30 }
    }

    pub fn update_kind(self) -> UpdateKind {
        if self == Self::Water { UpdateKind::Water } else { UpdateKind::Lava }
    }

    /// Returns how many blocks away it finds a way down.
    pub fn search_distance(self) -> usize {
        if self == Self::Water { 5 } else { 3 }
    }

    /// Returns its block at a level.
    pub fn block(self, level: Level) -> BlockState {
        let source = if self == Self::Water { Block::WATER } else { Block::LAVA }.default_state();
        let property = match level {
            Level::Source => 0,
            Level::Falling => FULL,
            Level::Flowing(depth) => FULL - depth,
        };
        BlockState::from_id(u32::from(source.id()) + u32::from(property)).unwrap_or(source)
    }

    /// Returns its level in a block, if it is there.
    pub fn level_in(self, block: BlockState) -> Option<Level> {
        Fluid::of(block).filter(|fluid| fluid.liquid == self).map(|fluid| fluid.level)
    }
}

impl Fluid {
    /// Returns the fluid in a block. A waterlogged block holds a source.
    pub fn of(block: BlockState) -> Option<Self> {
        if !block.is_fluid() {
            return holds_water(block).then_some(Self { liquid: Liquid::Water, level: Level::Source });
        }
        let level = match (block.id() - block.block().default_state().id()) as u8 {
            0 => Level::Source,
            FULL.. => Level::Falling,
            property => Level::Flowing(FULL - property),
        };
        Some(Self { liquid: if block.is_water() { Liquid::Water } else { Liquid::Lava }, level })
    }

    /// Returns the level that it gives to a block beside it, unless it is too shallow.
    pub fn level_beside(self) -> Option<Level> {
        let depth = if let Level::Flowing(depth) = self.level { depth } else { FULL };
        let loss = if self.liquid == Liquid::Water { 1 } else { 2 };
        (depth > loss).then(|| Level::Flowing(depth - loss))
    }
}

/// Returns what is left when a block goes, which is the water that it stood in, or air.
pub(crate) fn left_by(block: BlockState) -> BlockState {
    if holds_water(block) { Block::WATER.default_state() } else { BlockState::AIR }
}

/// Returns a block with water in it, if it is dry and can take some.
pub(super) fn waterlogged(block: BlockState) -> Option<BlockState> {
    let takes_water = block.property("waterlogged") == Some("false") && block.property("type") != Some("double");
    let wet = takes_water.then(|| shapes::with(block, "waterlogged", "true"))?;
    Some(shapes::with(wet, "lit", "false"))
}

/// Says whether a fluid flows into a block that has none, and destroys what is there.
pub(super) fn gives_way(block: BlockState) -> bool {
    let stays = || {
        shapes::is_solid(block)
            || block.is_fluid()
            || holds_water(block)
            || block.property("waterlogged").is_some()
            || block.has_tag(BlockTag::PORTALS)
            || matches!(
                block.block(),
                Block::MOVING_PISTON | Block::POWDER_SNOW | Block::STRUCTURE_VOID | Block::SUGAR_CANE
            )
    };
    block.is_air() || !stays()
}

fn holds_water(block: BlockState) -> bool {
    block.property("waterlogged") == Some("true") || is_sea_plant(block) || block.block() == Block::BUBBLE_COLUMN
}
