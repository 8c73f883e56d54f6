//! What silk touch and fortune make of a block's yield.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Enchantment, EquipmentSlot, Item, ItemStack};
use mortar_world::{Index, Universe};

use super::{Dice, level};
use crate::digging::{infested_host, never_drops, yield_of};

/// Returns what a player gets for a block, with the tool that they hold.
pub(crate) fn harvest(universe: &Universe, player: Index, block: BlockState, position: BlockPos) -> Vec<ItemStack> {
    let held = universe.entities.details(player).equipment(EquipmentSlot::MainHand);
    let usual = yield_of(block, held.map(|held| held.item));
    if let Some(tool) = held.filter(|_| level(held, Enchantment::SILK_TOUCH) > 0.0) {
        return whole(block, tool.item, usual).into_iter().collect();
    }
    let Some(usual) = usual else { return Vec::new() };
    let (fortune, count) = (level(held, Enchantment::FORTUNE), u32::from(usual.count));
    let place = [position.x, position.y, position.z].into_iter().fold(0, |bits, at| mortar_data::mix(bits ^ at as u64));
    let mut dice = Dice::new(universe.clock.tick, universe.entities.id(player), place);
    let count = match usual.item {
        Item::REDSTONE if block.has_tag(BlockTag::REDSTONE_ORES) => count + dice.between(0.0, fortune + 1.0) as u32,
        Item::COAL | Item::DIAMOND | Item::EMERALD | Item::LAPIS_LAZULI | Item::QUARTZ => {
            count * ore_factor(dice, fortune)
        }
        Item::RAW_COPPER | Item::RAW_GOLD | Item::RAW_IRON => count * ore_factor(dice, fortune),
        _ => count,
    };
    let size = u32::from(usual.stack_size());
    (0..count).step_by(size as usize).map(|taken| ItemStack::new(usual.item, size.min(count - taken) as u8)).collect()
}

/// Each factor from 2 to one more than the level has one chance, and no gain has two.
fn ore_factor(mut dice: Dice, fortune: f64) -> u32 {
    (dice.between(0.0, fortune + 2.0) as u32).max(1)
}

/// The block itself, where it would have broken or turned into something else.
fn whole(block: BlockState, tool: Item, usual: Option<ItemStack>) -> Option<ItemStack> {
    let is_beyond_silk = block.has_tag(BlockTag::REPLACEABLE)
        || never_drops(block)
        || matches!(block.block(), Block::DIRT_PATH | Block::FARMLAND);
    let own = infested_host(block)
        .or(block.block().item())
        .filter(|&own| usual.as_ref().is_none_or(|usual| usual.item != own));
    own.filter(|_| tool.harvests(block) && !is_beyond_silk).map(|own| ItemStack::new(own, 1)).or(usual)
}
