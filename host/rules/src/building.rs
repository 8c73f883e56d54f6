//! Breaking, placing and right-clicking, from the request to the outcome.

use mortar_data::{
    Block, BlockBox, BlockPos, BlockState, BlockTag, GameMode, GameRule, Hand, ItemStack, Result, Slots, WorldId,
};
use mortar_world::{
    BlockChange, BlockHit, Clicked, Cue, Entities, EntityId, Event, Index, Interaction, Involved, Loot, LootSource,
    Request, Universe, Window, Worlds, is_chest, physics::Aabb,
};

use crate::{
    blocks::{self, fitting, fluids, joining},
    digging, double_chests, drops,
    enchantments::tools,
    hands,
    placing::{other_half, toggled},
    signs, sounds, using, windows,
};

/// Asks the hooks whether a block may be broken.
pub fn request_break(
    universe: &mut Universe,
    world: WorldId,
    position: BlockPos,
    actor: Option<EntityId>,
) -> Result<()> {
    BlockBox::between(position, position)?;
    let change = BlockChange { world, position, block: universe.worlds.blocks(world)?.get(position), actor };
    universe.events.request(Request::Break(change), universe.involved(world, [actor, None]));
    Ok(())
}

/// Asks the hooks whether a block may be placed.
pub fn request_place(universe: &mut Universe, change: BlockChange) -> Result<()> {
    BlockBox::between(change.position, change.position)?;
    universe.worlds.get(change.world)?;
    universe.events.request(Request::Place(change), universe.involved(change.world, [change.actor, None]));
    Ok(())
}

/// Asks the hooks about a right click. The game sends one for each hand and another for the air, and the first answer
/// holds for all.
pub fn right_click(universe: &mut Universe, player: Index, hand: Hand, target: Clicked) {
    let (id, world) = (universe.entities.id(player), universe.entities.body(player).world);
    let click = Interaction {
        player: id,
        world,
        target,
        held: universe.entities.details(player).equipment(hand.slot()).cloned(),
    };
    let last_click = universe.entities.activity(player).and_then(|activity| activity.last_click);
    let earlier_answer =
        last_click.filter(|(tick, _)| tick + 1 >= universe.clock.client_tick).map(|(_, allowed)| allowed);
    match (hand, target, earlier_answer) {
        (Hand::Main, Clicked::Block(_) | Clicked::Entity(_), _) | (Hand::Main, Clicked::Air, None) => {
            universe.events.request(Request::Interact(click), universe.involved(world, [Some(id), target.entity()]));
        }
        (_, _, Some(true)) | (Hand::Off, Clicked::Air, None) => use_hand(universe, player, hand, target),
        _ => {}
    }
}

/// Returns the other half of a door, a bed or a tall plant, which goes when this one is broken.
pub fn also_broken(worlds: &Worlds, change: BlockChange) -> Option<BlockChange> {
    let (position, _) = other_half(change.block, change.position)?;
    let block = worlds.block_at(change.world, position);
    (block.block() == change.block.block()).then_some(BlockChange { position, block, ..change })
}

/// Returns the other half that comes when a player places a door, a bed or a tall plant.
pub fn also_placed(entities: &Entities, change: BlockChange, involved: &Involved) -> Option<BlockChange> {
    acting_player(entities, &change, involved)?;
    other_half(change.block, change.position).map(|(position, block)| BlockChange { position, block, ..change })
}

/// Returns the container that a right click would open.
pub fn container_opened_by(worlds: &Worlds, entities: &Entities, click: &Interaction) -> Option<BlockPos> {
    let position = block_operated_by(entities, entities.find(click.player)?, click)?;
    Window::of_block(worlds, click.world, position).map(|_| position)
}

/// A player who crouches with something in hand places it against the block instead.
fn block_operated_by(entities: &Entities, player: Index, click: &Interaction) -> Option<BlockPos> {
    let Clicked::Block(BlockHit { position, .. }) = click.target else { return None };
    let places = click.held.is_some() && entities.activity(player).is_some_and(|activity| activity.is_sneaking);
    (!places).then_some(position)
}

/// Whether the block is still there and can be broken, and so is worth asking the hooks about.
pub fn can_break(worlds: &Worlds, entities: &Entities, change: &BlockChange, involved: &Involved) -> bool {
    let block = change.block;
    let is_creative =
        acting_player(entities, change, involved).is_some_and(|player| entities.is_in_mode(player, GameMode::Creative));
    joining::is_same_but_for_joins(worlds.block_at(change.world, change.position), block)
        && !block.is_air()
        && !block.is_fluid()
        && (block.hardness() >= 0.0 || is_creative)
        && worlds.blocks(change.world).is_ok_and(|blocks| !blocks.is_closed(change.position.chunk()))
}

