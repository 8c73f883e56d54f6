//! The game as the lobby shows it.

use game_kit::lobby::{self, Listed, Listing};
use game_kit::ui;
use mortar_sdk::prelude::*;

use super::{EternalTd, screens};

impl Listed for EternalTd {
    fn listing(&self) -> Option<Listing> {
        let ids = self.library.playable_ids();
        let levels = ids.iter().filter_map(|&id| self.library.levels.get(id)?.value.as_ref());
        let records = levels.filter(|level| level.record.wave > 0).map(|level| {
            lobby::record(&level.name, &format!("wave {}", level.record.wave), Some(&level.record.player))
        });
        Some(Listing {
            name: "EternalTD".into(),
            command: format!("etd join {}", ui::word(ids.first()?)),
            description: "Build a maze of towers, and stop the waves".into(),
            icon: Some("crossbow".into()),
            figure: Some("snow_golem".into()),
            records: records.collect(),
        })
    }

    fn offer(&mut self, player: EntityId) -> Result {
        screens::show_levels(&self.library, player, 0)
    }

    fn let_out(&mut self, player: EntityId) -> Result {
        self.welcome_back(player)?;
        self.quit(&players::info(player)?.name)
    }
}
