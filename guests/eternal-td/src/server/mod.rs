//! The layer that calls the host: it keeps the games, runs their commands, and shows them as entities and text.

mod announce;
mod bodies;
mod commands;
mod data_file;
mod games;
mod hud;
mod library;
mod venue;
mod workshop;

use mortar_sdk::prelude::*;

use data_file::Allowance;
use games::Games;
use library::Library;
use workshop::Workshop;

/// Everything here is durable, so the host can replace the plugin between any two calls.
pub struct EternalTd {
    library: Durable<Library>,
    games: Games,
    workshop: Workshop,
}

impl Plugin for EternalTd {
    const NAME: &str = "eternal-td";
    const DATA_FOLDER: &str = "EternalTD";
    const GRANTS: &[Grant] = &[Grant::WriteFiles];

    fn resume() -> Result<Self> {
        Ok(Self { library: Durable::open("library")?, games: Games::open()?, workshop: Workshop::open()? })
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        on.tick(Self::tick);
        on.player(Self::player_did);
        on.death(Scope::Owned, |td, death| td.games.replace_tower_body(death.entity));
        on.removal(Scope::Owned, |td, entity| td.games.replace_tower_body(entity));
        on.interact_hook(Scope::All, 0, |td, click| td.workshop.clicked(&click));
        // A game's world is scenery: digging in it would change nothing in the rules.
        on.break_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
        on.place_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
    }
}

impl EternalTd {
    fn start(&mut self) -> Result {
        commands::offer_tower_names()?;
        let mut allowance = Allowance::AT_START;
        config::report(&self.library.edit().reload(&mut allowance)?);
        if allowance.postponed > 0 {
            log::warn(format_args!("{} files were too many to read at once; type `etd reload`", allowance.postponed));
        }
        for name in self.games.players() {
            if !self.games.pick_up(&name)? {
                self.games.end(&name, &mut self.library)?;
            }
        }
        Ok(())
    }

    fn tick(&mut self, now: u64) -> Result {
        for name in self.games.players() {
            if !self.games.tick(&name, now)? {
                self.games.end(&name, &mut self.library)?;
            }
        }
        self.write_a_record();
        self.workshop.tick(now)
    }

    fn player_did(&mut self, player: EntityId, event: PlayerEvent) -> Result {
        if event == PlayerEvent::Respawned {
            return self.games.reseat(player);
        }
        if let PlayerEvent::Left { name } = &event {
            self.workshop.forget(name)?;
        }
        match self.games.abandoned_by(player) {
            Some(name) => self.quit(&name),
            None => Ok(()),
        }
    }

    /// Ends a game outside a tick. Its record is written now, since time may be frozen.
    fn quit(&mut self, name: &str) -> Result {
        self.games.end(name, &mut self.library)?;
        self.write_a_record();
        Ok(())
    }

    fn write_a_record(&mut self) {
        if self.library.has_record_to_write() {
            self.library.edit().write_one_record();
        }
    }
}
