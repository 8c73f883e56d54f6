//! The most nights that each player has survived, and how their last game ended.

use std::cmp::Reverse;

use game_kit::{Results, lobby::MOST_RECORDS};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::game::Member;
use crate::server::commands::counted;

pub struct Records {
    personal: DurableMap<String, u32>,
    /// The best is first. Of two who are level, the earlier is.
    board: Durable<Vec<Record>>,
    results: Results<Outcome>,
    /// The console is told this, which is the last result of anyone's.
    latest: Durable<Option<Outcome>>,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    key: String,
    pub name: String,
    pub nights: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub nights: u32,
    pub last_night_ticks: u64,
}

impl Records {
    pub fn open() -> Result<Self> {
        Ok(Self {
            personal: DurableMap::open_lazily("best-nights"),
            board: Durable::open("board")?,
            results: Results::open()?,
            latest: Durable::open("latest-result")?,
        })
    }

    pub fn board(&self) -> &[Record] {
        &self.board
    }

    pub fn best_of(&self, key: &str) -> u32 {
        self.personal.get(key).copied().unwrap_or(0)
    }

    /// Takes in a dawn. A record is kept from then on, however the game ends.
    pub fn note_nights(&mut self, member: &Member) {
        if member.nights <= self.best_of(&member.key) {
            return;
        }
        self.personal.insert(member.key.clone(), member.nights);
        let mut board = self.board.edit();
        board.retain(|record| record.key != member.key);
        board.push(Record { key: member.key.clone(), name: member.name.clone(), nights: member.nights });
        board.sort_by_key(|record| Reverse(record.nights));
        board.truncate(MOST_RECORDS);
    }

    pub fn note_result(&mut self, member: &Member) {
        let outcome =
            Outcome { name: member.name.clone(), nights: member.nights, last_night_ticks: member.last_night_ticks };
        self.results.insert(&member.key, outcome.clone());
        self.latest.set(Some(outcome));
    }

    /// Returns how the last game ended for the player with this key, or else for anyone.
    pub fn last_result(&self, key: Option<&str>) -> Option<&Outcome> {
        key.map_or(self.latest.as_ref(), |key| self.results.get(key))
    }

    pub fn prune(&mut self) {
        self.results.prune();
    }

    /// Words the best of the player with this key, and the server's.
    pub fn bests(&self, key: Option<&str>) -> String {
        let nights = |count: u32| counted(count.into(), "night");
        let own = key.map(|key| format!("Your best: &e{}&r. ", nights(self.best_of(key)))).unwrap_or_default();
        match self.board.first() {
            Some(best) => format!("{own}The server's best: &e{}&r, by {}.", nights(best.nights), best.name),
            None => format!("{own}Nobody has survived a night on this server yet."),
        }
    }
}
