//! What players had before their game, kept until they can be given it back.

use std::collections::BTreeSet;

use game_kit::{Belongings, Ledger, Owner, Piles};
use mortar_sdk::entities::Slot;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::hotbar::{self, Tool};

/// The main hand is a slot of the inventory.
const WORN: [Slot; 5] = [Slot::OffHand, Slot::Head, Slot::Chest, Slot::Legs, Slot::Feet];
const MOST_MIGRATED: usize = 20_000;

/// A locker outlives its game, since its player may be offline when that ends.
pub struct Lockers {
    /// Lockers are kept by account, so that a change of name loses nothing. A stand-in has only a name.
    by_owner: Ledger<Locker>,
    pub belongings: Belongings,
}

#[derive(Serialize, Deserialize)]
struct Locker {
    inventory: Vec<Option<ItemStack>>,
    /// These are in the order of [`WORN`].
    worn: Vec<Option<ItemStack>>,
    game_mode: GameMode,
}

impl Lockers {
    pub fn open() -> Result<Self> {
        Ok(Self { by_owner: Ledger::new("lockers"), belongings: Belongings::open(hotbar::is_game_item)? })
    }

    /// Takes everything from a player. Call it after a change of world, which empties their mouse into the inventory.
    pub fn deposit(&mut self, player: EntityId) -> Result {
        // The news of their joining may still be on its way.
        self.give_back(player)?;
        let Some(owner) = Owner::of(player) else { fail!("That player has left.") };
        let game_mode = players::info(player)?.game_mode;
        let locker = Locker { inventory: players::inventory(player)?, worn: worn(player)?, game_mode };
        self.by_owner.insert(&owner.account, &locker);
        dress(player, &[], &[])
    }

    /// Takes the game's items from a player, and gives them their own.
    pub fn give_back(&mut self, player: EntityId) -> Result {
        let Some(owner) = Owner::of(player) else { return Ok(()) };
        let own = |slots: Vec<Option<ItemStack>>| -> Vec<_> {
            slots.into_iter().map(|slot| slot.filter(|stack| !hotbar::is_game_item(stack))).collect()
        };
        let (inventory, worn) = (players::inventory(player)?, worn(player)?);
        if let Some(locker) = owner.keys().find_map(|key| self.by_owner.take(key).transpose()).transpose()? {
            dress(player, &locker.inventory, &locker.worn)?;
            players::set_game_mode(player, locker.game_mode)?;
            // What an admin or another plugin gave them meanwhile is theirs too.
            let gifts = own(inventory).into_iter().chain(own(worn)).flatten();
            let mut gifts: Piles = gifts.collect();
            gifts.give_to(player);
            self.belongings.owe(&owner, &gifts)?;
        } else if inventory.iter().chain(&worn).flatten().any(hotbar::is_game_item) {
            if has_left_in_a_game(player, &inventory, &worn)? {
                players::set_game_mode(player, GameMode::Survival)?;
            }
            dress(player, &own(inventory), &own(worn))?;
        }
        self.belongings.deliver(player)
    }

    /// Deletes the empty locker of a player who is offline. The hotbar that they left with says all that an empty
    /// locker would.
    pub fn forget_if_empty(&mut self, account: &str) -> Result {
        let is_empty = |locker: Locker| {
            locker.game_mode == GameMode::Survival && locker.inventory.iter().chain(&locker.worn).all(Option::is_none)
        };
        if self.by_owner.get(account)?.is_some_and(is_empty) {
            self.by_owner.delete(account);
        }
        Ok(())
    }

    /// Deletes the empty lockers of all who are offline.
    pub fn forget_the_empty(&mut self) -> Result {
        let online: Vec<Owner> = players::online().into_iter().filter_map(Owner::of).collect();
        let online: BTreeSet<&str> = online.iter().flat_map(Owner::keys).collect();
        let absent = self.by_owner.keys().into_iter().filter(|account| !online.contains(account.as_str()));
        // Any more stay. They cost only their room in the save, where running out of fuel would refuse the plugin.
        absent.take(MOST_MIGRATED).try_for_each(|account| self.forget_if_empty(&account))
    }
}

/// One tool may have been passed on. These two together, in the game's mode, are the hotbar of a game.
fn has_left_in_a_game(player: EntityId, inventory: &[Option<ItemStack>], worn: &[Option<ItemStack>]) -> Result<bool> {
    let has = |tool| inventory.iter().chain(worn).any(|slot| Tool::of(slot.as_ref()) == Some(tool));
    Ok(has(Tool::Quit) && has(Tool::AllTowers) && players::info(player)?.game_mode == GameMode::Adventure)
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
