//! Who may get at a chest, a furnace or a crafting table that they have not clicked themselves.

use mortar_data::{BlockPos, EquipmentSlot, Error, Face, Item, Result, WorldId};
use mortar_rules::{crafting, double_chests, protection};
use mortar_world::{BlockChange, BlockHit, Clicked, EntityId, Interaction, Involved, Topic, Window};

use super::{attempts, requests};
use crate::Runtime;

/// Crafts from a player's inventory, as far as the hooks allow. Returns how many were made.
pub fn craft(runtime: &mut Runtime, player: EntityId, item: Item, count: u32) -> Result<u32> {
    let (universe, index) = (runtime.universe(), runtime.universe().entities.index(player)?);
    let world = universe.entities.body(index).world;
    let needs_table = crafting::needs_table(universe, index, item, count);
    let tables = if needs_table { crafting::tables_in_reach(universe, index) } else { Vec::new() };
    if !tables.is_empty() && !tables.iter().any(|&table| may_use(runtime, player, world, table)) {
        return Err(Error::Denied("the crafting table within reach is protected".to_owned()));
    }
    if !attempts::may_move_items(runtime, index) {
        return Err(Error::Denied("a plugin does not let them move their items".to_owned()));
    }
    crafting::craft(&mut runtime.core.universe, index, item, count, !tables.is_empty())
}

/// Asks about the window that an allowed click on a block would open. The other half of a double chest is asked about
/// as if it had been clicked too.
pub(super) fn may_open_whole(runtime: &mut Runtime, click: &Interaction, clicked: BlockPos) -> bool {
    let blocks = Window::of_block(&runtime.universe().worlds, click.world, clicked).map(|window| window.blocks());
    let mut others = blocks.into_iter().flatten().filter(|&block| block != clicked);
    may_open(runtime, click.player, click.world, clicked)
        && others.all(|other| may_use(runtime, click.player, click.world, other))
}

/// Makes a chest that a player places a single one, if they may not open the chest that it would join.
pub(super) fn without_forbidden_join(runtime: &mut Runtime, change: BlockChange, involved: &Involved) -> BlockChange {
    let universe = runtime.universe();
    match change.actor.zip(double_chests::joined_by(&universe.worlds, &universe.entities, &change, involved)) {
        Some((player, other)) if !may_use(runtime, player, change.world, other) => {
            BlockChange { block: double_chests::single(change.block), ..change }
        }
        _ => change,
    }
}

/// Asks all that a click on the block would, since a plugin may guard a chest with any of those hooks.
fn may_use(runtime: &mut Runtime, player: EntityId, world: WorldId, position: BlockPos) -> bool {
    let entities = &runtime.universe().entities;
    let held = entities.find(player).and_then(|it| entities.details(it).equipment(EquipmentSlot::MainHand).cloned());
    let target = Clicked::Block(BlockHit { position, face: Face::Up, is_upper_half: true });
    let click = Interaction { player, world, target, held };
    attempts::panel_for(runtime, Topic::InteractHook, player)
        .is_some_and(|panel| requests::allows_click(runtime, &panel, &click))
        && may_open(runtime, player, world, position)
}

fn may_open(runtime: &mut Runtime, player: EntityId, world: WorldId, container: BlockPos) -> bool {
    let is_protected = protection::is_near_spawn(&runtime.universe().worlds, world, container);
    (!is_protected || requests::passes_protection(runtime, Some(player)))
        && attempts::allows(runtime, Topic::OpenHook, player, "allow-open", |exports, store| {
            exports.inventory_hooks()?.call_allow_open(store, player.0, world.0, container.into())
        })
}
