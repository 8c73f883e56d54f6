//! A player's own window, chests and plugins' menus, as rows of slots in the game's numbering.

use std::sync::Arc;

use mortar_data::{
    BlockPos, CHEST_SLOTS, ClickMode, EquipmentSlot, Error, GameMode, ItemStack, Result, Slots, check_name,
    checked_slots,
};
use mortar_world::{
    CRAFTING_SLOTS, Click, Cue, Entities, Event, Events, HOTBAR_SLOTS, INVENTORY_SLOTS, Index, Involved, Menu,
    MenuClick, Topic, Universe, Window, Worlds, is_chest, window_slots,
};

use crate::{
    clicks::{Layout, WindowContents},
    drops, players, sounds,
};

const MOST_MENU_SLOTS: usize = 54;
/// Shows a player a plugin's menu, in place of any other window.
pub fn open_menu(universe: &mut Universe, player: Index, mut menu: Menu) -> Result<()> {
    universe.entities.player(player)?;
    check_name("a menu's key", &menu.key)?;
    check_name("a menu's title", &menu.title)?;
    let slots = menu.items.len().next_multiple_of(HOTBAR_SLOTS).clamp(HOTBAR_SLOTS, MOST_MENU_SLOTS);
    menu.items = checked_slots("a menu", menu.items, slots)?;
    open(universe, player, Window::Menu(Arc::new(menu)));
    Ok(())
}

/// Closes a player's window. What the mouse holds goes back to the inventory, or to the ground.
pub fn close_window(universe: &mut Universe, player: Index) {
    leave_window(universe, player);
    if let Some(stack) = universe.entities.activity(player).and_then(|activity| activity.cursor.clone()) {
        universe.entities.edit_activity(player, |activity| activity.cursor = None);
        drops::throw(universe, player, stack);
    }
}

/// Closes a player's window. What the mouse holds goes back to the inventory as far as it fits, and the rest stays.
pub(crate) fn leave_window(universe: &mut Universe, player: Index) {
    let Some(activity) =
        universe.entities.activity(player).filter(|activity| activity.window.is_some() || activity.cursor.is_some())
    else {
        return;
    };
    let (window, cursor) = (activity.window.clone(), activity.cursor.clone());
    let cursor = cursor.and_then(|stack| {
        let count = players::give(&mut universe.entities, player, stack.clone()).unwrap_or(stack.count);
        (count > 0).then_some(ItemStack { count, ..stack })
    });
    universe.entities.edit_activity(player, |activity| (activity.window, activity.cursor) = (None, cursor));
    window.into_iter().for_each(|window| announce(universe, player, &window, false));
}

pub(crate) fn open_chest(universe: &mut Universe, player: Index, position: BlockPos) {
    open(universe, player, Window::Chest(position));
}

fn open(universe: &mut Universe, player: Index, window: Window) {
    close_window(universe, player);
    universe.entities.edit_activity(player, |activity| activity.window = Some(window.clone()));
    announce(universe, player, &window, true);
}

fn announce(universe: &mut Universe, index: Index, window: &Window, is_open: bool) {
    if let Window::Chest(position) = *window {
        cue_lid(universe, index, position);
    }
    if universe.events.is_wanted(Topic::Windows) {
        let (player, world) = (universe.entities.id(index), universe.entities.body(index).world);
        let (event, involved) = match *window {
            Window::Chest(position) => {
                (Event::UsedContainer { player, world, position, is_open }, universe.involved(world, [None; 2]))
            }
            Window::Menu(ref menu) => {
                (Event::UsedMenu { player, key: menu.key.clone(), is_open }, Involved::only(menu.owner))
            }
        };
        universe.events.report(event, involved);
    }
}

/// Closes a chest that is gone or out of reach.
pub fn check_open_chest(universe: &mut Universe, player: Index) {
    if let Some(&Window::Chest(position)) =
        universe.entities.activity(player).and_then(|activity| activity.window.as_ref())
    {
        let body = *universe.entities.body(player);
        if body.position.distance(position.bottom_centre()) > 10.0
            || !is_chest(universe.worlds.block_at(body.world, position))
        {
            close_window(universe, player);
        }
    }
}

/// Returns what a click would throw out of a player's window, and changes nothing.
pub fn thrown_by(worlds: &Worlds, entities: &Entities, player: Index, click: Click) -> Option<ItemStack> {
    contents_of(worlds, entities, player)?.click(click)
}

/// Returns the window that a player can move items in, which a menu is not.
fn contents_of(worlds: &Worlds, entities: &Entities, index: Index) -> Option<WindowContents> {
    let player = entities.player(index).ok().filter(|player| player.game_mode != GameMode::Spectator)?;
    Some(WindowContents {
        layout: match player.activity.window {
            Some(Window::Menu(_)) => return None,
            Some(Window::Chest(_)) => Layout::Chest,
            None => Layout::Player,
        },
        slots: window_slots(worlds, entities, index),
        cursor: player.activity.cursor.clone(),
        dragged_slots: player.activity.dragged_slots.clone(),
        is_creative: player.game_mode == GameMode::Creative,
    })
}

