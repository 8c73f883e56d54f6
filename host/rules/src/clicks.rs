//! What a click does to the slots of a window. Items only ever move, except in crafting and in creative mode.

use std::ops::Range;

use mortar_data::{ClickMode, EquipmentSlot, ItemStack, Slots, move_into, take_from};
use mortar_world::{
    CRAFTING_SLOTS, Click, FURNACE_SLOTS, HOTBAR_SLOTS, INVENTORY_SLOTS, Recipes, TABLE_GRID_SLOTS, is_filled,
};

use crate::enchantments::armor;

const OUTSIDE: i16 = -999;
const OFF_HAND_BUTTON: u8 = 40;
const FIRST_BACKPACK_SLOT: usize = CRAFTING_SLOTS + EquipmentSlot::ARMOR.len();
const OFF_HAND_SLOT: usize = FIRST_BACKPACK_SLOT + INVENTORY_SLOTS;
const RESULT_SLOT: usize = 0;
const FURNACE_INPUT: usize = 0;
const FURNACE_FUEL: usize = 1;
const FURNACE_OUTPUT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Player,
    /// A single or a double chest, with this many slots.
    Chest(usize),
    Table,
    Furnace,
}

pub(crate) struct WindowContents<'a> {
    /// There are none where crafting is off.
    pub recipes: Option<&'a Recipes>,
    pub layout: Layout,
    pub slots: Slots,
    pub cursor: Option<ItemStack>,
    pub dragged_slots: Vec<usize>,
    pub is_creative: bool,
}

