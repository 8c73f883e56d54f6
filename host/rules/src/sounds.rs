//! The sounds that a client expects from the server. It makes those of its own steps, doors and blocks itself.

use mortar_data::{Block, BlockState, BlockTag, Sound};

pub(crate) fn of_footstep(ground: BlockState) -> Sound {
    step_and_place(ground).0
}

pub(crate) fn of_placing(block: BlockState) -> Sound {
    step_and_place(block).1
}

/// The sound of a door, a gate or a lever that has just been put in this state.
pub(crate) fn of_toggling(block: BlockState) -> Sound {
    let (opening, closing) = match block.block() {
        Block::LEVER => return Sound::BLOCK_LEVER_CLICK,
        _ if block.has_tag(BlockTag::FENCE_GATES) => (Sound::BLOCK_FENCE_GATE_OPEN, Sound::BLOCK_FENCE_GATE_CLOSE),
        _ if block.has_tag(BlockTag::WOODEN_DOORS) => (Sound::BLOCK_WOODEN_DOOR_OPEN, Sound::BLOCK_WOODEN_DOOR_CLOSE),
        _ if block.has_tag(BlockTag::DOORS) => (Sound::BLOCK_COPPER_DOOR_OPEN, Sound::BLOCK_COPPER_DOOR_CLOSE),
        _ if block.has_tag(BlockTag::WOODEN_TRAPDOORS) => {
            (Sound::BLOCK_WOODEN_TRAPDOOR_OPEN, Sound::BLOCK_WOODEN_TRAPDOOR_CLOSE)
        }
        _ => (Sound::BLOCK_COPPER_TRAPDOOR_OPEN, Sound::BLOCK_COPPER_TRAPDOOR_CLOSE),
    };
    if block.property("open") == Some("true") { opening } else { closing }
}

pub(crate) fn of_lid(container: BlockState, is_open: bool) -> Sound {
    let (opening, closing) = match container.block() {
        Block::BARREL => (Sound::BLOCK_BARREL_OPEN, Sound::BLOCK_BARREL_CLOSE),
        _ if container.has_tag(BlockTag::SHULKER_BOXES) => {
            (Sound::BLOCK_SHULKER_BOX_OPEN, Sound::BLOCK_SHULKER_BOX_CLOSE)
        }
        _ => (Sound::BLOCK_CHEST_OPEN, Sound::BLOCK_CHEST_CLOSE),
    };
    if is_open { opening } else { closing }
}

/// The nearest of the commonest sounds. The game's tables do not say which one each block has.
fn step_and_place(block: BlockState) -> (Sound, Sound) {
    let has = |tag| block.has_tag(tag);
    match block.block() {
        Block::GRASS_BLOCK => (Sound::BLOCK_GRASS_STEP, Sound::BLOCK_GRASS_PLACE),
        _ if has(BlockTag::WOOL) || has(BlockTag::WOOL_CARPETS) => (Sound::BLOCK_WOOL_STEP, Sound::BLOCK_WOOL_PLACE),
        _ if has(BlockTag::SAND) => (Sound::BLOCK_SAND_STEP, Sound::BLOCK_SAND_PLACE),
        _ if has(BlockTag::MINEABLE_SHOVEL) => (Sound::BLOCK_GRAVEL_STEP, Sound::BLOCK_GRAVEL_PLACE),
        _ if has(BlockTag::MINEABLE_AXE) => (Sound::BLOCK_WOOD_STEP, Sound::BLOCK_WOOD_PLACE),
        _ if has(BlockTag::MINEABLE_HOE) => (Sound::BLOCK_GRASS_STEP, Sound::BLOCK_GRASS_PLACE),
        _ => (Sound::BLOCK_STONE_STEP, Sound::BLOCK_STONE_PLACE),
    }
}
