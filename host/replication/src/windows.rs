//! The window that a client has open, and the items in it.

use std::collections::VecDeque;

use mortar_data::{ClickMode, GameMode, ItemStack, Slots};
use mortar_protocol::{
    Frames,
    clientbound::{self, Marks, PLAYER_WINDOW},
    serverbound::{self as packet, ClaimedStack, CreativeStack},
};
use mortar_world::{
    Action, Click, EntityId, INVENTORY_SLOTS, Universe, Window, grid_slots, recipe_slots, window_slots,
};

use crate::recipe_book::display_of;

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
    /// The window has a crafting grid of this many slots.
    grid_slots: usize,
    /// This recipe was clicked in the book since the last send.
    asked_recipe: Option<u32>,
    /// A plugin has set a furnace's flame and arrow to these since the last send.
    new_gauges: Option<(f32, f32)>,
    gauges: Option<(f32, f32)>,
}

impl ShownWindow {
    /// Makes the next send give every slot again, since the client has guessed at them.
    pub fn distrust(&mut self) {
        self.is_distrusted = true;
    }

    /// Notes a click, and returns its action unless it was meant for a window that has since closed.
    pub fn claim_click(&mut self, click: &packet::Click) -> Option<Action> {
        // New slots in the middle of a drag would spoil it.
        let is_dragging = click.mode == ClickMode::Drag && click.button & 3 != 2;
        self.is_distrusted |= !is_dragging && self.adopt_guess(click).is_none();
        (click.window == self.id()).then_some(Action::Click(Click {
            slot: click.slot,
            button: click.button,
            mode: click.mode,
        }))
    }

    /// Believes what a client says that a plain click below a crafting grid did, so that a right guess gets no answer.
    /// A bot that crafts would take that answer for the one to its next click, on the grid.
    fn adopt_guess(&mut self, click: &packet::Click) -> Option<()> {
        let slot = usize::try_from(click.slot).ok().filter(|&slot| self.grid_slots > 0 && slot > self.grid_slots)?;
        let is_current = (click.window, click.state, click.mode) == (self.id(), self.state, ClickMode::Pickup);
        let is_plain = |stack: &Option<ItemStack>| stack.as_ref().is_none_or(|stack| stack.components.is_empty());
        let &[(changed, claimed)] = click.changed.as_slice() else { return None };
        let has_components = [claimed, click.cursor].iter().flatten().any(|stack| stack.has_components);
        let shown = self.slots.get_mut(slot).filter(|shown| is_plain(shown) && is_plain(&self.cursor))?;
        let stack_of = |claimed: Option<ClaimedStack>| claimed.map(|it| ItemStack::new(it.item, it.count));
        (is_current && changed == click.slot && !has_components)
            .then(|| (*shown, self.cursor) = (stack_of(claimed), stack_of(click.cursor)))
    }

    /// Notes a click in the recipe book, and returns its action unless it was meant for a window that has since closed.
    pub fn claim_recipe(&mut self, window: i32, recipe: i32, makes_all: bool) -> Option<Action> {
        self.asked_recipe = u32::try_from(recipe).ok().filter(|_| window == self.id());
        self.asked_recipe.map(|number| Action::PlaceRecipe { number, makes_all })
    }

    /// Keeps a furnace's flame and arrow for the next send, since the window may only open then.
    pub fn show_gauges(&mut self, fuel_left: f32, progress: f32) {
        self.new_gauges = Some((fuel_left, progress));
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
        let (activity, slots) = (&player.activity, window_slots(universe, index));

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
                    let (id, rows) = (self.last_id, ((slots.len() - INVENTORY_SLOTS) / 9) as u8);
                    match window {
                        Window::Chest(_) => clientbound::open_chest(out, id, rows, "Chest"),
                        Window::DoubleChest { .. } => clientbound::open_chest(out, id, rows, "Large Chest"),
                        Window::Menu(menu) => clientbound::open_chest(out, id, rows, &menu.title),
                        Window::Table(_) => clientbound::open_crafting_table(out, id, "Crafting"),
                        Window::Furnace(_) => clientbound::open_furnace(out, id, "Furnace"),
                    }
                }
                None => clientbound::close_window(out, self.last_id),
            }
            (self.window, self.is_distrusted) = (activity.window.clone(), true);
            (self.asked_recipe, self.gauges) = (None, None);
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
        (self.slots, self.grid_slots) = (slots, grid_slots(universe, index));

        // A recipe that was asked for and not laid out is one whose ingredients the player lacks.
        if let Some(recipe) = self.asked_recipe.take().and_then(|number| universe.recipes.get(number))
            && let Some(inputs) = self.slots.get(recipe_slots(universe, index))
            && inputs.iter().all(Option::is_none)
            && recipe.places_in(inputs.len()).is_some()
        {
            clientbound::ghost_recipe(out, self.id(), &display_of(recipe));
        }
        if let Some(gauges @ (fuel_left, progress)) = self.new_gauges.take()
            && matches!(self.window, Some(Window::Furnace(_)))
            && self.gauges.replace(gauges) != Some(gauges)
        {
            clientbound::furnace_gauges(out, self.id(), fuel_left, progress);
        }
    }
}
