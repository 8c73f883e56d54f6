//! The store of recipes and fuels. Plugins set them at each start, so they are hashed but not saved.

mod matching;
mod recipe;

use std::{collections::BTreeMap, sync::Arc};

use mortar_data::{Item, ItemStack};

pub use self::{
    matching::{assign, is_filled, remainder_of},
    recipe::{Ingredient, Method, Recipe},
};
use crate::{
    Digest, OwnerId,
    undo::{UndoLog, Undoable},
};

/// One plugin's recipes.
struct RecipeList {
    recipes: Vec<Recipe>,
    /// Each item with each recipe whose first ingredient it can be, in order. A grid is tried against these alone.
    by_item: Vec<(Item, usize)>,
    hash: u64,
}

impl RecipeList {
    fn new(recipes: Vec<Recipe>) -> Self {
        let (mut by_item, mut digest) = (Vec::new(), Digest::default());
        for (number, recipe) in recipes.iter().enumerate() {
            by_item.extend(recipe.ingredients().take(1).flat_map(Ingredient::items).map(|&item| (item, number)));
            digest.add(recipe);
        }
        by_item.sort_unstable();
        Self { recipes, by_item, hash: digest.finish() }
    }

    /// Finds the first recipe that passes a test, among those that can start with one of `items`.
    fn first(&self, items: &[Item], fits: impl Fn(&Recipe) -> bool) -> Option<&Recipe> {
        let first_with = |&item: &Item| {
            let later = &self.by_item[self.by_item.partition_point(|&(other, _)| other < item)..];
            let numbers = later.iter().take_while(|(other, _)| *other == item).map(|&(_, number)| number);
            numbers.into_iter().find(|&number| fits(&self.recipes[number]))
        };
        items.iter().filter_map(first_with).min().map(|number| &self.recipes[number])
    }
}

/// Every running plugin's recipes and fuels.
#[derive(Default)]
pub struct Recipes {
    /// The plugin with the fewest recipes is first, so that a few of an admin's own override a whole game's.
    lists: Vec<(OwnerId, Arc<RecipeList>)>,
    fuels: BTreeMap<OwnerId, Ingredient>,
    undo: UndoLog<Self>,
}

impl Undoable for Recipes {
    fn undo_log(&mut self) -> &mut UndoLog<Self> {
        &mut self.undo
    }
}

impl Recipes {
    /// Replaces a plugin's recipes.
    pub fn set(&mut self, owner: OwnerId, recipes: Vec<Recipe>) {
        let before = self.lists.clone();
        self.lists.retain(|(other, _)| *other != owner);
        self.lists.extend((!recipes.is_empty()).then(|| (owner, Arc::new(RecipeList::new(recipes)))));
        self.lists.sort_by_key(|(owner, list)| (list.recipes.len(), *owner));
        self.undo.push(move |store| store.lists = before);
    }

    /// Replaces the items that a plugin lets into a furnace's slot for fuel.
    pub fn set_fuels(&mut self, owner: OwnerId, fuels: Ingredient) {
        let before = self.fuels.clone();
        self.fuels.remove(&owner);
        self.fuels.extend((!fuels.is_empty()).then_some((owner, fuels)));
        self.undo.push(move |store| store.fuels = before);
    }

    /// Takes a plugin's recipes and fuels away.
    pub fn forget(&mut self, owner: OwnerId) {
        self.set(owner, Vec::new());
        self.set_fuels(owner, Ingredient::default());
    }

    /// Lists every recipe, with those that win first. A recipe's number is its place in this list.
    pub fn iter(&self) -> impl Iterator<Item = &Recipe> {
        self.lists.iter().flat_map(|(_, list)| &list.recipes)
    }

    /// Finds a recipe by its number.
    pub fn get(&self, number: u32) -> Option<&Recipe> {
        self.iter().nth(number as usize)
    }

    /// Returns a hash of the list of recipes, or `None` if that is empty.
    pub fn fingerprint(&self) -> Option<u64> {
        self.lists.iter().map(|(_, list)| list.hash).reduce(|all, hash| mortar_data::mix(all) ^ hash)
    }

    /// Finds the recipe that the 4 or 9 slots of a grid hold.
    pub fn crafted(&self, grid: &[Option<ItemStack>]) -> Option<&Recipe> {
        let mut items: Vec<Item> = grid.iter().flatten().map(|stack| stack.item).collect();
        if items.is_empty() || grid.iter().flatten().any(is_filled) {
            return None;
        }
        items.sort_unstable();
        items.dedup();
        self.lists.iter().find_map(|(_, list)| list.first(&items, |recipe| matching::is_laid_out(recipe, grid)))
    }

    /// Returns what a furnace makes of one of a stack.
    pub fn smelted(&self, stack: &ItemStack) -> Option<&ItemStack> {
        let smelts = |recipe: &Recipe| matches!(recipe.method(), Method::Smelting(_));
        let recipe = self.lists.iter().find_map(|(_, list)| list.first(&[stack.item], smelts));
        recipe.filter(|_| !is_filled(stack)).map(Recipe::makes)
    }

    /// Says whether a stack may go into a furnace's slot for fuel.
    pub fn is_fuel(&self, stack: &ItemStack) -> bool {
        self.fuels.values().any(|fuels| fuels.accepts(stack.item)) && !is_filled(stack)
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        self.lists.iter().for_each(|(owner, list)| digest.add(&(owner, list.hash)));
        self.fuels.iter().for_each(|fuels| digest.add(&fuels));
    }
}
