//! The window that a block opens, and a player's window as one row of slots in the game's numbering.

use std::ops::Range;

use mortar_data::{Block, BlockPos, BlockState, CHEST_SLOTS, EquipmentSlot, Face, GameRule, Slots, WorldId};

use crate::{Index, Universe, Window, Worlds, is_chest};

/// How many slots of an inventory are at hand.
pub const HOTBAR_SLOTS: usize = 9;
/// The result and the grid at the start of a player's own window.
pub const CRAFTING_SLOTS: usize = 5;
/// A furnace has what is smelted, the fuel, and the result.
pub const FURNACE_SLOTS: usize = 3;
/// How many slots the grid of a crafting table has.
pub const TABLE_GRID_SLOTS: usize = 9;

impl Window {
    /// Returns the window that a click on a block opens.
    pub fn of_block(worlds: &Worlds, world: WorldId, position: BlockPos) -> Option<Self> {
        let block = worlds.block_at(world, position);
        match block.block() {
            Block::CRAFTING_TABLE => worlds.allows(world, GameRule::Crafting).then_some(Self::Table(position)),
            Block::FURNACE => worlds.allows(world, GameRule::Crafting).then_some(Self::Furnace(position)),
            _ if !is_chest(block) => None,
            _ => Some(match other_chest_half(block, position) {
                Some((other, half)) if is_like_half(worlds.block_at(world, other), half) => {
                    let is_upper = block.property("type") == Some("right");
                    let (upper, lower) = if is_upper { (position, other) } else { (other, position) };
                    Self::DoubleChest { upper, lower }
                }
                _ => Self::Chest(position),
            }),
        }
    }

    /// Returns the blocks that the window belongs to, in the order of their slots.
    pub fn blocks(&self) -> Vec<BlockPos> {
        match *self {
            Self::Chest(position) | Self::Table(position) | Self::Furnace(position) => vec![position],
            Self::DoubleChest { upper, lower } => vec![upper, lower],
            Self::Menu(_) => Vec::new(),
        }
    }
}

/// Returns where the other half of a double chest belongs, and its state. A single chest has none.
pub fn other_chest_half(block: BlockState, position: BlockPos) -> Option<(BlockPos, BlockState)> {
    const CLOCKWISE: [Face; 4] = [Face::North, Face::East, Face::South, Face::West];
    let (turns, other_type) = match block.property("type")? {
        "left" => (1, "right"),
        "right" => (3, "left"),
        _ => return None,
    };
    let facing = CLOCKWISE.iter().position(|face| block.property("facing") == Some(face.name()))?;
    Some((CLOCKWISE[(facing + turns) % 4].neighbour(position), block.with_property("type", other_type).ok()?))
}

/// Says whether two states are the same part of the same kind of chest. One of them may be under water.
pub fn is_like_half(block: BlockState, half: BlockState) -> bool {
    block.block() == half.block() && ["type", "facing"].iter().all(|name| block.property(name) == half.property(name))
}

/// Returns how many slots the grid in a player's window has. Without a grid, or where crafting is off, it is 0.
pub fn grid_slots(universe: &Universe, player: Index) -> usize {
    match universe.entities.activity(player).map(|activity| &activity.window) {
        _ if !universe.worlds.allows(universe.entities.body(player).world, GameRule::Crafting) => 0,
        Some(None) => CRAFTING_SLOTS - 1,
        Some(Some(Window::Table(_))) => TABLE_GRID_SLOTS,
        _ => 0,
    }
}

/// Returns the slots of a player's window that the recipe book fills: the grid, or a furnace's input.
pub fn recipe_slots(universe: &Universe, player: Index) -> Range<usize> {
    match universe.entities.activity(player).map(|activity| &activity.window) {
        Some(Some(Window::Furnace(_))) => 0..1,
        _ => 1..1 + grid_slots(universe, player),
    }
}

/// The slots of the window that a player has open, or else of their own. A grid's result is worked out here.
pub fn window_slots(universe: &Universe, index: Index) -> Slots {
    let Universe { worlds, entities, recipes, .. } = universe;
    let (Ok(player), details) = (entities.player(index), entities.details(index)) else { return Vec::new() };
    let worn = |slot: EquipmentSlot| details.equipment(slot).cloned();
    let (hotbar, backpack) = player.inventory.split_at(HOTBAR_SLOTS.min(player.inventory.len()));
    let padded = |mut slots: Slots, count: usize| {
        slots.resize(count, None);
        slots
    };
    // A window keeps its size in the moment between its block going and its closing.
    let held_in =
        |&position: &BlockPos, count| padded(worlds.container_items(entities.body(index).world, position), count);
    let crafting = |count| {
        let grid = &player.activity.grid;
        let mut slots = padded(grid.clone(), if grid.is_empty() { 0 } else { grid_slots(universe, index) });
        slots.insert(0, recipes.crafted(&slots).map(|recipe| recipe.makes().clone()));
        padded(slots, count)
    };
    let mut slots = match &player.activity.window {
        Some(Window::Chest(position)) => held_in(position, CHEST_SLOTS),
        Some(Window::DoubleChest { upper, lower }) => [upper, lower].map(|half| held_in(half, CHEST_SLOTS)).concat(),
        Some(Window::Furnace(position)) => held_in(position, FURNACE_SLOTS),
        Some(Window::Table(_)) => crafting(1 + TABLE_GRID_SLOTS),
        Some(Window::Menu(menu)) => menu.items.clone(),
        None => [crafting(CRAFTING_SLOTS), EquipmentSlot::ARMOR.map(worn).to_vec()].concat(),
    };
    slots.extend(backpack.iter().chain(hotbar).cloned());
    slots.extend(player.activity.window.is_none().then(|| worn(EquipmentSlot::OffHand)));
    slots
}
