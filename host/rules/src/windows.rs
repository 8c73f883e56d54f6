//! A player's own window, those of blocks, and plugins' menus, as rows of slots in the game's numbering.

use std::sync::Arc;

use mortar_data::{
    CHEST_SLOTS, ClickMode, EquipmentSlot, Error, GameMode, GameRule, ItemStack, Result, Slots, check_name,
    checked_slots,
};
use mortar_world::{
    Activity, CRAFTING_SLOTS, Click, Cue, Entities, Event, Events, HOTBAR_SLOTS, INVENTORY_SLOTS, Index, Involved,
    Menu, MenuClick, Topic, Universe, Window, grid_slots, is_chest, window_slots,
};

use crate::{
    clicks::{Layout, WindowContents},
    crafting::grid::{empty_grid, give_back, set_grid, throw_from_grid},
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

/// Closes a player's window. What the mouse and the grid hold goes back to the inventory, or to the ground.
pub fn close_window(universe: &mut Universe, player: Index) {
    leave_window(universe, player);
    if let Some(stack) = universe.entities.activity(player).and_then(|activity| activity.cursor.clone()) {
        universe.entities.edit_activity(player, |activity| activity.cursor = None);
        drops::throw(universe, player, stack);
    }
    throw_from_grid(universe, player, 0);
}

/// Closes a player's window. What the mouse and the grid hold goes back to the inventory as far as it fits, and the
/// rest stays, since the player is on their way to another world or another inventory.
pub(crate) fn leave_window(universe: &mut Universe, player: Index) {
    let is_busy = |it: &&Activity| it.window.is_some() || it.cursor.is_some() || !it.grid.is_empty();
    let Some(activity) = universe.entities.activity(player).filter(is_busy) else { return };
    let (window, cursor) = (activity.window.clone(), activity.cursor.clone());
    let cursor = cursor.and_then(|stack| give_back(&mut universe.entities, player, stack));
    universe.entities.edit_activity(player, |activity| (activity.window, activity.cursor) = (None, cursor));
    empty_grid(&mut universe.entities, player, 0);
    window.into_iter().for_each(|window| announce(universe, player, &window, false));
}

/// Shows a player a window, in place of any other.
pub(crate) fn open(universe: &mut Universe, player: Index, window: Window) {
    close_window(universe, player);
    universe.entities.edit_activity(player, |activity| activity.window = Some(window.clone()));
    announce(universe, player, &window, true);
}

fn announce(universe: &mut Universe, index: Index, window: &Window, is_open: bool) {
    if matches!(window, Window::Chest(_) | Window::DoubleChest { .. }) {
        cue_lids(universe, index, window);
    }
    if !universe.events.is_wanted(Topic::Windows) {
        return;
    }
    let (player, world) = (universe.entities.id(index), universe.entities.body(index).world);
    if let Window::Menu(menu) = window {
        universe.events.report(Event::UsedMenu { player, key: menu.key.clone(), is_open }, Involved::only(menu.owner));
    }
    for position in window.blocks() {
        let involved = universe.involved(world, [None; 2]);
        universe.events.report(Event::UsedContainer { player, world, position, is_open }, involved);
    }
}

/// Closes a window whose block is gone or out of reach, and returns what lies in a grid that the player no longer sees.
pub fn check_window(universe: &mut Universe, player: Index) {
    let body = universe.entities.body(player);
    if let Some(window) = universe.entities.activity(player).and_then(|activity| activity.window.as_ref())
        && let Some(&position) = window.blocks().first()
    {
        let is_there = match window {
            // A chest that gets a second half stays open as it was.
            Window::Chest(_) => is_chest(universe.worlds.block_at(body.world, position)),
            _ => Window::of_block(&universe.worlds, body.world, position).as_ref() == Some(window),
        };
        if !is_there || body.position.distance(position.bottom_centre()) > 10.0 {
            close_window(universe, player);
        }
    }
    if universe.entities.activity(player).is_some_and(|activity| !activity.grid.is_empty()) {
        let seen = grid_slots(universe, player);
        empty_grid(&mut universe.entities, player, seen);
        throw_from_grid(universe, player, seen);
    }
}

/// Returns what a click would throw out of a player's window, and changes nothing.
pub fn thrown_by(universe: &Universe, player: Index, click: Click) -> Vec<ItemStack> {
    contents_of(universe, player).map(|mut contents| contents.click(click)).unwrap_or_default()
}

/// Returns the window that a player can move items in, which a menu is not.
fn contents_of(universe: &Universe, index: Index) -> Option<WindowContents<'_>> {
    let player = universe.entities.player(index).ok().filter(|player| player.game_mode != GameMode::Spectator)?;
    let crafts = universe.worlds.allows(universe.entities.body(index).world, GameRule::Crafting);
    Some(WindowContents {
        recipes: crafts.then_some(&universe.recipes),
        layout: match player.activity.window {
            Some(Window::Menu(_)) => return None,
            Some(Window::Chest(_)) => Layout::Chest(CHEST_SLOTS),
            Some(Window::DoubleChest { .. }) => Layout::Chest(2 * CHEST_SLOTS),
            Some(Window::Table(_)) => Layout::Table,
            Some(Window::Furnace(_)) => Layout::Furnace,
            None => Layout::Player,
        },
        slots: window_slots(universe, index),
        cursor: player.activity.cursor.clone(),
        dragged_slots: player.activity.dragged_slots.clone(),
        is_creative: player.game_mode == GameMode::Creative,
    })
}

