//! What torches, plants and the like must stand or hang on.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Face};
use mortar_world::Blocks;

use super::{
    SIDES,
    fluids::{Level, Liquid},
    shapes,
};

/// What a block asks of the one that holds it.
#[derive(Clone, Copy)]
enum Need {
    /// It must bear with all of its face.
    Sturdy,
    /// It must bear with the middle of its face, as a fence does.
    Middle,
    Solid,
    AnyBlock,
    Soil,
    Only(Block),
    Tagged(BlockTag),
    Snow,
    Cactus,
    SugarCane,
    Water,
    SeaFloor,
}

/// Says whether a change on one of these sides can take a block's support away.
pub(super) fn hangs_on(block: BlockState, sides: &[Face]) -> bool {
    support_of(block).is_some_and(|(side, need)| {
        sides.contains(&side) || (matches!(need, Need::Cactus) && sides.iter().any(|side| SIDES.contains(side)))
    })
}

/// Says whether a block has the support that it needs at a place, or needs none.
pub(crate) fn is_supported(blocks: &Blocks, position: BlockPos, block: BlockState) -> bool {
    let Some((side, need)) = support_of(block) else { return true };
    let (base, face) = (blocks.get(side.neighbour(position)), side.opposite());
    let around = |centre: BlockPos| SIDES.into_iter().map(move |side| blocks.get(side.neighbour(centre)));
    let is_stacked = base.block() == block.block();
    match need {
        Need::Sturdy => shapes::is_sturdy(base, face),
        Need::Middle => shapes::bears_in_middle(base, face),
        Need::Solid => shapes::is_solid(base),
        Need::AnyBlock => !base.is_air(),
        Need::Soil => base.has_tag(BlockTag::DIRT) || base.block() == Block::FARMLAND,
        Need::Only(wanted) => base.block() == wanted,
        Need::Tagged(tag) => base.has_tag(tag),
        Need::Snow => {
            !base.has_tag(BlockTag::SNOW_LAYER_CANNOT_SURVIVE_ON)
                && (shapes::fills(base, face)
                    || base.has_tag(BlockTag::SNOW_LAYER_CAN_SURVIVE_ON)
                    || (is_stacked && base.property("layers") == Some("8")))
        }
        Need::Cactus => {
            (is_stacked || base.has_tag(BlockTag::SAND))
                && !around(position).any(|beside| shapes::is_solid(beside) || beside.block() == Block::LAVA)
        }
        Need::SugarCane => {
            is_stacked
                || ((base.has_tag(BlockTag::DIRT) || base.has_tag(BlockTag::SAND))
                    && around(side.neighbour(position)).any(|beside| Liquid::Water.level_in(beside).is_some()))
        }
        Need::Water => Liquid::Water.level_in(base) == Some(Level::Source) || base.has_tag(BlockTag::ICE),
        Need::SeaFloor => shapes::is_sturdy(base, face) || matches!(base.block(), Block::KELP | Block::KELP_PLANT),
    }
}

/// Returns the side on which a block is held, and what it needs there.
fn support_of(block: BlockState) -> Option<(Face, Need)> {
    let has = |tag| block.has_tag(tag);
    let behind = |need| Some((shapes::facing(block)?.opposite(), need));
    let below = match block.block() {
        // An upper half goes with its lower one.
        _ if block.is_full_cube() || block.is_fluid() || block.property("half") == Some("upper") => return None,
        _ if block.property("hanging") == Some("true") => {
            return has(BlockTag::LANTERNS).then_some((Face::Up, Need::Middle));
        }
        Block::COPPER_WALL_TORCH
        | Block::LADDER
        | Block::REDSTONE_WALL_TORCH
        | Block::SOUL_WALL_TORCH
        | Block::TRIPWIRE_HOOK
        | Block::WALL_TORCH => return behind(Need::Sturdy),
        kind if kind == Block::LEVER || has(BlockTag::BUTTONS) => match block.property("face")? {
            "floor" => Need::Sturdy,
            "ceiling" => return Some((Face::Up, Need::Sturdy)),
            _ => return behind(Need::Sturdy),
        },
        _ if has(BlockTag::SIGNS) || has(BlockTag::BANNERS) => {
            return behind(Need::Solid).or(Some((Face::Down, Need::Solid)));
        }
        Block::COPPER_TORCH | Block::REDSTONE_TORCH | Block::SOUL_TORCH | Block::TORCH => Need::Middle,
        _ if has(BlockTag::CANDLES) || has(BlockTag::LANTERNS) || has(BlockTag::PRESSURE_PLATES) => Need::Middle,
        Block::COMPARATOR | Block::FIRE | Block::REDSTONE_WIRE | Block::REPEATER => Need::Sturdy,
        _ if has(BlockTag::DOORS) || has(BlockTag::RAILS) => Need::Sturdy,
        Block::SOUL_FIRE => Need::Tagged(BlockTag::SOUL_FIRE_BASE_BLOCKS),
        Block::CAKE => Need::Solid,
        Block::MOSS_CARPET | Block::PALE_MOSS_CARPET => Need::AnyBlock,
        _ if has(BlockTag::WOOL_CARPETS) => Need::AnyBlock,
        Block::SNOW => Need::Snow,
        _ => need_of_plant(block)?,
    };
    Some((Face::Down, below))
}

fn need_of_plant(block: BlockState) -> Option<Need> {
    Some(match block.block() {
        _ if block.has_tag(BlockTag::CROPS) => Need::Only(Block::FARMLAND),
        Block::ATTACHED_MELON_STEM | Block::ATTACHED_PUMPKIN_STEM => Need::Only(Block::FARMLAND),
        Block::NETHER_WART => Need::Only(Block::SOUL_SAND),
        Block::CACTUS => Need::Cactus,
        Block::CACTUS_FLOWER => Need::Solid,
        Block::SUGAR_CANE => Need::SugarCane,
        Block::LILY_PAD => Need::Water,
        Block::KELP | Block::KELP_PLANT | Block::SEAGRASS | Block::TALL_SEAGRASS => Need::SeaFloor,
        Block::BAMBOO | Block::BAMBOO_SAPLING => Need::Tagged(BlockTag::BAMBOO_PLANTABLE_ON),
        Block::DEAD_BUSH | Block::SHORT_DRY_GRASS | Block::TALL_DRY_GRASS => {
            Need::Tagged(BlockTag::DRY_VEGETATION_MAY_PLACE_ON)
        }
        Block::BROWN_MUSHROOM | Block::LEAF_LITTER | Block::RED_MUSHROOM | Block::WITHER_ROSE => Need::Sturdy,
        Block::BUSH
        | Block::FERN
        | Block::FIREFLY_BUSH
        | Block::LARGE_FERN
        | Block::LILAC
        | Block::PEONY
        | Block::PINK_PETALS
        | Block::PITCHER_PLANT
        | Block::ROSE_BUSH
        | Block::SHORT_GRASS
        | Block::SUNFLOWER
        | Block::SWEET_BERRY_BUSH
        | Block::TALL_GRASS
        | Block::WILDFLOWERS => Need::Soil,
        _ if block.has_tag(BlockTag::SAPLINGS) || block.has_tag(BlockTag::SMALL_FLOWERS) => Need::Soil,
        _ => return None,
    })
}
