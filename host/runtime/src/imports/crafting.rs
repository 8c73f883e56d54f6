use mortar_data::{Error, Item, ItemStack, Result};
use mortar_world::{Ingredient, Method, Recipe};

use super::{FUEL_PER_LOOKUP, components_fuel, item_fuel, stack_fuel};
use crate::{
    bindings::mortar::plugin::{
        crafting::{self as wit, Host},
        types,
    },
    context::{Answer, Context},
};

const MOST_RECIPES: usize = 8_192;
/// These two bound the recipe book, which every client is sent. Minecraft's own recipes take a tenth of the first.
const MOST_LISTED_ITEMS: usize = 1 << 18;
const MOST_COMPONENT_BYTES: usize = 1 << 20;
/// This pays for sorting, hashing and indexing one item of an ingredient, and for its place in the book.
const FUEL_PER_LISTED_ITEM: usize = 100;
const FUEL_PER_CELL: usize = 200;

impl Host for Context {
    fn set_recipes(&mut self, recipes: Vec<wit::Recipe>) -> Answer<()> {
        self.writing(recipes.iter().map(recipe_fuel).sum(), |this| {
            if recipes.len() > MOST_RECIPES {
                let count = recipes.len();
                return Err(Error::OverLimit(format!("a plugin has at most {MOST_RECIPES} recipes, not {count}")));
            }
            let mut reader = RecipeReader::default();
            let read = |(number, recipe): (usize, wit::Recipe)| {
                reader.recipe(&recipe).map_err(|cause| in_recipe(cause, number, &recipe.makes.item))
            };
            let recipes = (1..).zip(recipes).map(read).collect::<Result<_>>();
            this.meter.add_debt(reader.listed_items * FUEL_PER_LISTED_ITEM);
            this.core.universe.recipes.set(this.me, recipes?);
            Ok(())
        })
    }

    fn set_fuels(&mut self, fuels: Vec<String>) -> Answer<()> {
        self.writing(ingredient_fuel(&fuels), |this| {
            let mut reader = RecipeReader::default();
            let fuels = reader.ingredient(&fuels);
            this.meter.add_debt(reader.listed_items * FUEL_PER_LISTED_ITEM);
            this.core.universe.recipes.set_fuels(this.me, fuels?);
            Ok(())
        })
    }

    fn smelted(&mut self, item: String) -> Answer<Option<types::ItemStack>> {
        self.reading(FUEL_PER_LOOKUP + 2 * item_fuel(&item), |this| {
            let made = this.core.universe.recipes.smelted(&ItemStack::parse(&item, 1)?);
            this.meter.add_debt(made.map_or(0, components_fuel));
            Ok(made.map(Into::into))
        })
    }
}

/// Checks what a plugin hands over, and adds up its size.
#[derive(Default)]
struct RecipeReader {
    listed_items: usize,
    component_bytes: usize,
}

impl RecipeReader {
    fn recipe(&mut self, recipe: &wit::Recipe) -> Result<Recipe> {
        let mut each = |lists: &[Vec<String>]| lists.iter().map(|names| self.ingredient(names)).collect::<Result<_>>();
        let method = match &recipe.method {
            wit::Method::Shaped(pattern) => {
                Method::Shaped { width: pattern.width.into(), cells: each(&pattern.cells)? }
            }
            wit::Method::Shapeless(ingredients) => Method::Shapeless(each(ingredients)?),
            wit::Method::Smelting(names) => Method::Smelting(self.ingredient(names)?),
        };
        let makes = ItemStack::try_from(recipe.makes.clone())?;
        self.component_bytes += components_fuel(&makes);
        if self.component_bytes > MOST_COMPONENT_BYTES {
            let limit = format!("a plugin's recipes make at most {MOST_COMPONENT_BYTES} bytes of components in all");
            return Err(Error::OverLimit(limit));
        }
        Recipe::new(method, makes)
    }

    fn ingredient(&mut self, names: &[String]) -> Result<Ingredient> {
        let mut items = Vec::new();
        for name in names {
            let before = items.len();
            if name.starts_with('#') {
                let ids = Item::tagged(name).ok_or_else(|| Error::NotFound(format!("no item tag is {name:.80}")))?;
                items.extend(ids.iter().filter_map(|&id| Item::from_id(id.into())));
            } else {
                items.push(Item::parse(name)?);
            }
            self.listed_items += items.len() - before;
            if self.listed_items > MOST_LISTED_ITEMS {
                let limit = format!("a plugin's ingredients list at most {MOST_LISTED_ITEMS} items in all");
                return Err(Error::OverLimit(limit));
            }
        }
        Ingredient::new(items)
    }
}

fn in_recipe(mut error: Error, number: usize, makes: &str) -> Error {
    let (Error::NotFound(cause) | Error::Invalid(cause) | Error::Denied(cause) | Error::OverLimit(cause)) = &mut error;
    *cause = format!("recipe {number}, for {makes:.80}: {cause}");
    error
}

fn recipe_fuel(recipe: &wit::Recipe) -> usize {
    let cells = match &recipe.method {
        wit::Method::Shaped(wit::Pattern { cells, .. }) | wit::Method::Shapeless(cells) => cells,
        wit::Method::Smelting(names) => std::slice::from_ref(names),
    };
    stack_fuel(&recipe.makes) + cells.iter().map(|names| ingredient_fuel(names)).sum::<usize>()
}

fn ingredient_fuel(names: &[String]) -> usize {
    FUEL_PER_CELL + names.iter().map(|name| FUEL_PER_LOOKUP / 2 + name.len()).sum::<usize>()
}
