//! Items on the ground.

use glam::DVec3;
use mortar_data::{BlockPos, EntityKind, GameMode, Hand, ItemStack, Result, WorldId};
use serde::{Deserialize, Serialize};

use super::direction;
use crate::{Cue, EntityId, Universe, entities::Index, physics::Aabb};

const LIFETIME_TICKS: u64 = 6_000;
const PICK_UP_DELAY_TICKS: u64 = 10;
/// So that a thrown item does not come straight back.
const THROWN_DELAY_TICKS: u64 = 40;
/// Beyond this many entities of no plugin, nothing more is thrown or shot: it stays in the hand.
const MOST_LOOSE_ENTITIES: usize = 20_000;
/// A player may throw 1,000 stacks at once, and earns one more this often. So no one player can fill the ground.
const TICKS_EARNING_A_THROW: u64 = LIFETIME_TICKS / 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub stack: ItemStack,
    free_at_tick: u64,
    gone_at_tick: u64,
}

impl Universe {
    pub fn drop_items(&mut self, world: WorldId, position: DVec3, stack: ItemStack) -> Result<EntityId> {
        self.drop_with_delay(world, position, stack, PICK_UP_DELAY_TICKS)
    }

    /// Whatever else lies about, since these items have nowhere else to be.
    pub(super) fn spill(&mut self, world: WorldId, position: BlockPos, stack: ItemStack) {
        // The block was just there, so the place is valid.
        let _ = self.drop_items(world, position.bottom_centre() + DVec3::Y * 0.25, stack);
    }

    pub(super) fn may_throw(&self, player: Index) -> bool {
        let littered_until = self.player(player).ok().and_then(|player| player.littered_until_tick);
        littered_until.is_none_or(|until| until < self.tick + LIFETIME_TICKS)
            && self.has_room_for_loose_entity()
            && self.open_world(self.entities.body(player).world).is_ok()
    }

    pub(super) fn drop_held(&mut self, player: Index, whole_stack: bool) {
        if self.may_throw(player)
            && let Some(stack) = self.take_held(player, Hand::Main, if whole_stack { u8::MAX } else { 1 })
        {
            self.throw(player, stack);
        }
    }

    pub(super) fn throw(&mut self, player: Index, stack: ItemStack) {
        let (body, now) = (*self.entities.body(player), self.tick);
        // Only players throw.
        let _ = self.edit_player(player, |player| {
            player.littered_until_tick = Some(player.littered_until_tick.unwrap_or(0).max(now) + TICKS_EARNING_A_THROW);
        });
        let thrown = self.drop_with_delay(body.world, self.eyes(player) - DVec3::Y * 0.3, stack, THROWN_DELAY_TICKS);
        if let Some(item) = thrown.ok().and_then(|id| self.entities.find(id)) {
            self.edit_body(item, |item| item.velocity = direction(body.yaw, body.pitch) * 0.3 + DVec3::Y * 0.1);
        }
    }

    pub(crate) fn has_room_for_loose_entity(&self) -> bool {
        self.entities.count_unowned() < MOST_LOOSE_ENTITIES
    }

    /// Lets players pick up what they touch, and takes away what has lain too long.
    pub(crate) fn tend_drops(&mut self) {
        let lying = self.entities.awake().filter(|(_, body)| body.kind == EntityKind::ITEM).map(|(index, _)| index);
        let lying: Vec<Index> = lying.collect();
        if lying.is_empty() {
            return;
        }
        let is_old = |&item: &Index| {
            self.entities.details(item).dropped.as_ref().is_some_and(|dropped| dropped.gone_at_tick <= self.tick)
        };
        lying.into_iter().filter(is_old).collect::<Vec<_>>().into_iter().for_each(|item| self.expire(item));
        for player in self.players().collect::<Vec<_>>() {
            let body = *self.entities.body(player);
            if body.health > 0.0 && !self.is_in_mode(player, GameMode::Spectator) {
                let (near, _) = self.entities.nearby(body.world, body.position + DVec3::Y, 3.0);
                near.into_iter().for_each(|item| self.pick_up(player, item));
            }
        }
    }

    /// What nobody could come for, since its land is closed, gets its whole time again.
    fn expire(&mut self, item: Index) {
        let (body, gone_at_tick) = (*self.entities.body(item), self.tick + LIFETIME_TICKS);
        if self.blocks(body.world).is_ok_and(|blocks| blocks.is_closed(BlockPos::containing(body.position).chunk())) {
            self.edit_details(item, |details| details.dropped.iter_mut().for_each(|it| it.gone_at_tick = gone_at_tick));
        } else {
            self.remove_entity(item);
        }
    }

    fn pick_up(&mut self, player: Index, item: Index) {
        let Some(dropped) =
            self.entities.details(item).dropped.as_ref().filter(|dropped| dropped.free_at_tick <= self.tick)
        else {
            return;
        };
        let reach = Aabb::of(self.entities.body(player)).padded(DVec3::new(1.0, 0.5, 1.0));
        if !reach.overlaps(Aabb::of(self.entities.body(item)))
            || !self.can_see(player, item)
            || !self.has_room_for(player, &dropped.stack)
        {
            return;
        }
        let stack = dropped.stack.clone();
        let left = self.give(player, stack.clone()).unwrap_or(stack.count);
        if left > 0 {
            return self.edit_details(item, |details| {
                details.dropped.iter_mut().for_each(|dropped| dropped.stack.count = left)
            });
        }
        self.cue(Cue::PickUp { item: self.entities.id(item), player: self.entities.id(player), count: stack.count });
        self.remove_entity(item);
    }

    fn has_room_for(&self, player: Index, stack: &ItemStack) -> bool {
        let takes_more =
            |slot: &Option<ItemStack>| slot.as_ref().is_none_or(|there| there.stacks_with(stack) && there.room() > 0);
        self.player(player).is_ok_and(|player| player.inventory.iter().any(takes_more))
    }

    fn drop_with_delay(
        &mut self,
        world: WorldId,
        position: DVec3,
        stack: ItemStack,
        delay_ticks: u64,
    ) -> Result<EntityId> {
        stack.check()?;
        let id = self.spawn(world, EntityKind::ITEM, position)?;
        let dropped =
            Dropped { stack, free_at_tick: self.tick + delay_ticks, gone_at_tick: self.tick + LIFETIME_TICKS };
        self.edit_details(self.entities.index(id)?, |details| details.dropped = Some(dropped));
        Ok(id)
    }
}
