//! The host's side of the WIT, one file for each interface.
//!
//! Each import first pays for its work and for the bytes that it was handed, in fuel that stands for about half a
//! nanosecond. Charges depend on the game alone, never on what is cached or in memory.

mod blocks;
pub mod budget;
mod columns;
mod combat;
mod commands;
mod crafting;
mod display;
mod entities;
mod fields;
mod files;
mod generated;
mod http;
mod leases;
mod log;
mod menus;
mod messaging;
mod mobs;
mod names;
mod players;
mod requests;
mod state;
mod subscriptions;
mod text;
mod timers;
mod worlds;

use mortar_data::{Error, Result};
use mortar_world::{EntityId, Index, OwnerId, Universe};

use self::entities::fuel_to_copy_items;
pub(crate) use self::{commands::check_line, log::log_printed};
use crate::{
    bindings::mortar::plugin::{clock, random, types},
    context::{Answer, Context, over_limit},
};

/// A name, a key or the like has at most this many bytes.
const MAX_KEY_BYTES: usize = 256;
/// This pays for resolving one of the game's names.
const FUEL_PER_LOOKUP: usize = 1_000;
/// This pays for making or removing an entity, with its event.
pub(crate) const FUEL_PER_SPAWN: usize = 800;
/// Each string in a list is an allocation.
const FUEL_PER_STRING: usize = 100;
/// Each number in a list that crosses the boundary costs this much.
const FUEL_PER_VALUE: usize = 5;

impl types::Host for Context {}

impl random::Host for Context {
    fn next(&mut self) -> wasmtime::Result<u64> {
        self.begin_write(0)?;
        let before = self.plugin().record.random;
        self.on_undo(move |plugin| plugin.record.random = before);
        Ok(self.plugin_mut().record.random.next_u64())
    }
}

impl clock::Host for Context {
    fn now(&mut self) -> wasmtime::Result<u64> {
        self.begin_read(0)?;
        let core = &mut *self.core;
        Ok(*core.now.get_or_insert_with(|| core.environment.now(core.universe.tick())))
    }
}

impl Context {
    /// Takes what a hook adds to some loot from the plugin's allowance, since those items belong to no plugin.
    pub(crate) fn pay_for_loot(&mut self, stacks: usize) -> Result<()> {
        const MOST_LOOSE_ENTITIES: usize = 40_000;
        if stacks > 0 && self.core.universe.entities.count_unowned() + stacks > MOST_LOOSE_ENTITIES {
            return Err(Error::OverLimit(format!("{MOST_LOOSE_ENTITIES} entities of no plugin are about already")));
        }
        self.spend_events(stacks as u64)
    }

    #[inline]
    fn entity(&self, id: u64) -> Result<Index> {
        self.core.universe.entities.index(EntityId(id))
    }

    /// Finds an entity, and fails unless this plugin may change it.
    #[inline]
    fn own_entity(&self, id: u64) -> Result<Index> {
        let index = self.entity(id)?;
        match self.core.universe.entities.body(index).owner {
            Some(owner) if owner != self.me => Err(self.not_mine(&format!("entity {id}"), Some(owner))),
            _ => Ok(index),
        }
    }

    /// Runs an import that changes one entity, if this plugin may change it.
    fn change<T>(&mut self, id: u64, fuel: usize, change: impl FnOnce(&mut Universe, Index) -> Result<T>) -> Answer<T> {
        self.writing(fuel, |this| {
            let index = this.own_entity(id)?;
            change(this.universe(), index)
        })
    }

    /// Does as [`change`](Self::change) does, and also pays for the copy of the entity's items that undoes it.
    fn change_details<T>(
        &mut self,
        id: u64,
        fuel: usize,
        change: impl FnOnce(&mut Universe, Index) -> Result<T>,
    ) -> Answer<T> {
        self.change(id, fuel + fuel_to_copy_items(&self.core.universe, id), change)
    }

    #[cold]
    fn not_mine(&self, what: &str, owner: Option<OwnerId>) -> Error {
        Error::Denied(format!("{what} belongs to {}", self.core.owner_name(owner).as_deref().unwrap_or("the server")))
    }

    fn ids(&mut self, indices: Vec<Index>) -> Vec<u64> {
        self.meter.add_debt(indices.len() * FUEL_PER_VALUE);
        indices.into_iter().map(|index| self.core.universe.entities.id(index).0).collect()
    }

    /// Pays for a pass over every entity on the server. Empty slots are free, since an undone call leaves some behind.
    fn charge_scan(&mut self) {
        self.meter.add_debt(self.core.universe.entities.count() * 10);
    }

    fn check_entity_room(&self, more: usize) -> Result<()> {
        if (self.core.universe.entities.count_owned_by(self.me) + more) as u64 > self.limits.entities {
            return Err(over_limit("entities", "entities", self.limits.entities));
        }
        Ok(())
    }
}

fn strings_fuel(strings: &[String]) -> usize {
    strings.iter().map(|text| FUEL_PER_STRING + text.len()).sum()
}

fn slots_fuel(slots: &[Option<types::ItemStack>]) -> usize {
    slots.iter().map(|slot| slot.as_ref().map_or(50, stack_fuel)).sum()
}

fn slots_from_guest(slots: Vec<Option<types::ItemStack>>) -> Result<mortar_data::Slots> {
    slots.into_iter().map(|slot| slot.map(TryInto::try_into).transpose()).collect()
}

fn slots_for_guest(slots: &[Option<mortar_data::ItemStack>]) -> Vec<Option<types::ItemStack>> {
    slots.iter().map(|slot| slot.as_ref().map(Into::into)).collect()
}

pub(crate) fn stack_fuel(stack: &types::ItemStack) -> usize {
    item_fuel(&stack.item) + text_fuel(stack.name.as_deref(), &stack.lore)
}

/// Pays for parsing an item with its components.
fn item_fuel(item: &str) -> usize {
    const FUEL_PER_BYTE: usize = 10;
    const FUEL_PER_VALUE: usize = 400;
    let Some((name, components)) = item.split_once('[') else { return FUEL_PER_LOOKUP + item.len() };
    let values = components.bytes().filter(|byte| b",[{=".contains(byte)).count();
    2 * FUEL_PER_LOOKUP + name.len() + FUEL_PER_BYTE * components.len() + FUEL_PER_VALUE * values
}

/// Pays for handing a stack's components, name and lore to a plugin.
fn components_fuel(stack: &mortar_data::ItemStack) -> usize {
    stack.components.text_bytes() + text_fuel(stack.components.name(), stack.components.lore())
}

fn text_fuel(name: Option<&str>, lore: &[String]) -> usize {
    name.map_or(0, str::len) + strings_fuel(lore)
}
