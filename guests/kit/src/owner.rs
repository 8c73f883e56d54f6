//! Whose a thing is, in a form that lasts while they are offline.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// The account is kept so that a change of name loses nothing. A stand-in has only a name.
    pub account: String,
    /// The name is in lower case.
    pub name: String,
}

impl Owner {
    /// Returns the owner for an entity, or `None` unless it is a player who is online.
    pub fn of(player: EntityId) -> Option<Self> {
        let info = players::info(player).ok()?;
        let name = info.name.to_lowercase();
        Some(Self { account: info.uuid.unwrap_or_else(|| name.clone()), name })
    }

    /// Returns the owner for a name, whose player may be offline.
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        players::find(&name).and_then(Self::of).unwrap_or(Self { account: name.clone(), name })
    }

    /// The keys that their things may be stored under.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        [self.account.as_str()].into_iter().chain((self.name != self.account).then_some(self.name.as_str()))
    }
}
