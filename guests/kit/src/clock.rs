//! The time of a game that stands still while its player is away.

use mortar_sdk::worlds;
use serde::{Deserialize, Serialize};

/// A game for one player waits two minutes for them.
pub const SOLO_WAIT_TICKS: u32 = 2_400;

/// The server's ticks, less those that the game was paused for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct GameClock {
    paused_at_tick: Option<u64>,
    ticks_paused: u64,
}

impl GameClock {
    pub fn now(self) -> u64 {
        self.at(worlds::current_tick())
    }

    /// Returns the game's tick at a tick of the server's.
    pub fn at(self, tick: u64) -> u64 {
        self.paused_at_tick.unwrap_or(tick) - self.ticks_paused
    }

    pub fn is_paused(self) -> bool {
        self.paused_at_tick.is_some()
    }

    pub fn pause(&mut self) {
        self.paused_at_tick.get_or_insert_with(worlds::current_tick);
    }

    pub fn resume(&mut self) {
        self.ticks_paused += self.paused_at_tick.take().map_or(0, |tick| worlds::current_tick() - tick);
    }
}
