//! What players had before their game, kept until they can be given it back.

use mortar_sdk::entities::Slot;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::hotbar;

/// The main hand is a slot of the inventory.
const WORN: [Slot; 5] = [Slot::OffHand, Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet];

/// A locker outlives its game, since its player may be offline when that ends.
pub struct Lockers {
    /// By account, so that a change of name loses nothing. A stand-in has only a name.
    by_owner: DurableMap<String, Locker>,
}

#[derive(Serialize, Deserialize)]
struct Locker {
    inventory: Vec<Option<ItemStack>>,
    /// In the order of [`WORN`].
    worn: Vec<Option<ItemStack>>,
    game_mode: GameMode,
}

impl Lockers {
    pub fn open() -> Result<Self> {
        Ok(Self { by_owner: DurableMap::open("lockers")? })
    }

    /// Takes everything from a player. Call it after a change of world, which empties their mouse into the inventory.
    pub fn deposit(&mut self, player: EntityId) -> Result {
        // The news of their joining may still be on its way.
        self.give_back(player)?;
        let info = players::info(player)?;
        let locker = Locker { inventory: players::inventory(player)?, worn: worn(player)?, game_mode: info.game_mode };
        self.by_owner.insert(info.uuid.unwrap_or(info.name.to_lowercase()), locker);
        dress(player, &[], &[])
    }

    /// Takes the game's items from a player, and empties their locker if they have one.
    pub fn give_back(&mut self, player: EntityId) -> Result {
        let Ok(info) = players::info(player) else { return Ok(()) };
        let own = |slots: Vec<Option<ItemStack>>| -> Vec<_> {
            slots.into_iter().map(|slot| slot.filter(|stack| !hotbar::is_game_item(stack))).collect()
        };
        let (inventory, worn) = (players::inventory(player)?, worn(player)?);
        let owners = info.uuid.into_iter().chain([info.name.to_lowercase()]);
        let Some(locker) = owners.into_iter().find_map(|owner| self.by_owner.remove(&owner)) else {
            let has_strays = inventory.iter().chain(&worn).flatten().any(hotbar::is_game_item);
            return if has_strays { dress(player, &own(inventory), &own(worn)) } else { Ok(()) };
        };
        dress(player, &locker.inventory, &locker.worn)?;
        players::set_game_mode(player, locker.game_mode)?;
        // What an admin or another plugin gave them meanwhile is theirs too.
        own(inventory).into_iter().chain(own(worn)).flatten().try_for_each(|stack| give_or_drop(player, stack))
    }
}

fn worn(player: EntityId) -> Result<Vec<Option<ItemStack>>> {
    WORN.into_iter().map(|slot| Ok(entities::equipment(player, slot)?)).collect()
}

fn dress(player: EntityId, inventory: &[Option<ItemStack>], worn: &[Option<ItemStack>]) -> Result {
    players::set_inventory(player, inventory)?;
    for (index, slot) in WORN.into_iter().enumerate() {
        entities::set_equipment(player, slot, worn.get(index).and_then(Option::as_ref))?;
    }
    Ok(())
}

fn give_or_drop(player: EntityId, stack: ItemStack) -> Result {
    let count = players::give(player, &stack)?;
    let place = entities::info(player)?;
    if count > 0
        && let Err(cause) = entities::drop_items(place.in_world, place.position, &ItemStack { count, ..stack })
    {
        log::warn(format_args!("items that did not fit an inventory are lost: {}", cause.message()));
    }
    Ok(())
}
