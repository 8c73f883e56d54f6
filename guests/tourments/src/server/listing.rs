//! The game as the lobby shows it, and the menu of its levels.

use game_kit::lobby::{Listed, Listing};
use game_kit::ui;
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;

use super::{Tourments, commands, library};

const MENU_SLOTS: usize = 54;

impl Listed for Tourments {
    fn listing(&self) -> Option<Listing> {
        let levels = level_names();
        Some(Listing {
            name: "Tourments".into(),
            command: format!("tourments play {}", ui::word(levels.first()?)),
            description: "Strike and parry your way past four foes".into(),
            icon: Some("shield".into()),
            figure: Some("vindicator".into()),
            records: levels.iter().filter_map(|name| self.runs.best_times.line(name, &verbatim(name))).collect(),
        })
    }

    fn offer(&mut self, player: EntityId) -> Result {
        let button = |name: String| {
            let record = self.runs.best_times.line(&name, "Record");
            ui::button("shield", &format!("&6{}", verbatim(name)), record.into_iter().chain(["&eClick to play".into()]))
        };
        ui::open_menu(player, "levels", "Choose a level", level_names().into_iter().map(button).enumerate())
    }

    fn let_out(&mut self, player: EntityId) -> Result {
        self.welcome(player)?;
        self.close_run(player)?;
        // Near an enemy, a player is a hero outside any level too.
        self.heroes.discharge(player)
    }
}

pub fn choose_level(game: &mut Tourments, click: MenuClick) -> Result {
    if let Some(name) = level_names().get(usize::from(click.slot)).filter(|_| menus::close(click.player).is_ok()) {
        ui::tell_outcome(click.player, commands::begin(game, click.player, name).map(|(text, _)| text));
    }
    Ok(())
}

fn level_names() -> Vec<String> {
    library::level_paths().unwrap_or_default().into_keys().take(MENU_SLOTS).collect()
}
