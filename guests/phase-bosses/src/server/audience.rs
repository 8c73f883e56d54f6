//! Who hears a boss's announcements.

use mortar_sdk::prelude::*;

use super::fight::Fight;
use crate::rules::text::styled;

impl Fight<'_> {
    /// Sends a message to the boss's audience, or to everyone if it has none.
    pub fn announce(&self, message: &str) {
        let message = &styled(message);
        match &self.boss.audience {
            Some(audience) => audience.players().into_iter().for_each(|player| _ = display::tell(player, message)),
            None => _ = display::broadcast(message),
        }
    }
}
