//! What is held: the hotbar, blows, bows and shields.

use mortar_data::{
    BlockPos, DVec3, EntityKind, EquipmentSlot, Error, GameMode, Hand, Item, ItemStack, ItemTag, Result, Sound,
    take_from,
};
use mortar_world::{
    Clock, Cue, Damage, Entities, EntityId, Event, HOTBAR_SLOTS, Index, Projectile, Universe, Worlds,
    physics::{self, Aabb},
};

use crate::{
    actions::{self, direction},
    combat, drops,
    enchantments::{armor, weapons},
    spawning, using,
};

/// A target cannot be hurt again sooner by the same player, so that clicking fast gains nothing.
const TICKS_BETWEEN_BLOWS: u64 = 10;
/// The game gives a spear 4.5 blocks, and the target may have moved since the client saw it.
const STAB_BLOCKS: f64 = 5.0;
const STAB_MARGIN: f64 = 0.25;
const TICKS_TO_RAISE_SHIELD: u64 = 5;
const TICKS_TO_DRAW_BOW: f64 = 20.0;
const ARROW_BLOCKS_PER_TICK: f64 = 3.0;
const ARROW_LIFETIME_TICKS: u64 = 1_200;

/// Makes a player hold a slot of their hotbar.
pub fn hold_slot(entities: &mut Entities, player: Index, slot: u8) -> Result<()> {
    if usize::from(slot) >= HOTBAR_SLOTS {
        return Err(Error::Invalid(format!("the hotbar has slots 0 to 8, not {slot}")));
    }
    entities.edit_player(player, |player| {
        player.held_slot = slot.into();
        player.activity.using.take_if(|(hand, _)| *hand == Hand::Main);
    })
}

/// Shows a swing. Plugins hear of one swing of the main hand in a tick, however fast a client sends them.
pub(crate) fn swing(universe: &mut Universe, index: Index, hand: Hand) {
    let (player, now) = (universe.entities.id(index), universe.clock.client_tick);
    universe.events.cue(Cue::Swing(player, hand));
    if hand == Hand::Main && universe.entities.activity(index).is_some_and(|activity| activity.last_swing != Some(now))
    {
        universe.entities.edit_activity(index, |activity| activity.last_swing = Some(now));
        universe
            .events
            .report(Event::Swung { player }, universe.involved(universe.entities.body(index).world, [None; 2]));
    }
}

pub(crate) fn swap_hands(entities: &mut Entities, player: Index) {
    entities.edit_activity(player, |activity| activity.using = None);
    entities.edit_details(player, |details| details.swap_equipment(EquipmentSlot::MainHand, EquipmentSlot::OffHand));
}

pub(crate) fn take_held(entities: &mut Entities, player: Index, hand: Hand, count: u8) -> Option<ItemStack> {
    entities.edit_details(player, |details| {
        let mut held = details.equipment(hand.slot()).cloned();
        let taken = take_from(&mut held, count);
        details.set_equipment(hand.slot(), held);
        taken
    })
}

/// Brings a block's item to hand, from the inventory or, in creative mode, from nowhere.
pub(crate) fn pick_block(worlds: &Worlds, entities: &mut Entities, index: Index, position: BlockPos) -> Result<()> {
    let world = entities.body(index).world;
    let block =
        if actions::can_reach_block(entities, index, position) { Some(worlds.block_at(world, position)) } else { None };
    let Some(item) = block.and_then(|block| block.block().item()) else { return Ok(()) };
    entities.edit_player(index, |player| {
        let free = player.inventory.iter().position(Option::is_none);
        let mut found = player.inventory.iter().position(|slot| slot.as_ref().is_some_and(|stack| stack.item == item));
        if found.is_none() && player.game_mode == GameMode::Creative {
            player.inventory[*found.insert(free.unwrap_or(player.held_slot))] = Some(ItemStack::new(item, 1));
        }
        match found {
            Some(slot) if slot < HOTBAR_SLOTS => player.held_slot = slot,
            Some(slot) => player.inventory.swap(slot, player.held_slot),
            None => {}
        }
    })
}

