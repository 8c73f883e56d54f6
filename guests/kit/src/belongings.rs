//! Taking players into a game and out of it. A lease gives back what they came with. This gives back what they were
//! given there, or left behind.

use std::marker::PhantomData;

use mortar_sdk::{leases::Parts, prelude::*};

use crate::{Piles, inventory, keepsakes, litter::Litter};

/// The plugin calls [`Belongings::tend`] when this fires.
pub const TENDING_TIMER: &str = "belongings";
pub(crate) const TENDING_TICKS: u64 = 20;

/// A game that borrows its players.
pub trait Borrower: Plugin {
    /// The host puts these away.
    const PARTS: Parts;
    /// The host keeps a player's place in the game this long after they drop out.
    const WAIT_TICKS: u32;
    /// Its [`keepsakes`] are stored under this name.
    const KEEPSAKES: &str;

    /// Tells the game's own items, which nobody keeps.
    fn is_lent(_: &ItemStack) -> bool {
        false
    }
}

pub struct Belongings<G> {
    /// What waits for its owner to come online, or to make room, by their key.
    owed: DurableMap<String, Piles>,
    pub(crate) litter: DurableMap<EntityId, Litter>,
    game: PhantomData<G>,
}

impl<G: Borrower> Belongings<G> {
    pub fn open() -> Result<Self> {
        let (owed, litter) = (DurableMap::open_lazily("owed-items"), DurableMap::open_whole("litter")?);
        Ok(Self { owed, litter, game: PhantomData })
    }

    /// Borrows a player, or says why not in words for them. Returns false if the game had them already.
    pub fn borrow(&mut self, player: EntityId) -> Result<bool> {
        leases::refuse_if_busy::<G>(player)?;
        if leases::is_held_by::<G>(&players::key(player)?) {
            return Ok(false);
        }
        if entities::info(player)?.health <= 0.0 {
            fail!("Respawn first.");
        }
        self.deliver(player)?;
        leases::take(player, G::PARTS, G::WAIT_TICKS)?;
        Ok(true)
    }

    /// Ends the lease of a player, who may be offline. One who has left the game's `world` stays where they are.
    pub fn let_go(&mut self, player: EntityId, key: &str, world: WorldId) -> Result {
        let body = entities::info(player).ok().filter(|_| leases::is_held_by::<G>(key));
        if let Some(body) = body.as_ref().filter(|_| G::PARTS.contains(Parts::INVENTORY)) {
            if body.in_world == world {
                // Only a change of world empties their mouse into the inventory. It fails if that world is closed.
                let _ = entities::teleport(player, worlds::main_world(), worlds::info(worlds::main_world())?.spawn);
            }
            self.put_gifts_aside(player)?;
        }
        leases::release(key)?;
        if let Some(body) = body.filter(|body| body.in_world != world)
            && entities::teleport(player, body.in_world, body.position).is_ok()
        {
            entities::set_look(player, body.yaw, body.pitch)?;
        }
        Ok(())
    }

    /// Keeps for later what a borrowed player was given, since the end of a lease would destroy it. Returns whether
    /// there was anything.
    pub fn put_gifts_aside(&mut self, player: EntityId) -> Result<bool> {
        let gifts = inventory::take(player, |stack| !G::is_lent(stack))?;
        self.owe(&players::key(player)?, &gifts).map(|()| !gifts.is_empty())
    }

    pub fn owe(&mut self, key: &str, items: &Piles) -> Result {
        if items.is_empty() {
            return Ok(());
        }
        let mut owed = self.owed.remove(key).unwrap_or_default();
        owed.add_all(items);
        self.owed.insert(key.to_owned(), owed);
        keep_time()
    }

    /// Gives a player what they are owed, as far as it fits, and takes the game's items from one who is not in it.
    pub fn deliver(&mut self, player: EntityId) -> Result {
        let Ok(key) = players::key(player) else { return Ok(()) };
        if leases::holder(&key).is_none() {
            self.owe(&key, &keepsakes::hand_back::<G>(player)?)?;
            inventory::take(player, G::is_lent)?;
        }
        if self.hand_over(player, &key) {
            if Self::may_receive(&key) {
                display::notify(player, "&eYour inventory is full. The rest of your things come as you make room.");
            }
            keep_time()?;
        }
        Ok(())
    }

    pub fn tend(&mut self) -> Result {
        self.tend_litter()?;
        let mut has_work = !self.litter.is_empty();
        for player in players::online() {
            has_work |= self.hand_over(player, &players::key(player)?);
        }
        if has_work {
            return keep_time();
        }
        timers::cancel(TENDING_TIMER);
        Ok(())
    }

    /// Returns whether something is still owed.
    fn hand_over(&mut self, player: EntityId, key: &str) -> bool {
        let Some(mut owed) = self.owed.get(key).cloned() else { return false };
        if !Self::may_receive(key) || !owed.give_to(player) {
            return true;
        }
        if !owed.is_empty() {
            self.owed.insert(key.to_owned(), owed);
            return true;
        }
        self.owed.remove(key);
        display::notify(player, "What you left behind is back in your inventory.");
        false
    }

    /// What goes into an inventory that is on lease is gone when the lease ends.
    fn may_receive(key: &str) -> bool {
        leases::holder(key).is_none_or(|holder| holder == G::NAME && !G::PARTS.contains(Parts::INVENTORY))
    }
}

pub(crate) fn keep_time() -> Result {
    if timers::remaining_ticks(TENDING_TIMER).is_none() {
        timers::set(TENDING_TIMER, TENDING_TICKS, Some(TENDING_TICKS))?;
    }
    Ok(())
}
