//! Item stacks, and the windows that hold them.

use mortar_data::ItemStack;

use crate::{
    Frames, Put,
    generated::ids::{component, menu},
    packet_ids::play_clientbound as id,
    text::{self, Place},
};

/// Always open. Its slots: 0 to 4 crafting, 5 to 8 armour from the head down, 9 to 35 the inventory, 36 to 44 the
/// hotbar and 45 the off hand.
pub const PLAYER_WINDOW: i32 = 0;

const MAX_LORE_LINES: usize = 256;

impl Frames {
    /// A chest of 1 to 6 rows. Its slots are followed by the inventory's 27 and then the hotbar's 9.
    pub fn open_chest(&mut self, window: i32, rows: u8, title: &str) {
        let menu = match rows {
            ..=1 => menu::GENERIC_9X1,
            2 => menu::GENERIC_9X2,
            3 => menu::GENERIC_9X3,
            4 => menu::GENERIC_9X4,
            5 => menu::GENERIC_9X5,
            6.. => menu::GENERIC_9X6,
        };
        self.packet(id::OPEN_WINDOW, |out| out.var_int(window).var_int(menu).text(title));
    }

    pub fn close_window(&mut self, window: i32) {
        self.packet(id::CLOSE_WINDOW, |out| out.var_int(window));
    }

    /// More slots than the window has disconnect the client. Its clicks repeat the last `state` that it was sent.
    pub fn window_items<'a>(
        &mut self,
        window: i32,
        state: i32,
        slots: impl IntoIterator<Item = Option<&'a ItemStack>>,
        cursor: Option<&ItemStack>,
    ) {
        let slots: Vec<_> = slots.into_iter().collect();
        self.packet(id::WINDOW_ITEMS, |out| {
            put_stack(out.var_int(window).var_int(state).list(slots, put_stack), cursor)
        });
    }

    pub fn set_slot(&mut self, window: i32, state: i32, slot: i16, stack: Option<&ItemStack>) {
        self.packet(id::SET_SLOT, |out| put_stack(out.var_int(window).var_int(state).i16(slot), stack));
    }

    pub fn set_cursor(&mut self, stack: Option<&ItemStack>) {
        self.packet(id::SET_CURSOR_ITEM, |out| put_stack(out, stack));
    }

    /// From 0 to 8.
    pub fn held_slot(&mut self, slot: u8) {
        self.packet(id::HELD_ITEM_SLOT, |out| out.var_int(slot.into()));
    }
}

pub(super) fn put_stack<'a>(out: &'a mut Vec<u8>, stack: Option<&ItemStack>) -> &'a mut Vec<u8> {
    let Some(stack) = stack.filter(|stack| stack.count > 0 && stack.item.name() != "air") else { return out.count(0) };
    let (added, removed) = (usize::from(stack.name.is_some()) + usize::from(!stack.lore.is_empty()), 0);
    out.count(stack.count.into()).var_int(stack.item.id().into()).count(added).count(removed);
    if let Some(name) = &stack.name {
        out.var_int(component::CUSTOM_NAME).bytes(&text::nbt(name, Place::ItemName));
    }
    if !stack.lore.is_empty() {
        out.var_int(component::LORE)
            .list(stack.lore.iter().take(MAX_LORE_LINES), |out, line| out.bytes(&text::nbt(line, Place::ItemLore)));
    }
    out
}
