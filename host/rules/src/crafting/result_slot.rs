//! Clicks on the result of a grid. It is only a picture until it is taken, and it is taken whole or not at all.

use mortar_data::{ClickMode, ItemStack, move_into, take_from};
use mortar_world::{Click, remainder_of};

use crate::clicks::WindowContents;

impl WindowContents<'_> {
    /// Returns what is thrown out of the window.
    pub fn click_result(&mut self, click: Click) -> Vec<ItemStack> {
        let mut thrown = Vec::new();
        let Some(made) = self.result() else { return thrown };
        let has_room = |slot: &Option<ItemStack>| {
            slot.as_ref().is_none_or(|there| there.stacks_with(&made) && there.room() >= made.count)
        };
        match (click.mode, self.swapped_slot(click.button)) {
            (ClickMode::Pickup, _) if has_room(&self.cursor) => {
                move_into(&mut Some(made), &mut self.cursor, u8::MAX);
                self.use_ingredients(&mut thrown);
            }
            (ClickMode::Swap, Some(slot)) if self.slots[slot].is_none() => {
                self.slots[slot] = Some(made);
                self.use_ingredients(&mut thrown);
            }
            (ClickMode::QuickMove, _) => {
                while self.result().as_ref() == Some(&made)
                    && self.room_for(&made, self.inventory()) >= made.count.into()
                {
                    self.spread(&mut Some(made.clone()), self.inventory().rev());
                    self.use_ingredients(&mut thrown);
                }
            }
            (ClickMode::Throw, _) if self.cursor.is_none() => loop {
                pile_up(&mut thrown, made.clone());
                self.use_ingredients(&mut thrown);
                if click.button == 0 || self.result().as_ref() != Some(&made) {
                    break;
                }
            },
            _ => {}
        }
        thrown
    }

    fn result(&self) -> Option<ItemStack> {
        self.recipes?.crafted(&self.slots[self.grid()]).map(|recipe| recipe.makes().clone())
    }

    /// Takes one from each slot of the grid. A bucket stays in its slot if it can, or else goes to the inventory.
    fn use_ingredients(&mut self, thrown: &mut Vec<ItemStack>) {
        for slot in self.grid() {
            let mut left = take_from(&mut self.slots[slot], 1).and_then(|used| remainder_of(used.item));
            move_into(&mut left, &mut self.slots[slot], 1);
            self.put_away(&mut left);
            left.into_iter().for_each(|left| pile_up(thrown, left));
        }
    }
}

/// Adds to a list of stacks, so that many crafts do not each become an entity.
fn pile_up(pile: &mut Vec<ItemStack>, stack: ItemStack) {
    match pile.iter_mut().find(|there| there.stacks_with(&stack) && there.room() >= stack.count) {
        Some(there) => there.count += stack.count,
        None => pile.push(stack),
    }
}
