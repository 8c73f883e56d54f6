use super::{players::FUEL_PER_INVENTORY, slots_from_guest, slots_fuel};
use crate::{
    bindings::mortar::plugin::menus::{Host, Menu},
    context::{Answer, Context},
};

impl Host for Context {
    fn open(&mut self, player: u64, Menu { key, title, items }: Menu) -> Answer<()> {
        let owner = self.me;
        self.change_details(
            player,
            FUEL_PER_INVENTORY + key.len() + title.len() + slots_fuel(&items),
            |universe, index| {
                universe.open_menu(index, mortar_world::Menu { owner, key, title, items: slots_from_guest(items)? })
            },
        )
    }

    fn close(&mut self, player: u64) -> Answer<()> {
        let owner = self.me;
        self.change_details(player, FUEL_PER_INVENTORY, |universe, index| {
            universe.player(index)?;
            if universe.open_menu_of(index).is_some_and(|menu| menu.owner == owner) {
                universe.close_window(index);
            }
            Ok(())
        })
    }
}
