//! What blocks do by themselves: fluids flow, sand falls, torches need a wall, fences join up and TNT goes off.
//!
//! A change wakes the blocks beside it. They join up at once, and schedule an update for anything else. An update that
//! would take a place, or empty one, asks the hooks with an [`Alteration`](mortar_world::Alteration).

pub mod alterations;
pub(crate) mod buckets;
pub(crate) mod falling;
pub(crate) mod fire;
pub(crate) mod fitting;
mod flow;
pub(crate) mod fluids;
pub(crate) mod joining;
pub mod random_ticks;
mod shapes;
pub(crate) mod support;
pub(crate) mod tnt;
pub(crate) mod updates;

use mortar_data::{BlockBox, BlockPos, BlockState, BlockTag, Face, MAX_XZ, MAX_Y, MIN_Y, WorldId};
use mortar_world::{BlockUpdate, EntityId, Universe, UpdateKind};

use self::fluids::Fluid;

const SIDES: [Face; 4] = [Face::North, Face::South, Face::West, Face::East];

/// Has a block that has just been written, and those beside it, act on that. The block itself needs no support.
pub fn after_change(universe: &mut Universe, world: WorldId, position: BlockPos, actor: Option<EntityId>) {
    // One that came with its joins keeps them.
    if joining::is_unjoined(universe.worlds.block_at(world, position)) {
        joining::join(&mut universe.worlds, world, position, &Face::ALL);
    }
    wake(universe, world, position, &[], actor);
    for face in Face::ALL {
        let (beside, changed_sides) = (face.neighbour(position), [face.opposite()]);
        joining::join(&mut universe.worlds, world, beside, &changed_sides);
        wake(universe, world, beside, &changed_sides, actor);
    }
}

/// Has the blocks of a box act as if all around them had changed, and those beside it as if the box had.
pub fn update_box(universe: &mut Universe, world: WorldId, area: BlockBox) {
    for position in with_surroundings(area).positions() {
        let towards_box = Face::ALL.into_iter().find(|face| area.contains(face.neighbour(position)));
        let changed_sides = if area.contains(position) { &Face::ALL[..] } else { towards_box.as_slice() };
        if !changed_sides.is_empty() {
            joining::join(&mut universe.worlds, world, position, changed_sides);
            wake(universe, world, position, changed_sides, None);
        }
    }
}

/// Returns a box with one more block on every side, as far as the world reaches.
pub fn with_surroundings(area: BlockBox) -> BlockBox {
    let moved = |BlockPos { x, y, z }, by: i32| BlockPos::new(x + by, y + by, z + by);
    let min = moved(area.min(), -1).highest(BlockPos::new(-MAX_XZ, MIN_Y, -MAX_XZ));
    let max = moved(area.max(), 1).lowest(BlockPos::new(MAX_XZ - 1, MAX_Y, MAX_XZ - 1));
    BlockBox::between(min, max).unwrap_or(area)
}

/// Writes a block, and has it and those beside it act on that. Returns false where the land takes no writes.
fn change_block(
    universe: &mut Universe,
    world: WorldId,
    position: BlockPos,
    block: BlockState,
    actor: Option<EntityId>,
) -> bool {
    let is_written = universe.worlds.set_block(world, position, block).is_ok();
    if is_written {
        after_change(universe, world, position, actor);
    }
    is_written
}

/// Schedules what a block has to do. One with nothing to do schedules nothing, so a calm sea costs no updates.
fn wake(universe: &mut Universe, world: WorldId, position: BlockPos, changed_sides: &[Face], actor: Option<EntityId>) {
    let Ok(blocks) = universe.worlds.blocks(world) else { return };
    let (block, now) = (blocks.get(position), universe.clock.tick);
    if block.is_air() {
        return;
    }
    let mut schedule = |kind, delay_ticks: u64| {
        universe.block_updates.schedule(world, BlockUpdate { due_tick: now + delay_ticks, position, kind, actor });
    };
    if support::hangs_on(block, changed_sides) && !support::is_supported(blocks, position, block) {
        schedule(UpdateKind::Support, 1);
    }
    if falling::is_due_to_fall(blocks, position, block) {
        schedule(UpdateKind::Fall, falling::DELAY_TICKS);
    }
    if flow::hardening(blocks, position, block).is_some() || tnt::is_heated(blocks, position, block) {
        schedule(UpdateKind::Contact, 1);
    }
    if let Some(fluid) = Fluid::of(block).filter(|&fluid| flow::is_restless(blocks, position, fluid)) {
        schedule(fluid.liquid.update_kind(), fluid.liquid.delay_ticks());
    }
    if block.has_tag(BlockTag::FIRE) && fire::burns_down(blocks, position, block) {
        schedule(UpdateKind::Fire, fire::delay_ticks(now, position));
    }
}

/// Returns chance that follows from a tick and a place alone.
pub(crate) fn chance_at(tick: u64, position: BlockPos) -> u64 {
    [position.x, position.y, position.z]
        .into_iter()
        .fold(mortar_data::mix(tick), |bits, at| mortar_data::mix(bits ^ at as u64))
}
