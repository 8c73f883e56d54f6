//! The window that a client has open, and the items in it.

use std::collections::VecDeque;

use mortar_data::{ClickMode, GameMode, ItemStack, Slots};
use mortar_protocol::{
    Frames,
    clientbound::{self, Marks, PLAYER_WINDOW},
    serverbound::{self as packet, CreativeStack},
};
use mortar_world::{Action, Click, EntityId, INVENTORY_SLOTS, Universe, Window, window_slots};

/// As in the game, windows are numbered from 1 to this, over and over.
const MOST_WINDOW_IDS: i32 = 100;
/// A mouse holds one stack, but a drag or a double click empties many slots before it says where their items went.
const MOST_LIFTED: usize = 64;

/// The window that one client has open, with the items that it believes are there.
#[derive(Default)]
pub struct ShownWindow {
    window: Option<Window>,
    last_id: i32,
    /// The slots are empty until the client has been sent them.
    slots: Slots,
    cursor: Option<ItemStack>,
    /// The client has guessed at what an action did to its items.
    is_distrusted: bool,
    state: i32,
    marks: Marks,
    /// A creative client empties an item's slot before it says where the item went. The latest is first.
    lifted: VecDeque<ItemStack>,
}

impl ShownWindow {
    /// Makes the next send give every slot again, since the client has guessed at them.
    pub fn distrust(&mut self) {
        self.is_distrusted = true;
    }

    /// Notes a click, and returns its action unless it was meant for a window that has since closed.
    pub fn claim_click(&mut self, click: &packet::Click) -> Option<Action> {
        // New slots in the middle of a drag would spoil it.
        self.is_distrusted |= click.mode != ClickMode::Drag || click.button & 3 == 2;
        (click.window == self.id()).then_some(Action::Click(Click {
            slot: click.slot,
            button: click.button,
            mode: click.mode,
        }))
    }

    /// Notes that the client has closed a window, and returns the action unless that was an earlier window.
    pub fn claim_close(&mut self, id: i32) -> Option<Action> {
        (id == self.id()).then(|| {
            (self.window, self.is_distrusted) = (None, true);
            Action::CloseWindow
        })
    }

    /// An item that the client was sent has a mark, and comes back with all of its components, sent or not.
    pub fn claim_creative_slot(&mut self, slot: i16, claimed: Option<CreativeStack>) -> Action {
        let stack = claimed.map(|CreativeStack { stack, mark }| {
            let mut known = self.lifted.iter().chain(self.slots.iter().flatten()).chain(&self.cursor);
            let original = mark.and_then(|mark| known.find(|it| it.item == stack.item && it.fingerprint() == mark));
            original.map_or(stack.clone(), |original| ItemStack { count: stack.count, ..original.clone() })
        });
        if let Some(shown) = usize::try_from(slot).ok().and_then(|slot| self.slots.get_mut(slot))
            && let Some(before) = std::mem::replace(shown, stack.clone()).filter(|it| !it.components.is_empty())
        {
            self.lifted.retain(|other| !other.stacks_with(&before));
            self.lifted.push_front(before);
            self.lifted.truncate(MOST_LIFTED);
        }
        Action::CreativeSlot(slot, stack)
    }

    fn id(&self) -> i32 {
        if self.window.is_some() { self.last_id } else { PLAYER_WINDOW }
    }

    /// Closes the window for a respawn, after which the game has no window and no items. mineflayer would keep its
    /// window.
    pub fn forget(&mut self, out: &mut Frames) {
        let Self { last_id, state, .. } = *self;
        if self.window.is_some() {
            clientbound::close_window(out, last_id);
        }
        *self = Self { last_id, state, ..Self::default() };
    }

    /// Adds the difference from the window that `player` has open, and from its items.
    pub fn update(&mut self, out: &mut Frames, universe: &Universe, player: EntityId) {
        let Some(index) = universe.entities.find(player) else { return };
        let Ok(player) = universe.entities.player(index) else { return };
        let (activity, slots) = (&player.activity, window_slots(&universe.worlds, &universe.entities, index));

        // A menu that only changes its items stays open, so that the mouse stays where it is.
        let is_same_window = match (&self.window, &activity.window) {
            (Some(Window::Menu(old)), Some(Window::Menu(new))) => {
                (old.owner, &old.key, &old.title, old.items.len()) == (new.owner, &new.key, &new.title, new.items.len())
            }
            (old, new) => old == new,
        };
        if !is_same_window {
            match &activity.window {
                Some(window) => {
                    self.last_id = self.last_id % MOST_WINDOW_IDS + 1;
                    let title = if let Window::Menu(menu) = window { &menu.title } else { "Chest" };
                    clientbound::open_chest(out, self.last_id, ((slots.len() - INVENTORY_SLOTS) / 9) as u8, title);
                }
                None => clientbound::close_window(out, self.last_id),
            }
            (self.window, self.is_distrusted) = (activity.window.clone(), true);
        }

        let marks = if player.game_mode == GameMode::Creative { Marks::On } else { Marks::Off };
        let has_marks_to_change = std::mem::replace(&mut self.marks, marks) != marks
            && slots.iter().flatten().chain(&activity.cursor).any(|stack| !stack.components.is_empty());
        let is_distrusted = std::mem::take(&mut self.is_distrusted)
            || has_marks_to_change
            || self.slots.len() != slots.len()
            || self.cursor != activity.cursor;
        if is_distrusted || self.slots != slots {
            self.state = (self.state + 1) & 0x7fff;
        }
        if is_distrusted {
            clientbound::window_items(
                out,
                self.id(),
                self.state,
                slots.iter().map(Option::as_ref),
                activity.cursor.as_ref(),
                marks,
            );
            self.cursor.clone_from(&activity.cursor);
        } else {
            for (slot, (_, stack)) in (0..).zip(self.slots.iter().zip(&slots)).filter(|(_, (old, new))| old != new) {
                clientbound::set_slot(out, self.id(), self.state, slot, stack.as_ref(), marks);
            }
        }
        self.slots = slots;
    }
}
