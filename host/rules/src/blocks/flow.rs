//! How water and lava spread, sink, dry up and turn to stone.

use mortar_data::{Block, BlockPos, BlockState, BlockTag, Face, Sound, WorldId};
use mortar_world::{Alteration, AlterationCause, BlockChange, Blocks, Cue, Universe};

use super::{
    SIDES, alterations, change_block,
    fluids::{Fluid, Level, Liquid, gives_way},
    shapes,
};
use crate::building;

/// A step of a fluid: from where, into where, and what that becomes.
type Step = (BlockPos, BlockPos, BlockState);

/// Says whether a fluid would rise, sink or spread, at the cost of a look at the blocks beside it.
pub(super) fn is_restless(blocks: &Blocks, position: BlockPos, fluid: Fluid) -> bool {
    let can_enter = |face: Face| is_open(blocks, position, face) && gives_way(blocks.get(face.neighbour(position)));
    step_down(blocks, position, fluid.liquid).is_some()
        || (fluid.level_beside().is_some() && SIDES.into_iter().any(can_enter))
        || (fluid.level != Level::Source
            && supply(blocks, position, fluid.liquid).map(|(level, _)| level) != Some(fluid.level))
}

/// Moves the fluid in a block on by one step.
pub(super) fn flow(universe: &mut Universe, world: WorldId, position: BlockPos, liquid: Liquid) {
    // It turns to stone instead.
    if universe.worlds.blocks(world).is_ok_and(|blocks| hardening(blocks, position, blocks.get(position)).is_some()) {
        return harden(universe, world, position);
    }
    if liquid.level_in(universe.worlds.block_at(world, position)).is_none() {
        return;
    }
    recede(universe, world, position);
    let Ok(blocks) = universe.worlds.blocks(world) else { return };
    let Some(fluid) = Fluid::of(blocks.get(position)) else { return };
    let rise = supply(blocks, position, liquid).filter(|&(level, _)| level > fluid.level);
    let mut steps = Vec::from_iter(rise.map(|(level, origin)| (origin, position, liquid.block(level))));
    steps.extend(spread(blocks, position, fluid));
    steps.into_iter().for_each(|step| request(universe, world, step));
}

/// Returns where the water is that hardens lava or concrete powder, and the block that it makes.
pub(super) fn hardening(blocks: &Blocks, position: BlockPos, block: BlockState) -> Option<(BlockPos, BlockState)> {
    if block.block() != Block::LAVA && !block.has_tag(BlockTag::CONCRETE_POWDER) {
        return None;
    }
    let wets = |&face: &Face| {
        let beside = blocks.get(face.neighbour(position));
        face != Face::Down && Liquid::Water.level_in(beside).is_some() && !shapes::fills(beside, face.opposite())
    };
    let water = Face::ALL.into_iter().find(wets)?.neighbour(position);
    let hardened = match Liquid::Lava.level_in(block) {
        Some(Level::Source) => Block::OBSIDIAN.default_state(),
        Some(_) => Block::COBBLESTONE.default_state(),
        None => concrete_of(block)?,
    };
    Some((water, hardened))
}

/// Returns the concrete that a powder sets to.
pub(super) fn concrete_of(powder: BlockState) -> Option<BlockState> {
    Block::find(powder.name().strip_suffix("_powder")?).map(Block::default_state)
}

/// Asks the hooks whether a block that water touches may harden.
pub(super) fn harden(universe: &mut Universe, world: WorldId, position: BlockPos) {
    let Ok(blocks) = universe.worlds.blocks(world) else { return };
    if let Some((water, hardened)) = hardening(blocks, position, blocks.get(position)) {
        request(universe, world, (water, position, hardened));
    }
}

/// Does a step that the hooks have allowed.
pub(super) fn settle(universe: &mut Universe, alteration: &Alteration) {
    let BlockChange { world, position, block, .. } = alteration.change;
    if alteration.replaced.is_fluid() && !block.is_fluid() {
        let sound = Sound::BLOCK_LAVA_EXTINGUISH;
        universe.events.cue(Cue::Sound { world, position: position.corner() + 0.5, sound, maker: None });
    }
    flood(universe, BlockChange { actor: None, ..alteration.change });
}

/// Puts a fluid, or the stone that it makes, in a block. Water washes a plant away, and lava burns it.
pub(super) fn flood(universe: &mut Universe, change: BlockChange) {
    let BlockChange { world, position, block, actor } = change;
    let there = universe.worlds.block_at(world, position);
    if !there.is_air() && gives_way(there) {
        building::knock_down(universe, world, position, block.is_water());
    }
    change_block(universe, world, position, block, actor);
}

/// Lowers a fluid that has lost its supply, or dries it up. No hook is asked, so that any flood can be ended.
pub(super) fn recede(universe: &mut Universe, world: WorldId, position: BlockPos) {
    let Ok(blocks) = universe.worlds.blocks(world) else { return };
    let Some(fluid) = Fluid::of(blocks.get(position)).filter(|fluid| fluid.level != Level::Source) else { return };
    let supplied = supply(blocks, position, fluid.liquid).map(|(level, _)| level);
    if supplied < Some(fluid.level) {
        let lower = supplied.map_or(BlockState::AIR, |level| fluid.liquid.block(level));
        change_block(universe, world, position, lower, None);
    }
}

fn request(universe: &mut Universe, world: WorldId, (origin, position, block): Step) {
    alterations::request(universe, BlockChange { world, position, block, actor: None }, AlterationCause::Flow(origin));
}

