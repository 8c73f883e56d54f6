use mortar_rules::windows;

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
                windows::open_menu(
                    universe,
                    index,
                    mortar_world::Menu { owner, key, title, items: slots_from_guest(items)? },
                )
            },
        )
    }

    fn close(&mut self, player: u64) -> Answer<()> {
        let owner = self.me;
        self.change_details(player, FUEL_PER_INVENTORY, |universe, index| {
            universe.entities.player(index)?;
            if universe.entities.open_menu_of(index).is_some_and(|menu| menu.owner == owner) {
                windows::close_window(universe, index);
            }
            Ok(())
        })
    }
}
