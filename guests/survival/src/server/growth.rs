//! What happens to the plants and the farmland that chance picks.

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::palette::{around, put};
use super::{Resident, Survival, above, farming, lands, pass_over};
use crate::rules::crops::{self, CROPS, Plot, STALKS};
use crate::rules::{block::Block, trees};

/// A field of 170,000 crops near players grows at full speed.
const MOST_PICKS_PER_TICK: usize = 256;
const MOST_SAPLINGS_PER_TICK: u32 = 2;
const MOST_LIGHTS_PER_TICK: u32 = 1;

/// What is left of one tick's allowance for the dear steps. A plant that misses its turn waits for the next.
struct Rations {
    saplings: u32,
    lights: u32,
}

/// Looks up one state of each kind of block that grows or dries.
pub fn growing_kinds() -> Vec<BlockState> {
    let saplings = trees::WOODS.map(|wood| format!("{wood}_sapling"));
    let names = saplings.iter().map(String::as_str).chain(CROPS).chain(STALKS).chain(["farmland"]);
    names.filter_map(|name| blocks::state_of(name).ok()).collect()
}

pub fn tick(survival: &mut Survival, residents: &[Resident]) {
    let mut picks = Vec::new();
    for world in residents.iter().map(|resident| resident.world).collect::<BTreeSet<_>>() {
        let kinds = survival.growing_kinds.get_or_init(growing_kinds);
        picks.extend(blocks::random_ticks(world, kinds).into_iter().flatten().map(|(at, state)| (world, at, state)));
    }
    if picks.is_empty() {
        return;
    }
    let (mut dice, mut rations) =
        (Dice::from_stream(), Rations { saplings: MOST_SAPLINGS_PER_TICK, lights: MOST_LIGHTS_PER_TICK });
    dice.shuffle(&mut picks);
    for (world, at, state) in picks.into_iter().take(MOST_PICKS_PER_TICK) {
        // An earlier pick may have changed it.
        if blocks::get_block(world, at) == Ok(state) {
            let block = survival.palette.of(state);
            pass_over(grow(survival, (world, at), &block, &mut rations, &mut dice));
        }
    }
}

fn grow(
    survival: &mut Survival,
    (world, at): (WorldId, BlockPos),
    block: &Block,
    rations: &mut Rations,
    dice: &mut Dice,
) -> Result {
    let (name, age) = (block.name.as_str(), block.number("age"));
    if name == "farmland" {
        water(survival, world, at, block)?;
    } else if STALKS.contains(&name) {
        lengthen(survival, world, at, block)?;
    } else if let Some(ripe) = crops::ripe_age(name) {
        if age < ripe && dice.chance(chance_of(survival, world, at, name)?) && is_lit(survival, world, at, rations)? {
            put(world, at, &block.with("age", age + 1))?;
        }
    } else if dice.chance(trees::CHANCE_TO_GROW) && take(&mut rations.saplings) && is_lit(survival, world, at, rations)?
    {
        farming::grow_sapling(survival, world, at, dice)?;
    }
    Ok(())
}

fn chance_of(survival: &Survival, world: WorldId, at: BlockPos, crop: &str) -> Result<f64> {
    let plot = |block: &Block| Plot {
        moisture: (block.name == "farmland").then(|| block.number("moisture")),
        has_same_crop: block.name == crop,
    };
    let layers = survival.palette.survey(world, around(at, 1, (1, 0)), plot)?;
    Ok(crops::chance_to_grow(crop, &std::array::from_fn(|it| Plot { moisture: layers[it].moisture, ..layers[it + 9] })))
}

fn water(survival: &Survival, world: WorldId, at: BlockPos, farmland: &Block) -> Result {
    let has_water =
        survival.palette.survey(world, around(at, crops::WATER_REACH, (0, 1)), Block::has_water)?.contains(&true);
    let is_wet =
        has_water || (lands::sky_of(world)?.is_raining && survival.palette.is_under_sky(world, above(at, 1))?);
    let over = survival.palette.at(world, above(at, 1))?;
    match farmland.number("moisture") {
        crops::WETTEST if is_wet => Ok(()),
        _ if is_wet => put(world, at, &farmland.with("moisture", crops::WETTEST)),
        0 if over.is_air() || over.is_solid => put(world, at, "dirt"),
        0 => Ok(()),
        moisture => put(world, at, &farmland.with("moisture", moisture - 1)),
    }
}

/// A stalk of age 0 is wild, and stays as it is. Otherwise every desert that a player had crossed would go into the save.
fn lengthen(survival: &Survival, world: WorldId, at: BlockPos, stalk: &Block) -> Result {
    let age = stalk.number("age");
    if age == 0 || !survival.palette.at(world, above(at, 1))?.is_air() {
        return Ok(());
    }
    let below = (above(at, 1 - crops::TALLEST_STALK), at);
    if !survival.palette.survey(world, below, |block| block.name == stalk.name)?.contains(&false) {
        return Ok(());
    } else if age < crops::OLDEST_STALK {
        return put(world, at, &stalk.with("age", age + 1));
    }
    [at, above(at, 1)].into_iter().try_for_each(|part| put(world, part, &stalk.with("age", 1)))?;
    // A cactus breaks if it has grown beside something.
    Ok(blocks::update_blocks(world, above(at, 1), above(at, 1))?)
}

fn is_lit(survival: &Survival, world: WorldId, at: BlockPos, rations: &mut Rations) -> Result<bool> {
    let is_bright = |light: worlds::Light| light.sky.max(light.block) >= crops::LEAST_LIGHT;
    Ok(survival.palette.is_under_sky(world, at)?
        || (take(&mut rations.lights) && is_bright(worlds::light_at(world, at)?)))
}

fn take(ration: &mut u32) -> bool {
    ration.checked_sub(1).map(|left| *ration = left).is_some()
}
