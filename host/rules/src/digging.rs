//! Digging: how long it takes, and what it yields.

use mortar_data::{
    Block, BlockPos, BlockState, BlockTag, Effect, EquipmentSlot, GameMode, Item, ItemStack, ItemTag, Result,
};
use mortar_world::{Cue, Details, Digging, Entities, Events, Index, LateDig, Universe};

use crate::{actions, blocks::fitting, building};

/// A dig counts as finished at this share, as on the game's own server, since packets arrive unevenly.
const LEAST_PROGRESS_TO_FINISH: f64 = 0.7;
/// After a stall, this many digs may arrive together.
const MOST_LATE_DIGS: usize = 8;

pub(crate) fn start_digging(universe: &mut Universe, player: Index, position: BlockPos) -> Result<()> {
    stop_digging(&mut universe.entities, &mut universe.events, player);
    if !actions::can_reach_block(&universe.entities, player, position)
        || universe.entities.is_in_mode(player, GameMode::Adventure)
    {
        return Ok(());
    }
    let held = universe.entities.details(player).equipment(EquipmentSlot::MainHand);
    if universe.entities.is_in_mode(player, GameMode::Creative)
        && held.is_some_and(|held| held.item.has_tag(ItemTag::SWORDS))
    {
        return Ok(());
    }
    let digging = Digging {
        world: universe.entities.body(player).world,
        position,
        since: universe.clock.client_tick,
        shown_stage: None,
    };
    if universe.entities.is_in_mode(player, GameMode::Creative) || progress(universe, player, digging)? >= 1.0 {
        return building::request_break(universe, digging.world, position, Some(universe.entities.id(player)));
    }
    universe.entities.edit_activity(player, |activity| activity.digging = Some(digging));
    Ok(())
}

/// Breaks the block if the dig has taken long enough. A finish may come with no start, when the client digs again at a
/// block that was put back under its cursor.
pub(crate) fn finish_digging(universe: &mut Universe, player: Index, position: BlockPos) -> Result<()> {
    let Some(activity) = universe.entities.activity(player).cloned() else { return Ok(()) };
    stop_digging(&mut universe.entities, &mut universe.events, player);
    if !actions::can_reach_block(&universe.entities, player, position)
        || !universe.entities.is_in_mode(player, GameMode::Survival)
    {
        return Ok(());
    }
    let (world, now) = (universe.entities.body(player).world, universe.clock.client_tick);
    let started =
        activity.digging.map(|digging| (digging.position, digging.since)).into_iter().chain(activity.last_dig);
    let since = started.into_iter().find(|&(at, _)| at == position).map_or(now, |(_, since)| since);
    universe.entities.edit_activity(player, |activity| activity.last_dig = Some((position, now)));
    if progress(universe, player, Digging { world, position, since, shown_stage: None })? >= LEAST_PROGRESS_TO_FINISH {
        universe.entities.edit_activity(player, |activity| activity.late_digs.retain(|late| late.position != position));
        return building::request_break(universe, world, position, Some(universe.entities.id(player)));
    }

    let (per_tick, waiting) =
        (progress(universe, player, Digging { world, position, since: now, shown_stage: None })?, &activity.late_digs);
    if per_tick > 0.0 && waiting.len() < MOST_LATE_DIGS && waiting.iter().all(|late| late.position != position) {
        // One after the other, so that sending many at once gains nothing.
        let due = waiting.last().map_or(since, |last| last.due.max(since)) + (1.0 / per_tick).ceil() as u64;
        let block = universe.worlds.block_at(world, position);
        universe.entities.edit_activity(player, |activity| activity.late_digs.push(LateDig { position, block, due }));
    }
    Ok(())
}

pub(crate) fn finish_late_digs(universe: &mut Universe, player: Index) {
    let (world, now) = (universe.entities.body(player).world, universe.clock.client_tick);
    while let Some(late) = universe.entities.activity(player).and_then(|activity| activity.late_digs.first().copied())
        && late.due <= now
    {
        universe.entities.edit_activity(player, |activity| _ = activity.late_digs.remove(0));
        if universe.worlds.block_at(world, late.position) == late.block
            && universe.entities.is_in_mode(player, GameMode::Survival)
        {
            // They could reach it, so it is in the world.
            let _ = building::request_break(universe, world, late.position, Some(universe.entities.id(player)));
        }
    }
}

pub(crate) fn stop_digging(entities: &mut Entities, events: &mut Events, player: Index) {
    if let Some(digging) = entities.activity(player).and_then(|activity| activity.digging) {
        entities.edit_activity(player, |activity| activity.digging = None);
        cue_crack(entities, events, player, digging, None);
    }
}

pub(crate) fn show_digging(universe: &mut Universe, player: Index) {
    let Some(digging) = universe.entities.activity(player).and_then(|activity| activity.digging) else { return };
    let shown_stage = progress(universe, player, digging).ok().map(|progress| (progress * 10.0).min(9.0) as u8);
    if shown_stage != digging.shown_stage {
        universe.entities.edit_activity(player, |activity| activity.digging = Some(Digging { shown_stage, ..digging }));
        cue_crack(&universe.entities, &mut universe.events, player, digging, shown_stage);
    }
}

fn cue_crack(
    entities: &Entities,
    events: &mut Events,
    player: Index,
    Digging { world, position, .. }: Digging,
    stage: Option<u8>,
) {
    events.cue(Cue::Crack { world, position, digger: entities.id(player), stage });
}

