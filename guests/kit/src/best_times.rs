//! The fastest win of each level, for the lobby's boards.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{lobby, ui};

/// The best times, by the ids of their levels.
pub struct BestTimes(DurableMap<String, Best>);

#[derive(Serialize, Deserialize)]
struct Best {
    ticks: u64,
    holder: String,
}

impl BestTimes {
    pub fn open() -> Self {
        Self(DurableMap::open_lazily("best-times"))
    }

    /// Keeps a time if it is the best so far, and returns whether it is.
    pub fn offer(&mut self, id: &str, ticks: u64, holder: &str) -> bool {
        let is_best = self.0.get(id).is_none_or(|best| ticks < best.ticks);
        if is_best {
            self.0.insert(id.to_owned(), Best { ticks, holder: holder.to_owned() });
        }
        is_best
    }

    /// Words a level's record, if it has one.
    pub fn line(&self, id: &str, title: &str) -> Option<String> {
        self.0.get(id).map(|best| lobby::record(title, &ui::clock(best.ticks), Some(&best.holder)))
    }
}
