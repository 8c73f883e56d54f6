//! The scene on generated hills and forest.

use anyhow::{Context as _, Result};
use mortar_data::{BlockPos, BlockTag};
use mortar_world::{Blocks, Body, Universe, is_remote};
use serde_json::{Value, json};

use super::scene::{KEEP_RADIUS, Site};
use crate::stage::Stage;

pub const PLUGIN: &str = "terrain";
const WORLD: &str = "land";
const SEED: u64 = 0;
/// With that seed, these x and z are amid wooded hills.
const MIDDLE: (i32, i32) = (600, 75);
/// One command spreads its zombies over level ground only, so the horde comes in bands of this many.
const BAND: u32 = 1_000;
/// A band covers a square with this side, at two zombies to a block.
const BAND_SIDE: i32 = 22;

/// Makes the world, and returns where the keep stands.
pub fn make(stage: &mut Stage) -> Result<Site> {
    stage.run(&format!("world create {WORLD} {PLUGIN} {SEED}"))?;
    Ok(Site { world: WORLD, middle: on_ground(blocks(stage)?, MIDDLE.0, MIDDLE.1)? })
}

/// Returns the lines that stand the horde around the keep, nearest first.
pub fn spawns(stage: &Stage, Site { middle, .. }: Site, mobs: u32) -> Result<Vec<String>> {
    let (blocks, rings) = (blocks(stage)?, mobs.div_ceil(BAND).isqrt() as i32 / 2 + 3);
    let axis = || (-rings..=rings).map(|step| step * BAND_SIDE);
    let mut offsets: Vec<(i32, i32)> = axis().flat_map(|z| axis().map(move |x| (x, z))).collect();
    offsets.retain(|(x, z)| x.abs().max(z.abs()) > KEEP_RADIUS + BAND_SIDE / 2);
    offsets.sort_by_key(|(x, z)| (x.abs().max(z.abs()), x * x + z * z));
    let counts = (0..mobs).step_by(BAND as usize).map(|done| BAND.min(mobs - done));
    let spawn = |((x, z), count)| {
        let place = on_ground(blocks, middle.x + x, middle.z + z)?;
        Ok(format!("siege spawn {count} {place}"))
    };
    offsets.into_iter().zip(counts).map(spawn).collect()
}

/// Says how rough the ground under the horde is, so that a change of the generator cannot flatter the figures unseen.
pub fn describe(universe: &Universe) -> Value {
    let mobs = || universe.entities.awake().map(|(_, body)| body).filter(|body| body.owner.is_some());
    let percent = |holds: &dyn Fn(&Body) -> bool| 100 * mobs().filter(holds).count() / mobs().count().max(1);
    let is_under_tree = |body: &Body| {
        let feet = BlockPos::containing(body.position);
        (2..12).any(|up| {
            universe.worlds.block_at(body.world, BlockPos { y: feet.y + up, ..feet }).has_tag(BlockTag::LEAVES)
        })
    };
    let heights = || mobs().map(|body| body.position.y as i32);
    json!({
        "lowest_y": heights().min(),
        "highest_y": heights().max(),
        "percent_under_trees": percent(&is_under_tree),
        "percent_off_the_ground": percent(&|body| !body.on_ground),
        "percent_remote": percent(&|body| is_remote(universe, body.world, BlockPos::containing(body.position).chunk())),
    })
}

fn blocks(stage: &Stage) -> Result<&Blocks> {
    let worlds = &stage.server.universe().worlds;
    Ok(worlds.blocks(worlds.named(WORLD)?)?)
}

/// Returns the block above the ground of a column, under any leaves.
fn on_ground(blocks: &Blocks, x: i32, z: i32) -> Result<BlockPos> {
    let is_ground = |&y: &i32| {
        let block = blocks.get(BlockPos::new(x, y, z));
        block.is_full_cube() && !block.has_tag(BlockTag::LEAVES) && !block.has_tag(BlockTag::LOGS)
    };
    let ground = blocks.top(x, z).and_then(|top| (mortar_data::MIN_Y..=top).rev().find(is_ground));
    Ok(BlockPos::new(x, ground.context("the land has a hole")? + 1, z))
}
