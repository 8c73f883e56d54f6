//! TNT, from its lighting to its blast.

use std::collections::BTreeMap;

use mortar_data::{Block, BlockPos, BlockState, BlockTag, DVec3, EntityKind, Face, GameRule, Sound, WorldId};
use mortar_world::{BlockChange, Blocks, Cue, Index, LooseBlock, Universe, is_remote};

use super::{chance_at, falling, updates};
use crate::{
    actions::direction,
    explosions::{self, Explosion},
    spawning,
};

const FUSE_TICKS: u64 = 80;
/// TNT that a blast lights has a fuse of 10 to 29 ticks.
const SHORTEST_FUSE_TICKS: u64 = 10;
const SHORT_FUSE_SPREAD: u64 = 20;
const POWER: f64 = 4.0;
/// No more goes off in one tick, in all worlds together. The rest waits.
pub(crate) const MOST_BLASTS_PER_TICK: usize = 8;
/// Nor does more go off once the blasts of this tick have reached this many blocks and bodies.
const MOST_REACHED_PER_TICK: u64 = 1_024;

/// Says whether a block is TNT that fire or lava touches.
pub(super) fn is_heated(blocks: &Blocks, position: BlockPos, block: BlockState) -> bool {
    let is_hot = |beside: BlockState| beside.has_tag(BlockTag::FIRE) || beside.block() == Block::LAVA;
    block.block() == Block::TNT && Face::ALL.into_iter().any(|face| is_hot(blocks.get(face.neighbour(position))))
}

/// Lights a block of TNT with a flame, in the name of the change's actor.
pub(super) fn light(universe: &mut Universe, change: BlockChange) {
    let (world, position) = (change.world, change.position.bottom_centre());
    universe.events.cue(Cue::Sound { world, position, sound: Sound::ENTITY_TNT_PRIMED, maker: None });
    prime(universe, change, FUSE_TICKS);
}

/// Lights a block of TNT that a blast has reached.
pub(super) fn light_by_blast(universe: &mut Universe, change: BlockChange) {
    prime(universe, change, SHORTEST_FUSE_TICKS + chance_at(universe.clock.tick, change.position) % SHORT_FUSE_SPREAD);
}

/// Sets off the TNT whose fuse has burnt down. Worlds take turns, and in each the TNT that has waited longest is first.
pub(crate) fn set_off_due(universe: &mut Universe) {
    let (now, mut by_world) = (universe.clock.tick, BTreeMap::<WorldId, Vec<(LooseBlock, Index)>>::new());
    for (index, details) in universe.entities.awake_of_kinds(|kind| kind == EntityKind::TNT) {
        let Some(loose) = details.loose_block.filter(|loose| loose.ends_at_tick <= now) else { continue };
        let body = universe.entities.body(index);
        let chunk = BlockPos::containing(body.position).chunk();
        let is_open = |blocks: &Blocks| !is_remote(universe, body.world, chunk) && !blocks.is_closed(chunk);
        if universe.worlds.blocks(body.world).is_ok_and(is_open) {
            by_world.entry(body.world).or_default().push((loose, index));
        }
    }
    if by_world.is_empty() {
        return;
    }
    let behind = updates::worlds_behind(&universe.events);
    by_world.retain(|world, _| !behind.contains(world));
    by_world.values_mut().for_each(|due| due.sort_by_key(|(loose, _)| loose.ends_at_tick));
    let queues = updates::in_turn(by_world.into_values(), now);
    let turns = (0..MOST_BLASTS_PER_TICK).flat_map(|rank| queues.iter().filter_map(move |due| due.get(rank)));
    let mut reached = 0;
    for &(loose, index) in turns.take(MOST_BLASTS_PER_TICK) {
        reached += explode(universe, index, loose);
        if reached >= MOST_REACHED_PER_TICK {
            break;
        }
    }
}

fn prime(universe: &mut Universe, change: BlockChange, fuse_ticks: u64) {
    let yaw = (chance_at(universe.clock.tick, change.position) >> 32) % 360;
    if let Some(index) = falling::loosen(universe, change, EntityKind::TNT, fuse_ticks) {
        universe.entities.edit_body(index, |body| body.velocity = (direction(yaw as f32, 0.0) * 0.02).with_y(0.2));
    }
}

/// Returns how many blocks and bodies the blast has reached.
fn explode(universe: &mut Universe, index: Index, loose: LooseBlock) -> u64 {
    let body = universe.entities.body(index);
    spawning::remove_entity(universe, index);
    // With no source, so that it hits whoever lit it too.
    let (world, position) = (body.world, body.position + DVec3::Y * body.size().1 / 16.0);
    let explosion = Explosion { world, position, power: POWER, source: None, breaks_blocks: true };
    let Ok(mut blast) = explosions::plan_blast(universe, explosion) else { return 0 };
    blast.drop_chance = 1.0;
    blast.blame(loose.actor);
    // Or a player could get round the rule by leaving while the fuse burns.
    if loose.actor.is_some_and(|id| universe.entities.find(id).is_none())
        && !universe.worlds.allows(world, GameRule::Pvp)
    {
        blast.spare_players(&universe.entities);
    }
    let reached = blast.requests();
    explosions::set_off(universe, blast);
    reached
}
