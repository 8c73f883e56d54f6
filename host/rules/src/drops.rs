//! Items on the ground.

use mortar_data::{BlockPos, DVec3, EntityKind, GameMode, Hand, ItemStack, Result, WorldId};
use mortar_world::{Cue, Dropped, Entities, EntityId, Event, Index, Loot, Request, Topic, Universe, physics::Aabb};

use crate::{
    actions::{self, direction},
    hands, loose_items, players, spawning,
};

const LIFETIME_TICKS: u64 = 6_000;
const PICK_UP_DELAY_TICKS: u64 = 10;
/// A thrown item waits this long, so that it does not come straight back.
const THROWN_DELAY_TICKS: u64 = 40;
/// Beyond this many entities of no plugin, nothing more is thrown or shot: it stays in the hand.
const MOST_LOOSE_ENTITIES: usize = 20_000;
/// A player may throw 1,000 stacks at once, and earns one more this often. So no one player can fill the ground.
const TICKS_EARNING_A_THROW: u64 = LIFETIME_TICKS / 1_000;

/// Puts a stack on the ground, for players to pick up.
pub fn drop_items(universe: &mut Universe, world: WorldId, position: DVec3, stack: ItemStack) -> Result<EntityId> {
    drop_with_delay(universe, world, position, stack, PICK_UP_DELAY_TICKS)
}

/// Drops what a broken block yields or held. No limit applies, since these items have nowhere else to be.
pub(crate) fn spill(universe: &mut Universe, world: WorldId, position: BlockPos, stack: ItemStack) {
    // The block was just there, so the place is valid.
    let _ = drop_items(universe, world, place_in(position), stack);
}

/// Drops what a break or a death yields, after asking the hooks if any plugin has one.
pub(crate) fn offer_loot(universe: &mut Universe, loot: Loot) {
    if universe.events.is_wanted(Topic::LootHook) {
        let involved = universe.involved(loot.world, [loot.victim, loot.actor]);
        universe.events.request(Request::Loot(loot), involved);
    } else {
        settle_loot(universe, loot);
    }
}

/// Drops loot as the hooks left it. It is lost only with its world.
pub fn settle_loot(universe: &mut Universe, loot: Loot) {
    loot.stacks.into_iter().for_each(|stack| drop(drop_items(universe, loot.world, loot.position, stack)));
}

/// Where the items of a broken block appear.
pub(crate) fn place_in(block: BlockPos) -> DVec3 {
    block.bottom_centre() + DVec3::Y * 0.25
}

pub(crate) fn may_throw(universe: &Universe, player: Index) -> bool {
    let littered_until = universe.entities.player(player).ok().and_then(|player| player.littered_until_tick);
    littered_until.is_none_or(|until| until < universe.clock.tick + LIFETIME_TICKS)
        && has_room_for_loose_entity(&universe.entities)
        && universe.worlds.get_open(universe.entities.body(player).world).is_ok()
}

pub(crate) fn drop_held(universe: &mut Universe, player: Index, whole_stack: bool) {
    if may_throw(universe, player)
        && let Some(stack) =
            hands::take_held(&mut universe.entities, player, Hand::Main, if whole_stack { u8::MAX } else { 1 })
    {
        throw(universe, player, stack);
    }
}

pub(crate) fn throw(universe: &mut Universe, player: Index, stack: ItemStack) {
    let (body, now) = (universe.entities.body(player), universe.clock.tick);
    // Only players throw.
    let _ = universe.entities.edit_player(player, |player| {
        player.littered_until_tick = Some(player.littered_until_tick.unwrap_or(0).max(now) + TICKS_EARNING_A_THROW);
    });
    let thrown = drop_with_delay(
        universe,
        body.world,
        actions::eyes(&universe.entities, player) - DVec3::Y * 0.3,
        stack.clone(),
        THROWN_DELAY_TICKS,
    );
    if let Some(item) = thrown.ok().and_then(|id| universe.entities.find(id)) {
        universe
            .entities
            .edit_body(item, |item| item.velocity = direction(body.yaw, body.pitch) * 0.3 + DVec3::Y * 0.1);
        universe.entities.edit_details(item, |details| details.dropped.iter_mut().for_each(|it| it.is_thrown = true));
        let event = Event::Dropped { player: universe.entities.id(player), entity: universe.entities.id(item), stack };
        universe.events.report(event, universe.involved(body.world, [None; 2]));
    }
}

pub(crate) fn has_room_for_loose_entity(entities: &Entities) -> bool {
    entities.count_unowned() < MOST_LOOSE_ENTITIES
}

