//! Dropping what the zombies of one world leave.

use mortar_sdk::{entities::Slot, prelude::*, random::Dice};

use super::storage;
use crate::rules::loot::{EXPERIENCE, of_zombie};

/// This many stacks can drop at once, and one more is earned every few ticks. Since each lies for 6,000 ticks, a world
/// never has more than 1,256 of them, however large the horde that dies there.
const MOST_STACKS_AT_ONCE: u64 = 256;
const TICKS_EARNING_A_STACK: u64 = 6;

/// It holds the tick by which all that has dropped will have been earned.
pub struct Spoils(Durable<u64>);

impl Spoils {
    pub fn open(world: WorldId) -> Result<Self> {
        Durable::open(&storage::key(world, "spoils")).map(Self)
    }

    /// Drops a zombie's loot, and gives its experience to the player who killed it.
    pub fn leave(&mut self, death: &Death) -> Result {
        let is_slain = !matches!(death.cause.as_str(), "generic_kill" | "out_of_world");
        let now = worlds::current_tick();
        let has_room = |earned_at: u64| earned_at < now + MOST_STACKS_AT_ONCE * TICKS_EARNING_A_STACK;
        if death.kind != "minecraft:zombie" || !is_slain || (death.killer.is_none() && !has_room(*self.0)) {
            return Ok(());
        }
        if worlds::rule(death.in_world, "mob_drops") == Ok(0) {
            return Ok(());
        }
        let mut looting = None;
        if let Some((player, points)) = death.killer.and_then(|id| Some((id, players::experience(id).ok()?))) {
            players::set_experience(player, points.saturating_add(EXPERIENCE))?;
            looting =
                Some(entities::equipment(player, Slot::MainHand)?.map_or(0, |it| it.enchantment_level("looting")));
        }
        for (item, count) in of_zombie(looting, &mut Dice::from_stream()) {
            if has_room(*self.0) {
                self.0.set(now.max(*self.0) + TICKS_EARNING_A_STACK);
                // The plugin may have no room for another entity.
                let _ =
                    entities::drop_items(death.in_world, death.position, &ItemStack { count, ..ItemStack::of(item) });
            }
        }
        Ok(())
    }
}
