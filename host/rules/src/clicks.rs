//! What a click does to the slots of a window. Items only ever move, except in creative mode.

use std::ops::Range;

use mortar_data::{CHEST_SLOTS, ClickMode, EquipmentSlot, ItemStack, Slots, move_into, take_from};
use mortar_world::{CRAFTING_SLOTS, Click, HOTBAR_SLOTS, INVENTORY_SLOTS};

use crate::enchantments::armor;

const OUTSIDE: i16 = -999;
const OFF_HAND_BUTTON: u8 = 40;
const FIRST_BACKPACK_SLOT: usize = CRAFTING_SLOTS + EquipmentSlot::ARMOR.len();
const OFF_HAND_SLOT: usize = FIRST_BACKPACK_SLOT + INVENTORY_SLOTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Player,
    Chest,
}

pub(crate) struct WindowContents {
    pub layout: Layout,
    pub slots: Slots,
    pub cursor: Option<ItemStack>,
    pub dragged_slots: Vec<usize>,
    pub is_creative: bool,
}

impl WindowContents {
    /// Returns what is thrown out of the window.
    pub fn click(&mut self, click: Click) -> Option<ItemStack> {
        let slot = usize::try_from(click.slot).ok().filter(|&slot| slot < self.slots.len() && !self.is_bound(slot));
        let dragged = std::mem::take(&mut self.dragged_slots);
        match (click.mode, slot, click.button) {
            (ClickMode::Drag, ..) => self.drag(dragged, slot, click.button),
            (ClickMode::Pickup, None, button) if click.slot == OUTSIDE => {
                return take_from(&mut self.cursor, if button == 0 { u8::MAX } else { 1 });
            }
            (ClickMode::Throw, Some(slot), button) if self.cursor.is_none() => {
                return take_from(&mut self.slots[slot], if button == 0 { 1 } else { u8::MAX });
            }
            (ClickMode::Pickup, Some(slot), button) => self.pick_up(slot, button == 1),
            (ClickMode::QuickMove, Some(slot), _) => self.quick_move(slot),
            (ClickMode::Swap, Some(slot), button) => self.swap(slot, button),
            (ClickMode::Clone, Some(slot), _) if self.is_creative && self.cursor.is_none() => {
                self.cursor = self.slots[slot].clone().map(|stack| ItemStack { count: stack.stack_size(), ..stack });
            }
            (ClickMode::PickupAll, ..) if self.cursor.is_some() => {
                for slot in 0..self.slots.len() {
                    let most = if self.is_bound(slot) { 0 } else { u8::MAX };
                    move_into(&mut self.slots[slot], &mut self.cursor, most);
                }
            }
            _ => {}
        }
        None
    }

    fn pick_up(&mut self, slot: usize, is_right: bool) {
        match (&self.cursor, &self.slots[slot]) {
            (None, there) => {
                let count =
                    there.as_ref().map_or(0, |stack| if is_right { stack.count.div_ceil(2) } else { stack.count });
                self.cursor = take_from(&mut self.slots[slot], count);
            }
            (Some(held), _) if self.capacity(slot, held) == 0 => {}
            (Some(held), Some(there)) if !held.stacks_with(there) => {
                if held.count <= self.capacity(slot, held) {
                    std::mem::swap(&mut self.cursor, &mut self.slots[slot]);
                }
            }
            (Some(_), _) => self.put_down(slot, if is_right { 1 } else { u8::MAX }),
        }
    }

    fn put_down(&mut self, slot: usize, most: u8) {
        let capacity = self.cursor.as_ref().map_or(0, |held| self.capacity(slot, held));
        let room = capacity.saturating_sub(self.slots[slot].as_ref().map_or(0, |there| there.count));
        move_into(&mut self.cursor, &mut self.slots[slot], most.min(room));
    }

