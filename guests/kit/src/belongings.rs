//! Players' own items in a world that will be deleted, and their way back.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Ledger, Owner, Piles};

const TENDING_TICKS: u64 = 20;
/// How long the host lets an item lie.
const LIFETIME_TICKS: u64 = 6_000;
/// Each is looked at every second. Any more go straight back to their owners.
const MOST_LITTER: usize = 2_000;
/// The host does not say who threw an item, but it starts this far above their feet.
const THROWING_HEIGHT: f64 = 1.32;
const REACH_BLOCKS: f64 = 8.0;

pub struct Belongings {
    /// What waits for its owner to come online, or to make room.
    owed: Ledger<Piles>,
    litter: DurableMap<EntityId, Litter>,
    is_lent: fn(&ItemStack) -> bool,
}

#[derive(Serialize, Deserialize)]
struct Litter {
    owner: Owner,
    /// This is the stack as it was last seen.
    stack: ItemStack,
    gone_at_tick: u64,
    /// Creative mode has no end of items, so what it throws away is left to vanish in time.
    may_vanish: bool,
}

impl Belongings {
    /// The plugin calls [`tend`](Self::tend) when this fires.
    pub const TIMER: &str = "belongings";

    /// `is_lent` tells the game's own items, which nobody gets back.
    pub fn open(is_lent: fn(&ItemStack) -> bool) -> Result<Self> {
        Ok(Self { owed: Ledger::new("owed-items"), litter: DurableMap::open_whole("litter")?, is_lent })
    }

    /// Notes an entity that appears in a game's world. An item is taken to be the nearest player's.
    pub fn note_spawn(&mut self, entity: EntityId) -> Result {
        let Some((stack, place)) = self.own_item(entity) else { return Ok(()) };
        let feet = place.position - Vec3::new(0.0, THROWING_HEIGHT, 0.0);
        let (near, online) = (entities::nearby(place.in_world, feet, REACH_BLOCKS)?, players::online());
        let Some(player) = near.into_iter().find(|id| online.contains(id)) else { return Ok(()) };
        let Some(owner) = Owner::of(player) else { return Ok(()) };
        let may_vanish = players::info(player)?.game_mode == players::GameMode::Creative;
        if self.litter.len() < MOST_LITTER {
            let gone_at_tick = worlds::current_tick() + LIFETIME_TICKS;
            self.litter.insert(entity, Litter { owner, stack, gone_at_tick, may_vanish });
        } else if !may_vanish {
            self.pick_up(&owner, [entity])?;
        }
        keep_time()
    }

    /// Takes up what one player has dropped.
    pub fn collect(&mut self, owner: &Owner) -> Result {
        let theirs = self.litter.iter().filter(|(_, litter)| litter.owner.name == owner.name);
        let theirs: Vec<_> = theirs.map(|(&item, litter)| (item, litter.owner.clone())).collect();
        // The owner of the drop has the account, which one who is offline now does not.
        let Some((_, owner)) = theirs.first() else { return Ok(()) };
        self.pick_up(owner, theirs.iter().map(|&(item, _)| item))
    }

    /// Takes up all that players have dropped in a part of a world. What nobody is known to own goes to `heir`.
    pub fn sweep(&mut self, world: WorldId, is_inside: impl Fn(Vec3) -> bool, heir: &Owner) -> Result {
        let mut by_owner: Vec<(Owner, Vec<EntityId>)> = Vec::new();
        for item in self.lying_in(world, is_inside) {
            let owner = self.litter.get(&item).map_or(heir, |litter| &litter.owner);
            match by_owner.iter_mut().find(|(other, _)| other == owner) {
                Some((_, items)) => items.push(item),
                None => by_owner.push((owner.clone(), vec![item])),
            }
        }
        by_owner.into_iter().try_for_each(|(owner, items)| self.pick_up(&owner, items))
    }

    /// For a world that is about to be removed, in a game without loot: every item in it is someone's.
    pub fn empty_world(&mut self, world: WorldId, heir: &Owner) -> Result {
        self.sweep(world, |_| true, heir)?;
        let others = worlds::entities_in(world).unwrap_or_default().into_iter();
        let others = others.filter_map(|entity| entities::dropped_items(entity).ok()?);
        self.owe(heir, &others.filter(|stack| !(self.is_lent)(stack)).collect())
    }

