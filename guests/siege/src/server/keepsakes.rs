//! Tools that zombies pick up. They were someone's, so they are dropped again as they were.

use mortar_sdk::{entities::Slot, prelude::*};

use super::{Turn, march::in_turn, roster::Roster};
use crate::rules::{cell::Cell, genes::Tool};

const REACH: f64 = 1.5;
const MOST_TOOLS_PER_TICK: usize = 16;
const MOST_KEEPSAKES: usize = 1_024;

pub struct Keepsakes(DurableMap<EntityId, ItemStack>);

impl Keepsakes {
    pub fn open() -> Result<Self> {
        DurableMap::open("keepsakes").map(Self)
    }

    pub fn pick_up(&mut self, turn: Turn, roster: &mut Roster) -> Result {
        if roster.tools.is_empty() || self.0.len() >= MOST_KEEPSAKES {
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
                entities::set_equipment(roster.ids[zombie], Slot::MainHand, Some(&ItemStack::of(&stack.item)))?;
                roster.set_genes(zombie, roster.genes[zombie].with_tool(Tool::named(&stack.item)))?;
                self.0.insert(roster.ids[zombie], stack);
            }
        }
        Ok(())
    }

    pub fn drop_one(&mut self, death: &Death) {
        if let Some(stack) = self.0.remove(&death.entity) {
            let _ = entities::drop_items(death.in_world, death.position, &stack);
        }
    }

    pub fn drop_all(&mut self) {
        for (&zombie, stack) in self.0.iter() {
            let _ = entities::info(zombie).and_then(|info| entities::drop_items(info.in_world, info.position, stack));
        }
        self.0.clear();
    }
}
