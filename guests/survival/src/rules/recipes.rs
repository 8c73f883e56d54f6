//! The bundled recipes, and an admin's changes to them.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::ItemStack;
use mortar_sdk::crafting::{Method, Pattern, Recipe};
use serde::{Deserialize, Serialize};

use super::smelting;

const CRAFTING: &str = include_str!("tables/crafting.txt");

/// What `recipes.yml` says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub added: Vec<Recipe>,
    /// The bundled recipes of the grid for these items are left out.
    pub not_crafted: BTreeSet<String>,
    /// The bundled recipes of the furnace for these items are left out.
    pub not_smelted: BTreeSet<String>,
    /// The points for taking each of these out of a furnace.
    pub experience: BTreeMap<String, f64>,
    /// Items or tags, with the ticks that each burns for. A later one counts over an earlier one.
    pub fuels: Vec<(String, u32)>,
}

impl Changes {
    /// Lists every recipe. The admin's come first, so that they win where several fit.
    pub fn recipes(&self) -> Vec<Recipe> {
        let crafted = crafting().filter(|recipe| !self.not_crafted.contains(&recipe.makes.item));
        let smelted = smelting::recipes().filter(|recipe| !self.not_smelted.contains(&recipe.makes.item));
        self.added.iter().cloned().chain(crafted).chain(smelted).collect()
    }

    /// Returns the points for taking one of an item out of a furnace.
    pub fn experience_for(&self, item: &str) -> f64 {
        self.experience.get(item).copied().unwrap_or_else(|| smelting::experience_for(item))
    }
}

/// Reads a list of choices such as `sand|red_sand`.
pub(super) fn ingredient(choices: &str) -> Vec<String> {
    choices.split('|').map(str::to_owned).collect()
}

fn crafting() -> impl Iterator<Item = Recipe> {
    table().filter_map(read_line)
}

fn table() -> impl Iterator<Item = &'static str> {
    CRAFTING.lines().filter(|line| !line.starts_with("//"))
}

fn read_line(line: &str) -> Option<Recipe> {
    let mut words = line.split(' ');
    let (item, count, rows) = (words.next()?, words.next()?.parse().ok()?, words.next()?);
    let ingredients: Vec<_> = words.map(ingredient).collect();
    let method = if rows == "*" {
        Method::Shapeless(ingredients)
    } else {
        let cell = |letter: u8| match letter {
            b'.' => Some(Vec::new()),
            _ => ingredients.get(usize::from(letter.checked_sub(b'a')?)).cloned(),
        };
        let cells = rows.bytes().filter(|&letter| letter != b'/').map(cell).collect::<Option<_>>()?;
        Method::Shaped(Pattern { width: rows.find('/').unwrap_or(rows.len()) as u8, cells })
    };
    Some(Recipe { method, makes: ItemStack { count, ..ItemStack::of(item) } })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ways_to_make(changes: &Changes, item: &str) -> Vec<(u8, Method)> {
        let recipes = changes.recipes().into_iter().filter(|recipe| recipe.makes.item == item);
        recipes.map(|recipe| (recipe.makes.count, recipe.method)).collect()
    }

    fn shaped(width: u8, cells: &[&str]) -> Method {
        let cells = cells.iter().map(|&cell| if cell.is_empty() { Vec::new() } else { ingredient(cell) });
        Method::Shaped(Pattern { width, cells: cells.collect() })
    }

    #[test]
    fn every_line_of_the_table_is_a_recipe() {
        assert_eq!(table().find(|line| read_line(line).is_none()), None);
    }

    #[test]
    fn materials_mix_as_in_the_game() {
        let ways = |item| ways_to_make(&Changes::default(), item);
        let pickaxe = ["#planks", "#planks", "#planks", "", "stick", "", "", "stick", ""];
        assert_eq!(ways("wooden_pickaxe"), [(1, shaped(3, &pickaxe))]);
        assert_eq!(ways("torch"), [(4, shaped(1, &["#coals", "stick"]))]);
        assert_eq!(ways("birch_planks"), [(4, Method::Shapeless(vec![ingredient("#birch_logs")]))]);
        assert_eq!(ways("coal_block"), [(1, shaped(3, &["coal"; 9]))]);
    }

    #[test]
    fn an_item_that_is_no_longer_crafted_is_still_smelted() {
        let changes = Changes { not_crafted: ["iron_ingot".to_owned()].into(), ..Changes::default() };
        let ways = ways_to_make(&changes, "iron_ingot");
        assert_eq!(ways, [(1, Method::Smelting(ingredient("raw_iron|#iron_ores")))]);
    }
}