pub(crate) fn click(universe: &mut Universe, index: Index, click: Click) -> Result<()> {
    if let Some(Window::Menu(menu)) = &universe.entities.player(index)?.activity.window {
        click_menu(&universe.entities, &mut universe.events, index, menu, click);
    }
    check_open_chest(universe, index);
    let Some(mut contents) = contents_of(&universe.worlds, &universe.entities, index) else { return Ok(()) };
    let thrown = contents.click(click);
    if thrown.is_some() && !drops::may_throw(universe, index) {
        return Ok(());
    }
    set_window_slots(&mut universe.worlds, &mut universe.entities, index, contents.slots)?;
    universe.entities.edit_activity(index, |activity| {
        (activity.cursor, activity.dragged_slots) = (contents.cursor, contents.dragged_slots)
    });
    thrown.into_iter().for_each(|stack| drops::throw(universe, index, stack));
    Ok(())
}

pub(crate) fn set_creative_slot(
    universe: &mut Universe,
    player: Index,
    slot: i16,
    stack: Option<ItemStack>,
) -> Result<()> {
    if !universe.entities.is_in_mode(player, GameMode::Creative)
        || universe.entities.player(player)?.activity.window.is_some()
    {
        return Ok(());
    }
    stack.iter().try_for_each(ItemStack::check)?;
    let Ok(slot) = usize::try_from(slot) else {
        stack
            .filter(|_| drops::may_throw(universe, player))
            .into_iter()
            .for_each(|stack| drops::throw(universe, player, stack));
        return Ok(());
    };
    let mut slots = window_slots(&universe.worlds, &universe.entities, player);
    *slots.get_mut(slot).ok_or_else(|| Error::Invalid(format!("there is no slot {slot}")))? = stack;
    set_window_slots(&mut universe.worlds, &mut universe.entities, player, slots)
}

fn click_menu(entities: &Entities, events: &mut Events, player: Index, menu: &Menu, click: Click) {
    let slot =
        u8::try_from(click.slot).ok().filter(|&slot| menu.items.get(usize::from(slot)).is_some_and(Option::is_some));
    if let (Some(slot), ClickMode::Pickup | ClickMode::QuickMove) = (slot, click.mode) {
        let (player, key) = (entities.id(player), menu.key.clone());
        let click = MenuClick {
            player,
            key,
            slot,
            is_right: click.button == 1,
            is_shifted: click.mode == ClickMode::QuickMove,
        };
        events.report(Event::MenuClicked(click), Involved::only(menu.owner));
    }
}

/// The reverse of [`window_slots`](window_slots).
fn set_window_slots(worlds: &mut Worlds, entities: &mut Entities, index: Index, mut slots: Slots) -> Result<()> {
    let mut inventory = match entities.player(index)?.activity.window {
        Some(Window::Chest(position)) => {
            let inventory = slots.split_off(CHEST_SLOTS);
            worlds.set_chest_items(entities.body(index).world, position, slots)?;
            inventory
        }
        _ => {
            let off_hand = slots.pop().flatten();
            let inventory = slots.split_off(CRAFTING_SLOTS + EquipmentSlot::ARMOR.len());
            let worn = EquipmentSlot::ARMOR
                .into_iter()
                .zip(slots.split_off(CRAFTING_SLOTS))
                .chain([(EquipmentSlot::OffHand, off_hand)]);
            entities.edit_details(index, |details| worn.for_each(|(slot, stack)| details.set_equipment(slot, stack)));
            inventory
        }
    };
    inventory.rotate_left(INVENTORY_SLOTS - HOTBAR_SLOTS);
    players::set_inventory(entities, index, inventory)
}

fn cue_lid(universe: &mut Universe, player: Index, position: BlockPos) {
    let world = universe.entities.body(player).world;
    let looks_inside = |&other: &Index| {
        universe.entities.body(other).world == world
            && universe
                .entities
                .activity(other)
                .is_some_and(|activity| activity.window == Some(Window::Chest(position)))
    };
    let viewers: Vec<Index> = universe.players.online().filter(looks_inside).collect();
    let is_open = !viewers.is_empty();
    let block = universe.worlds.block_at(world, position);
    // Only for the first to open it and the last to close it.
    if viewers.iter().all(|&viewer| viewer == player) {
        let sound = sounds::of_lid(block, is_open);
        universe.events.cue(Cue::Sound { world, position: position.corner() + 0.5, sound, maker: None });
    }
    universe.events.cue(Cue::Lid { world, position, block, is_open });
}