impl WindowContents<'_> {
    /// Returns what is thrown out of the window.
    pub fn click(&mut self, click: Click) -> Vec<ItemStack> {
        let slot = usize::try_from(click.slot).ok().filter(|&slot| slot < self.slots.len() && !self.is_bound(slot));
        let dragged = std::mem::take(&mut self.dragged_slots);
        match (click.mode, slot, click.button) {
            (ClickMode::Drag, ..) => self.drag(dragged, slot, click.button),
            (ClickMode::Pickup | ClickMode::QuickMove | ClickMode::Swap | ClickMode::Throw, Some(slot), _)
                if self.is_result(slot) =>
            {
                return self.click_result(click);
            }
            (ClickMode::Pickup, None, button) if click.slot == OUTSIDE => {
                return Vec::from_iter(take_from(&mut self.cursor, if button == 0 { u8::MAX } else { 1 }));
            }
            (ClickMode::Throw, Some(slot), button) if self.cursor.is_none() => {
                return Vec::from_iter(take_from(&mut self.slots[slot], if button == 0 { 1 } else { u8::MAX }));
            }
            (ClickMode::Pickup, Some(slot), button) => self.pick_up(slot, button == 1),
            (ClickMode::QuickMove, Some(slot), _) => self.quick_move(slot),
            (ClickMode::Swap, Some(slot), button) => self.swap(slot, button),
            (ClickMode::Clone, Some(slot), _) if self.is_creative && self.cursor.is_none() => {
                self.cursor = self.slots[slot].clone().map(|stack| ItemStack { count: stack.stack_size(), ..stack });
            }
            (ClickMode::PickupAll, ..) if self.cursor.is_some() => {
                for slot in 0..self.slots.len() {
                    let most = if self.is_bound(slot) || self.is_result(slot) { 0 } else { u8::MAX };
                    move_into(&mut self.slots[slot], &mut self.cursor, most);
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn pick_up(&mut self, slot: usize, is_right: bool) {
        match (&self.cursor, &self.slots[slot]) {
            (None, there) => {
                let count =
                    there.as_ref().map_or(0, |stack| if is_right { stack.count.div_ceil(2) } else { stack.count });
                self.cursor = take_from(&mut self.slots[slot], count);
            }
            // A slot that takes nothing adds to what the mouse holds, if all of it fits.
            (Some(held), there) if self.capacity(slot, held) == 0 => {
                if there.as_ref().is_some_and(|there| there.count <= held.room()) {
                    move_into(&mut self.slots[slot], &mut self.cursor, u8::MAX);
                }
            }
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
        let Some(stack) = self.slots[slot].take() else { return };
        let (inventory, hotbar) = (self.inventory(), self.hotbar());
        let across = if hotbar.contains(&slot) { inventory.start..hotbar.start } else { hotbar };
        let is_free = |&worn: &usize| self.capacity(worn, &stack) > 0 && self.slots[worn].is_none();
        let targets: Vec<usize> = match self.layout {
            Layout::Chest(_) if slot < inventory.start => inventory.rev().collect(),
            Layout::Furnace if slot == FURNACE_OUTPUT => inventory.rev().collect(),
            _ if !inventory.contains(&slot) => inventory.collect(),
            Layout::Chest(slots) => (0..slots).collect(),
            Layout::Furnace if self.recipes.is_some_and(|it| it.smelted(&stack).is_some()) => vec![FURNACE_INPUT],
            Layout::Furnace if self.capacity(FURNACE_FUEL, &stack) > 0 => vec![FURNACE_FUEL],
            Layout::Table if self.room_for(&stack, self.grid()) > 0 => self.grid().collect(),
            Layout::Furnace | Layout::Table => across.collect(),
            Layout::Player => {
                (CRAFTING_SLOTS..FIRST_BACKPACK_SLOT).find(is_free).map_or(across, |worn| worn..worn + 1).collect()
            }
        };
        let mut moving = Some(stack);
        self.spread(&mut moving, targets.into_iter());
        self.slots[slot] = moving;
    }

    /// Moves a stack into some slots. Stacks of the same item are topped up before an empty slot is taken.
    pub fn spread(&mut self, moving: &mut Option<ItemStack>, targets: impl Iterator<Item = usize>) {
        let (filled, empty): (Vec<usize>, Vec<usize>) = targets.partition(|&target| self.slots[target].is_some());
        filled.into_iter().chain(empty).for_each(|target| move_into(moving, &mut self.slots[target], u8::MAX));
    }

    /// Moves a stack into the inventory as if it were picked up, so to the hotbar first.
    pub fn put_away(&mut self, moving: &mut Option<ItemStack>) {
        if moving.is_some() {
            self.spread(moving, self.hotbar().chain(self.inventory().start..self.hotbar().start));
        }
    }

    /// Returns how many of a stack some plain slots can still take.
    pub fn room_for(&self, stack: &ItemStack, slots: Range<usize>) -> usize {
        let room_in = |slot: &Option<ItemStack>| match slot {
            None => stack.stack_size(),
            Some(there) if there.stacks_with(stack) => there.room(),
            Some(_) => 0,
        };
        self.slots[slots].iter().map(|slot| usize::from(room_in(slot))).sum()
    }

    /// Returns the slot that a number key, or the key for the off hand, stands for.
    pub fn swapped_slot(&self, button: u8) -> Option<usize> {
        match button {
            OFF_HAND_BUTTON if self.layout == Layout::Player => Some(OFF_HAND_SLOT),
            _ => self.hotbar().nth(button.into()),
        }
    }

    fn swap(&mut self, slot: usize, button: u8) {
        let other = self.swapped_slot(button);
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
        let takes_it = match (self.layout, slot) {
            (Layout::Player, CRAFTING_SLOTS..FIRST_BACKPACK_SLOT) => {
                let worn = EquipmentSlot::ARMOR[slot - CRAFTING_SLOTS];
                return u8::from(stack.item.armor_slot().map(EquipmentSlot::from) == Some(worn));
            }
            (Layout::Player | Layout::Table, RESULT_SLOT) | (Layout::Furnace, FURNACE_OUTPUT) => false,
            (Layout::Player, ..CRAFTING_SLOTS) => self.recipes.is_some(),
            (Layout::Furnace, FURNACE_INPUT) => !is_filled(stack),
            (Layout::Furnace, FURNACE_FUEL) => self.recipes.is_some_and(|recipes| recipes.is_fuel(stack)),
            _ => true,
        };
        if takes_it { stack.stack_size() } else { 0 }
    }

    fn is_result(&self, slot: usize) -> bool {
        slot == RESULT_SLOT && !self.grid().is_empty()
    }

    /// Returns the slots of the crafting grid, if the window has one that works.
    pub fn grid(&self) -> Range<usize> {
        match self.layout {
            Layout::Player if self.recipes.is_some() => 1..CRAFTING_SLOTS,
            Layout::Table => 1..1 + TABLE_GRID_SLOTS,
            _ => 0..0,
        }
    }

    /// Whether a curse of binding holds the slot's item there.
    fn is_bound(&self, slot: usize) -> bool {
        let is_worn = self.layout == Layout::Player && (CRAFTING_SLOTS..FIRST_BACKPACK_SLOT).contains(&slot);
        is_worn && !self.is_creative && armor::is_bound(self.slots[slot].as_ref())
    }

    pub fn inventory(&self) -> Range<usize> {
        let first = match self.layout {
            Layout::Player => FIRST_BACKPACK_SLOT,
            Layout::Chest(slots) => slots,
            Layout::Table => 1 + TABLE_GRID_SLOTS,
            Layout::Furnace => FURNACE_SLOTS,
        };
        first..first + INVENTORY_SLOTS
    }

    fn hotbar(&self) -> Range<usize> {
        self.inventory().end - HOTBAR_SLOTS..self.inventory().end
    }
}
