//! A click on a recipe in the book, which lays its ingredients out.

use mortar_data::{Item, ItemStack, move_into};
use mortar_world::{Recipe, TABLE_GRID_SLOTS, assign};

use crate::clicks::{Layout, WindowContents};

const MOST_CRAFTS: u8 = 64;

impl WindowContents<'_> {
    /// Empties the grid, or a furnace's input, and fills it from the inventory for one craft more, or for as many as
    /// there can be. Returns `None` if the change must not be kept, as when the inventory cannot take what lay there.
    pub fn place_recipe(&mut self, number: u32, makes_all: bool) -> Option<()> {
        let inputs = if self.layout == Layout::Furnace { 0..1 } else { self.grid() };
        let recipe = self.recipes?.get(number)?;
        let places = recipe.places_in(inputs.len())?;

        let laid = &self.slots[inputs.clone()];
        let is_laid_out = match laid {
            [input] => input.as_ref().is_some_and(|input| assign(recipe, &[input.item]).is_some()),
            grid => self.recipes?.crafted(grid) == Some(recipe),
        };
        let before = laid.iter().flatten().map(|stack| stack.count).min().filter(|_| is_laid_out).unwrap_or(0);
        for slot in inputs.clone() {
            let mut stack = self.slots[slot].take();
            self.put_away(&mut stack);
            stack.is_none().then_some(())?;
        }

        let wanted = if makes_all { MOST_CRAFTS } else { before.saturating_add(1) };
        let inventory = self.inventory();
        let choice = |crafts| choose_items(recipe, &self.slots[inventory.clone()], crafts);
        let crafts = Vec::from_iter(1..=wanted).partition_point(|&crafts| choice(crafts).is_some()) as u8;
        let items = if crafts > 0 { choice(crafts)? } else { Vec::new() };
        for (place, item) in places.into_iter().zip(items) {
            self.slots[inputs.start + place] = take_plain(&mut self.slots[inventory.clone()], item, crafts);
        }
        Some(())
    }
}

/// Picks an item for each ingredient, of which `slots` has enough for so many crafts. Items with a name, wear or any
/// other component are left alone, since their owner has not chosen them.
pub(super) fn choose_items(recipe: &Recipe, slots: &[Option<ItemStack>], crafts: u8) -> Option<Vec<Item>> {
    let mut stock: Vec<(Item, usize)> = Vec::new();
    for stack in slots.iter().flatten().filter(|stack| stack.components.is_empty() && stack.stack_size() >= crafts) {
        match stock.iter_mut().find(|(item, _)| *item == stack.item) {
            Some((_, count)) => *count += usize::from(stack.count),
            None => stock.push((stack.item, stack.count.into())),
        }
    }
    let shares = |(item, count): (Item, usize)| vec![item; (count / usize::from(crafts)).min(TABLE_GRID_SLOTS)];
    assign(recipe, &Vec::from_iter(stock.into_iter().flat_map(shares)))
}

/// Takes up to `count` of an item that has no components.
pub(super) fn take_plain(slots: &mut [Option<ItemStack>], item: Item, count: u8) -> Option<ItemStack> {
    let (like, mut taken) = (ItemStack::new(item, 1), None::<ItemStack>);
    for slot in slots.iter_mut().filter(|slot| slot.as_ref().is_some_and(|stack| stack.stacks_with(&like))) {
        let missing = count - taken.as_ref().map_or(0, |taken| taken.count);
        move_into(slot, &mut taken, missing);
    }
    taken
}