    fn quick_move(&mut self, slot: usize) {
        let mut moving = self.slots[slot].take();
        let (inventory, hotbar) = (self.inventory(), self.hotbar());
        let worn_at = moving
            .as_ref()
            .and_then(|stack| (CRAFTING_SLOTS..FIRST_BACKPACK_SLOT).find(|&worn| self.capacity(worn, stack) > 0));
        let targets: Vec<usize> = match (self.layout, worn_at.filter(|&worn| self.slots[worn].is_none())) {
            (Layout::Chest, _) if slot < CHEST_SLOTS => inventory.rev().collect(),
            (Layout::Chest, _) => (0..CHEST_SLOTS).collect(),
            (Layout::Player, _) if !inventory.contains(&slot) => inventory.collect(),
            (Layout::Player, Some(worn)) => vec![worn],
            (Layout::Player, None) if hotbar.contains(&slot) => (inventory.start..hotbar.start).collect(),
            (Layout::Player, None) => hotbar.collect(),
        };
        // Stacks of the same item are topped up before an empty slot is taken.
        let (filled, empty): (Vec<usize>, Vec<usize>) =
            targets.into_iter().partition(|&target| self.slots[target].is_some());
        filled.into_iter().chain(empty).for_each(|target| move_into(&mut moving, &mut self.slots[target], u8::MAX));
        self.slots[slot] = moving;
    }

    fn swap(&mut self, slot: usize, button: u8) {
        let other = match button {
            OFF_HAND_BUTTON if self.layout == Layout::Player => Some(OFF_HAND_SLOT),
            _ => self.hotbar().nth(button.into()),
        };
        let fits =
            |&other: &usize| self.slots[other].as_ref().is_none_or(|stack| stack.count <= self.capacity(slot, stack));
        if let Some(other) = other.filter(fits) {
            self.slots.swap(slot, other);
        }
    }

    fn drag(&mut self, mut dragged: Vec<usize>, slot: Option<usize>, button: u8) {
        let Some(held) = self.cursor.clone() else { return };
        match (button & 3, button >> 2) {
            (1, _) => {
                let takes_it = |&slot: &usize| {
                    self.capacity(slot, &held) > 0
                        && self.slots[slot].as_ref().is_none_or(|there| there.stacks_with(&held))
                };
                dragged.extend(slot.filter(|slot| takes_it(slot) && !dragged.contains(slot)));
                self.dragged_slots = dragged;
            }
            (2, style @ (0 | 1)) => {
                let share = if style == 0 { usize::from(held.count) / dragged.len().max(1) } else { 1 };
                dragged.retain(|&slot| slot < self.slots.len());
                dragged.into_iter().for_each(|slot| self.put_down(slot, share.max(1) as u8));
            }
            _ => {}
        }
    }

    /// How many of a stack a slot can hold.
    fn capacity(&self, slot: usize, stack: &ItemStack) -> u8 {
        match slot.checked_sub(CRAFTING_SLOTS).map(|place| EquipmentSlot::ARMOR.get(place)) {
            _ if self.layout == Layout::Chest => stack.stack_size(),
            None => 0,
            Some(Some(&worn)) => u8::from(stack.item.armor_slot().map(EquipmentSlot::from) == Some(worn)),
            Some(None) => stack.stack_size(),
        }
    }

    /// Whether a curse of binding holds the slot's item there.
    fn is_bound(&self, slot: usize) -> bool {
        let is_worn = self.layout == Layout::Player && (CRAFTING_SLOTS..FIRST_BACKPACK_SLOT).contains(&slot);
        is_worn && !self.is_creative && armor::is_bound(self.slots[slot].as_ref())
    }

    fn inventory(&self) -> Range<usize> {
        let first = if self.layout == Layout::Chest { CHEST_SLOTS } else { FIRST_BACKPACK_SLOT };
        first..first + INVENTORY_SLOTS
    }

    fn hotbar(&self) -> Range<usize> {
        self.inventory().end - HOTBAR_SLOTS..self.inventory().end
    }
}