/// Whether there is room for the block. A player who places it must still have it, and find support for it.
pub fn can_place(worlds: &Worlds, entities: &Entities, change: &BlockChange, involved: &Involved) -> bool {
    let Some(player) = acting_player(entities, change, involved) else {
        return has_room(worlds, change.world, change.position);
    };
    hand_with(entities, player, change.block).is_some()
        && worlds.blocks(change.world).is_ok_and(|blocks| fitting::fits(blocks, change.position, change.block))
        && other_half(change.block, change.position).is_none_or(|(half, _)| has_room(worlds, change.world, half))
}

/// Ends a request to break a block, as the hooks decided.
pub fn settle_break(universe: &mut Universe, change: BlockChange, allowed: bool, involved: Involved) {
    let done = allowed && can_break(&universe.worlds, &universe.entities, &change, &involved);
    if done {
        let digger = acting_player(&universe.entities, &change, &involved);
        let harvester = digger.filter(|&player| universe.entities.is_in_mode(player, GameMode::Survival));
        let stacks = harvester.map(|player| tools::harvest(universe, player, change.block, change.position));
        take_out(universe, change, Some((stacks.unwrap_or_default(), change.actor)), digger);
    }
    universe.events.report(Event::Broke { change, done }, involved);
}

/// Breaks a block that has lost its support or is in a fluid's way. No hook is asked but that for its loot.
pub(crate) fn knock_down(universe: &mut Universe, world: WorldId, position: BlockPos, has_loot: bool) {
    let block = universe.worlds.block_at(world, position);
    let loot = has_loot.then(|| (digging::yield_without_digger(block), None));
    take_out(universe, BlockChange { world, position, block, actor: None }, loot, None);
}

/// Removes a block with its other half, and spills what it holds. `loot` is its yield, and whom the hooks are told of.
pub(crate) fn take_out(
    universe: &mut Universe,
    change: BlockChange,
    loot: Option<(Vec<ItemStack>, Option<EntityId>)>,
    digger: Option<Index>,
) {
    let BlockChange { world, position, block, .. } = change;
    let (contents, half) = (universe.worlds.container_items(world, position), also_broken(&universe.worlds, change));
    let there = universe.worlds.block_at(world, position);
    replace_whole(&mut universe.worlds, world, position, there, |part| Some(fluids::left_by(part)));
    for part in [Some(change), half].into_iter().flatten() {
        blocks::after_change(universe, world, part.position, change.actor);
    }
    contents.into_iter().flatten().for_each(|stack| drops::spill(universe, world, position, stack));
    if let Some((mut stacks, actor)) = loot {
        stacks.retain(|_| universe.worlds.allows(world, GameRule::BlockDrops));
        let (position, source) = (drops::place_in(position), LootSource::Block(block));
        drops::offer_loot(universe, Loot { world, position, source, actor, victim: None, victims_owner: None, stacks });
    }
    let digger = digger.map(|player| universe.entities.id(player));
    universe.events.cue(Cue::BlockBroken { world, position, block, digger });
}

/// Ends a request to place a block, as the hooks decided.
pub fn settle_place(universe: &mut Universe, change: BlockChange, allowed: bool, involved: Involved) {
    let BlockChange { world, position, block, .. } = change;
    let placer = acting_player(&universe.entities, &change, &involved);
    let hand = placer.and_then(|player| hand_with(&universe.entities, player, block));
    let contents = placer.zip(hand).map_or(Ok(None), |(player, hand)| contents_in(&universe.entities, player, hand));
    let done = allowed
        && can_place(&universe.worlds, &universe.entities, &change, &involved)
        // A filled item is not placed where its contents would be lost.
        && contents.as_ref().is_ok_and(|contents| contents.is_none() || is_chest(block))
        && universe.worlds.set_block(world, position, block).is_ok();
    if let Some(player) = placer.filter(|_| done) {
        // `can_place` has found room for it.
        let _ = other_half(block, position).map(|(position, half)| universe.worlds.set_block(world, position, half));
        double_chests::join(&mut universe.worlds, world, position);
        let sound = sounds::of_placing(block);
        universe.events.cue(Cue::Sound { world, position: position.corner() + 0.5, sound, maker: change.actor });
        if let Ok(Some(slots)) = contents {
            // The block and the slots have been checked.
            let _ = universe.worlds.set_chest_items(world, position, slots);
        }
        if let Some(hand) = hand.filter(|_| universe.entities.is_in_mode(player, GameMode::Survival)) {
            hands::take_held(&mut universe.entities, player, hand, 1);
        }
        signs::open(universe, player, position);
    }
    // A plugin may mean to take its sand away again, and could not find it after a fall.
    let stays_put = involved.author.is_some() && blocks::falling::has_gravity(block);
    if done && !stays_put {
        for part in [Some(change), also_placed(&universe.entities, change, &involved)].into_iter().flatten() {
            blocks::after_change(universe, world, part.position, change.actor);
        }
    }
    universe.events.report(Event::Placed { change, done }, involved);
}

