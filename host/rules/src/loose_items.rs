//! What becomes of items while they lie on the ground: they merge, burn, and come out of blocks.

use mortar_data::{BlockPos, DVec3, Face, Item, ItemStack, Sound, WorldId};
use mortar_world::{Cue, Details, Index, Traits, Universe, check_position};
use rustc_hash::FxHashMap;

use crate::{hazards, spawning};

/// The items of one block's space are compared this often, and neighbouring spaces take turns.
const TICKS_BETWEEN_MERGES: u64 = 20;
const MOST_MERGES_PER_TICK: usize = 512;
/// An item is compared with this many earlier stacks of its kind at most.
const MOST_CANDIDATES: usize = 8;
const FUEL_PER_COMPARISON: u64 = 300;

/// Merges like stacks that lie within one block's space. The spaces shift by half a block at every other turn, which
/// finds the pairs that a border parts.
pub(crate) fn merge(universe: &mut Universe, lying: &[Index]) {
    let tick = universe.clock.tick;
    let shift = DVec3::new(0.5, 0.0, 0.5) * (tick / TICKS_BETWEEN_MERGES % 2) as f64;
    let (mut open, mut merges) = (FxHashMap::<(WorldId, BlockPos, Item), Vec<Index>>::default(), 0);
    for &item in lying {
        let body = universe.entities.body(item);
        let space = BlockPos::containing(body.position + shift);
        let turn = (i64::from(space.x) + 7 * i64::from(space.z)).rem_euclid(TICKS_BETWEEN_MERGES as i64);
        if turn as u64 != tick % TICKS_BETWEEN_MERGES {
            continue;
        }
        let Some(kind) = mergeable(universe, item).map(|stack| stack.item) else { continue };
        if merges == MOST_MERGES_PER_TICK || !universe.upkeep.try_spend(&body, FUEL_PER_COMPARISON) {
            continue;
        }
        let candidates = open.entry((body.world, space, kind)).or_default();
        if let Some(&into) = candidates.iter().find(|&&other| fits_into(universe, item, other)) {
            pour(universe, item, into);
            merges += 1;
        } else {
            candidates.truncate(MOST_CANDIDATES - 1);
            candidates.insert(0, item);
        }
    }
}

/// Burns an item that is in lava or fire, and moves one that is in a block towards the open.
pub(crate) fn expose(universe: &mut Universe, item: Index) {
    let (body, details) = (universe.entities.body(item), universe.entities.details(item));
    let (Ok(blocks), Some(dropped)) = (universe.worlds.blocks(body.world), &details.dropped) else { return };
    let inside = BlockPos::containing(body.middle());
    // Loot that is one player's own is a reward, which the fires of the fight must not take.
    if details.viewers.is_none() && !is_fireproof(dropped.stack.item) && hazards::is_in_flames(blocks, &body) {
        let (world, position, sound) = (body.world, body.position, Sound::ENTITY_GENERIC_BURN);
        universe.events.cue(Cue::Sound { world, position, sound, maker: None });
        spawning::remove_entity(universe, item);
    } else if blocks.get(inside).is_full_cube() && !blocks.is_closed(inside.chunk()) {
        let ways = [Face::Up, Face::North, Face::South, Face::West, Face::East].map(|face| face.neighbour(inside));
        let way = ways.into_iter().find(|&pos| !blocks.get(pos).is_full_cube()).unwrap_or(ways[0]);
        if check_position(way.bottom_centre()).is_ok() {
            universe
                .entities
                .edit_body(item, |body| (body.position, body.velocity) = (way.bottom_centre(), DVec3::ZERO));
        }
    }
}

/// Returns the stack of an item that has room and that nobody is likely to know by its id. A plugin may be keeping
/// track of an item that it has named or fixed in place, or that a player threw in its world.
fn mergeable(universe: &Universe, item: Index) -> Option<&ItemStack> {
    let (body, details) = (universe.entities.body(item), universe.entities.details(item));
    let Details { dropped: Some(dropped), name: None, vehicle: None, .. } = details else { return None };
    let is_watched = dropped.is_thrown && universe.worlds.get(body.world).ok()?.info.owner.is_some();
    let is_plain = body.traits == Traits::PHYSICS | Traits::GRAVITY && details.tags.is_empty();
    (is_plain && !is_watched && dropped.stack.room() > 0).then_some(&dropped.stack)
}

fn fits_into(universe: &Universe, item: Index, other: Index) -> bool {
    let entities = &universe.entities;
    let (Some(stack), Some(there)) = (mergeable(universe, item), mergeable(universe, other)) else { return false };
    stack.count <= there.room()
        && stack.stacks_with(there)
        && entities.body(item).owner == entities.body(other).owner
        && entities.details(item).viewers == entities.details(other).viewers
}

/// As in the game, the stack gets the longer wait and the longer life of the two.
fn pour(universe: &mut Universe, item: Index, into: Index) {
    let Some(poured) = universe.entities.details(item).dropped.clone() else { return };
    universe.entities.edit_details(into, |details| {
        if let Some(dropped) = &mut details.dropped {
            dropped.stack.count += poured.stack.count;
            dropped.free_at_tick = dropped.free_at_tick.max(poured.free_at_tick);
            dropped.gone_at_tick = dropped.gone_at_tick.max(poured.gone_at_tick);
        }
    });
    spawning::remove_entity(universe, item);
}

fn is_fireproof(item: Item) -> bool {
    item == Item::ANCIENT_DEBRIS
        || (item.name().starts_with("netherite_") && item != Item::NETHERITE_UPGRADE_SMITHING_TEMPLATE)
}
