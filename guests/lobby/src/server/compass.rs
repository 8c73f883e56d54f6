//! The item that opens the menu. It is the only thing that the lobby ever adds to an inventory, or takes from one.

use game_kit::ui;
use mortar_sdk::entities::Slot;
use mortar_sdk::prelude::*;

const MARK: &str = "lobby:menu";

pub fn is_it(stack: &ItemStack) -> bool {
    stack.item_name() == "compass" && stack.custom_data(MARK).is_some()
}

/// Leaves a player with one compass in the lobby, and with none in the server's other worlds. In a game they keep it,
/// as their way out.
pub fn update(player: EntityId, lobby: Option<WorldId>) -> Result {
    let (Ok(key), Ok(place)) = (players::key(player), entities::locate(player)) else { return Ok(()) };
    // What a game has lent is not theirs to add to.
    if leases::holder(&key).is_some() || worlds::info(place.in_world)?.owner.is_some() {
        return Ok(());
    }
    // Only the main hand's clicks are heard.
    if entities::equipment(player, Slot::OffHand)?.as_ref().is_some_and(is_it) {
        entities::set_equipment(player, Slot::OffHand, None)?;
    }
    let mut wanted = (lobby == Some(place.in_world)).then(stack);
    for (slot, _) in (0..).zip(players::inventory(player)?).filter(|(_, held)| held.as_ref().is_some_and(is_it)) {
        players::set_inventory_slot(player, slot, wanted.take().as_ref())?;
    }
    // With a full inventory, there are still the figures and the links.
    wanted.into_iter().try_for_each(|compass| Ok(players::give(player, &compass).map(drop)?))
}

fn stack() -> ItemStack {
    ui::button("compass", "&6Games &7(right-click)", ["&7Opens the lobby's menu"]).with_custom_data(MARK, "1")
}