/// Lets players pick up what they touch, merges what lies together, and takes away what has lain too long.
pub(crate) fn tick_drops(universe: &mut Universe) {
    let lying = universe.entities.awake_of_kinds(|kind| kind == EntityKind::ITEM);
    let lying: Vec<Index> = lying.map(|(index, _)| index).collect();
    if lying.is_empty() {
        return;
    }
    let is_old = |&item: &Index| {
        universe
            .entities
            .details(item)
            .dropped
            .as_ref()
            .is_some_and(|dropped| dropped.gone_at_tick <= universe.clock.tick)
    };
    let (old, lying): (Vec<Index>, Vec<Index>) = lying.into_iter().partition(is_old);
    old.into_iter().for_each(|item| expire(universe, item));
    loose_items::merge(universe, &lying);
    for player in universe.players.online().collect::<Vec<_>>() {
        let body = universe.entities.body(player);
        if body.health > 0.0 && !universe.entities.is_in_mode(player, GameMode::Spectator) {
            let (near, _) = universe.entities.nearby(body.world, body.position + DVec3::Y, 3.0);
            near.into_iter().for_each(|item| reach_for(universe, player, item));
        }
    }
}

/// Removes an item that has lain too long. An item on closed land gets its whole time again instead.
fn expire(universe: &mut Universe, item: Index) {
    let (body, gone_at_tick) = (universe.entities.body(item), universe.clock.tick + LIFETIME_TICKS);
    if universe
        .worlds
        .blocks(body.world)
        .is_ok_and(|blocks| blocks.is_closed(BlockPos::containing(body.position).chunk()))
    {
        universe
            .entities
            .edit_details(item, |details| details.dropped.iter_mut().for_each(|it| it.gone_at_tick = gone_at_tick));
    } else {
        spawning::remove_entity(universe, item);
    }
}

fn reach_for(universe: &mut Universe, player: Index, item: Index) {
    if !universe.events.is_wanted(Topic::PickUpHook) {
        pick_up(universe, player, item);
    } else if within_reach(universe, player, item).is_some() {
        let (world, item) = (universe.entities.body(player).world, universe.entities.id(item));
        let involved = universe.involved(world, [Some(item), None]);
        universe.events.request(Request::PickUp { player: universe.entities.id(player), item }, involved);
    }
}

/// Returns the stack that an entity is, if a player can pick it up now.
pub fn within_reach(universe: &Universe, player: Index, item: Index) -> Option<&ItemStack> {
    let entities = &universe.entities;
    let dropped = entities.details(item).dropped.as_ref().filter(|it| it.free_at_tick <= universe.clock.tick)?;
    let (body, lying) = (entities.body(player), entities.body(item));
    let touches =
        body.world == lying.world && Aabb::of(&body).padded(DVec3::new(1.0, 0.5, 1.0)).overlaps(Aabb::of(&lying));
    (touches && entities.can_see(player, item) && has_room_for(entities, player, &dropped.stack))
        .then_some(&dropped.stack)
}

/// Has a player pick up as much of an item as fits, if they can.
pub fn pick_up(universe: &mut Universe, player: Index, item: Index) {
    let Some(stack) = within_reach(universe, player, item).cloned() else { return };
    let left = players::give(&mut universe.entities, player, stack.clone()).unwrap_or(stack.count);
    let involved = universe.involved(universe.entities.body(item).world, [Some(universe.entities.id(item)), None]);
    let taken = ItemStack { count: stack.count - left, ..stack.clone() };
    universe.events.report(Event::PickedUp { player: universe.entities.id(player), stack: taken }, involved);
    if left > 0 {
        return universe
            .entities
            .edit_details(item, |details| details.dropped.iter_mut().for_each(|dropped| dropped.stack.count = left));
    }
    universe.events.cue(Cue::PickUp {
        item: universe.entities.id(item),
        player: universe.entities.id(player),
        count: stack.count,
    });
    spawning::remove_entity(universe, item);
}

fn has_room_for(entities: &Entities, player: Index, stack: &ItemStack) -> bool {
    let takes_more =
        |slot: &Option<ItemStack>| slot.as_ref().is_none_or(|there| there.stacks_with(stack) && there.room() > 0);
    entities.player(player).is_ok_and(|player| player.inventory.iter().any(takes_more))
}

fn drop_with_delay(
    universe: &mut Universe,
    world: WorldId,
    position: DVec3,
    stack: ItemStack,
    delay_ticks: u64,
) -> Result<EntityId> {
    stack.check()?;
    let id = spawning::spawn(universe, world, EntityKind::ITEM, position)?;
    let dropped = Dropped {
        stack,
        free_at_tick: universe.clock.tick + delay_ticks,
        gone_at_tick: universe.clock.tick + LIFETIME_TICKS,
        is_thrown: false,
    };
    universe.entities.edit_details(universe.entities.index(id)?, |details| details.dropped = Some(dropped));
    Ok(id)
}
