//! Who hears a boss's announcements.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::fight::Fight;

/// Another plugin's fact that lists players by name. It is read for each message, since they come and go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audience {
    plugin: String,
    fact: String,
}

impl Audience {
    pub fn players(&self) -> Vec<EntityId> {
        let names: Vec<String> = messaging::fact(&self.plugin, &self.fact).unwrap_or_default();
        names.iter().filter_map(|name| players::find(name)).collect()
    }
}

impl Fight<'_> {
    /// Sends a message to the boss's audience, or to everyone if it has none.
    pub fn announce(&self, message: &str) {
        match &self.boss.audience {
            Some(audience) => audience.players().into_iter().for_each(|player| _ = display::tell(player, message)),
            None => _ = display::broadcast(message),
        }
    }
}
