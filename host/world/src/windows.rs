//! A player's window as one row of slots, in the game's numbering.

use mortar_data::{EquipmentSlot, Slots};

use crate::{Entities, Index, Window, Worlds};

/// How many slots of an inventory are at hand.
pub const HOTBAR_SLOTS: usize = 9;
/// The crafting grid and its result, which stay empty.
pub const CRAFTING_SLOTS: usize = 5;

/// The slots of the window that a player has open, or else of their own.
pub fn window_slots(worlds: &Worlds, entities: &Entities, index: Index) -> Slots {
    let (Ok(player), details) = (entities.player(index), entities.details(index)) else { return Vec::new() };
    let worn = |slot: EquipmentSlot| details.equipment(slot).cloned();
    let (hotbar, backpack) = player.inventory.split_at(HOTBAR_SLOTS.min(player.inventory.len()));
    let mut slots = match &player.activity.window {
        Some(Window::Chest(position)) => worlds.open_chest_items(entities.body(index).world, *position),
        Some(Window::Menu(menu)) => menu.items.clone(),
        None => [vec![None; CRAFTING_SLOTS], EquipmentSlot::ARMOR.map(worn).to_vec()].concat(),
    };
    slots.extend(backpack.iter().chain(hotbar).cloned());
    slots.extend(player.activity.window.is_none().then(|| worn(EquipmentSlot::OffHand)));
    slots
}
