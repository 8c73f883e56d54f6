//! Which items meet a recipe, and what is left of them.

use mortar_data::{Component, Item, ItemStack};

use super::{Ingredient, Method, Recipe, recipe::used_part};

/// Says whether the 4 or 9 slots of a grid hold a recipe, and nothing else.
pub(super) fn is_laid_out(recipe: &Recipe, grid: &[Option<ItemStack>]) -> bool {
    if recipe.ingredients().count() != grid.iter().flatten().count() {
        return false;
    }
    match recipe.method() {
        Method::Smelting(_) => false,
        Method::Shapeless(_) => assign(recipe, &Vec::from_iter(grid.iter().flatten().map(|it| it.item))).is_some(),
        &Method::Shaped { width, ref cells } => {
            let Some((used_width, slots)) = used_part(grid.len().isqrt(), grid, Option::is_some) else { return false };
            let meets = |cell: usize, slot: usize| {
                slots[slot].as_ref().map_or(cells[cell].is_empty(), |stack| cells[cell].accepts(stack.item))
            };
            let mirrored = |cell: usize| cell - cell % width + (width - 1 - cell % width);
            (used_width, slots.len()) == (width, cells.len())
                && ((0..cells.len()).all(|cell| meets(cell, cell))
                    || (0..cells.len()).all(|cell| meets(cell, mirrored(cell))))
        }
    }
}

/// Gives each of a recipe's ingredients a different entry of `items`, if there is any way to. Earlier entries go first.
pub fn assign(recipe: &Recipe, items: &[Item]) -> Option<Vec<Item>> {
    let ingredients: Vec<&Ingredient> = recipe.ingredients().collect();
    let mut takers = vec![None; items.len()];
    for taker in 0..ingredients.len() {
        seat(taker, &ingredients, items, &mut takers, &mut vec![false; items.len()])?;
    }
    (0..ingredients.len()).map(|taker| Some(items[takers.iter().position(|&it| it == Some(taker))?])).collect()
}

/// Finds one ingredient an item, if need be by moving another ingredient on to a different one.
fn seat(
    taker: usize,
    ingredients: &[&Ingredient],
    items: &[Item],
    takers: &mut [Option<usize>],
    tried: &mut [bool],
) -> Option<()> {
    let suitable = || (0..items.len()).filter(|&place| ingredients[taker].accepts(items[place]));
    let place = suitable().find(|&place| takers[place].is_none()).or_else(|| {
        suitable().find(|&place| {
            !std::mem::replace(&mut tried[place], true)
                && takers[place].and_then(|other| seat(other, ingredients, items, takers, tried)).is_some()
        })
    })?;
    takers[place] = Some(taker);
    Some(())
}

/// Says whether a stack holds other items, which would be lost if it were crafted or burnt.
pub fn is_filled(stack: &ItemStack) -> bool {
    let lists = |component| stack.components.get(component).is_some_and(|list| list != "[]");
    !stack.components.is_empty()
        && (lists(Component::BUNDLE_CONTENTS)
            || lists(Component::CHARGED_PROJECTILES)
            || !matches!(stack.contents(), Ok(None)))
}

/// Returns the bucket or the bottle that is left when an item is used in a grid.
pub fn remainder_of(item: Item) -> Option<ItemStack> {
    let left = match item {
        Item::WATER_BUCKET | Item::LAVA_BUCKET | Item::MILK_BUCKET | Item::POWDER_SNOW_BUCKET => Item::BUCKET,
        Item::HONEY_BOTTLE | Item::DRAGON_BREATH | Item::POTION => Item::GLASS_BOTTLE,
        _ => return None,
    };
    Some(ItemStack::new(left, 1))
}
