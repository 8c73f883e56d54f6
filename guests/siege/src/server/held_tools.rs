//! Tools that zombies pick up. They were someone's, so they are dropped again as they were.

use mortar_sdk::{Error, entities::Slot, prelude::*};

use super::{Turn, march::in_turn, roster::Roster};
use crate::rules::{cell::Cell, genes::Tool};

const REACH: f64 = 1.5;
const MOST_TOOLS_PER_TICK: usize = 16;
const MOST_HELD_TOOLS: usize = 1_024;
const RETRY_TICKS: u64 = 100;

pub struct HeldTools {
    held: DurableMap<EntityId, ItemStack>,
    /// These tools could not be dropped, in a closed world or at the plugin's limit on entities.
    waiting: Durable<Vec<(WorldId, Vec3, ItemStack)>>,
}

impl HeldTools {
    pub fn open() -> Result<Self> {
        Ok(Self { held: DurableMap::open_whole("keepsakes")?, waiting: Durable::open("waiting-keepsakes")? })
    }

    pub fn pick_up(&mut self, turn: Turn, roster: &mut Roster) -> Result {
        if roster.tools.is_empty() || self.held.len() + self.waiting.len() >= MOST_HELD_TOOLS {
            return Ok(());
        }
        let items: Vec<EntityId> = in_turn(turn, &roster.tools, MOST_TOOLS_PER_TICK).collect();
        for (&item, position) in items.iter().zip(columns::positions(&items)?.iter()) {
            let finder =
                roster.crowd.within(REACH, Cell::of_feet(position)).find(|&near| roster.genes[near].tool().is_none());
            // An item that another plugin owns cannot be taken.
            if let Some(zombie) = finder
                && let Some(stack) = entities::dropped_items(item)?
                && entities::remove(item).is_ok()
            {
                entities::set_equipment(roster.ids[zombie], Slot::MainHand, Some(&ItemStack::of(stack.item_name())))?;
                roster.set_genes(zombie, roster.genes[zombie].with_tool(Tool::named(stack.item_name())))?;
                self.held.insert(roster.ids[zombie], stack);
            }
        }
        Ok(())
    }

    pub fn drop_one(&mut self, death: &Death) {
        if let Some(stack) = self.held.remove(&death.entity) {
            self.drop_at(death.in_world, death.position, stack);
        }
    }

    /// Drops the tools of a world's zombies, which are about to be removed.
    pub fn drop_all(&mut self, world: WorldId) {
        self.forget_the_gone();
        for (zombie, stack) in self.held.clone() {
            if let Some(body) = entities::info(zombie).ok().filter(|body| body.in_world == world) {
                self.held.remove(&zombie);
                self.drop_at(body.in_world, body.position, stack);
            }
        }
    }

    pub fn forget_the_gone(&mut self) {
        let gone: Vec<EntityId> = self.held.keys().copied().filter(|&zombie| !entities::exists(zombie)).collect();
        gone.iter().for_each(|zombie| drop(self.held.remove(zombie)));
    }

    pub fn drop_the_waiting(&mut self, now: u64) {
        if !self.waiting.is_empty() && now.is_multiple_of(RETRY_TICKS) {
            let waiting = std::mem::take(&mut *self.waiting.edit());
            waiting.into_iter().for_each(|(world, position, stack)| self.drop_at(world, position, stack));
        }
    }

    fn drop_at(&mut self, world: WorldId, position: Vec3, stack: ItemStack) {
        if let Err(Error::Denied(_) | Error::OverLimit(_)) = entities::drop_items(world, position, &stack) {
            self.waiting.edit().push((world, position, stack));
        }
    }
}