/// The share of a block that has been dug. What only slows a client down, such as water, is left out.
fn progress(universe: &Universe, player: Index, digging: Digging) -> Result<f64> {
    let block = universe.worlds.blocks(digging.world)?.get(digging.position);
    let ticks = universe.clock.client_tick.saturating_sub(digging.since) + 1;
    Ok(progress_of(universe.entities.details(player), block) * ticks as f64)
}

/// The share of a block that a player digs in a tick.
pub(crate) fn progress_of(player: &Details, block: BlockState) -> f64 {
    progress_per_tick(block, player.equipment(EquipmentSlot::MainHand))
        * (1.0 + 0.2 * player.effect_level(Effect::HASTE))
}

pub(crate) fn progress_per_tick(block: BlockState, held: Option<&ItemStack>) -> f64 {
    let bare_hand = ItemStack::new(Item::AIR, 1);
    let tool = held.unwrap_or(&bare_hand);
    match f64::from(block.hardness()) {
        hardness if hardness < 0.0 => 0.0,
        hardness => tool.digging_speed(block) / hardness / if tool.item.harvests(block) { 30.0 } else { 100.0 },
    }
}

/// The usual yield, without the game's chance and enchantments.
pub(crate) fn yield_of(block: BlockState, held: Option<Item>) -> Option<ItemStack> {
    let has = |tag| block.has_tag(tag);
    let (item, count) = match block.block() {
        _ if !held.unwrap_or(Item::AIR).harvests(block) || block.block().is_glass() || never_drops(block) => {
            return None;
        }
        _ if infested_host(block).is_some() => return None,
        _ if has(BlockTag::LEAVES) || has(BlockTag::ICE) || has(BlockTag::REPLACEABLE) => return None,
        Block::STONE => (Item::COBBLESTONE, 1),
        Block::DEEPSLATE => (Item::COBBLED_DEEPSLATE, 1),
        Block::GRASS_BLOCK | Block::DIRT_PATH | Block::FARMLAND | Block::MYCELIUM | Block::PODZOL => (Item::DIRT, 1),
        Block::COAL_ORE | Block::DEEPSLATE_COAL_ORE => (Item::COAL, 1),
        Block::DIAMOND_ORE | Block::DEEPSLATE_DIAMOND_ORE => (Item::DIAMOND, 1),
        Block::EMERALD_ORE | Block::DEEPSLATE_EMERALD_ORE => (Item::EMERALD, 1),
        Block::IRON_ORE | Block::DEEPSLATE_IRON_ORE => (Item::RAW_IRON, 1),
        Block::GOLD_ORE | Block::DEEPSLATE_GOLD_ORE => (Item::RAW_GOLD, 1),
        Block::COPPER_ORE | Block::DEEPSLATE_COPPER_ORE => (Item::RAW_COPPER, 2),
        Block::REDSTONE_ORE | Block::DEEPSLATE_REDSTONE_ORE => (Item::REDSTONE, 4),
        Block::LAPIS_ORE | Block::DEEPSLATE_LAPIS_ORE => (Item::LAPIS_LAZULI, 4),
        Block::NETHER_QUARTZ_ORE => (Item::QUARTZ, 1),
        Block::WHEAT if block.property("age") != Some("7") => (Item::WHEAT_SEEDS, 1),
        Block::BEETROOTS if block.property("age") == Some("3") => (Item::BEETROOT, 1),
        Block::BEETROOTS => (Item::BEETROOT_SEEDS, 1),
        Block::CARROTS => (Item::CARROT, 1),
        Block::POTATOES => (Item::POTATO, 1),
        other => (other.item()?, fitting::pieces_in(block)),
    };
    Some(ItemStack::new(item, count))
}

/// Returns what a block yields to a blast, a flood or the loss of its support, none of which needs a tool.
pub(crate) fn yield_without_digger(block: BlockState) -> Vec<ItemStack> {
    Vec::from_iter(yield_of(block, Some(Item::NETHERITE_PICKAXE)))
}

/// Whether a block yields nothing to any tool, even with silk touch.
pub(crate) fn never_drops(block: BlockState) -> bool {
    block.has_tag(BlockTag::CANDLE_CAKES)
        || matches!(
            block.block(),
            Block::BUDDING_AMETHYST
                | Block::CAKE
                | Block::FROGSPAWN
                | Block::REINFORCED_DEEPSLATE
                | Block::SPAWNER
                | Block::SUSPICIOUS_GRAVEL
                | Block::SUSPICIOUS_SAND
                | Block::TRIAL_SPAWNER
                | Block::VAULT
        )
}

/// The block that an infested one looks like, which is all that silk touch gets of it.
pub(crate) fn infested_host(block: BlockState) -> Option<Item> {
    Some(match block.block() {
        Block::INFESTED_CHISELED_STONE_BRICKS => Item::CHISELED_STONE_BRICKS,
        Block::INFESTED_COBBLESTONE => Item::COBBLESTONE,
        Block::INFESTED_CRACKED_STONE_BRICKS => Item::CRACKED_STONE_BRICKS,
        Block::INFESTED_DEEPSLATE => Item::DEEPSLATE,
        Block::INFESTED_MOSSY_STONE_BRICKS => Item::MOSSY_STONE_BRICKS,
        Block::INFESTED_STONE => Item::STONE,
        Block::INFESTED_STONE_BRICKS => Item::STONE_BRICKS,
        _ => return None,
    })
}
