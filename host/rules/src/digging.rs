//! Digging: how long it takes, and what it yields.

use mortar_data::{BlockPos, BlockState, Effect, GameMode, Item, ItemStack, Result, Slot};
use mortar_world::{Cue, Digging, Entities, Events, Index, LateDig, Universe};

use crate::{actions, building};

/// As on the game's own server, since packets do not arrive as evenly as they were sent.
const LEAST_PROGRESS_TO_FINISH: f64 = 0.7;
/// After a stall, this many digs may arrive together.
const MOST_LATE_DIGS: usize = 8;
/// Each tool's material, its speed, and its name in the `incorrect_for` tags.
const MATERIALS: [(&str, f64, &str); 7] = [
    ("wooden", 2.0, "wooden"),
    ("stone", 4.0, "stone"),
    ("copper", 5.0, "copper"),
    ("iron", 6.0, "iron"),
    ("diamond", 8.0, "diamond"),
    ("netherite", 9.0, "netherite"),
    ("golden", 12.0, "gold"),
];

pub(crate) fn start_digging(universe: &mut Universe, player: Index, position: BlockPos) -> Result<()> {
    stop_digging(&mut universe.entities, &mut universe.events, player);
    if !actions::can_reach_block(&universe.entities, player, position)
        || universe.entities.is_in_mode(player, GameMode::Adventure)
    {
        return Ok(());
    }
    let held = universe.entities.details(player).equipment(Slot::MainHand);
    if universe.entities.is_in_mode(player, GameMode::Creative)
        && held.is_some_and(|held| held.item.name().ends_with("_sword"))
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

/// The game sends a finish with no start when it digs again at a block that was put back under its cursor.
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

/// It leaves out what only slows a client down, such as being under water.
fn progress(universe: &Universe, player: Index, digging: Digging) -> Result<f64> {
    let block = universe.worlds.blocks(digging.world)?.get(digging.position);
    let details = universe.entities.details(player);
    let haste = 1.0 + 0.2 * details.effect_level(Effect::HASTE);
    let ticks = universe.clock.client_tick.saturating_sub(digging.since) + 1;
    Ok(progress_per_tick(block, details.equipment(Slot::MainHand).map(|held| held.item)) * haste * ticks as f64)
}

pub(crate) fn progress_per_tick(block: BlockState, held: Option<Item>) -> f64 {
    let (speed, harvests) = suitability(block, held);
    match f64::from(block.hardness()) {
        hardness if hardness < 0.0 => 0.0,
        hardness => speed / hardness / if harvests { 30.0 } else { 100.0 },
    }
}

/// How many times faster than a bare hand.
pub fn digging_speed(block: BlockState, item: Item) -> f64 {
    suitability(block, Some(item)).0
}

/// The usual yield, without the game's chance and enchantments.
pub(crate) fn yield_of(block: BlockState, held: Option<Item>) -> Option<ItemStack> {
    let name = block.name().trim_start_matches("deepslate_");
    let (item, count) = match name {
        _ if !suitability(block, held).1 => return None,
        _ if block.has_tag("leaves") || block.has_tag("ice") || block.has_tag("replaceable") => return None,
        _ if name.ends_with("glass") || name.ends_with("glass_pane") || name == "spawner" => return None,
        "stone" => ("cobblestone", 1),
        "deepslate" => ("cobbled_deepslate", 1),
        "grass_block" | "dirt_path" | "farmland" | "mycelium" | "podzol" => ("dirt", 1),
        "coal_ore" | "diamond_ore" | "emerald_ore" => (name.trim_end_matches("_ore"), 1),
        "iron_ore" => ("raw_iron", 1),
        "gold_ore" => ("raw_gold", 1),
        "copper_ore" => ("raw_copper", 2),
        "redstone_ore" => ("redstone", 4),
        "lapis_ore" => ("lapis_lazuli", 4),
        "nether_quartz_ore" => ("quartz", 1),
        _ => {
            return Some(ItemStack::new(item_of(block)?, if block.property("type") == Some("double") { 2 } else { 1 }));
        }
    };
    Some(ItemStack::new(Item::parse(item).ok()?, count))
}

/// The item that places a block.
pub(crate) fn item_of(block: BlockState) -> Option<Item> {
    Item::parse(&block.name().replace("wall_", "")).ok().filter(|_| !block.is_air())
}

/// How fast an item digs a block, and whether it gets the block's yield.
fn suitability(block: BlockState, held: Option<Item>) -> (f64, bool) {
    let name = held.map_or("", Item::name);
    let (material, tool) = name.rsplit_once('_').unwrap_or(("", name));
    let material = MATERIALS.iter().find(|(known, ..)| *known == material);
    let (speed, is_right_tool) = match (tool, material) {
        ("sword" | "shears", _) if block.name() == "cobweb" => (15.0, true),
        ("sword", _) if block.has_tag("sword_instantly_mines") => (f64::MAX, false),
        ("sword", _) if block.has_tag("sword_efficient") => (1.5, false),
        ("shears", _) if block.has_tag("leaves") => (15.0, false),
        ("shears", _) if block.has_tag("wool") => (5.0, false),
        ("shears", _) if ["vine", "glow_lichen"].contains(&block.name()) => (2.0, false),
        (_, Some((_, speed, tier))) if block.has_tag(&format!("mineable/{tool}")) => {
            (*speed, !block.has_tag(&format!("incorrect_for_{tier}_tool")))
        }
        _ => (1.0, false),
    };
    (speed, is_right_tool || !block.needs_tool())
}
