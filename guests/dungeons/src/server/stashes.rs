//! What members have put into a run: items on the ground or in its chests, and blocks. It all goes back to them.

use game_kit::{Belongings, Piles};
use mortar_sdk::Error;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::Dungeons;
use super::runs::RunId;
use super::venue::Venue;

/// Chests and blocks are kept by `RUN/X Y Z`, and their owners by their keys.
pub struct ChestStore {
    pub belongings: Belongings<Dungeons>,
    chests: DurableMap<String, Chest>,
    blocks: DurableMap<String, (String, String)>,
}

/// What has changed in a chest is put down to whoever opened it last.
#[derive(Serialize, Deserialize)]
pub struct Chest {
    pub world: WorldId,
    pub at: BlockPos,
    pub opener: String,
    pub last_seen: Piles,
    pub deposits: Vec<(String, Piles)>,
}

impl ChestStore {
    pub fn open() -> Result<Self> {
        let (chests, blocks) = (DurableMap::open_whole("used-chests")?, DurableMap::open_whole("placed-blocks")?);
        Ok(Self { belongings: Belongings::open()?, chests, blocks })
    }

    /// Notes a member's click on any block.
    pub fn note_click(&mut self, run: RunId, click: &Interaction, at: BlockPos) {
        let (Ok(slots), Ok(opener)) = (blocks::chest_items(click.in_world, at), players::key(click.player)) else {
            return;
        };
        if let Some(mut chest) = self.chests.edit(&key(run, at)) {
            chest.look_at(&slots);
            chest.opener = opener;
            return;
        }
        let last_seen = slots.into_iter().flatten().collect();
        self.chests.insert(key(run, at), Chest { world: click.in_world, at, opener, last_seen, deposits: Vec::new() });
    }

    /// Fills a chest anew, once members' own things are out of it.
    pub fn restock(&mut self, run: RunId, at: BlockPos, fill: impl FnOnce() -> Result<(), Error>) -> Result {
        self.withdraw(&key(run, at), |_| true)?;
        fill()?;
        if let Some(mut chest) = self.chests.edit(&key(run, at)) {
            chest.last_seen = blocks::chest_items(chest.world, at)?.into_iter().flatten().collect();
        }
        Ok(())
    }

    /// Notes a block that a member placed. Only survival mode pays for a block.
    pub fn note_place(&mut self, run: RunId, change: &BlockChange) {
        let pays = |&player: &_| players::info(player).is_ok_and(|info| info.game_mode == players::GameMode::Survival);
        self.blocks.remove(&key(run, change.position));
        if let Some(owner) = change.actor.filter(pays).and_then(|player| players::key(player).ok())
            && let Some(item) = item_of(change.block)
        {
            self.blocks.insert(key(run, change.position), (owner, item));
        }
    }

    /// What it held or was made of now lies on the ground.
    pub fn note_break(&mut self, run: RunId, change: &BlockChange) {
        self.chests.remove(&key(run, change.position));
        self.blocks.remove(&key(run, change.position));
        // A door or a bed is noted under the half that was placed, and goes whole.
        for step in [(0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)] {
            let beside = change.position + BlockPos::new(step.0, step.1, step.2);
            if self.blocks.contains_key(&key(run, beside))
                && blocks::get_block(change.in_world, beside) == Ok(blocks::AIR)
            {
                self.blocks.remove(&key(run, beside));
            }
        }
    }

    /// Collects what a member who leaves has stored. Their blocks stay, since the others may be standing on them.
    pub fn collect(&mut self, run: RunId, owner: &str) -> Result {
        self.belongings.collect(owner)?;
        keys_of(&self.chests, run).iter().try_for_each(|key| self.withdraw(key, |other| other == owner))
    }

    /// For the last to leave, who also gets what nobody is known to own.
    pub fn clear(&mut self, run: RunId, venue: &Venue, heir: &str) -> Result {
        for key in keys_of(&self.chests, run) {
            self.withdraw(&key, |_| true)?;
            self.chests.remove(&key);
        }
        let mut built = Vec::new();
        for (owner, item) in keys_of(&self.blocks, run).iter().filter_map(|key| self.blocks.remove(key)) {
            share_of(&mut built, &owner).add(&ItemStack::of(&item), 1);
        }
        built.iter().try_for_each(|(owner, items)| self.belongings.owe(owner, items))?;
        let territory = venue.plan.territory();
        self.belongings.sweep(venue.world, |at| venue.slot.is_none() || territory.contains(at.block()), heir)
    }

