//! Loot chests: blocks in the run's world, or menus that an NPC opens.

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::Play;
use crate::rules::actions::{ChestTrigger, TriggerMode};
use crate::rules::geometry::Facing;
use crate::rules::loot::{self, CHEST_SLOTS};
use crate::rules::progress::{DelayedChest, Occasion, RETRY_TICKS};
use crate::server::tolerate;

const EFFORT_PER_CHEST: usize = 8;
const MOST_DELAYED: usize = 256;
const PARTICLES: u32 = 40;

impl Play<'_> {
    pub(super) fn place_first_chests(&mut self) {
        for (index, placed) in self.venue.plan.chests.iter().enumerate() {
            if self.dungeon.chests.get(&placed.id).is_some_and(|chest| !chest.is_manual) {
                let trigger = ChestTrigger::silent(&placed.id);
                self.run.delayed_chests.push(DelayedChest {
                    due_tick: self.now,
                    chest: index,
                    trigger,
                    occasion: Occasion::default(),
                });
            }
        }
    }

    pub(super) fn trigger_chest(&mut self, chest: usize, trigger: &ChestTrigger, occasion: &Occasion) {
        let fires = match &trigger.mode {
            TriggerMode::Once => !self.run.chests[chest].was_triggered,
            TriggerMode::Repeatable => true,
            TriggerMode::Conditional(criteria) => self.all_hold(criteria),
        };
        self.run.chests[chest].was_triggered |= fires;
        if fires && trigger.delay_ticks == 0 && self.effort.is_left() {
            self.reveal_chest(chest, trigger, occasion);
        } else if fires && self.run.delayed_chests.len() < MOST_DELAYED {
            let (due_tick, trigger, occasion) = (self.now + trigger.delay_ticks, trigger.clone(), occasion.clone());
            self.run.delayed_chests.push(DelayedChest { due_tick, chest, trigger, occasion });
        }
    }

    pub(super) fn reveal_chest(&mut self, chest: usize, trigger: &ChestTrigger, occasion: &Occasion) {
        let at = self.venue.plan.chests[chest].spot.at.bottom_centre();
        if blocks::is_closed(self.venue.world, at.block()) {
            let (due_tick, trigger, occasion) = (self.now + RETRY_TICKS, trigger.clone(), occasion.clone());
            return self.run.delayed_chests.push(DelayedChest { due_tick, chest, trigger, occasion });
        }
        let mut reveal = || -> Result {
            self.stock_chest(chest)?;
            trigger
                .sound
                .as_ref()
                .map(|sound| display::play_sound(self.venue.world, at, sound, 1.0, 1.0))
                .transpose()?;
            trigger.particle.as_ref().map_or(Ok(()), |kind| self.puff(kind, at, PARTICLES))
        };
        let outcome = reveal();
        tolerate(format_args!("{} cannot place the chest `{}`", self.label(), trigger.chest), outcome);
        if let Some(message) = &trigger.message {
            let first = self.run.online().next().map(|(member, _)| member.name.as_str());
            let player = occasion.player.as_deref().or(first).unwrap_or_default();
            self.tell_all(&self.with_placeholders(message, player, occasion));
        }
    }

    /// Puts the chest there with a new roll, in place of what it held.
    fn stock_chest(&mut self, index: usize) -> Result {
        let (placed, world) = (&self.venue.plan.chests[index], self.venue.world);
        let Some(chest) = self.dungeon.chests.get(&placed.id) else { return Ok(()) };
        self.effort.spend(EFFORT_PER_CHEST + chest.loot.len());
        let dice = &mut Dice::from_stream();
        let rolled = loot::roll(&chest.loot, dice);
        let stacks =
            rolled.iter().flat_map(|items| loot::in_stacks(items, names::stack_size(&items.item).unwrap_or(1)));
        let mut slots: Vec<Option<ItemStack>> = stacks.map(Some).take(CHEST_SLOTS).collect();
        if placed.anchor.is_some() {
            self.run.chests[index].items = slots;
        } else {
            slots.resize(CHEST_SLOTS, None);
            dice.shuffle(&mut slots);
            let block = blocks::state_of(&format!("chest[facing={}]", Facing::of_yaw(placed.spot.yaw).name()))?;
            self.stashes.restock(self.id, placed.spot.at, || {
                blocks::set_block(world, placed.spot.at, block)?;
                blocks::set_chest_items(world, placed.spot.at, &slots)
            })?;
        }
        self.run.chests[index].has_appeared = true;
        Ok(())
    }

    /// Opens an NPC's chest for a player. Of several on one NPC, it is the first that still holds something.
    pub(super) fn open_chest_of(&self, npc: usize, player: EntityId) {
        let is_there =
            |&chest: &usize| self.venue.plan.chests[chest].anchor == Some(npc) && self.run.chests[chest].has_appeared;
        let is_empty = |&chest: &usize| self.run.chests[chest].items.iter().all(Option::is_none);
        if let Some(chest) = (0..self.run.chests.len()).filter(is_there).min_by_key(is_empty) {
            self.show_chest(chest, player);
        }
    }

    fn show_chest(&self, index: usize, player: EntityId) {
        let title = self.dungeon.chests.get(&self.venue.plan.chests[index].id).map(|chest| chest.name.clone());
        let mut items = self.run.chests[index].items.clone();
        items.resize(CHEST_SLOTS, None);
        let menu = menus::Menu { key: self.menu_key(index), title: title.unwrap_or_default(), items };
        tolerate("cannot open a chest", menus::open(player, &menu));
    }

    pub fn take_from_chest(&mut self, click: &MenuClick) {
        let Some(index) = (0..self.run.chests.len()).find(|&index| self.menu_key(index) == click.key) else { return };
        // Another member may have been quicker.
        if let Some(slot) = self.run.chests[index].items.get_mut(usize::from(click.slot))
            && let Some(items) = slot
            && let Some(left) = tolerate("cannot give loot", players::give(click.player, items))
        {
            items.count = left;
            if left == 0 {
                *slot = None;
            } else {
                display::notify(click.player, "Your inventory is full.");
            }
        }
        self.show_chest(index, click.player);
    }

    fn menu_key(&self, chest: usize) -> String {
        format!("{}/{chest}", self.id)
    }
}
