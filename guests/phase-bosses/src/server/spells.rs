//! What scripts do to a player that the host would keep after they leave, and so for good.

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use mortar_sdk::subscriptions;

pub struct Spells {
    /// The damage hook spares them. Unlike the host's switch, that ends with their visit, and with this plugin.
    invulnerable: Durable<BTreeSet<EntityId>>,
    /// By key.
    scaled: Durable<BTreeSet<String>>,
}

impl Spells {
    pub fn open() -> Result<Self> {
        Ok(Self { invulnerable: Durable::open("invulnerable-players")?, scaled: Durable::open("scaled-players")? })
    }

    pub fn is_invulnerable(&self, player: EntityId) -> bool {
        self.invulnerable.contains(&player)
    }

    pub fn set_invulnerable(&mut self, player: EntityId, is_on: bool) {
        if self.is_invulnerable(player) != is_on {
            let _ =
                if is_on { self.invulnerable.edit().insert(player) } else { self.invulnerable.edit().remove(&player) };
            self.subscribe();
        }
    }

    pub fn note_scale(&mut self, player: EntityId, scale: f64) -> Result {
        let key = players::key(player)?;
        let _ = if scale == 1.0 { self.scaled.edit().remove(&key) } else { self.scaled.edit().insert(key) };
        Ok(())
    }

    pub fn on_player(&mut self, player: EntityId, event: &PlayerEvent) -> Result {
        match event {
            PlayerEvent::Left { .. } => self.set_invulnerable(player, false),
            PlayerEvent::Joined
                if !self.scaled.is_empty() && players::key(player).is_ok_and(|key| self.scaled.contains(&key)) =>
            {
                entities::set_scale(player, 1.0)?;
                self.note_scale(player, 1.0)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Being asked about every hit on the server has a price, which is paid only while it is of use.
    pub fn subscribe(&self) {
        subscriptions::damage_hook(if self.invulnerable.is_empty() { Scope::Owned } else { Scope::All }, 0);
    }
}