    fn withdraw(&mut self, key: &str, is_wanted: impl Fn(&str) -> bool) -> Result {
        let Some(mut chest) = self.chests.edit(key) else { return Ok(()) };
        let mut slots = match blocks::chest_items(chest.world, chest.at) {
            Ok(slots) => slots,
            // The land is closed, so the chest is as it was last seen. Its deposits wait for the run's end.
            Err(Error::Denied(_)) if !chest.deposits.iter().all(|(owner, _)| is_wanted(owner)) => return Ok(()),
            // It cannot be looked into, or a gate has been set over it.
            Err(_) => {
                let deposits = std::mem::take(&mut chest.deposits);
                return deposits.iter().try_for_each(|(owner, items)| self.belongings.owe(owner, items));
            }
        };
        chest.look_at(&slots);
        let (wanted, others): (Vec<_>, _) = chest.deposits.iter().cloned().partition(|(owner, _)| is_wanted(owner));
        if wanted.is_empty() {
            return Ok(());
        }
        let taken: Vec<_> = wanted.into_iter().map(|(owner, items)| (owner, take_out(&mut slots, items))).collect();
        blocks::set_chest_items(chest.world, chest.at, &slots)?;
        (chest.deposits, chest.last_seen) = (others, slots.into_iter().flatten().collect());
        taken.iter().try_for_each(|(owner, items)| self.belongings.owe(owner, items))
    }
}

impl Chest {
    fn look_at(&mut self, slots: &[Option<ItemStack>]) {
        let now: Piles = slots.iter().flatten().cloned().collect();
        for (kind, count) in now.iter() {
            share_of(&mut self.deposits, &self.opener).add(kind, count.saturating_sub(self.last_seen.count_of(kind)));
        }
        for (kind, count) in self.last_seen.iter() {
            // One takes one's own first, then the loot, and only then what others have left there.
            share_of(&mut self.deposits, &self.opener).take(kind, count.saturating_sub(now.count_of(kind)));
            let claimed: u32 = self.deposits.iter().map(|(_, items)| items.count_of(kind)).sum();
            let mut excess = claimed.saturating_sub(now.count_of(kind));
            self.deposits.iter_mut().for_each(|(_, items)| excess -= items.take(kind, excess));
        }
        self.deposits.retain(|(_, items)| !items.is_empty());
        self.last_seen = now;
    }
}

impl Dungeons {
    pub(super) fn note_building(
        &mut self,
        change: &BlockChange,
        done: bool,
        note: fn(&mut ChestStore, RunId, &BlockChange),
    ) -> Result {
        if let Some(run) = self.runs.at(change.in_world, change.position).filter(|_| done) {
            note(&mut self.runs.stashes, run, change);
        }
        Ok(())
    }
}

fn key(run: RunId, BlockPos { x, y, z }: BlockPos) -> String {
    format!("{run}/{x} {y} {z}")
}

fn keys_of<V>(map: &DurableMap<String, V>, run: RunId) -> Vec<String> {
    // `0` follows `/`.
    map.range(format!("{run}/")..format!("{run}0")).map(|(key, _)| key.clone()).collect()
}

fn share_of<'a>(shares: &'a mut Vec<(String, Piles)>, owner: &str) -> &'a mut Piles {
    let index = shares.iter().position(|(other, _)| other == owner).unwrap_or(shares.len());
    shares.extend((index == shares.len()).then(|| (owner.to_owned(), Piles::default())));
    &mut shares[index].1
}

fn take_out(slots: &mut [Option<ItemStack>], mut wanted: Piles) -> Piles {
    let mut taken = Piles::default();
    for slot in slots {
        let Some(stack) = slot else { continue };
        let count = wanted.take(stack, stack.count.into());
        taken.add(stack, count);
        stack.count -= count as u8;
        slot.take_if(|stack| stack.count == 0);
    }
    taken
}

/// A torch on a wall is a `wall_torch`, and no item has that name.
fn item_of(block: BlockState) -> Option<String> {
    let name = blocks::info(block).ok()?.name;
    let name = name.split('[').next()?;
    [name.to_owned(), name.replace("wall_", "")].into_iter().find(|item| names::resolve("item", item).is_ok())
}