/// Ends a click of the main hand, as the hooks decided.
pub fn settle_interaction(universe: &mut Universe, click: &Interaction, allowed: bool) {
    let Some(player) =
        universe.entities.find(click.player).filter(|&player| universe.entities.body(player).world == click.world)
    else {
        return;
    };
    // A stand-in clicks once, and its clock may never move.
    if click.target != Clicked::Air && universe.entities.player(player).is_ok_and(|player| !player.is_stand_in()) {
        let now = universe.clock.client_tick;
        universe.entities.edit_activity(player, |activity| activity.last_click = Some((now, allowed)));
    }
    if allowed && !operate_block(universe, player, click) {
        use_hand(universe, player, Hand::Main, click.target);
    }
}

/// Opens a window, a door or a sign. Returns whether the click was spent on that.
fn operate_block(universe: &mut Universe, player: Index, click: &Interaction) -> bool {
    let Some(position) = block_operated_by(&universe.entities, player, click) else { return false };
    let block = universe.worlds.block_at(click.world, position);
    if let Some(window) = Window::of_block(&universe.worlds, click.world, position) {
        windows::open(universe, player, window);
        return true;
    }
    let is_toggled = replace_whole(&mut universe.worlds, click.world, position, block, toggled);
    if is_toggled {
        let sound = sounds::of_toggling(universe.worlds.block_at(click.world, position));
        // A client plays its own door, but not its own lever.
        let maker = (block.block() != Block::LEVER).then_some(click.player);
        universe.events.cue(Cue::Sound { world: click.world, position: position.corner() + 0.5, sound, maker });
    }
    is_toggled || signs::open(universe, player, position)
}

fn use_hand(universe: &mut Universe, player: Index, hand: Hand, target: Clicked) {
    if using::request_use(universe, player, hand, target) {
        return;
    }
    match target {
        Clicked::Block(hit) => place_held(universe, player, hand, hit),
        Clicked::Air => hands::use_item(&mut universe.entities, universe.clock, player, hand),
        Clicked::Entity(_) => {}
    }
}

fn place_held(universe: &mut Universe, player: Index, hand: Hand, hit: BlockHit) {
    let held = universe.entities.details(player).equipment(hand.slot()).and_then(|held| held.item.block());
    let Some(block) = held.filter(|_| !universe.entities.is_in_mode(player, GameMode::Adventure)) else { return };
    let body = universe.entities.body(player);
    // A bucket is emptied by the click on the air that follows.
    let Some(land) = universe.worlds.blocks(body.world).ok().filter(|_| !block.is_fluid()) else { return };
    let (position, block) = fitting::fit(land, block, hit, body.yaw);
    let block = double_chests::as_placed(universe, player, position, block, hit.face);

    let (near, _) = universe.entities.nearby(body.world, position.bottom_centre(), 4.0);
    let is_in_the_way = |&other: &Index| {
        let other_body = universe.entities.body(other);
        other_body.kind.is_living()
            && universe.entities.can_see(player, other)
            && Aabb::of(&other_body).grown(-1e-3).overlaps_block(position, block)
    };
    if !near.iter().any(is_in_the_way) {
        // A click at the edge of the world places nothing.
        let _ = request_place(
            universe,
            BlockChange { world: body.world, position, block, actor: Some(universe.entities.id(player)) },
        );
    }
}

/// Changes a block together with its other half, if it has one. False if `change` has nothing for it.
fn replace_whole(
    worlds: &mut Worlds,
    world: WorldId,
    position: BlockPos,
    block: BlockState,
    change: fn(BlockState) -> Option<BlockState>,
) -> bool {
    let half = other_half(block, position).map(|(position, _)| (position, worlds.block_at(world, position)));
    let parts = [(position, block)].into_iter().chain(half.filter(|(_, half)| half.block() == block.block()));
    parts
        .filter(|&(position, part)| change(part).is_some_and(|new| worlds.set_block(world, position, new).is_ok()))
        .count()
        > 0
}

/// The player who does this by hand, as opposed to one whom a plugin names.
fn acting_player(entities: &Entities, change: &BlockChange, involved: &Involved) -> Option<Index> {
    entities.find(change.actor?).filter(|&actor| involved.author.is_none() && entities.body(actor).is_player())
}

fn contents_in(entities: &Entities, player: Index, hand: Hand) -> Result<Option<Slots>> {
    entities.details(player).equipment(hand.slot()).map_or(Ok(None), ItemStack::contents)
}

fn hand_with(entities: &Entities, player: Index, block: BlockState) -> Option<Hand> {
    let places_it = |held: BlockState| held.block() == block.block() || held.block().wall_form() == Some(block.block());
    let details = entities.details(player);
    [Hand::Main, Hand::Off]
        .into_iter()
        .find(|hand| details.equipment(hand.slot()).and_then(|held| held.item.block()).is_some_and(places_it))
}

fn has_room(worlds: &Worlds, world: WorldId, position: BlockPos) -> bool {
    worlds.get(world).is_ok() && worlds.block_at(world, position).has_tag(BlockTag::REPLACEABLE)
}
