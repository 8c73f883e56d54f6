//! Reading and changing what is in a world.

use anyhow::{Result, anyhow, ensure};
use mortar_data::{BlockBox, BlockEntityKind, BlockPos, BlockState, Difficulty, WorldId};
use mortar_rules::{blocks::after_change, footing};
use mortar_runtime::Runtime;
use mortar_world::{TICKS_PER_DAY, TIMES_OF_DAY, World};
use serde_json::json;

use super::durations::duration_ticks;
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
    markup,
};

/// This is about as many blocks as fit in a tick.
const MOST_BLOCKS_FILLED: u64 = 1 << 22;
/// A fill has this many of the blocks that it changes act on that, beginning with those on its outside.
const MOST_BLOCKS_UPDATED: usize = 1 << 16;

/// Lists the commands that read and change a world's blocks, clock and difficulty.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("block <at:block-position> [world:world]", "Names a block", block),
        Syntax::builtin(
            "setblock <at:block-position> <block:block> [mode:replace|keep|strict]",
            "Sets a block",
            set_block,
        ),
        Syntax::builtin(
            "fill <from:block-position> <to:block-position> <block:block> [mode:replace|hollow|outline|keep|strict] [only:block]",
            "Fills a box",
            fill,
        ),
        Syntax::builtin(
            "setworldspawn [at:block-position] [yaw:word] [pitch:word]",
            "Moves the world's spawn",
            set_spawn,
        ),
        Syntax::builtin("time set <time:word>", "Sets the clock: day, noon, night, midnight or ticks", set_time),
        Syntax::builtin("time add <time:word>", "Moves the clock on", add_time),
        Syntax::builtin("time query [what:daytime|gametime|day]", "Tells the time", query_time),
        Syntax::builtin(
            &format!("difficulty [level:{}]", Difficulty::NAMES.join("|")),
            "Tells or sets the difficulty",
            difficulty,
        ),
    ]
}

fn block(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let position: BlockPos = call.arg()?;
    let world = call.optional_arg().unwrap_or_else(|| call.sender.world_in(runtime.universe()));
    let World { info, blocks, .. } = runtime.universe().worlds.get(world)?;
    blocks.check_chunk_open(position.chunk())?;
    let (block, light) = (blocks.get(position).to_string(), blocks.light(position));
    let mut data = json!({
        "block": block,
        "biome": blocks.chunk(position.chunk()).biome(position, info.dimension),
        "sky_light": if info.dimension.has_sky_light() { light.sky } else { 0 },
        "block_light": light.block,
    });
    let slots = runtime.universe().worlds.container_items(world, position);
    if !slots.is_empty() {
        let stacks = slots.iter().flatten();
        data["items"] = stacks.map(|stack| json!({ "item": stack.item_text(), "count": stack.count })).collect();
    }
    if BlockEntityKind::of(blocks.get(position)).is_some_and(BlockEntityKind::is_sign) {
        let sign = blocks.block_entity(position).and_then(|entity| entity.sign.clone()).unwrap_or_default();
        for (field, side) in [("lines", &sign.front), ("back_lines", &sign.back)] {
            data[field] = side.lines.iter().map(|line| markup::to_plain(line)).collect();
        }
    }
    Ok(Outcome::new(&block).with_data(data))
}

fn set_block(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (position, block, world): (BlockPos, BlockState, WorldId) =
        (call.arg()?, call.arg()?, call.sender.world_in(runtime.universe()));
    let universe = runtime.universe_mut();
    universe.worlds.blocks(world)?.check_chunk_open(position.chunk())?;
    let mode = call.optional_arg::<String>().unwrap_or_default();
    if mode == "keep" {
        let there = universe.worlds.blocks(world)?.get(position);
        ensure!(there.is_air(), "{position} keeps its {}", there.name());
    }
    universe.worlds.set_block(world, position, block)?;
    if mode != "strict" {
        after_change(universe, world, position, None);
    }
    Ok(Outcome::new(format!("Set {position} to {block}")))
}