/// Returns the level that a block gets from those around it, and which of them gives it.
fn supply(blocks: &Blocks, position: BlockPos, liquid: Liquid) -> Option<(Level, BlockPos)> {
    let fed_from = |face: Face| {
        let (origin, block) = (face.neighbour(position), blocks.get(face.neighbour(position)));
        Some((liquid.level_in(block).filter(|_| !shapes::fills(block, face.opposite()))?, origin))
    };
    let beside = SIDES.map(fed_from);
    let deepest = beside.into_iter().flatten().max();
    let sources = beside.iter().flatten().filter(|(level, _)| *level == Level::Source).count();
    if liquid == Liquid::Water && sources >= 2 {
        let below = blocks.get(Face::Down.neighbour(position));
        if shapes::is_solid(below) || liquid.level_in(below) == Some(Level::Source) {
            return deepest;
        }
    }
    if let Some((_, above)) = fed_from(Face::Up) {
        return Some((Level::Falling, above));
    }
    let (level, origin) = deepest?;
    Some((Fluid { liquid, level }.level_beside()?, origin))
}

fn spread(blocks: &Blocks, position: BlockPos, fluid: Fluid) -> Vec<Step> {
    let liquid = fluid.liquid;
    let is_source = |face: &Face| liquid.level_in(blocks.get(face.neighbour(position))) == Some(Level::Source);
    let mut steps = Vec::from_iter(step_down(blocks, position, liquid));
    let goes_sideways = if steps.is_empty() {
        fluid.level == Level::Source || !is_over_drop(blocks, position, liquid)
    } else {
        SIDES.into_iter().filter(is_source).count() >= 3
    };
    if let Some(level) = fluid.level_beside().filter(|_| goes_sideways) {
        let targets = ways_to_drop(blocks, position, liquid).map(|face| face.neighbour(position));
        let step = |target| (position, target, arriving(blocks, target, liquid, level));
        steps.extend(targets.filter(|&target| gives_way(blocks.get(target))).map(step));
    }
    steps
}

fn step_down(blocks: &Blocks, position: BlockPos, liquid: Liquid) -> Option<Step> {
    let target = Face::Down.neighbour(position);
    let block = match blocks.get(target) {
        _ if !is_open(blocks, position, Face::Down) => return None,
        below if liquid == Liquid::Lava && below.is_water() => BlockState::STONE,
        below if gives_way(below) => arriving(blocks, target, liquid, Level::Falling),
        _ => return None,
    };
    Some((position, target, block))
}

/// Between two sources, water arrives as a source.
fn arriving(blocks: &Blocks, target: BlockPos, liquid: Liquid, level: Level) -> BlockState {
    let is_source = supply(blocks, target, liquid).is_some_and(|(level, _)| level == Level::Source);
    liquid.block(if is_source { Level::Source } else { level })
}

/// Lists the sides on which the shortest ways to a drop begin, or all open sides if there is no drop near.
fn ways_to_drop(blocks: &Blocks, start: BlockPos, liquid: Liquid) -> impl Iterator<Item = Face> {
    let passes = |from: BlockPos, face: Face| {
        let block = blocks.get(face.neighbour(from));
        let is_passable = gives_way(block) || liquid.level_in(block).is_some_and(|level| level != Level::Source);
        is_passable && is_open(blocks, from, face)
    };
    // Each block has a bit for every side from which it is reached first.
    let first_steps = SIDES.into_iter().filter(|&face| passes(start, face));
    let mut front: Vec<(BlockPos, u8)> = first_steps.map(|face| (face.neighbour(start), 1 << face as u8)).collect();
    let (mut sides, mut behind) = (front.iter().fold(0, |all, (_, sides)| all | sides), vec![(start, 0)]);
    for distance in 1..=liquid.search_distance() {
        let drops = front.iter().filter(|&&(position, _)| is_over_drop(blocks, position, liquid));
        let found = drops.fold(0, |all, (_, sides)| all | sides);
        if found != 0 {
            sides = found;
        }
        if found != 0 || distance == liquid.search_distance() {
            break;
        }
        let mut next: Vec<(BlockPos, u8)> = Vec::new();
        for (&(from, bits), face) in front.iter().flat_map(|reached| SIDES.map(|face| (reached, face))) {
            let to = face.neighbour(from);
            match next.iter_mut().find(|(known, _)| *known == to) {
                Some((_, known_bits)) => *known_bits |= bits,
                None if behind.iter().all(|&(known, _)| known != to) && passes(from, face) => next.push((to, bits)),
                None => {}
            }
        }
        behind = std::mem::replace(&mut front, next);
    }
    SIDES.into_iter().filter(move |&face| sides >> face as u8 & 1 == 1)
}

fn is_over_drop(blocks: &Blocks, position: BlockPos, liquid: Liquid) -> bool {
    let below = blocks.get(Face::Down.neighbour(position));
    (gives_way(below) || (liquid.level_in(below).is_some() && !shapes::fills(below, Face::Up)))
        && is_open(blocks, position, Face::Down)
}

/// Says whether a fluid can leave a block by a face. The back of waterlogged stairs holds it in.
fn is_open(blocks: &Blocks, position: BlockPos, face: Face) -> bool {
    let block = blocks.get(position);
    face.neighbour(position).is_in_world() && (gives_way(block) || !shapes::fills(block, face))
}
