//! What a player is lent for a bout.

use game_kit::ui;
use mortar_sdk::entities::Slot;
use mortar_sdk::prelude::*;

/// The last line of lore on each item.
const BRAND: &str = "&8Arena kit";
const FOR_LEAVING: &str = "barrier";
const CARRIED: [(&str, u8); 3] = [("diamond_sword", 1), ("bow", 1), ("arrow", 32)];
const WORN: [(Slot, &str); 5] = [
    (Slot::OffHand, "shield"),
    (Slot::Head, "iron_helmet"),
    (Slot::Chest, "iron_chestplate"),
    (Slot::Legs, "iron_leggings"),
    (Slot::Feet, "iron_boots"),
];
const LAST_OF_THE_HOTBAR: u8 = 8;

pub fn lend(player: EntityId) -> Result {
    let lent = |item, count| ItemStack { count, lore: vec![BRAND.into()], ..ItemStack::of(item) };
    players::set_inventory(player, &CARRIED.map(|(item, count)| Some(lent(item, count))))?;
    for (slot, item) in WORN {
        entities::set_equipment(player, slot, Some(&lent(item, 1)))?;
    }
    let leave = ui::button(FOR_LEAVING, "&cLeave the arena", ["&eRight-click to give up", BRAND]);
    players::set_inventory_slot(player, LAST_OF_THE_HOTBAR, Some(&leave))?;
    Ok(players::set_held_slot(player, 0)?)
}

pub fn is_lent(stack: &ItemStack) -> bool {
    stack.lore.last().is_some_and(|line| line == BRAND)
}

pub fn is_for_leaving(stack: &ItemStack) -> bool {
    is_lent(stack) && stack.item_name() == FOR_LEAVING
}
