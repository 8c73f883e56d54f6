//! The frost that scripts put on players' screens. It thaws as in the game, once no more is added.

use mortar_sdk::prelude::*;

use super::clock;

const FULL_TICKS: u32 = 140;
const THAW_PER_TICK: u32 = 2;
/// So that frost which is added every few ticks builds up.
const HOLD_TICKS: u64 = 10;

/// Each player's frost, and the tick at which some was last added.
pub struct Frost(DurableMap<EntityId, (u32, u64)>);

impl Frost {
    pub fn open() -> Result<Self> {
        Ok(Self(DurableMap::open_whole("frost")?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, player: EntityId, ticks: u32, now: u64) {
        clock::start();
        self.set(player, self.0.get(&player).map_or(0, |frost| frost.0).saturating_add(ticks), now);
    }

    pub fn thaw(&mut self, now: u64) {
        let thawing = self.0.iter().filter(|(_, (_, since))| since + HOLD_TICKS < now);
        for (player, (ticks, since)) in thawing.map(|(&player, &frost)| (player, frost)).collect::<Vec<_>>() {
            self.set(player, ticks.saturating_sub(THAW_PER_TICK), since);
        }
    }

    fn set(&mut self, player: EntityId, ticks: u32, since: u64) {
        if display::show_frost(player, ticks).is_ok() && ticks > 0 {
            self.0.insert(player, (ticks.min(FULL_TICKS), since));
        } else {
            self.0.remove(&player);
        }
    }
}
