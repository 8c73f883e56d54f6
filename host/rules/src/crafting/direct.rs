//! Crafting straight from the inventory, for stand-ins. Each craft is laid out in a grid, and judged as a grid is.

use mortar_data::{Block, BlockBox, BlockPos, Error, GameMode, GameRule, Item, ItemStack, Result, Slots, move_into};
use mortar_world::{CRAFTING_SLOTS, Index, Ingredient, Recipe, Recipes, TABLE_GRID_SLOTS, Universe, remainder_of};

use super::book::{choose_items, take_plain};
use crate::{actions, players};

const OWN_GRID_SLOTS: usize = CRAFTING_SLOTS - 1;

/// Makes at least `count` of an item, or else changes nothing. Returns how many were made.
pub fn craft(universe: &mut Universe, player: Index, item: Item, count: u32, has_table: bool) -> Result<u32> {
    if !has_table && needs_table(universe, player, item, count) {
        return Err(Error::Denied(format!("{} needs a crafting table within reach", item.name())));
    }
    let (inventory, made) = plan(universe, player, item, count, has_table)?;
    players::set_inventory(&mut universe.entities, player, inventory).map(|()| made)
}

/// Says whether a player could make something at a table, and not without one.
pub fn needs_table(universe: &Universe, player: Index, item: Item, count: u32) -> bool {
    plan(universe, player, item, count, false).is_err() && plan(universe, player, item, count, true).is_ok()
}

/// Lists the crafting tables that a player can reach, nearest first.
pub fn tables_in_reach(universe: &Universe, player: Index) -> Vec<BlockPos> {
    const REACH: f64 = 7.0;
    let (world, eyes) = (universe.entities.body(player).world, actions::eyes(&universe.entities, player));
    let corner = |offset: f64| {
        let edge = BlockPos::new(mortar_data::MAX_XZ, mortar_data::MAX_Y, mortar_data::MAX_XZ);
        BlockPos::containing(eyes + offset).lowest(edge).highest(BlockPos::new(-edge.x, mortar_data::MIN_Y, -edge.z))
    };
    let is_table = |&position: &BlockPos| {
        universe.worlds.block_at(world, position).block() == Block::CRAFTING_TABLE
            && actions::can_reach_block(&universe.entities, player, position)
    };
    let around = BlockBox::between(corner(-REACH), corner(REACH)).into_iter().flat_map(BlockBox::positions);
    let mut tables: Vec<BlockPos> = around.filter(is_table).collect();
    tables.sort_by(|a, b| eyes.distance(a.corner() + 0.5).total_cmp(&eyes.distance(b.corner() + 0.5)));
    tables
}

/// Returns the inventory as it would be afterwards, and how many would be made.
fn plan(universe: &Universe, index: Index, item: Item, count: u32, has_table: bool) -> Result<(Slots, u32)> {
    let (player, body) = (universe.entities.player(index)?, universe.entities.body(index));
    let name = universe.entities.player_name(index);
    if !universe.worlds.allows(body.world, GameRule::Crafting) {
        let world = &universe.worlds.get(body.world)?.info.name;
        return Err(Error::Denied(format!("nobody crafts in {world}, since its rule `crafting` is off")));
    }
    if body.health <= 0.0 || player.game_mode == GameMode::Spectator {
        return Err(Error::Denied(format!("{name} cannot craft while dead or a spectator")));
    }
    let makes_it = |recipe: &&Recipe| recipe.makes().item == item && recipe.places_in(TABLE_GRID_SLOTS).is_some();
    let recipes: Vec<&Recipe> = universe.recipes.iter().filter(makes_it).collect();
    let first = recipes.first().ok_or_else(|| Error::NotFound(format!("no recipe crafts {}", item.name())))?;

    let (mut inventory, mut gained, mut made) = (player.inventory.clone(), Vec::new(), 0);
    let slots = if has_table { TABLE_GRID_SLOTS } else { OWN_GRID_SLOTS };
    while made < count {
        let found = recipes.iter().find_map(|recipe| lay_out(&universe.recipes, recipe, &inventory, slots));
        let Some((used, result)) = found else {
            let enough =
                if made > 0 { format!("has enough for only {made}") } else { "lacks what it takes".to_owned() };
            let (makes, takes) = (first.makes().count, describe(first));
            return Err(Error::Invalid(format!("{name} {enough}: the recipe for {makes} {} is {takes}", item.name())));
        };
        used.iter().for_each(|&item| drop(take_plain(&mut inventory, item, 1)));
        made += u32::from(result.count);
        gained.extend(used.into_iter().filter_map(remainder_of).chain([result]));
    }
    for stack in gained {
        let mut left = Some(stack);
        let (filled, empty): (Vec<_>, Vec<_>) = inventory.iter_mut().partition(|slot| slot.is_some());
        filled.into_iter().chain(empty).for_each(|slot| move_into(&mut left, slot, u8::MAX));
        if let Some(left) = left {
            return Err(Error::OverLimit(format!("{name} has no room for the {}", left.item.name())));
        }
    }
    Ok((inventory, made))
}

/// Returns the items that one craft would use, and what it would give. Another recipe may win over this one.
fn lay_out(all: &Recipes, recipe: &Recipe, inventory: &Slots, slots: usize) -> Option<(Vec<Item>, ItemStack)> {
    let (places, items) = (recipe.places_in(slots)?, choose_items(recipe, inventory, 1)?);
    let mut grid = vec![None; slots];
    places.into_iter().zip(&items).for_each(|(place, &item)| grid[place] = Some(ItemStack::new(item, 1)));
    let result = all.crafted(&grid)?.makes();
    (result.item == recipe.makes().item).then(|| (items, result.clone()))
}

/// Words what a recipe takes, as in `3 oak_planks or the like and 2 stick`.
fn describe(recipe: &Recipe) -> String {
    let mut counts: Vec<(&Ingredient, usize)> = Vec::new();
    for ingredient in recipe.ingredients() {
        match counts.iter_mut().find(|(other, _)| *other == ingredient) {
            Some((_, count)) => *count += 1,
            None => counts.push((ingredient, 1)),
        }
    }
    let word = |(ingredient, count): (&Ingredient, usize)| {
        let (first, others) = ingredient.items().split_first()?;
        Some(format!("{count} {}{}", first.name(), if others.is_empty() { "" } else { " or the like" }))
    };
    counts.into_iter().filter_map(word).collect::<Vec<_>>().join(" and ")
}
