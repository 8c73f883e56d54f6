//! Asking the hooks about what alters a block, and doing what they decide.

use mortar_data::{Block, BlockBox, BlockEntityKind, BlockState, BlockTag, Hand, Item, Result};
use mortar_world::{Alteration, AlterationCause, BlockChange, Event, Index, Involved, Request, Topic, Universe};

use super::{buckets, change_block, falling, fire, flow, joining, tnt};
use crate::{building, digging, drops};

/// Asks the hooks whether a block may be put in place of another.
pub fn request_replace(universe: &mut Universe, change: BlockChange, replaced: BlockState) -> Result<()> {
    BlockBox::between(change.position, change.position)?;
    universe.worlds.get(change.world)?;
    let alteration = Alteration { change, replaced, cause: AlterationCause::Plugin };
    universe.events.request(Request::Alter(alteration), universe.involved(change.world, [change.actor, None]));
    Ok(())
}

/// Asks the hooks about a change to the block that is at its place now.
pub(super) fn request(universe: &mut Universe, change: BlockChange, cause: AlterationCause) {
    let alteration = Alteration { change, replaced: universe.worlds.block_at(change.world, change.position), cause };
    universe.events.request(Request::Alter(alteration), universe.involved(change.world, [change.actor, None]));
}

/// Says whether an alteration can still happen, and so is worth asking the hooks about.
pub fn is_possible(universe: &Universe, alteration: &Alteration) -> bool {
    let Alteration { change: BlockChange { world, position, block, .. }, replaced, cause } = *alteration;
    let Ok(blocks) = universe.worlds.blocks(world) else { return false };
    let there = blocks.get(position);
    let holds = |hand: Hand, is_right: &dyn Fn(Item) -> bool| {
        let held = user_of(universe, alteration).and_then(|it| universe.entities.details(it).equipment(hand.slot()));
        held.is_some_and(|held| is_right(held.item))
    };
    let is_as_it_was = match cause {
        AlterationCause::Landing => there.has_tag(BlockTag::REPLACEABLE),
        // The blast itself may have changed how it joins up.
        AlterationCause::Blast { .. } => there.block() == replaced.block(),
        _ => joining::is_same_but_for_joins(there, replaced) && (there == replaced || cause == AlterationCause::Plugin),
    };
    let has_room_for_entity = || drops::has_room_for_loose_entity(&universe.entities);
    let is_ready = match cause {
        AlterationCause::Plugin | AlterationCause::Flow(_) | AlterationCause::Landing => true,
        AlterationCause::Fall => falling::is_due_to_fall(blocks, position, there) && has_room_for_entity(),
        AlterationCause::Pour(hand) => holds(hand, &|item| item == buckets::bucket_of(block)),
        AlterationCause::Scoop(hand) => holds(hand, &|item| item == Item::BUCKET),
        AlterationCause::Flame(hand) => {
            holds(hand, &fire::is_lighter) && (there.block() != Block::TNT || has_room_for_entity())
        }
        AlterationCause::Heat => has_room_for_entity(),
        AlterationCause::Blast { .. } if there.block() == Block::TNT => has_room_for_entity(),
        AlterationCause::Blast { .. } => !there.is_air() && !there.is_fluid() && there.hardness() >= 0.0,
    };
    is_as_it_was && is_ready && position.is_in_world() && !blocks.is_closed(position.chunk())
}

/// Ends an alteration, as the hooks decided.
pub fn settle(universe: &mut Universe, alteration: Alteration, allowed: bool, involved: Involved) {
    let (done, change) = (allowed && is_possible(universe, &alteration), alteration.change);
    match (alteration.cause, user_of(universe, &alteration)) {
        (AlterationCause::Landing, _) => falling::settle_landing(universe, change, done),
        // Lava that may not harden must still be able to drain away.
        (AlterationCause::Flow(_), _) if !done && !change.block.is_fluid() => {
            flow::recede(universe, change.world, change.position);
        }
        _ if !done => {}
        (AlterationCause::Plugin, _) => replace(universe, &alteration),
        (AlterationCause::Flow(_), _) => flow::settle(universe, &alteration),
        (AlterationCause::Fall, _) => falling::start(universe, change),
        (AlterationCause::Heat, _) => tnt::light(universe, change),
        (AlterationCause::Blast { drops }, _) => blow_away(universe, change, drops, involved),
        (AlterationCause::Pour(hand), Some(player)) => buckets::settle_pour(universe, &alteration, player, hand),
        (AlterationCause::Scoop(hand), Some(player)) => buckets::settle_scoop(universe, &alteration, player, hand),
        (AlterationCause::Flame(hand), Some(player)) => fire::settle_strike(universe, &alteration, player, hand),
        (_, None) => {}
    }
    // What blocks do by themselves is no event.
    use AlterationCause::{Fall, Flow, Heat, Landing};
    if !matches!(alteration.cause, Fall | Flow(_) | Heat | Landing) {
        let is_break = alteration.topic() == Topic::BreakHook;
        let event = if is_break { Event::Broke { change, done } } else { Event::Placed { change, done } };
        universe.events.report(event, involved);
    }
}

fn user_of(universe: &Universe, alteration: &Alteration) -> Option<Index> {
    universe.entities.find(alteration.change.actor?).filter(|&user| {
        let body = universe.entities.body(user);
        body.health > 0.0 && body.world == alteration.change.world
    })
}

fn replace(universe: &mut Universe, alteration: &Alteration) {
    let BlockChange { world, position, block, actor } = alteration.change;
    let loses_contents = BlockEntityKind::of(alteration.replaced).is_some_and(|kind| !kind.carries_over_to(block));
    let contents = if loses_contents { universe.worlds.container_items(world, position) } else { Vec::new() };
    change_block(universe, world, position, block, actor);
    contents.into_iter().flatten().for_each(|stack| drops::spill(universe, world, position, stack));
}

fn blow_away(universe: &mut Universe, change: BlockChange, drops: bool, involved: Involved) {
    let change = BlockChange { block: universe.worlds.block_at(change.world, change.position), ..change };
    if change.block.block() == Block::TNT {
        return tnt::light_by_blast(universe, change);
    }
    let loot = match involved.author {
        Some(_) => Some((Vec::new(), change.actor)),
        // The loot names no digger, whose tool a hook would go by.
        None => (drops && drops::has_room_for_loose_entity(&universe.entities))
            .then(|| (digging::yield_without_digger(change.block), None)),
    };
    building::take_out(universe, change, loot, None);
}
