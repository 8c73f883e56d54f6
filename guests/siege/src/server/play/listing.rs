//! The game as the lobby shows it.

use game_kit::lobby::{self, Listed, Listing};
use mortar_sdk::prelude::*;

use super::{attendance, commands};
use crate::server::{Siege, commands::counted};

impl Listed for Siege {
    fn listing(&self) -> Option<Listing> {
        let board = self.games.records.board().iter();
        let records = board.map(|it| lobby::record("Survived", &counted(it.nights.into(), "night"), Some(&it.name)));
        (self.config.settings.play_max_parties > 0).then(|| Listing {
            name: "Siege".into(),
            command: "siege play".into(),
            description: "Build by day, and outlast a horde that digs and climbs".into(),
            icon: Some("stone_pickaxe".into()),
            figure: Some("zombie".into()),
            records: records.collect(),
        })
    }

    fn offer(&mut self, player: EntityId) -> Result {
        let world = attendance::begin(self, player, random::next())?;
        display::notify(player, commands::welcome(self, world)?);
        Ok(())
    }

    /// A visitor to a game's world has nothing to end.
    fn let_out(&mut self, player: EntityId) -> Result {
        self.games.of_player(player).map_or(Ok(()), |_| attendance::leave(self, player))
    }
}
