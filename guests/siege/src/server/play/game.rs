//! What is stored of one game and of its party.

use std::fmt::Display;

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::clock::{NIGHT, TICKS_PER_DAY};

pub const INVITATION_MINUTES: u64 = 5;
const MOST_INVITATIONS: usize = 16;
/// More are forgotten, and may then come back on their feet.
const MOST_FORMER_MEMBERS: usize = 64;

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    pub members: Vec<Member>,
    /// This many nights have passed.
    pub nights: u32,
    /// Dusk has been seen to, and dawn has not.
    pub is_night: bool,
    /// The sun stands still, since all who stand are offline.
    pub is_paused: bool,
    pub provision: Provision,
    /// Each has the guest's key, and the tick at which it lapses.
    invitations: Vec<(String, u64)>,
    /// These are the keys of those who have left. They can come back only to watch.
    former_members: Vec<String>,
}

/// Where a party's materials come from.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Provision {
    /// The land is flat, and each player gets a kit.
    #[default]
    Kit,
    /// The land is generated, and the plugin `survival` is on in it.
    Survival,
    /// That plugin has stopped, so each player gets a kit until it is back.
    Interrupted,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Member {
    pub key: String,
    pub name: String,
    pub has_fallen: bool,
    /// They stood from dusk to dawn in this many nights.
    pub nights: u32,
    /// They were in the game when this night fell.
    pub saw_dusk: bool,
    /// They lasted this long into the night in which they fell.
    pub last_night_ticks: u64,
    pub kills: u32,
    pub is_ready: bool,
    pub has_kit: bool,
}

impl Member {
    /// Returns their entity, while they are online.
    pub fn player(&self) -> Option<EntityId> {
        players::lookup(&self.key)?.online
    }
}

impl Game {
    pub fn member(&self, key: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.key == key)
    }

    pub fn member_mut(&mut self, key: &str) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.key == key)
    }

    pub fn standing(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.has_fallen)
    }

    /// Lists the players who are online, fallen or not.
    pub fn audience(&self) -> Vec<EntityId> {
        self.members.iter().filter_map(Member::player).collect()
    }

    /// Lists the players who are online, and have not fallen.
    pub fn fighters(&self) -> Vec<EntityId> {
        self.standing().filter_map(Member::player).collect()
    }

    pub fn tell(&self, text: impl Display) {
        self.audience().into_iter().for_each(|player| display::notify(player, &text));
    }

    pub fn add(&mut self, key: String, name: String) {
        self.invitations.retain(|(guest, _)| *guest != key);
        let has_fallen = self.former_members.contains(&key);
        self.members.push(Member { key, name, has_fallen, ..Member::default() });
    }

    pub fn remove(&mut self, key: &str) -> Option<Member> {
        let member = self.members.remove(self.members.iter().position(|member| member.key == key)?);
        if self.former_members.len() < MOST_FORMER_MEMBERS && !self.former_members.contains(&member.key) {
            self.former_members.push(member.key.clone());
        }
        Some(member)
    }

    pub fn invite(&mut self, guest: String) -> Result {
        let now = worlds::current_tick();
        self.invitations.retain(|&(_, until_tick)| now < until_tick);
        if self.invitations.len() >= MOST_INVITATIONS {
            fail!("{MOST_INVITATIONS} invitations are open already.");
        }
        self.invitations.push((guest, now + INVITATION_MINUTES * 1_200));
        Ok(())
    }

    pub fn has_invited(&self, key: &str) -> bool {
        self.invitations.iter().any(|(guest, until_tick)| guest == key && worlds::current_tick() < *until_tick)
    }
}

/// Returns how long a world's night has lasted, or 0 by day.
pub fn ticks_of_night(world: WorldId) -> u64 {
    let day_time = worlds::info(world).map_or(0, |sky| sky.day_time % TICKS_PER_DAY);
    if NIGHT.contains(&day_time) { day_time - NIGHT.start } else { 0 }
}
