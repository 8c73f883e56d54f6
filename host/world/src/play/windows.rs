//! A player's own window, chests and plugins' menus, as rows of slots in the game's numbering.

use std::sync::Arc;

use mortar_data::{BlockPos, ClickMode, Error, GameMode, ItemStack, Result, Slot, Slots, check_name, checked_slots};
use serde::{Deserialize, Serialize};

use super::{
    CHEST_SLOTS, Click,
    chests::is_chest,
    clicks::{Layout, Table},
    hands::HOTBAR_SLOTS,
};
use crate::{Cue, Event, INVENTORY_SLOTS, Involved, MenuClick, OwnerId, Universe, entities::Index};

const MOST_MENU_SLOTS: usize = 54;
/// The crafting grid and its result, which stay empty.
pub(super) const CRAFTING_SLOTS: usize = 5;

/// A window other than the player's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Window {
    Chest(BlockPos),
    Menu(Arc<Menu>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub owner: OwnerId,
    pub key: String,
    pub title: String,
    /// Whole rows of 9.
    pub items: Slots,
}

impl Universe {
    pub fn open_menu(&mut self, player: Index, mut menu: Menu) -> Result<()> {
        self.player(player)?;
        [&menu.key, &menu.title].into_iter().try_for_each(|text| check_name(text))?;
        let slots = menu.items.len().next_multiple_of(HOTBAR_SLOTS).clamp(HOTBAR_SLOTS, MOST_MENU_SLOTS);
        menu.items = checked_slots("a menu", menu.items, slots)?;
        self.close_window(player);
        self.edit_activity(player, |activity| activity.window = Some(Window::Menu(Arc::new(menu))));
        Ok(())
    }

    pub fn open_menu_of(&self, player: Index) -> Option<&Menu> {
        if let Some(Window::Menu(menu)) = &self.activity(player)?.window { Some(menu) } else { None }
    }

    /// What the mouse holds goes back to the inventory, or to the ground.
    pub fn close_window(&mut self, player: Index) {
        let Some(activity) =
            self.activity(player).filter(|activity| activity.window.is_some() || activity.cursor.is_some())
        else {
            return;
        };
        let (window, cursor) = (activity.window.clone(), activity.cursor.clone());
        self.edit_activity(player, |activity| (activity.window, activity.cursor) = (None, None));
        if let Some(Window::Chest(position)) = window {
            self.cue_lid(player, position);
        }
        if let Some(stack) = cursor
            && let Ok(count @ 1..) = self.give(player, stack.clone())
        {
            self.throw(player, ItemStack { count, ..stack });
        }
    }

    /// The slots of the window that a player has open, or else of their own.
    pub fn window_slots(&self, index: Index) -> Slots {
        let (Ok(player), details) = (self.player(index), self.entities.details(index)) else { return Vec::new() };
        let worn = |slot: Slot| details.equipment(slot).cloned();
        let (hotbar, backpack) = player.inventory.split_at(HOTBAR_SLOTS.min(player.inventory.len()));
        let mut slots = match &player.activity.window {
            Some(Window::Chest(position)) => self.stored_items((self.entities.body(index).world, *position)),
            Some(Window::Menu(menu)) => menu.items.clone(),
            None => [vec![None; CRAFTING_SLOTS], Slot::ARMOR.map(worn).to_vec()].concat(),
        };
        slots.extend(backpack.iter().chain(hotbar).cloned());
        slots.extend(player.activity.window.is_none().then(|| worn(Slot::OffHand)));
        slots
    }

    pub(super) fn open_chest(&mut self, player: Index, position: BlockPos) {
        self.close_window(player);
        self.edit_activity(player, |activity| activity.window = Some(Window::Chest(position)));
        self.cue_lid(player, position);
    }

    /// Closes a chest that is gone or out of reach.
    pub(crate) fn check_open_chest(&mut self, player: Index) {
        if let Some(&Window::Chest(position)) = self.activity(player).and_then(|activity| activity.window.as_ref()) {
            let body = *self.entities.body(player);
            if body.position.distance(position.bottom_centre()) > 10.0 || !is_chest(self.block_at(body.world, position))
            {
                self.close_window(player);
            }
        }
    }

