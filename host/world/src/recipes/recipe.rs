//! One recipe, checked when it is made.

use std::sync::Arc;

use mortar_data::{Error, Item, ItemStack, Result};
use serde::{Serialize, Serializer};

/// The side of a crafting table's grid.
const MOST_SIDE: usize = 3;

/// Any one of some items. One with no items stands for an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ingredient(Arc<[Item]>);

impl Ingredient {
    /// Makes an ingredient of any items but air.
    pub fn new(mut items: Vec<Item>) -> Result<Self> {
        if items.contains(&Item::AIR) {
            return Err(Error::Invalid("air is no ingredient; an empty cell is an empty list".to_owned()));
        }
        items.sort_unstable();
        items.dedup();
        Ok(Self(items.into()))
    }

    /// Returns its items, in the order of their ids.
    pub fn items(&self) -> &[Item] {
        &self.0
    }

    /// Says whether it stands for an empty cell.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Says whether an item is one of its own.
    pub fn accepts(&self, item: Item) -> bool {
        self.0.binary_search(&item).is_ok()
    }
}

impl Serialize for Ingredient {
    /// It is only ever hashed, and ids hash many times faster than names.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|item| item.id()))
    }
}

/// How a recipe's ingredients go together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Method {
    /// In a grid, row by row. The pattern also counts mirrored, and anywhere in the grid.
    Shaped { width: usize, cells: Vec<Ingredient> },
    /// Anywhere in a grid.
    Shapeless(Vec<Ingredient>),
    /// In a furnace.
    Smelting(Ingredient),
}

/// One way to make something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recipe {
    method: Method,
    makes: ItemStack,
}

impl Recipe {
    /// Checks a recipe, and takes the empty rows and columns off the edges of its pattern.
    pub fn new(method: Method, makes: ItemStack) -> Result<Self> {
        makes.check()?;
        let method = match method {
            Method::Shaped { width, cells } => trimmed(width, &cells)?,
            Method::Shapeless(list) if !(1..=MOST_SIDE * MOST_SIDE).contains(&list.len()) => {
                return Err(Error::Invalid(format!("it must have from 1 to 9 ingredients, not {}", list.len())));
            }
            other => other,
        };
        let recipe = Self { method, makes };
        if !matches!(recipe.method, Method::Shaped { .. }) && recipe.cells().iter().any(Ingredient::is_empty) {
            return Err(Error::Invalid("an ingredient lists no item".to_owned()));
        }
        Ok(recipe)
    }

    /// Returns how its ingredients go together.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// Returns what it gives.
    pub fn makes(&self) -> &ItemStack {
        &self.makes
    }

    /// Returns its ingredients, with the empty cells of a pattern.
    pub fn cells(&self) -> &[Ingredient] {
        match &self.method {
            Method::Shaped { cells, .. } | Method::Shapeless(cells) => cells,
            Method::Smelting(ingredient) => std::slice::from_ref(ingredient),
        }
    }

    /// Lists what it takes one of.
    pub fn ingredients(&self) -> impl Iterator<Item = &Ingredient> {
        self.cells().iter().filter(|cell| !cell.is_empty())
    }

    /// Returns the slot of each ingredient, as the recipe book lays them out in so many slots: a furnace's 1, or a
    /// grid's 4 or 9. It is `None` if the recipe cannot be made there.
    pub fn places_in(&self, slots: usize) -> Option<Vec<usize>> {
        let side = slots.isqrt();
        match &self.method {
            Method::Smelting(_) => (slots == 1).then(|| vec![0]),
            _ if side < 2 => None,
            Method::Shapeless(list) => (list.len() <= slots).then(|| (0..list.len()).collect()),
            Method::Shaped { width, cells } => {
                let (left, top) = (side.checked_sub(*width)? / 2, side.checked_sub(cells.len() / width)? / 2);
                let used = (0..cells.len()).filter(|&cell| !cells[cell].is_empty());
                Some(used.map(|cell| (top + cell / width) * side + left + cell % width).collect())
            }
        }
    }
}

fn trimmed(width: usize, cells: &[Ingredient]) -> Result<Method> {
    if !(1..=MOST_SIDE).contains(&width) {
        return Err(Error::Invalid(format!("its pattern must be from 1 to 3 wide, not {width}")));
    }
    if !cells.len().is_multiple_of(width) || !(1..=MOST_SIDE).contains(&(cells.len() / width)) {
        return Err(Error::Invalid(format!("{} cells do not make 1 to 3 rows of {width}", cells.len())));
    }
    let used = used_part(width, cells, |cell| !cell.is_empty());
    let (width, cells) = used.ok_or_else(|| Error::Invalid("every cell of its pattern is empty".to_owned()))?;
    Ok(Method::Shaped { width, cells: cells.into_iter().cloned().collect() })
}

/// Returns the width and the cells of the smallest rectangle that has all the used ones.
pub(super) fn used_part<T>(width: usize, cells: &[T], is_used: impl Fn(&T) -> bool) -> Option<(usize, Vec<&T>)> {
    let used = || (0..cells.len()).filter(|&cell| is_used(&cells[cell]));
    let (left, right) = (used().map(|cell| cell % width).min()?, used().map(|cell| cell % width).max()?);
    let rows = used().min()? / width..=used().max()? / width;
    Some((right - left + 1, rows.flat_map(|row| &cells[row * width + left..=row * width + right]).collect()))
}
