//! Right clicks with an item in hand, from the hooks' answer to what the item does.

mod eating;
mod throwing;

use mortar_data::{Hand, Item, ItemStack};
use mortar_world::{Clicked, Entities, Event, Index, ItemUse, Request, Topic, Universe};

pub(crate) use self::eating::{continue_meal, feed};
use crate::blocks::{buckets, fire};

/// What an item does at a right click.
#[derive(Clone, Copy)]
enum Purpose {
    Meal,
    Throw,
    Bucket,
    Flame,
}

/// Uses what a hand holds, after asking the hooks if any plugin has one. Returns false if the item has no use for this
/// click, which may then place it, put it on or raise it.
pub(crate) fn request_use(universe: &mut Universe, player: Index, hand: Hand, target: Clicked) -> bool {
    let Some(item) = one_held(&universe.entities, player, hand) else { return false };
    if purpose_of(universe, player, &item, target).is_none() {
        return false;
    }
    let world = universe.entities.body(player).world;
    let attempt = ItemUse { player: universe.entities.id(player), world, hand, target, item };
    if universe.events.is_wanted(Topic::UseHook) {
        universe.events.request(Request::Use(attempt), universe.involved(world, [None; 2]));
    } else {
        settle_use(universe, &attempt);
    }
    true
}

/// Returns the player if they are still alive, in that world and holding the item, and so worth asking the hooks about.
pub fn user_of(entities: &Entities, attempt: &ItemUse) -> Option<Index> {
    entities.find(attempt.player).filter(|&player| {
        let (body, held) = (entities.body(player), entities.details(player).equipment(attempt.hand.slot()));
        body.health > 0.0 && body.world == attempt.world && held.is_some_and(|held| held.stacks_with(&attempt.item))
    })
}

/// Does what the hooks have allowed.
pub fn settle_use(universe: &mut Universe, attempt: &ItemUse) {
    let Some(player) = user_of(&universe.entities, attempt) else { return };
    match purpose_of(universe, player, &attempt.item, attempt.target) {
        Some(Purpose::Meal) => eating::start(universe, player, attempt.hand, &attempt.item),
        Some(Purpose::Throw) => throwing::throw(universe, player, attempt.hand, &attempt.item),
        Some(Purpose::Bucket) => buckets::use_bucket(universe, player, attempt.hand, attempt.target),
        Some(Purpose::Flame) => fire::strike(universe, player, attempt.hand, attempt.target),
        None => {}
    }
}

/// Tells plugins that a player has used an item, which is given as it was before.
pub(crate) fn report_use(universe: &mut Universe, player: Index, hand: Hand, item: &ItemStack) {
    if universe.events.is_wanted(Topic::Uses) {
        let involved = universe.involved(universe.entities.body(player).world, [None; 2]);
        let (player, stack) = (universe.entities.id(player), ItemStack { count: 1, ..item.clone() });
        universe.events.report(Event::UsedItem { player, hand, stack }, involved);
    }
}

/// Tells plugins of the shield or the bow that a player holds up.
pub(crate) fn report_item_in_use(universe: &mut Universe, player: Index) {
    if let Some((hand, _)) = universe.entities.activity(player).and_then(|activity| activity.using)
        && let Some(item) = one_held(&universe.entities, player, hand)
    {
        report_use(universe, player, hand, &item);
    }
}

fn purpose_of(universe: &Universe, player: Index, stack: &ItemStack, target: Clicked) -> Option<Purpose> {
    let is_on_block = matches!(target, Clicked::Block(_));
    // A client follows a click on a block with one on the air. A stand-in's one click stands for both.
    let is_on_air = target == Clicked::Air || (is_on_block && universe.entities.player(player).ok()?.is_stand_in());
    match stack.item {
        Item::FLINT_AND_STEEL | Item::FIRE_CHARGE => is_on_block.then_some(Purpose::Flame),
        Item::BUCKET | Item::WATER_BUCKET | Item::LAVA_BUCKET => is_on_air.then_some(Purpose::Bucket),
        item if !is_on_air || (is_on_block && item.block().is_some()) => None,
        _ if eating::can_eat(universe, player, stack) => Some(Purpose::Meal),
        item => throwing::flight_of(item).map(|_| Purpose::Throw),
    }
}

fn one_held(entities: &Entities, player: Index, hand: Hand) -> Option<ItemStack> {
    entities.details(player).equipment(hand.slot()).map(|held| ItemStack { count: 1, ..held.clone() })
}
