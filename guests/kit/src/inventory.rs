//! All that a player carries and wears.

use mortar_sdk::{entities::Slot, prelude::*};

use crate::Piles;

/// The main hand is a slot of the inventory.
const WORN: [Slot; 5] = [Slot::OffHand, Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet];

pub(crate) type Slots = Vec<Option<ItemStack>>;

pub(crate) fn worn(player: EntityId) -> Result<Slots> {
    WORN.into_iter().map(|slot| Ok(entities::equipment(player, slot)?)).collect()
}

/// `worn` is in the order that [`worn`] gives.
pub(crate) fn dress(player: EntityId, inventory: &[Option<ItemStack>], worn: &[Option<ItemStack>]) -> Result {
    players::set_inventory(player, inventory)?;
    for (index, slot) in WORN.into_iter().enumerate() {
        entities::set_equipment(player, slot, worn.get(index).and_then(Option::as_ref))?;
    }
    Ok(())
}

/// Takes some stacks off a player, and returns them.
pub(crate) fn take(player: EntityId, is_wanted: impl Fn(&ItemStack) -> bool) -> Result<Piles> {
    let (mut inventory, mut worn) = (players::inventory(player)?, worn(player)?);
    let slots = inventory.iter_mut().chain(&mut worn);
    let taken: Piles = slots.filter_map(|slot| slot.take_if(|stack| is_wanted(stack))).collect();
    if !taken.is_empty() {
        dress(player, &inventory, &worn)?;
    }
    Ok(taken)
}