pub(crate) fn click(universe: &mut Universe, index: Index, click: Click) -> Result<()> {
    if let Some(Window::Menu(menu)) = &universe.entities.player(index)?.activity.window {
        click_menu(&universe.entities, &mut universe.events, index, menu, click);
    }
    check_window(universe, index);
    let Some(mut contents) = contents_of(universe, index) else { return Ok(()) };
    let thrown = contents.click(click);
    if !thrown.is_empty() && !drops::may_throw(universe, index) {
        return Ok(());
    }
    let WindowContents { slots, cursor, dragged_slots, .. } = contents;
    set_window_slots(universe, index, slots)?;
    universe
        .entities
        .edit_activity(index, |activity| (activity.cursor, activity.dragged_slots) = (cursor, dragged_slots));
    thrown.into_iter().for_each(|stack| drops::throw(universe, index, stack));
    Ok(())
}

/// Lays out a recipe that a player has clicked in their book.
pub(crate) fn place_recipe(universe: &mut Universe, player: Index, number: u32, makes_all: bool) -> Result<()> {
    check_window(universe, player);
    let placed = contents_of(universe, player).and_then(|mut it| it.place_recipe(number, makes_all).map(|()| it.slots));
    placed.map_or(Ok(()), |slots| set_window_slots(universe, player, slots))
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
    let mut slots = window_slots(universe, player);
    *slots.get_mut(slot).ok_or_else(|| Error::Invalid(format!("there is no slot {slot}")))? = stack;
    set_window_slots(universe, player, slots)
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
fn set_window_slots(universe: &mut Universe, index: Index, mut slots: Slots) -> Result<()> {
    // Nothing may fail once a part is written.
    slots.iter().flatten().try_for_each(ItemStack::check)?;
    let seen = grid_slots(universe, index);
    let Universe { worlds, entities, .. } = universe;
    let (activity, world) = (&entities.player(index)?.activity, entities.body(index).world);
    let blocks = activity.window.as_ref().filter(|it| !matches!(it, Window::Table(_))).map(Window::blocks);
    let off_hand = activity.window.is_none().then(|| slots.pop().flatten());
    let grid = slots.iter().skip(1).take(seen).chain(activity.grid.iter().skip(seen)).cloned().collect();
    let mut inventory = slots.split_off(slots.len().saturating_sub(INVENTORY_SLOTS));

    for (position, part) in blocks.into_iter().flatten().zip(slots.chunks(CHEST_SLOTS)) {
        worlds.set_container_items(world, position, part.to_vec())?;
    }
    set_grid(entities, index, grid);
    if let Some(off_hand) = off_hand {
        let worn = EquipmentSlot::ARMOR.into_iter().zip(slots.split_off(CRAFTING_SLOTS));
        let worn = worn.chain([(EquipmentSlot::OffHand, off_hand)]);
        entities.edit_details(index, |details| worn.for_each(|(slot, stack)| details.set_equipment(slot, stack)));
    }
    inventory.rotate_left(INVENTORY_SLOTS - HOTBAR_SLOTS);
    players::set_inventory(entities, index, inventory)
}

fn cue_lids(universe: &mut Universe, player: Index, window: &Window) {
    let world = universe.entities.body(player).world;
    for (half, position) in window.blocks().into_iter().enumerate() {
        let looks_inside = |&other: &Index| {
            let window = universe.entities.activity(other).and_then(|activity| activity.window.as_ref());
            universe.entities.body(other).world == world && window.is_some_and(|it| it.blocks().contains(&position))
        };
        let viewers: Vec<Index> = universe.players.online().filter(looks_inside).collect();
        let is_open = !viewers.is_empty();
        let block = universe.worlds.block_at(world, position);
        // Only for the first to open it and the last to close it.
        if half == 0 && viewers.iter().all(|&viewer| viewer == player) {
            let sound = sounds::of_lid(block, is_open);
            universe.events.cue(Cue::Sound { world, position: position.corner() + 0.5, sound, maker: None });
        }
        universe.events.cue(Cue::Lid { world, position, block, is_open });
    }
}