    /// A change of world throws down what a player's mouse holds if it does not fit, and the host calls that the plugin's.
    pub fn see_out(&mut self, player: EntityId, teleport: impl FnOnce() -> Result) -> Result {
        let body = entities::info(player)?;
        let around = || entities::nearby(body.in_world, body.position, 2.0 * THROWING_HEIGHT);
        let before = around()?;
        teleport()?;
        let thrown = around()?.into_iter().filter(|entity| !before.contains(entity));
        Owner::of(player).map_or(Ok(()), |owner| self.pick_up(&owner, thrown))
    }

    /// Players' items on the ground.
    pub fn lying_in(&self, world: WorldId, is_inside: impl Fn(Vec3) -> bool) -> Vec<EntityId> {
        // A world that is gone has none.
        let mut inside = worlds::entities_in(world).unwrap_or_default();
        let positions = columns::positions(&inside).map_or(Vec::new(), |positions| positions.iter().collect());
        let mut positions = positions.into_iter();
        inside.retain(|&entity| positions.next().is_none_or(&is_inside) && self.own_item(entity).is_some());
        inside
    }

    pub fn owe(&mut self, owner: &Owner, items: &Piles) -> Result {
        if items.is_empty() {
            return Ok(());
        }
        let mut owed = self.owed.get(&owner.account)?.unwrap_or_default();
        items.iter().for_each(|(kind, count)| owed.add(kind, count));
        self.owed.insert(&owner.account, &owed);
        keep_time()
    }

    /// Gives a player what they are owed, as far as it fits. The rest follows as they make room.
    pub fn deliver(&mut self, player: EntityId) -> Result {
        if self.hand_over(player)? {
            let _ = display::tell(player, "&eYour inventory is full. The rest of your things come as you make room.");
            keep_time()?;
        }
        Ok(())
    }

    /// Catches up after the plugin was off. Its players were sent out, and could not save their things from vanishing.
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

    pub fn tend(&mut self) -> Result {
        let now = worlds::current_tick();
        for item in self.litter.keys().copied().collect::<Vec<_>>() {
            let stack = entities::exists(item).then(|| entities::dropped_items(item).ok()).flatten().flatten();
            let (Some(stack), Some(mut litter)) = (stack, self.litter.edit(&item)) else {
                // Someone has picked it up.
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
        let mut has_work = !self.litter.is_empty();
        for player in players::online() {
            has_work |= self.hand_over(player)?;
        }
        if has_work {
            return keep_time();
        }
        timers::cancel(Self::TIMER);
        Ok(())
    }

    /// Returns whether something is still owed.
    fn hand_over(&mut self, player: EntityId) -> Result<bool> {
        let Some(owner) = Owner::of(player) else { return Ok(false) };
        let mut is_owed = false;
        for key in owner.keys() {
            let Some(mut owed) = self.owed.get(key)? else { continue };
            let has_given = owed.give_to(player);
            is_owed |= !owed.is_empty();
            if owed.is_empty() {
                self.owed.delete(key);
                let _ = display::tell(player, "What you left behind is back in your inventory.");
            } else if has_given {
                self.owed.insert(key, &owed);
            }
        }
        Ok(is_owed)
    }

    fn pick_up(&mut self, owner: &Owner, items: impl IntoIterator<Item = EntityId>) -> Result {
        let take = |item| {
            self.litter.remove(&item);
            let stack = entities::exists(item).then(|| entities::dropped_items(item).ok())???;
            entities::remove(item).ok().map(|()| stack)
        };
        let taken = items.into_iter().filter_map(take).collect();
        self.owe(owner, &taken)
    }

    /// What a plugin drops is loot, and nobody's yet.
    fn own_item(&self, entity: EntityId) -> Option<(ItemStack, entities::EntityInfo)> {
        let stack = entities::dropped_items(entity).ok()?.filter(|stack| !(self.is_lent)(stack))?;
        Some((stack, entities::info(entity).ok().filter(|info| info.owner.is_none())?))
    }
}

fn keep_time() -> Result {
    if timers::remaining_ticks(Belongings::TIMER).is_none() {
        timers::set(Belongings::TIMER, TENDING_TICKS, Some(TENDING_TICKS))?;
    }
    Ok(())
}