fn fill(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (area, block): (BlockBox, BlockState) = (BlockBox::between(call.arg()?, call.arg()?)?, call.arg()?);
    let (mode, world) = (call.optional_arg::<String>().unwrap_or_default(), call.sender.world_in(runtime.universe()));
    let only: Option<BlockState> = call.optional_arg();
    ensure!(only.is_none() || mode == "replace", "only `replace` takes a block after it");
    ensure!(
        area.volume() <= MOST_BLOCKS_FILLED,
        "a fill has at most {MOST_BLOCKS_FILLED} blocks, not {}",
        area.volume()
    );
    ensure!(area.by_chunk().count() <= 16_384, "a fill spans at most 16384 chunks");
    let (min, max) = (area.min(), area.max());
    let is_on_shell = |at: BlockPos| {
        [min.x, max.x].contains(&at.x) || [min.y, max.y].contains(&at.y) || [min.z, max.z].contains(&at.z)
    };
    let (universe, mut changed) = (runtime.universe_mut(), 0);
    let (mut outside, mut inside) = (Vec::new(), Vec::new());
    universe.worlds.blocks(world)?.check_open(area)?;
    for (pos, part) in area.by_chunk() {
        let before = universe.worlds.blocks(world)?.chunk(pos).clone();
        universe.worlds.set_blocks(world, part, |at| {
            let old = before.get(at);
            let new = match mode.as_str() {
                "hollow" if !is_on_shell(at) => BlockState::AIR,
                "outline" if !is_on_shell(at) => old,
                "replace" if only.is_some_and(|only| only.block() != old.block()) => old,
                "keep" if !old.is_air() => old,
                _ => block,
            };
            changed += u64::from(new != old);
            let updated = if is_on_shell(at) { &mut outside } else { &mut inside };
            if new != old && updated.len() < MOST_BLOCKS_UPDATED && mode != "strict" {
                updated.push(at);
            }
            new
        })?;
    }
    outside.into_iter().chain(inside).take(MOST_BLOCKS_UPDATED).for_each(|at| after_change(universe, world, at, None));
    Ok(Outcome::new(format!("Changed {changed} of {} blocks", area.volume())).with_data(json!({ "blocks": changed })))
}

fn set_spawn(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let at = call.optional_arg().unwrap_or_else(|| BlockPos::containing(call.sender.position_in(runtime.universe())));
    let (world, spawn) = (call.sender.world_in(runtime.universe()), at.bottom_centre());
    let universe = runtime.universe_mut();
    universe.worlds.get_open(world)?;
    let arrival = footing::safe_footing(&universe.worlds, world, spawn)
        .ok_or_else(|| anyhow!("there is no ground near {at} to arrive on"))?;
    universe.worlds.edit(world, |info| info.spawn = spawn)?;
    let note = if call.optional_arg::<String>().is_some() { ". A world's spawn keeps no angle" } else { "" };
    let text = format!("The spawn is now at {at}. Players arrive at {}{note}", super::coordinates(arrival));
    Ok(Outcome::new(text).with_data(json!({ "x": at.x, "y": at.y, "z": at.z })))
}

fn set_time(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let word = call.arg::<String>()?.to_lowercase();
    let named = TIMES_OF_DAY.iter().find(|(name, _)| *name == word).map(|&(_, ticks)| ticks);
    let ticks = named.or_else(|| duration_ticks(&word).ok());
    let ticks = ticks
        .ok_or_else(|| anyhow!("`{word:.40}` is not a time; try day, noon, night, midnight or a number of ticks"))?;
    change_time(runtime, call, |_| ticks)
}

fn add_time(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let ticks = duration_ticks(&call.arg::<String>()?)?;
    change_time(runtime, call, |now| now.wrapping_add(ticks))
}

fn change_time(runtime: &mut Runtime, call: &mut Call, change: impl FnOnce(u64) -> u64) -> Result<Outcome> {
    let world = call.sender.world_in(runtime.universe());
    runtime.universe_mut().worlds.edit(world, |info| info.day_time = change(info.day_time))?;
    query_time(runtime, call)
}

fn query_time(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let day_time = runtime.universe().worlds.get(call.sender.world_in(runtime.universe()))?.info.day_time;
    let time = match call.optional_arg::<String>().as_deref() {
        Some("gametime") => runtime.universe().tick(),
        Some("day") => day_time / TICKS_PER_DAY,
        _ => day_time % TICKS_PER_DAY,
    };
    Ok(Outcome::new(format!("The time is {time}")).with_data(json!({ "time": time })))
}

fn difficulty(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let world = call.sender.world_in(runtime.universe());
    if let Some(level) = call.optional_arg::<String>() {
        let difficulty = Difficulty::parse(&level)?;
        runtime.universe_mut().worlds.edit(world, |info| info.difficulty = difficulty)?;
    }
    let name = runtime.universe().worlds.get(world)?.info.difficulty.name();
    Ok(Outcome::new(format!("The difficulty is {name}")).with_data(json!({ "difficulty": name })))
}