    pub(super) fn click(&mut self, index: Index, click: Click) -> Result<()> {
        self.check_open_chest(index);
        let player = self.player(index)?;
        let layout = match &player.activity.window {
            Some(Window::Menu(menu)) => {
                self.click_menu(index, &menu.clone(), click);
                return Ok(());
            }
            _ if player.game_mode == GameMode::Spectator => return Ok(()),
            Some(Window::Chest(_)) => Layout::Chest,
            None => Layout::Player,
        };
        let mut table = Table {
            layout,
            slots: self.window_slots(index),
            cursor: player.activity.cursor.clone(),
            dragged_slots: player.activity.dragged_slots.clone(),
            is_creative: player.game_mode == GameMode::Creative,
        };
        let thrown = table.click(click);
        if thrown.is_some() && !self.may_throw(index) {
            return Ok(());
        }
        self.set_window_slots(index, table.slots)?;
        self.edit_activity(index, |activity| {
            (activity.cursor, activity.dragged_slots) = (table.cursor, table.dragged_slots)
        });
        thrown.into_iter().for_each(|stack| self.throw(index, stack));
        Ok(())
    }

    pub(super) fn set_creative_slot(&mut self, player: Index, slot: i16, stack: Option<ItemStack>) -> Result<()> {
        if !self.is_in_mode(player, GameMode::Creative) || self.player(player)?.activity.window.is_some() {
            return Ok(());
        }
        stack.iter().try_for_each(ItemStack::check)?;
        let Ok(slot) = usize::try_from(slot) else {
            stack.filter(|_| self.may_throw(player)).into_iter().for_each(|stack| self.throw(player, stack));
            return Ok(());
        };
        let mut slots = self.window_slots(player);
        *slots.get_mut(slot).ok_or_else(|| Error::Invalid(format!("there is no slot {slot}")))? = stack;
        self.set_window_slots(player, slots)
    }

    fn click_menu(&mut self, player: Index, menu: &Menu, click: Click) {
        let slot = u8::try_from(click.slot)
            .ok()
            .filter(|&slot| menu.items.get(usize::from(slot)).is_some_and(Option::is_some));
        if let (Some(slot), ClickMode::Pickup | ClickMode::QuickMove) = (slot, click.mode) {
            let (player, key) = (self.entities.id(player), menu.key.clone());
            let click = MenuClick {
                player,
                key,
                slot,
                is_right: click.button == 1,
                is_shifted: click.mode == ClickMode::QuickMove,
            };
            self.report(Event::MenuClicked(click), Involved { author: None, owners: [Some(menu.owner), None, None] });
        }
    }

    /// The reverse of [`window_slots`](Self::window_slots).
    fn set_window_slots(&mut self, index: Index, mut slots: Slots) -> Result<()> {
        let mut inventory = match self.player(index)?.activity.window {
            Some(Window::Chest(position)) => {
                let inventory = slots.split_off(CHEST_SLOTS);
                self.set_chest_items(self.entities.body(index).world, position, slots)?;
                inventory
            }
            _ => {
                let off_hand = slots.pop().flatten();
                let inventory = slots.split_off(CRAFTING_SLOTS + Slot::ARMOR.len());
                let worn =
                    Slot::ARMOR.into_iter().zip(slots.split_off(CRAFTING_SLOTS)).chain([(Slot::OffHand, off_hand)]);
                self.edit_details(index, |details| worn.for_each(|(slot, stack)| details.set_equipment(slot, stack)));
                inventory
            }
        };
        inventory.rotate_left(INVENTORY_SLOTS - HOTBAR_SLOTS);
        self.set_inventory(index, inventory)
    }

    fn cue_lid(&mut self, player: Index, position: BlockPos) {
        let world = self.entities.body(player).world;
        let looks_inside = |&other: &Index| {
            self.entities.body(other).world == world
                && self.activity(other).is_some_and(|activity| activity.window == Some(Window::Chest(position)))
        };
        let viewers: Vec<Index> = self.players().filter(looks_inside).collect();
        let is_open = !viewers.is_empty();
        // Only for the first to open it and the last to close it.
        if viewers.iter().all(|&viewer| viewer == player) {
            self.sound_lid(world, position, is_open);
        }
        let block = self.block_at(world, position);
        self.cue(Cue::Lid { world, position, block, is_open });
    }
}
