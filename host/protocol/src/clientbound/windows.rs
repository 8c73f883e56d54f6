//! Item stacks, and the windows that hold them.

use mortar_data::ItemStack;

use crate::{
    Frames, Put,
    generated::ids::menu,
    packet_ids::play_clientbound as id,
    stacks::{Marks, put_marked_stack, put_stack},
};

/// Always open. Its slots: 0 to 4 crafting, 5 to 8 armour from the head down, 9 to 35 the inventory, 36 to 44 the
/// hotbar and 45 the off hand.
pub const PLAYER_WINDOW: i32 = 0;

/// A chest of 1 to 6 rows. Its slots are followed by the inventory's 27 and then the hotbar's 9.
pub fn open_chest(frames: &mut Frames, window: i32, rows: u8, title: &str) {
    let menu = match rows {
        ..=1 => menu::GENERIC_9X1,
        2 => menu::GENERIC_9X2,
        3 => menu::GENERIC_9X3,
        4 => menu::GENERIC_9X4,
        5 => menu::GENERIC_9X5,
        6.. => menu::GENERIC_9X6,
    };
    frames.packet(id::OPEN_WINDOW, |out| out.var_int(window).var_int(menu).text(title));
}

/// A crafting table's slots are the result and the grid's 9, followed by the inventory's as in a chest.
pub fn open_crafting_table(frames: &mut Frames, window: i32, title: &str) {
    frames.packet(id::OPEN_WINDOW, |out| out.var_int(window).var_int(menu::CRAFTING).text(title));
}

/// A furnace's slots are the input, the fuel and the result, followed by the inventory's as in a chest.
pub fn open_furnace(frames: &mut Frames, window: i32, title: &str) {
    frames.packet(id::OPEN_WINDOW, |out| out.var_int(window).var_int(menu::FURNACE).text(title));
}

/// Sets the flame and the arrow of an open furnace, each from 0 to 1.
pub fn furnace_gauges(frames: &mut Frames, window: i32, fuel_left: f32, progress: f32) {
    const FULL: f32 = 200.0;
    // Each whole comes before its part, since mineflayer divides by the whole that it has.
    for (property, share) in [(1, 1.0), (0, fuel_left), (3, 1.0), (2, progress)] {
        let value = (share * FULL).round().max(if share > 0.0 { 1.0 } else { 0.0 }) as i16;
        frames.packet(id::CRAFT_PROGRESS_BAR, |out| out.var_int(window).i16(property).i16(value));
    }
}

pub fn close_window(frames: &mut Frames, window: i32) {
    frames.packet(id::CLOSE_WINDOW, |out| out.var_int(window));
}

/// More slots than the window has disconnect the client. Its clicks repeat the last `state` that it was sent.
pub fn window_items<'a>(
    frames: &mut Frames,
    window: i32,
    state: i32,
    slots: impl IntoIterator<Item = Option<&'a ItemStack>>,
    cursor: Option<&ItemStack>,
    marks: Marks,
) {
    let slots: Vec<_> = slots.into_iter().collect();
    frames.packet(id::WINDOW_ITEMS, |out| {
        out.var_int(window).var_int(state).list(slots, |out, stack| put_marked_stack(out, stack, marks));
        put_marked_stack(out, cursor, marks)
    });
}

pub fn set_slot(frames: &mut Frames, window: i32, state: i32, slot: i16, stack: Option<&ItemStack>, marks: Marks) {
    frames.packet(id::SET_SLOT, |out| put_marked_stack(out.var_int(window).var_int(state).i16(slot), stack, marks));
}

pub fn set_cursor(frames: &mut Frames, stack: Option<&ItemStack>) {
    frames.packet(id::SET_CURSOR_ITEM, |out| put_stack(out, stack));
}

/// From 0 to 8.
pub fn held_slot(frames: &mut Frames, slot: u8) {
    frames.packet(id::HELD_ITEM_SLOT, |out| out.var_int(slot.into()));
}
