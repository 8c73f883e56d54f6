//! Who has invited whom. A party lasts until it enters a dungeon, and is the run from then on.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

/// Invitations, by the guest's name in lower case.
pub struct Parties(DurableMap<String, Invitation>);

#[derive(Serialize, Deserialize)]
pub struct Invitation {
    pub host: String,
    pub is_accepted: bool,
}

impl Parties {
    pub fn open() -> Result<Self> {
        DurableMap::open_whole("invitations").map(Self)
    }

    pub fn invitation(&self, guest: &str) -> Option<&Invitation> {
        self.0.get(&guest.to_lowercase())
    }

    pub fn set(&mut self, guest: &str, invitation: Invitation) {
        self.0.insert(guest.to_lowercase(), invitation);
    }

    pub fn withdraw(&mut self, guest: &str) -> Option<Invitation> {
        self.0.remove(&guest.to_lowercase())
    }

    /// Lists the guests who have accepted a host's invitation.
    pub fn guests_of(&self, host: &str) -> Vec<EntityId> {
        let accepted = self.0.iter().filter(|(_, invitation)| invitation.is_accepted && invitation.host == host);
        accepted.filter_map(|(guest, _)| players::find(guest)).collect()
    }

    /// Forgets those who left while the plugin was off, or with the server.
    pub fn forget_the_absent(&mut self) {
        let names = self.0.iter().flat_map(|(guest, invitation)| [guest, &invitation.host]);
        for name in names.filter(|name| players::find(name).is_none()).cloned().collect::<Vec<_>>() {
            self.disband(&name);
        }
    }

    /// Ends the invitations from a player and to them. Returns whether there were any.
    pub fn disband(&mut self, name: &str) -> bool {
        let is_theirs =
            |guest: &String, invitation: &Invitation| guest.eq_ignore_ascii_case(name) || invitation.host == name;
        let guests: Vec<String> = self
            .0
            .iter()
            .filter(|(guest, invitation)| is_theirs(guest, invitation))
            .map(|(guest, _)| guest.clone())
            .collect();
        for guest in &guests {
            self.0.remove(guest);
        }
        !guests.is_empty()
    }
}
