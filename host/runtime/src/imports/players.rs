use mortar_world::Result;

use super::stack_fuel;
use crate::{
    bindings::mortar::plugin::{
        players::{GameMode, Host, PlayerInfo},
        types::ItemStack,
    },
    context::{Answer, Context},
};

/// A change to a player copies their inventory.
const FUEL_PER_INVENTORY: usize = 10_000;

impl Host for Context {
    fn online(&mut self) -> wasmtime::Result<Vec<u64>> {
        self.begin_read(0)?;
        Ok(self.ids(self.core.universe.players().collect()))
    }

    fn find(&mut self, name: String) -> wasmtime::Result<Option<u64>> {
        self.begin_read(name.len())?;
        let universe = &self.core.universe;
        Ok(universe.find_player(&name).map(|index| universe.entities().id(index).0))
    }

    fn info(&mut self, id: u64) -> Answer<PlayerInfo> {
        self.reading(200, |this| {
            let player = this.core.universe.player(this.entity(id)?)?;
            Ok(PlayerInfo {
                name: this.name_of_player(id)?,
                game_mode: player.game_mode.into(),
                stand_in: player.stand_in,
            })
        })
    }

    fn has_permission(&mut self, id: u64, permission: String) -> Answer<bool> {
        self.reading(200 + permission.len(), |this| Ok(this.core.universe.is_operator(&this.name_of_player(id)?)))
    }

    fn set_game_mode(&mut self, id: u64, mode: GameMode) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| universe.set_game_mode(index, mode.into()))
    }

    fn inventory(&mut self, id: u64) -> Answer<Vec<Option<ItemStack>>> {
        self.reading(FUEL_PER_INVENTORY + self.fuel_to_copy_items(id), |this| {
            let slots = &this.core.universe.player(this.entity(id)?)?.inventory;
            Ok(slots.iter().map(|slot| slot.as_ref().map(Into::into)).collect())
        })
    }

    fn set_inventory(&mut self, id: u64, slots: Vec<Option<ItemStack>>) -> Answer<()> {
        let fuel = slots.iter().map(|slot| slot.as_ref().map_or(50, stack_fuel)).sum::<usize>();
        self.change_details(id, FUEL_PER_INVENTORY + fuel, |universe, index| {
            let slots = slots.into_iter().map(|slot| slot.map(TryInto::try_into).transpose());
            universe.set_inventory(index, slots.collect::<Result<_>>()?)
        })
    }

    fn give(&mut self, id: u64, items: ItemStack) -> Answer<u8> {
        self.change_details(id, FUEL_PER_INVENTORY + stack_fuel(&items), |universe, index| {
            universe.give(index, items.try_into()?)
        })
    }
}

impl Context {
    pub(super) fn name_of_player(&self, id: u64) -> Result<String> {
        let index = self.entity(id)?;
        self.core.universe.player(index)?;
        Ok(self.core.universe.player_name(index).to_owned())
    }
}
