//! Running the block updates that are due, near players and spawns, with a bound on each tick.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mortar_data::{BlockPos, ChunkPos, WorldId};
use mortar_world::{
    AlterationCause, BlockChange, BlockUpdate, Events, Loot, LootSource, Request, Universe, UpdateKind,
};

use super::{SIDES, alterations, falling, fire, flow, fluids::Liquid, support, tnt};
use crate::{building, drops};

/// No more run in one tick, in all worlds together.
pub(crate) const MOST_UPDATES_PER_TICK: usize = 1_024;
const CHUNKS_AROUND_PLAYER: i32 = 8;
const CHUNKS_AROUND_SPAWN: i32 = 4;
/// A world rests while the hooks have this many of its alterations still to judge.
const MOST_UNJUDGED: usize = 2_048;
/// An update that cannot run now, as beside closed land, is tried again after this long.
const RETRY_TICKS: u64 = 100;

/// Runs the updates that are due. Worlds take turns, as do the chunks of each, so a flood slows down only itself.
pub(crate) fn run_due(universe: &mut Universe) {
    if universe.block_updates.worlds().next().is_none() {
        return;
    }
    let (now, behind) = (universe.clock.tick, worlds_behind(&universe.events));
    let worlds = universe.block_updates.worlds().filter(|world| !behind.contains(world));
    let mut worlds = in_turn(worlds.map(|world| (world, in_turn(due_chunks(universe, world), now))), now);
    let mut left = MOST_UPDATES_PER_TICK;
    while left > 0
        && let Some((world, mut chunks)) = worlds.pop_front()
    {
        let Some(chunk) = chunks.pop_front() else { continue };
        if let Some(update) = universe.block_updates.take_due(world, chunk, now) {
            run(universe, world, update);
            chunks.push_back(chunk);
            left -= 1;
        }
        worlds.push_back((world, chunks));
    }
}

/// Lists the worlds whose hooks have fallen behind with what blocks do by themselves.
pub(super) fn worlds_behind(events: &Events) -> BTreeSet<WorldId> {
    let mut counts = BTreeMap::<WorldId, usize>::new();
    for (request, _) in events.requests().filter(|(_, involved)| involved.author.is_none()) {
        match request {
            Request::Alter(alteration) => *counts.entry(alteration.change.world).or_default() += 1,
            Request::Blast { world, blocks, .. } => *counts.entry(*world).or_default() += blocks.len(),
            Request::Loot(Loot { world, source: LootSource::Block(_), .. }) => *counts.entry(*world).or_default() += 1,
            _ => {}
        }
    }
    counts.into_iter().filter_map(|(world, count)| (count >= MOST_UNJUDGED).then_some(world)).collect()
}

/// Lines things up with another at the front in each tick, so that none is always last.
pub(super) fn in_turn<T>(things: impl IntoIterator<Item = T>, tick: u64) -> VecDeque<T> {
    let mut line = VecDeque::from_iter(things);
    line.rotate_left((mortar_data::mix(tick) % line.len().max(1) as u64) as usize);
    line
}

/// Lists the chunks that the players of a world are in.
pub(super) fn chunks_of_players(universe: &Universe, world: WorldId) -> BTreeSet<ChunkPos> {
    let bodies = universe.players.online().map(|player| universe.entities.body(player));
    bodies.filter(|body| body.world == world).map(|body| BlockPos::containing(body.position).chunk()).collect()
}

fn due_chunks(universe: &Universe, world: WorldId) -> BTreeSet<ChunkPos> {
    let Ok(open) = universe.worlds.get_open(world) else { return BTreeSet::new() };
    let spawn = (BlockPos::containing(open.info.spawn).chunk(), CHUNKS_AROUND_SPAWN);
    let squares = chunks_of_players(universe, world).into_iter().map(|chunk| (chunk, CHUNKS_AROUND_PLAYER));
    let due_in = |square| universe.block_updates.due_chunks(world, square, universe.clock.tick);
    squares.chain([spawn]).flat_map(due_in).collect()
}

fn run(universe: &mut Universe, world: WorldId, update: BlockUpdate) {
    let (Ok(blocks), BlockUpdate { position, kind, actor, .. }) = (universe.worlds.blocks(world), update) else {
        return;
    };
    // What lies in closed land may be this block's source.
    let is_by_closed_land = SIDES.into_iter().any(|side| blocks.is_closed(side.neighbour(position).chunk()));
    if is_by_closed_land || (kind == UpdateKind::Fall && !drops::has_room_for_loose_entity(&universe.entities)) {
        let due_tick = universe.clock.tick + RETRY_TICKS;
        return universe.block_updates.schedule(world, BlockUpdate { due_tick, ..update });
    }
    let block = blocks.get(position);
    let change = BlockChange { world, position, block, actor };
    match kind {
        UpdateKind::Support if !support::is_supported(blocks, position, block) => {
            building::knock_down(universe, world, position, true);
        }
        UpdateKind::Fall if falling::is_due_to_fall(blocks, position, block) => {
            alterations::request(universe, change, AlterationCause::Fall);
        }
        UpdateKind::Contact if tnt::is_heated(blocks, position, block) => {
            alterations::request(universe, change, AlterationCause::Heat);
        }
        UpdateKind::Contact => flow::harden(universe, world, position),
        UpdateKind::Water => flow::flow(universe, world, position, Liquid::Water),
        UpdateKind::Lava => flow::flow(universe, world, position, Liquid::Lava),
        UpdateKind::Fire => fire::burn(universe, world, position),
        UpdateKind::Support | UpdateKind::Fall => {}
    }
}
