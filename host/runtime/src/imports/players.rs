use mortar_data::Result;
use mortar_rules::{actions, hands, players};
use mortar_world::{EntityId, Universe};

use super::{
    MAX_KEY_BYTES, display::show, entities::fuel_to_copy_items, slots_for_guest, slots_from_guest, slots_fuel,
    stack_fuel,
};
use crate::{
    Output,
    bindings::mortar::plugin::{
        players::{GameMode, Host, PlayerInfo},
        types::ItemStack,
    },
    context::{Answer, Context, check_size},
};

/// A change to a player copies their inventory.
pub(super) const FUEL_PER_INVENTORY: usize = 10_000;

impl Host for Context {
    fn online(&mut self) -> wasmtime::Result<Vec<u64>> {
        self.begin_read(0)?;
        Ok(self.ids(self.core.universe.players.online().collect()))
    }

    fn find(&mut self, name: String) -> wasmtime::Result<Option<u64>> {
        self.begin_read(name.len())?;
        let universe = &self.core.universe;
        Ok(universe.players.find(&name).map(|index| universe.entities.id(index).0))
    }

    fn info(&mut self, id: u64) -> Answer<PlayerInfo> {
        self.reading(200, |this| {
            let player = this.core.universe.entities.player(this.entity(id)?)?;
            Ok(PlayerInfo {
                name: name_of_player(&this.core.universe, id)?,
                game_mode: player.game_mode.into(),
                uuid: player.uuid.clone(),
                stand_in: player.is_stand_in(),
                held_slot: player.held_slot as u8,
                sneaking: player.activity.is_sneaking,
                blocking: hands::is_blocking(&this.core.universe.entities, this.core.universe.clock, this.entity(id)?),
            })
        })
    }

    fn has_permission(&mut self, id: u64, permission: String) -> Answer<bool> {
        self.reading(200 + permission.len(), |this| {
            Ok(this.core.universe.players.has_permission(&name_of_player(&this.core.universe, id)?, &permission))
        })
    }

    fn set_game_mode(&mut self, id: u64, mode: GameMode) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            players::set_game_mode(&mut universe.entities, index, mode.into())
        })
    }

    fn inventory(&mut self, id: u64) -> Answer<Vec<Option<ItemStack>>> {
        self.reading(FUEL_PER_INVENTORY + fuel_to_copy_items(&self.core.universe, id), |this| {
            let slots = &this.core.universe.entities.player(this.entity(id)?)?.inventory;
            Ok(slots_for_guest(slots))
        })
    }

    fn set_inventory(&mut self, id: u64, slots: Vec<Option<ItemStack>>) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY + slots_fuel(&slots), |universe, index| {
            players::set_inventory(&mut universe.entities, index, slots_from_guest(slots)?)
        })
    }

    fn experience(&mut self, id: u64) -> Answer<u32> {
        self.reading(0, |this| Ok(this.core.universe.entities.player(this.entity(id)?)?.experience_points))
    }

    fn set_experience(&mut self, id: u64, points: u32) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            players::set_experience(&mut universe.entities, index, points)
        })
    }

    fn set_may_fly(&mut self, id: u64, allowed: bool) -> Answer<()> {
        self.change_details(id, FUEL_PER_INVENTORY, |universe, index| {
            actions::set_may_fly(&mut universe.entities, index, allowed)
        })
    }

    fn send_to_server(&mut self, id: u64, server: String) -> Answer<()> {
        self.writing(server.len(), |this| {
            check_size("a server's name", server.len(), MAX_KEY_BYTES)?;
            show(this, 1, Output::SendToServer { to: name_of_player(&this.core.universe, id)?, server })
        })
    }

    fn give(&mut self, id: u64, items: ItemStack) -> Answer<u8> {
        self.change_details(id, FUEL_PER_INVENTORY + stack_fuel(&items), |universe, index| {
            players::give(&mut universe.entities, index, items.try_into()?)
        })
    }
}

pub(super) fn name_of_player(universe: &Universe, id: u64) -> Result<String> {
    let index = universe.entities.index(EntityId(id))?;
    universe.entities.player(index)?;
    Ok(universe.entities.player_name(index).to_owned())
}
