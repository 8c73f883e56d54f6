//! Players' own items on the ground, in a world that will be deleted. Each goes back to whoever dropped it.

use std::collections::BTreeMap;

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Belongings, Borrower, Piles,
    belongings::{TENDING_TICKS, keep_time},
};

/// How long the host lets an item lie.
const LIFETIME_TICKS: u64 = 6_000;
/// Each is looked at every second. Any more go straight back to their owners.
const MOST_LITTER: usize = 2_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Litter {
    /// This is a player's key.
    pub owner: String,
    /// This is the stack as it was last seen.
    pub stack: ItemStack,
    pub gone_at_tick: u64,
    /// Creative mode has no end of items, so what it throws away is left to vanish in time.
    pub may_vanish: bool,
}

impl<G: Borrower> Belongings<G> {
    /// Notes an item that a player has thrown. Leaving throws what the mouse holds, so `key` is for one who is gone.
    pub fn note_drop(&mut self, player: EntityId, key: Option<String>, item: EntityId) -> Result {
        let (Some(stack), Some(owner)) = (Self::own_item(item), players::key(player).ok().or(key)) else {
            return Ok(());
        };
        let may_vanish = players::info(player).is_ok_and(|info| info.game_mode == players::GameMode::Creative);
        if self.litter.len() < MOST_LITTER {
            let gone_at_tick = worlds::current_tick() + LIFETIME_TICKS;
            self.litter.insert(item, Litter { owner, stack, gone_at_tick, may_vanish });
        } else if !may_vanish {
            self.pick_up(&owner, [item])?;
        }
        keep_time()
    }

    /// Takes up what one player has dropped.
    pub fn collect(&mut self, owner: &str) -> Result {
        let theirs = self.litter.iter().filter(|(_, litter)| litter.owner == owner);
        self.pick_up(owner, theirs.map(|(&item, _)| item).collect::<Vec<_>>())
    }

    /// Takes up all that players have dropped in a part of a world. What nobody is known to own goes to `heir`.
    pub fn sweep(&mut self, world: WorldId, is_inside: impl Fn(Vec3) -> bool, heir: &str) -> Result {
        let mut by_owner = BTreeMap::<String, Vec<EntityId>>::new();
        for item in Self::lying_in(world, is_inside) {
            let owner = self.litter.get(&item).map_or(heir, |litter| &litter.owner);
            by_owner.entry(owner.to_owned()).or_default().push(item);
        }
        by_owner.into_iter().try_for_each(|(owner, items)| self.pick_up(&owner, items))
    }

    /// For a world that is about to be removed, in a game without loot: every item in it is someone's.
    pub fn empty_world(&mut self, world: WorldId, heir: &str) -> Result {
        self.sweep(world, |_| true, heir)?;
        let others = worlds::entities_in(world).unwrap_or_default().into_iter();
        let others = others.filter_map(|entity| entities::dropped_items(entity).ok()?);
        self.owe(heir, &others.filter(|stack| !G::is_lent(stack)).collect())
    }

    /// Lists players' items on the ground.
    pub fn lying_in(world: WorldId, is_inside: impl Fn(Vec3) -> bool) -> Vec<EntityId> {
        // A world that is gone has none.
        let mut inside = worlds::entities_in(world).unwrap_or_default();
        let positions = columns::positions(&inside).map_or(Vec::new(), |positions| positions.iter().collect());
        let mut positions = positions.into_iter();
        inside.retain(|&entity| positions.next().is_none_or(&is_inside) && Self::own_item(entity).is_some());
        inside
    }

    /// Makes good what vanished while the plugin was off. Its players were sent out, and could not save it.
    pub fn catch_up(&mut self) -> Result {
        let now = worlds::current_tick();
        let has_expired = |item: EntityId, litter: &Litter| litter.gone_at_tick <= now && !entities::exists(item);
        let expired = self.litter.iter().filter(|&(&item, litter)| has_expired(item, litter));
        for item in expired.map(|(&item, _)| item).collect::<Vec<_>>() {
            if let Some(litter) = self.litter.remove(&item) {
                self.owe(&litter.owner, &Piles::from_iter([litter.stack]))?;
            }
        }
        self.tend()
    }

    /// Forgets what was picked up, and takes up what is about to vanish.
    pub(crate) fn tend_litter(&mut self) -> Result {
        let now = worlds::current_tick();
        for item in self.litter.keys().copied().collect::<Vec<_>>() {
            let stack = entities::exists(item).then(|| entities::dropped_items(item).ok()).flatten().flatten();
            let (Some(stack), Some(mut litter)) = (stack, self.litter.edit(&item)) else {
                self.litter.remove(&item);
                continue;
            };
            if litter.stack != stack {
                litter.stack = stack;
            }
            let is_due = !litter.may_vanish && now + 2 * TENDING_TICKS >= litter.gone_at_tick;
            let owner = is_due.then(|| litter.owner.clone());
            drop(litter);
            owner.map_or(Ok(()), |owner| self.pick_up(&owner, [item]))?;
        }
        Ok(())
    }

    fn pick_up(&mut self, owner: &str, items: impl IntoIterator<Item = EntityId>) -> Result {
        let take = |item| {
            self.litter.remove(&item);
            let stack = entities::exists(item).then(|| entities::dropped_items(item).ok())???;
            entities::remove(item).ok().map(|()| stack)
        };
        let taken = items.into_iter().filter_map(take).collect();
        self.owe(owner, &taken)
    }

    /// What a plugin drops is loot, and nobody's yet.
    fn own_item(entity: EntityId) -> Option<ItemStack> {
        let stack = entities::dropped_items(entity).ok()?.filter(|stack| !G::is_lent(stack))?;
        entities::info(entity).is_ok_and(|info| info.owner.is_none()).then_some(stack)
    }
}
