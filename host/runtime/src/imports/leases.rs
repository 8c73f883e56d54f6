use mortar_rules::leases;
use mortar_world::Lease;

use super::{entities::fuel_to_copy_items, players::FUEL_PER_INVENTORY};
use crate::{
    bindings::mortar::plugin::leases::{Host, Parts},
    context::{Answer, Context},
};

/// A player who goes home needs safe ground.
const FUEL_PER_RETURN: usize = 200_000;
const FUEL_PER_LEASE: usize = 200;

impl Host for Context {
    fn take(&mut self, player: u64, parts: Parts, wait_ticks: u32) -> Answer<()> {
        self.writing(3 * FUEL_PER_INVENTORY + fuel_to_copy_items(&self.core.universe, player), |this| {
            let (index, me, entities) = (this.entity(player)?, this.me, &this.core.universe.entities);
            let lease = this.core.universe.leases.get(&entities.player(index)?.key);
            if let Some(holder) = lease.map(|lease| lease.holder).filter(|&holder| holder != me) {
                let (name, holder) = (entities.player_name(index), this.core.plugin(holder).name());
                return Err(mortar_data::Error::Denied(format!("{name} is in a game of the plugin {holder}")));
            }
            leases::take(this.universe(), me, index, parts.into(), wait_ticks)
        })
    }

    fn release(&mut self, key: String) -> Answer<bool> {
        self.writing(key.len() + FUEL_PER_LEASE, |this| {
            let is_released = leases::release(&mut this.core.universe, this.me, &key);
            this.meter.add_debt(if is_released { FUEL_PER_RETURN } else { 0 });
            Ok(is_released)
        })
    }

    fn holder(&mut self, key: String) -> wasmtime::Result<Option<String>> {
        self.begin_read(key.len() + FUEL_PER_LEASE)?;
        let lease = self.core.universe.leases.get(&key).filter(|lease| !lease.is_released);
        Ok(self.core.owner_name(lease.map(|lease| lease.holder)))
    }

    fn held(&mut self) -> wasmtime::Result<Vec<String>> {
        let count = self.core.universe.leases.iter().len();
        self.begin_read(count * FUEL_PER_LEASE)?;
        let is_mine = |lease: &Lease| lease.holder == self.me && !lease.is_released;
        Ok(self.core.universe.leases.iter().filter(|(_, lease)| is_mine(lease)).map(|(key, _)| key.clone()).collect())
    }
}