pub(crate) fn claim_attack(universe: &mut Universe, player: Index, id: EntityId) -> Result<()> {
    let Some(target) = actions::reachable_entity(&universe.entities, player, id)
        .filter(|&target| universe.entities.body(target).kind.is_living())
    else {
        return Ok(());
    };
    let (now, last_blow) =
        (universe.clock.client_tick, universe.entities.activity(player).and_then(|activity| activity.last_blow));
    if last_blow
        .is_none_or(|(last_target, then)| now > then && (last_target != id || now >= then + TICKS_BETWEEN_BLOWS))
    {
        universe
            .entities
            .edit_activity(player, |activity| (activity.last_blow, activity.using) = (Some((id, now)), None));
        combat::attack(universe, player, target)?;
    }
    Ok(())
}

/// Thrusts a spear through every body in its line, as far as the first block.
pub(crate) fn stab(universe: &mut Universe, player: Index) -> Result<()> {
    /// The index holds feet, and a dragon's are this far from its edge.
    const BODY_REACH: f64 = 12.0;
    let (me, now, last_blow) = (
        universe.entities.id(player),
        universe.clock.client_tick,
        universe.entities.activity(player).and_then(|it| it.last_blow),
    );
    let has_spear = held_item(&universe.entities, player, Hand::Main).is_some_and(|held| held.has_tag(ItemTag::SPEARS));
    if !has_spear || last_blow.is_some_and(|(_, then)| now < then + TICKS_BETWEEN_BLOWS) {
        return Ok(());
    }
    universe.entities.edit_activity(player, |activity| (activity.last_blow, activity.using) = (Some((me, now)), None));
    let (body, eyes) = (universe.entities.body(player), actions::eyes(&universe.entities, player));
    let reach = STAB_BLOCKS + if universe.entities.is_in_mode(player, GameMode::Creative) { 2.0 } else { 0.0 };
    let (thrust, charged_since) =
        (direction(body.yaw, body.pitch) * reach, universe.entities.player(player)?.last_attack_tick);
    for target in universe.entities.nearby(body.world, eyes, reach + BODY_REACH).0 {
        let other = universe.entities.body(target);
        let is_target = target != player && other.kind.is_living() && universe.entities.can_see(player, target);
        if let Some(share) = Aabb::of(&other).grown(STAB_MARGIN).entered_at(eyes, thrust).filter(|_| is_target)
            && physics::line_of_sight(&universe.worlds, body.world, eyes, eyes + thrust * share)?
        {
            // It is one blow, so each gets its whole charge.
            universe.entities.edit_player(player, |player| player.last_attack_tick = charged_since)?;
            combat::attack(universe, player, target)?;
        }
    }
    Ok(())
}

/// Puts armour on, raises a shield or draws a bow, for a right click at nothing.
pub(crate) fn use_item(entities: &mut Entities, clock: Clock, player: Index, hand: Hand) {
    let Some(item) = held_item(entities, player, hand) else { return };
    if let Some(slot) = item.armor_slot() {
        if !armor::is_bound(entities.details(player).equipment(slot.into()))
            || entities.is_in_mode(player, GameMode::Creative)
        {
            entities.edit_details(player, |details| details.swap_equipment(hand.slot(), slot.into()));
        }
    } else if matches!(item, Item::SHIELD | Item::BOW) {
        let now = clock.client_tick;
        entities.edit_activity(player, |activity| (activity.using, activity.meal) = (Some((hand, now)), None));
    }
}

