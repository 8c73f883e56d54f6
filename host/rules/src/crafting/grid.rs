//! What becomes of the items in a grid that its player no longer sees.

use mortar_data::{ItemStack, Slots};
use mortar_world::{Entities, Index, Universe};

use crate::{drops, players};

/// Puts a stack into the inventory, and returns what does not fit.
pub(crate) fn give_back(entities: &mut Entities, player: Index, stack: ItemStack) -> Option<ItemStack> {
    let count = players::give(entities, player, stack.clone()).unwrap_or(stack.count);
    (count > 0).then_some(ItemStack { count, ..stack })
}

/// Moves what the grid holds from slot `first` on into the inventory, as far as it fits.
pub(crate) fn empty_grid(entities: &mut Entities, player: Index, first: usize) {
    let Some(mut grid) = entities.activity(player).map(|it| it.grid.clone()).filter(|it| it.len() > first) else {
        return;
    };
    grid[first..].iter_mut().for_each(|slot| *slot = slot.take().and_then(|it| give_back(entities, player, it)));
    set_grid(entities, player, grid);
}

/// Throws what the grid holds from slot `first` on. It stays there while it could not lie on the ground.
pub(crate) fn throw_from_grid(universe: &mut Universe, player: Index, first: usize) {
    let Universe { worlds, entities, .. } = universe;
    if let Some(mut grid) = entities.activity(player).map(|it| it.grid.clone()).filter(|it| it.len() > first)
        && worlds.get_open(entities.body(player).world).is_ok()
        && entities.check_room(grid.len()).is_ok()
    {
        let thrown = grid.split_off(first);
        set_grid(entities, player, grid);
        thrown.into_iter().flatten().for_each(|stack| drops::throw(universe, player, stack));
    }
}

pub(crate) fn set_grid(entities: &mut Entities, player: Index, mut grid: Slots) {
    grid.truncate(grid.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    entities.edit_activity(player, |activity| activity.grid = grid);
}
