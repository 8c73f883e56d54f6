//! The recipe book.

use mortar_data::{Item, ItemStack, ItemTag};

use crate::{Frames, Put, packet_ids::play_clientbound as id, stacks::put_stack};

/// A longer book is sent in several packets, each far below the size of a frame.
const BOOK_PART_BYTES: usize = 256 << 10;
const SMELTING_TICKS: i32 = 200;

/// A recipe as a client draws it.
#[derive(Clone, Debug)]
pub struct RecipeDisplay<'a> {
    /// How the cells go together.
    pub layout: RecipeLayout,
    /// Each lists the items that may lie there. An empty cell of a pattern lists none.
    pub cells: Vec<&'a [Item]>,
    /// What the recipe gives.
    pub makes: &'a ItemStack,
}

/// How the cells of a recipe go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecipeLayout {
    /// They are whole rows of this width.
    Shaped { width: usize },
    /// They lie anywhere in a grid.
    Shapeless,
    /// The one cell is a furnace's input.
    Furnace,
}

/// The kinds of picture that a slot of the book can show.
mod picture {
    pub const EMPTY: u8 = 0;
    pub const ANY_FUEL: u8 = 1;
    pub const ITEM: u8 = 2;
    pub const STACK: u8 = 3;
    pub const ONE_OF: u8 = 7;
}

/// The tabs of the book, by their ids.
#[derive(Clone, Copy)]
enum Tab {
    BuildingBlocks = 0,
    Equipment = 2,
    Miscellaneous = 3,
    FurnaceFood = 4,
    FurnaceBlocks = 5,
    FurnaceMiscellaneous = 6,
}

/// Replaces a client's book, and the items that it shift-clicks into a furnace. It names a recipe by its place here.
pub fn recipe_book(frames: &mut Frames, recipes: &[RecipeDisplay<'_>]) {
    let smelting = recipes.iter().filter(|recipe| recipe.layout == RecipeLayout::Furnace);
    let mut inputs: Vec<Item> = smelting.flat_map(|recipe| recipe.cells.concat()).collect();
    inputs.sort_unstable();
    inputs.dedup();
    frames.packet(id::DECLARE_RECIPES, |out| {
        let stonecutting = 0;
        out.count(1).vanilla_name("furnace_input").list(&inputs, put_item).count(stonecutting)
    });

    let (mut entries, mut first) = (Vec::new(), 0);
    let mut send = |entries: &[u8], numbers: std::ops::Range<usize>| {
        let replaces = numbers.start == 0;
        frames.packet(id::RECIPE_BOOK_ADD, |out| out.count(numbers.len()).bytes(entries).bool(replaces));
    };
    for (number, recipe) in recipes.iter().enumerate() {
        if entries.len() > BOOK_PART_BYTES {
            send(&std::mem::take(&mut entries), first..number);
            first = number;
        }
        let (no_group, no_toast) = (0, 0);
        put_display(entries.count(number), recipe).var_int(no_group).u8(tab_of(recipe) as u8);
        let needs: Vec<&[Item]> = recipe.cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        // A set of items has its length plus one, since 0 announces a tag.
        entries.bool(true).list(needs, |out, items| items.iter().fold(out.count(items.len() + 1), put_item));
        entries.u8(no_toast);
    }
    send(&entries, first..recipes.len());
}

/// Has each of the four books start closed, and show every recipe.
pub fn recipe_book_settings(frames: &mut Frames) {
    frames.packet(id::RECIPE_BOOK_SETTINGS, |out| out.bytes(&[0; 8]));
}

/// Shows faintly, in a window's empty grid, a recipe whose ingredients the player lacks.
pub fn ghost_recipe(frames: &mut Frames, window: i32, recipe: &RecipeDisplay<'_>) {
    frames.packet(id::CRAFT_RECIPE_RESPONSE, |out| put_display(out.var_int(window), recipe));
}

fn put_display<'a>(out: &'a mut Vec<u8>, recipe: &RecipeDisplay<'_>) -> &'a mut Vec<u8> {
    let (cells, is_furnace) = (recipe.cells.iter().copied(), recipe.layout == RecipeLayout::Furnace);
    match recipe.layout {
        RecipeLayout::Shapeless => out.u8(0).list(cells, put_cell),
        RecipeLayout::Shaped { width } => {
            out.u8(1).count(width).count(cells.len() / width.max(1)).list(cells, put_cell)
        }
        RecipeLayout::Furnace => put_cell(out.u8(2), &recipe.cells.concat()).u8(picture::ANY_FUEL),
    };
    put_stack(out.u8(picture::STACK), Some(recipe.makes));
    put_cell(out, &[if is_furnace { Item::FURNACE } else { Item::CRAFTING_TABLE }]);
    if is_furnace { out.var_int(SMELTING_TICKS).f32(0.0) } else { out }
}

fn put_cell<'a>(out: &'a mut Vec<u8>, items: &[Item]) -> &'a mut Vec<u8> {
    match items {
        [] => out.u8(picture::EMPTY),
        [item] => put_item(out.u8(picture::ITEM), item),
        _ => out.u8(picture::ONE_OF).list(items, |out, item| put_item(out.u8(picture::ITEM), item)),
    }
}

fn put_item<'a>(out: &'a mut Vec<u8>, item: &Item) -> &'a mut Vec<u8> {
    out.var_int(item.id().into())
}

/// A recipe does not name its tab, so that follows from what it makes.
fn tab_of(recipe: &RecipeDisplay<'_>) -> Tab {
    let item = recipe.makes.item;
    let is_food = item.has_tag(ItemTag::MEAT)
        || item.has_tag(ItemTag::FISHES)
        || [Item::BAKED_POTATO, Item::DRIED_KELP].contains(&item);
    match (recipe.layout, item.block()) {
        (RecipeLayout::Furnace, _) if is_food => Tab::FurnaceFood,
        (RecipeLayout::Furnace, Some(_)) => Tab::FurnaceBlocks,
        (RecipeLayout::Furnace, None) => Tab::FurnaceMiscellaneous,
        _ if item.has_tag(ItemTag::ENCHANTABLE_DURABILITY) || item.has_tag(ItemTag::ARROWS) => Tab::Equipment,
        (_, Some(_)) => Tab::BuildingBlocks,
        (_, None) => Tab::Miscellaneous,
    }
}