pub(crate) fn release_item(universe: &mut Universe, player: Index) -> Result<()> {
    let drawn_ticks = ticks_using(&universe.entities, universe.clock, player, Item::BOW);
    let hand = universe.entities.activity(player).and_then(|activity| activity.using).map(|(hand, _)| hand);
    let bow = weapons::if_enchanted(hand.and_then(|hand| universe.entities.details(player).equipment(hand.slot())));
    let drawn = drawn_ticks.unwrap_or(0) as f64 / TICKS_TO_DRAW_BOW;
    let power = ((drawn * drawn + 2.0 * drawn) / 3.0).min(1.0);
    let can_shoot = power >= 0.1 && drops::has_room_for_loose_entity(&universe.entities);
    let shot = can_shoot.then(|| take_arrow(&mut universe.entities, player, bow.as_ref())).flatten();
    if shot.is_some() {
        using::report_item_in_use(universe, player);
    }
    universe.entities.edit_activity(player, |activity| activity.using = None);
    let Some(shot) = shot else { return Ok(()) };
    let (body, speed) = (universe.entities.body(player), power * ARROW_BLOCKS_PER_TICK);
    let arrow = Projectile {
        shooter: Some(universe.entities.id(player)),
        damage: ((2.0 + weapons::power(bow.as_ref())) * speed).ceil(),
        gravity: 0.05,
        expires_at_tick: universe.clock.tick + ARROW_LIFETIME_TICKS,
    };
    let flight = (actions::eyes(&universe.entities, player) - DVec3::Y * 0.1, direction(body.yaw, body.pitch) * speed);
    universe.events.cue(Cue::Sound {
        world: body.world,
        position: flight.0,
        sound: Sound::ENTITY_ARROW_SHOOT,
        maker: None,
    });
    let arrow = spawning::launch(universe, body.world, EntityKind::ARROW, flight, arrow)?;
    if let (Some(arrow), Some(bow), clock) =
        (universe.entities.find(arrow), weapons::load_of(shot, bow), universe.clock)
    {
        universe.entities.edit_details(arrow, |details| weapons::enchant_arrow(details, bow, clock));
    }
    Ok(())
}

/// Whether the target has a shield up, and faces the attacker.
pub(crate) fn is_shielded_from(entities: &Entities, clock: Clock, target: Index, hit: &Damage) -> bool {
    let body = entities.body(target);
    let is_in_front =
        |attacker: Index| (entities.body(attacker).position - body.position).dot(direction(body.yaw, 0.0)) > 0.0;
    is_blocking(entities, clock, target) && hit.attacker.and_then(|id| entities.find(id)).is_some_and(is_in_front)
}

/// Whether a player has held a shield up for long enough.
pub fn is_blocking(entities: &Entities, clock: Clock, player: Index) -> bool {
    ticks_using(entities, clock, player, Item::SHIELD).is_some_and(|ticks| ticks >= TICKS_TO_RAISE_SHIELD)
}

fn ticks_using(entities: &Entities, clock: Clock, player: Index, item: Item) -> Option<u64> {
    let (hand, since) = entities.activity(player)?.using?;
    (held_item(entities, player, hand)? == item).then(|| clock.client_tick.saturating_sub(since))
}

fn held_item(entities: &Entities, player: Index, hand: Hand) -> Option<Item> {
    entities.details(player).equipment(hand.slot()).map(|held| held.item)
}

/// Returns the next arrow, from the off hand or else the inventory, and uses it up unless it is free.
fn take_arrow(entities: &mut Entities, player: Index, bow: Option<&ItemStack>) -> Option<ItemStack> {
    let is_creative = entities.is_in_mode(player, GameMode::Creative);
    let taken = entities.edit_details(player, |details| {
        let off_hand = &mut details.equipment[EquipmentSlot::OffHand as usize];
        let mut slots = [off_hand].into_iter().chain(&mut details.player.as_mut()?.inventory);
        let slot = slots.find(|slot| slot.as_ref().is_some_and(|stack| stack.item.has_tag(ItemTag::ARROWS)))?;
        if is_creative || weapons::spares(bow, slot.as_ref()?.item) { slot.clone() } else { take_from(slot, 1) }
    });
    taken.or_else(|| is_creative.then(|| ItemStack::new(Item::ARROW, 1)))
}
